"""Dialogs, the clear, the panes beside the board, and the settings for the mouse and for being stranded."""

import pytest
from textual import events

from tests.kit import PUZZLES, SHIPPED_ROOMS, choose, finish, labels, obey, pass_time, playlist_of, room, set_clock
from tests.tui.screen import SIZES, click, emulator, find, game_app, keys, lines, mouse, running, text, words
from tiltmaze_tui.storage.levels.dailies import FIRST_DAILY
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes
from tiltmaze_tui.tui import terminal_writer

both_sizes = pytest.mark.parametrize("size", SIZES, ids=str)
AT_PAR = [key.word for key in recorded_routes()[PUZZLES[0].version]]


@pytest.mark.parametrize("size", [*SIZES, (200, 55)], ids=str)
async def test_the_menu_is_a_centred_dialog_over_the_dimmed_board_and_a_click_beside_it_closes_it(new_game, size):
    async with running(app := game_app(game := new_game()), size) as pilot:
        x, y = find(app, "Garden Path")
        lit = emulator(app).buffer[y][x].bg
        await keys(pilot, "m")
        (top,) = (line for line in lines(app) if " Menu " in line)
        assert abs(top.index("┌") - (size[0] - 1 - top.index("┐"))) <= 1
        assert find(app, "Garden Path") == (x, y) and emulator(app).buffer[y][x].bg != lit
        await mouse(pilot, (0, 0), events.MouseDown, events.MouseUp)
        assert game.pages.top is None


@both_sizes
@pytest.mark.parametrize("path", [[], ["Home"], ["Home", "Records"], ["Home", "Help"], ["Home", "Settings"]], ids=str)
async def test_every_choice_is_in_sight_and_no_word_touches_the_windows_edge(new_game, size, path):
    obey(game := new_game("puzzles", 4), "menu")
    choose(game, *path)
    async with running(app := game_app(game), size) as pilot:
        await pilot.pause(0.05)
        assert all(label in words(app) for label in labels(game))
        await keys(pilot, *["escape"] * (1 + len(path)))
        assert not any(line[0].isalnum() or line[-1].isalnum() for line in lines(app))


@both_sizes
async def test_a_clear_by_turns_stays_until_a_key_and_a_held_arrow_chooses_nothing(new_game, size):
    async with running(app := game_app(game := new_game("puzzles")), size) as pilot:
        await keys(pilot, *AT_PAR, *[AT_PAR[-1]] * 7, "right", "left")
        pass_time(game, 5000)
        assert all(part in words(app) for part in ("Cleared in 8 moves. Par is 8.", "The Nursery: 1 of", "> Next: "))
        assert labels(game)[1:] == ["Play it again", "Watch my route", "Watch par (counts as a hint)", "The map"]
        await keys(pilot, "escape")
        assert "Moves 8" in words(app) and "enter go on" in words(app)
        await keys(pilot, "enter")
        assert (game.card().name, game.view().moves) == (PUZZLES[1].name, 0)


def test_my_route_is_watched_without_its_undos_and_the_clear_comes_back_after_it(new_game):
    obey(game := new_game("puzzles"), "right", "undo", "right", "left", *AT_PAR)
    moves = game.view().moves
    choose(game, "Watch my route")
    pass_time(game, 400 * moves + 100)
    assert game.playback.at_end and (game.view().status, game.view().moves) == ("completed", moves)
    game.press("escape")
    choose(game, "Try for par")
    assert "3 stars" in obey(game, *AT_PAR)


def test_a_replay_by_turns_shows_the_step_that_it_names_and_says_that_it_cannot_be_changed(new_game):
    obey(game := new_game("puzzles"), *AT_PAR)
    choose(game, "Watch par")
    for _ in range(30):
        pass_time(game, 100)
        moves = game.view().moves
        assert game.said.text.startswith(f"Step {moves} of 8: {AT_PAR[moves - 1]}." if moves else "Replay.")
    assert moves > 5 and obey(game, "undo").startswith("A replay cannot be changed.")


def test_the_status_tells_a_piece_from_a_wall(new_game):
    game = new_game(playlist_of(room("S*# ..E", jumps=0)))
    assert "Last failure: piece" in obey(game, "right", "status")
    assert "Last failure: wall" in obey(game, "up", "status")


@both_sizes
async def test_a_newcomer_is_one_click_from_the_puzzles(new_game, size):
    async with running(app := game_app(game := new_game()), size) as pilot:
        assert "daily" in words(app).lower()
        await click(pilot, "uzzles")
        assert game.pages.top.title.startswith("The Nursery")


async def test_one_arrow_scrolls_a_paneful_of_the_text_above_the_choices(new_game):
    obey(game := new_game("puzzles"), "help")
    async with running(app := game_app(game), (40, 20)) as pilot:
        await keys(pilot, "down")
        assert "A marble plugs a hole." in words(app) and game.pages.cursor == 0


