"""The home screen, the menus, the daily and making a level, as one game."""

import re
import shutil
from datetime import date

import pytest

from tests.kit import PUZZLES, ROOT, WHOLE_GAME, choose, copied, finish, labels, obey, set_clock, tiltmaze
from tests.tui.screen import SIZES, click, game_app, keys, running, text, words
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.game.input.command_table import COMMANDS
from tiltmaze_tui.game.input.commands import ChangeSetting
from tiltmaze_tui.game.settings import OPTIONS
from tiltmaze_tui.host import leaderboard
from tiltmaze_tui.host.host_folder import HostFolder
from tiltmaze_tui.pages.page import OpenPage, copyable_text
from tiltmaze_tui.pages.page_text import page_lines
from tiltmaze_tui.storage.levels.packs import load_pack

THURSDAY = date(2027, 1, 14)


@pytest.fixture
def thursday(clock):
    set_clock(clock, THURSDAY)


def test_classic_ends_at_the_first_puzzle_and_then_a_bare_start_opens_home(new_game):
    game = new_game(None, front="plain")
    assert game.pages.top is None and "Press Enter for the puzzles" in obey(game, *WHOLE_GAME)
    game.press("enter")
    assert game.card().name == "Stopgap"
    finish(game)
    game.close()
    assert new_game(None, front="pipe").pages.top is None
    game = new_game(None, front="plain")
    assert labels(game) == ["Continue", "Daily", "Puzzles", "Traps", "Classic", "Make", "Records", "Settings", "Help"]
    progress = [choice.cells[0] for choice in game.pages.top.choices[:5]]
    assert progress == ["Lean on the Wall", "new today", "3 of 240 stars", "0 of 108 stars", "finished"]
    choose(game, "Continue")
    obey(game, "down")
    game.close()
    game = new_game(None)
    assert game.pages.top is None and game.view().moves == 1


@pytest.mark.parametrize("source", ["classic", "traps", "puzzles"])
@pytest.mark.parametrize("front", ["screen", "plain"])
def test_no_menu_has_over_nine_choices_and_every_setting_is_in_one(new_game, source, front):
    game, commands = new_game(source, front=front), []

    def visit():
        page = game.pages.top
        assert page.tiles or len(page.choices) <= 9, page.title
        for index, choice in enumerate(page.choices):
            commands.append(choice.command)
            if isinstance(choice.command, OpenPage) and not choice.command.in_its_place:
                game.choose(index)
                visit()
                game.pages.back()

    for name in ("menu", "home", "settings", "help", "commands"):
        obey(game, name)
        visit()
    assert {command.name for command in commands if isinstance(command, ChangeSetting)} == set(OPTIONS)
    assert [name for name, entry in COMMANDS.items() if entry.command not in commands] == [
        "table",
        *(["commands"] if front == "plain" else []),
    ]


def test_a_long_list_goes_on_under_more_and_loses_nothing(new_game):
    game = new_game(front="plain")
    obey(game, "home")
    choose(game, "Traps", "Trials")
    *first, more = labels(game)
    choose(game, more)
    assert [label.split(",")[0] for label in first + labels(game)] == [room.name for room in load_pack("trials").levels]
    game.enter("1")
    assert game.card().number == 9


def test_the_menu_key_gives_the_menu_from_another_page_and_closes_all_that_the_menu_led_to(new_game):
    game = new_game()
    game.press("?")
    game.press("m")
    assert (game.pages.top.title, game.pages.depth) == ("Menu", 1)
    choose(game, "Home", "Settings")
    game.press("m")
    assert game.pages.top is None


def test_your_own_level_is_listed_by_its_name(new_game, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "My maze 1.toml").write_text('[[level]]\nname = "Corner"\nmap = "S.E"')
    (home / "levels" / "nameless.toml").write_text('[[level]]\nmap = "S.E"')
    (home / "levels" / "torn.toml").write_text("[[level")
    obey(game := new_game(), "home")
    choose(game, "Make")
    assert labels(game)[2:] == ["Play a share code", "Edit Corner", "Edit nameless", "Edit torn"]
    obey(game, "home")
    choose(game, "Classic", "Your packs")
    assert labels(game)[:2] == ["Corner (1 level)", "nameless (1 level)"]


@pytest.mark.parametrize("size", SIZES)
async def test_a_mouse_goes_from_classic_through_home_to_a_puzzle(new_game, size):
    async with running(app := game_app(game := new_game()), size) as pilot:
        await click(pilot, "m menu")
        await click(pilot, "Home")
        assert all(label in words(app) for label in labels(game))
        for label in ("Puzzles", "Play room 1"):
            await click(pilot, label)
        assert "Stopgap" in words(app)


@pytest.mark.parametrize("size", SIZES)
async def test_the_daily_ends_on_a_result_that_enter_copies_and_is_then_on_the_calendar(new_game, thursday, size):
    obey(game := new_game(), "daily")
    moves = len(solve("traps", game.session.playlist.level))
    finish(game)
    lines = [
        "Tiltmaze daily 25: 3 stars",
        f"{moves} moves, par {moves}, streak 1",
        "🟩" * 10,
    ]
    async with running(app := game_app(game), size) as pilot:
        assert "in 5 hours" in words(app)
        await keys(pilot, "enter")
        assert copied("".join(app.written)) == "\n".join(lines) and all(line in text(app) for line in lines)
        await click(pilot, "Past days")
        assert "January 2027" in words(app) and "***" in words(app) and "today, 3 stars" in words(app)
        await keys(pilot, "up")
        assert "Thursday 2027-01-07" in words(app)
        await click(pilot, "Earlier")
        assert "December 2026" in words(app)
    assert game.card().best == f"Best {moves}"


def test_a_finished_daily_reopens_on_its_result_with_a_try_for_par(new_game, thursday, tmp_path, clock):
    game = new_game(front="plain")
    obey(game, "daily", "hint")
    finish(game)
    game.close()
    obey(game := new_game(front="plain"), "daily")
    assert "1 star\n" in copyable_text(game.pages.top) and ", 1 hint" in copyable_text(game.pages.top)
    choose(game, "Try for par")
    finish(game)
    assert "1 star\n" in copyable_text(game.pages.top) and ", 1 hint" in copyable_text(game.pages.top)
    assert f"Best since: {game.card().par} moves" in copyable_text(game.pages.top)


def test_the_hosts_table_takes_the_one_puzzle(new_game, thursday, tmp_path):
    obey(game := new_game(), "daily")
    finish(game)
    leaderboard.enter(folder := HostFolder(tmp_path / "host"), "aa" * 32, game.context.store, THURSDAY)
    assert [entry.run.moves for entry in leaderboard.entries(folder, THURSDAY, "")] == [game.view().moves]


def test_a_daily_that_is_taken_up_later_is_named_by_its_date(new_game, thursday, clock):
    obey(game := new_game(), "daily")
    assert game.card().name == "Thursday's puzzle"
    obey(game, next(iter(game.view().landings())).word)
    game.close()
    clock.now += 3 * 86_400_000
    assert re.match(r"Puzzle of 2027-01-14\. .* A new daily is waiting", new_game(None).said.text)


def test_undo_after_restart_brings_the_attempt_back_in_a_room_and_not_in_classic(new_game):
    game = new_game("puzzles", 4, front="plain")
    obey(game, "up", "right", "down")
    before = game.view()
    assert (
        obey(game, "restart", "restart", "up", "undo", "undo").startswith("Restart undone. R4C2. Marble ")
        and game.view() == before
    )
    obey(game, "undo", "redo")
    game.close()
    assert new_game(None).view() == before
    obey(game := new_game(practice=True), "right", "restart", "undo")
    assert game.view().moves == 0


def test_records_have_one_row_for_a_room_and_the_moves_that_the_screen_showed(new_game):
    game = new_game("puzzles", 1)
    obey(game, "right", "restart", "right", "restart", "right", "undo", every_ms=10)
    finish(game)
    moves = len(solve("traps", PUZZLES[0]))
    obey(game, "history")
    assert "Puzzles: 3 of 240 stars." in page_lines(game.pages.top)
    choose(game, "Every room played")
    (row,) = game.pages.top.choices
    assert [row.label, *row.cells] == ["Puzzles: Stopgap", "3", f"{moves}, par {moves}", "3", "2026-03-01"]
    game.choose(0)
    attempts = [list(choice.cells) for choice in game.pages.top.choices[:3]]
    assert attempts == [["finished", str(moves), ""], ["unfinished", "1", ""], ["unfinished", "1", ""]]
    assert len(tiltmaze("runs", "list").stdout.splitlines()) == 3
    run_id, *cells = tiltmaze("runs", "list", "stopgap").stdout.splitlines()[2].split()
    shown = tiltmaze("runs", "show", run_id).stdout
    assert cells[-2:] == ["finished", str(moves)] and f"cleared in {moves} moves" in shown
    assert (
        not re.search(r"x 0|practice|[0-9a-f]{12}", shown)
        and " x 0" in tiltmaze("runs", "show", run_id, "--details").stdout
    )
    assert "practice" not in tiltmaze("runs", "list", "--details").stdout


def test_a_pack_is_listed_inside_its_game(new_game, home):
    (home / "levels").mkdir(parents=True)
    shutil.copy(ROOT / "tests/golden/pack-2.toml", home / "levels")
    shutil.copy(ROOT / "tests/golden/pack-2.toml", home / "levels/pack-2.toml.unsaved")
    game, found = new_game(), []
    for name in ("Puzzles", "Traps", "Classic"):
        obey(game, "home")
        choose(game, name, "Your packs")
        found.append(len(labels(game)))
    assert found == [1, 0, 0]


def test_the_help_key_opens_help_over_a_menu_and_then_closes_it(new_game):
    obey(game := new_game(), "home")
    game.press("?")
    assert (game.pages.top.title, game.pages.depth) == ("Help", 2)
    game.press("?")
    assert game.pages.top is None