def test_the_squares_of_a_daily_are_explained(new_game, clock, monkeypatch):
    monkeypatch.setattr("tiltmaze_tui.game.daily_post.shows_emoji", lambda: True)
    set_clock(clock, FIRST_DAILY)
    obey(game := new_game(), "daily")
    finish(game)
    assert "🟩 good 🟨 detour 🟦 undo 🟪 hint" in game.pages.top.blocks


@pytest.mark.parametrize("front", ["screen", "plain"])
def test_watching_par_counts_as_a_hint_also_in_the_next_game(new_game, front):
    obey(game := new_game("puzzles", front=front), "right", "left", *AT_PAR, *["results"] * (front == "plain"))
    choose(game, "Watch par")
    obey(game, *["right"] * len(AT_PAR))
    assert (game.view().status, game.view().moves) == ("completed", len(AT_PAR))
    game.close()
    assert "1 star, after a hint" in obey(new_game("puzzles", front=front), *AT_PAR)


def test_the_last_room_of_a_campaign_leads_to_its_end(new_game):
    last = load_pack("traps").levels[-1]
    obey(game := new_game("traps", 36, chosen_pace="turns"), *(key.word for key in recorded_routes()[last.version]))
    choose(game, "The end")
    assert "1 of 36 rooms, 3 of 108 stars." in game.pages.top.blocks and labels(game) == ["The map", "Today's daily"]


async def test_the_status_leaves_out_what_says_nothing(new_game):
    async with running(app := game_app(new_game(playlist_of(room("S..E *...", jumps=0))))):
        assert "Moves 0, par" in words(app) and not any(part in words(app) for part in ("1 of 1", "Best"))
        assert not any("1" in text for row in app.main.board.rows[1:] for text, _ in row)


@pytest.mark.parametrize("level", [9, 14, 24])
async def test_the_legend_is_one_column_clear_of_the_pad(new_game, level):
    async with running(app := game_app(new_game("traps", level))):
        legend, pad = app.main.legend, app.main.controls
        assert legend.region.bottom < pad.region.y and len(legend.rows) == legend.size.height
        assert len({sum(len(text) for text, _ in row[:-1]) for row in legend.rows if len(row) > 2}) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("size", "style"), [((80, 24), "drawn"), ((80, 24), "letters"), ((200, 55), "drawn")], ids=str)
async def test_no_legend_of_a_shipped_room_is_cut_short(new_game, size, style):
    (game := new_game("puzzles")).context.settings.set("board", style)
    async with running(app := game_app(game), size) as pilot:
        cut = set()
        for level in SHIPPED_ROOMS:
            game.open(playlist_of(level))
            await keys(pilot, "f12")
            cut |= {text for row in app.main.legend.rows for text, _ in row if "…" in text}
    assert cut == set()


async def test_what_is_new_in_a_room_comes_first_in_a_legend_that_does_not_fit(new_game):
    old = [{"kind": kind, "at": [2, column]} for column, kind in enumerate(("spikes", "crumble", "mine"), 1)]
    levels = (room("S....E ......", *old), room("S.O..E .....#", *old, rubble=[[2, 6]]))
    async with running(app := game_app(new_game(playlist_of(*levels).at_level(2)))):
        assert app.main.legend.rows[0][-1][0] == "rubble" and "o for 4 more" in words(app)


async def test_beside_classic_and_at_home_the_daily_is_one_click_away(new_game, clock):
    set_clock(clock, FIRST_DAILY)
    async with running(app := game_app(game := new_game())) as pilot:
        assert "Puzzles (f6)" in words(app)
        await click(pilot, "Daily (f4)")
        assert game.session.playlist.day == FIRST_DAILY
        await keys(pilot, "f2", "m")
        await click(pilot, "Home")
        assert "0 of 108 stars ········" in words(app)
        await click(pilot, "Daily 1")
        assert game.session.playlist.day == FIRST_DAILY and "Daily 1" in text(app)


async def test_a_setting_turns_the_mouse_off_and_on(new_game, monkeypatch):
    asked = []
    monkeypatch.setattr(terminal_writer, "report_the_mouse", lambda _, reports: asked.append(reports))
    obey(game := new_game(), "settings")
    choose(game, "Keyboard and mouse")
    async with running(game_app(game)) as pilot:
        await keys(pilot, "down", "down", "enter")
        assert asked == [False]
        await keys(pilot, "enter")
        assert asked == [False, True]


@pytest.mark.parametrize(("front", "is_told"), [("screen", False), ("plain", False), ("json", True)])
def test_a_setting_turns_off_the_notice_of_being_stranded(new_game, front, is_told):
    level = room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})
    commands = "right", *["wait"] * 5
    told = []
    for wanted in (True, False):
        game = new_game(playlist_of(level), front=front, chosen_pace="turns")
        game.context.settings.set("stranded", wanted)
        told.append(any("Stranded" in obey(game, command) for command in commands))
    assert told == [True, is_told]
