"""Every room remembers its place, and the start goes on with what was played last."""

import json

import pytest

from tests.kit import (
    PUZZLES,
    ROOT,
    WHOLE_GAME,
    choose,
    contains,
    exported,
    finish,
    labels,
    obey,
    set_clock,
    stored,
    tiltmaze,
)
from tests.oracle.classic import ROUTES
from tiltmaze_tui.game.daily_post import result_to_paste
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.storage.levels.dailies import FIRST_DAILY
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.storage.text import InputError

ON_A_TERMINAL = pytest.mark.parametrize("front", ["screen", "plain"])
ROUTE_4 = [key.word for key in recorded_routes()[PUZZLES[3].version]]


def play_the_route(game, first, last=None):
    return obey(game, *(key.word for key in recorded_routes()[game.session.playlist.level.version][first:last]))


@ON_A_TERMINAL
def test_a_room_opens_where_it_was_left_with_its_undo_history(new_game, front):
    obey(game := new_game("puzzles", 4, front=front), *ROUTE_4[:13], "undo")
    left = game.view()
    game.open(open_playlist("puzzles", 5))
    play_the_route(game, 0, 2)
    game.open(open_playlist("puzzles", 4))
    assert game.view() == left and "as you left it, after 12 moves" in game.said.text
    game.close()
    game = new_game("puzzles", 4, front=front)
    assert game.view() == left
    obey(game, "redo")
    assert game.view().moves == 13
    obey(game, *["undo"] * 13)
    assert game.view().moves == 0 and len(stored(game)) == 2
    game.open(open_playlist("puzzles", 5))
    assert game.view().moves == 2


@ON_A_TERMINAL
def test_the_daily_opens_where_it_was_left_and_is_still_the_daily(new_game, clock, front):
    set_clock(clock, FIRST_DAILY)
    obey(game := new_game(front=front), "daily")
    play_the_route(game, 0, 3)
    game.close()
    obey(game := new_game(front=front), "daily")
    assert game.view().moves == 3
    play_the_route(game, 3)
    assert [run["series"] for run in stored(game)] == [f"daily/{FIRST_DAILY}/3"]


def test_restart_begins_anew_for_good_unless_it_is_undone_and_so_does_a_pipe(new_game):
    obey(game := new_game("puzzles", 4), *ROUTE_4[:3], "restart", "right", "undo", "undo")
    game.close()
    for front in ("pipe", "json"):
        assert new_game("puzzles", 4, front=front).view().moves == 0
    game = new_game("puzzles", 4)
    assert game.view().moves == 3
    obey(game, "restart")
    game.close()
    assert new_game("puzzles", 4).view().moves == 0


def test_a_room_that_another_game_has_open_is_not_taken_from_it_and_the_later_position_is_kept(new_game):
    obey(first := new_game("puzzles", 4), *ROUTE_4[:3])
    stored(first)
    second = new_game("puzzles", 4)
    assert second.view().moves == 0
    obey(second, *ROUTE_4[:5])
    first.close()
    second.close()
    third = new_game("puzzles", 4)
    assert third.view().moves == 5
    obey(third, "restart")
    third.close()
    assert new_game("puzzles", 4).view().moves == 0


def test_playing_a_room_live_keeps_its_place_by_turns(new_game):
    obey(game := new_game("traps", 1, chosen_pace="turns"), "right", "menu")
    choose(game, "Play live")
    assert game.session.live and game.view().moves == 0
    obey(game, "menu")
    choose(game, "Play by turns")
    assert not game.session.live and game.view().moves == 1


def test_the_map_says_which_rooms_are_begun(new_game):
    obey(game := new_game("puzzles", 4), *ROUTE_4[:3], "puzzles")
    assert [room.number for room in game.pages.top.tiles if "begun" in room.about] == [4]


@ON_A_TERMINAL
def test_a_bare_start_goes_on_with_what_was_played_last_or_else_opens_home(new_game, front):
    game = new_game(None, front=front)
    assert game.pages.top is None and game.card().title == "Classic"
    obey(game, *ROUTES[0], *ROUTES[1], ROUTES[2][0], "next puzzle")
    finish(game), obey(game, "next room"), finish(game)
    game.close()
    game = new_game(None, front=front)
    chosen = game.pages.top.choices[game.pages.cursor]
    assert (game.pages.top.title, chosen.label, *chosen.cells) == ("Home", "Continue", PUZZLES[2].name)
    game.press("enter")
    play_the_route(game, 0, 2)
    game.close()
    game = new_game(None, front=front)
    assert (game.pages.top, game.card().name, game.view().moves) == (None, PUZZLES[2].name, 2)
    obey(game, "home")
    choose(game, "Classic", "Go on with")
    assert (game.card().number, game.card().score, game.view().moves) == (3, 400, 1)


def test_continue_leads_to_classic_until_that_is_finished(new_game):
    obey(game := new_game(), "up", "left", "down")
    assert game.view().status == "deadlocked"
    game.close()
    choose(game := new_game(None), "Continue")
    assert "Completed: 5 levels" in obey(game, *WHOLE_GAME)


def test_continue_stays_with_a_friends_pack_while_it_is_there_and_has_a_room_left(new_game, tmp_path):
    def continues_with():
        (game := new_game(None)).close()
        return game.pages.top.choices[0].cells

    text = "".join(f'[[level]]\nname = "{n}"\nmap = "{rows}"\n' for n, rows in (("One", "*SE"), ("Two", "*.SE")))
    (file := tmp_path / "friend.toml").write_text(text)
    obey(game := new_game(file), "right"), game.close()
    assert continues_with() == ["Two"]
    file.unlink()
    assert continues_with() == [PUZZLES[0].name]
    file.write_text(text)
    obey(game := new_game(file, 2), "right"), game.close()
    assert continues_with() == [PUZZLES[0].name]


def test_a_key_that_is_still_held_from_a_finish_costs_nothing(new_game, clock):
    for level, route in enumerate(ROUTES[:-1], 1):
        game = new_game("classic", level)
        for key in route:
            clock.now += 1000
            game.press(key)
        for wait_ms in (500, *[30] * 20):
            clock.now += wait_ms
            game.press(route[-1])
        assert (game.card().number, game.view().failures) == (level + 1, 0)
        clock.now += 1000
        game.press(route[-1])
        assert game.view().failures == 1


def test_keys_that_are_typed_quickly_are_all_played(new_game, clock):
    game = new_game()
    for key in WHOLE_GAME:
        clock.now += 30
        game.press(key)
    assert game.card().score == 1000


@pytest.mark.parametrize("front", ["screen", "plain", "pipe"])
def test_hints_count_until_the_room_is_cleared_and_the_same_one_counts_once(new_game, clock, front):
    set_clock(clock, FIRST_DAILY)
    obey(game := new_game(front=front), "daily", *["hint"] * 5, "restart", "hint", "restart")
    game.close()
    obey(game := new_game(front=front), "daily", "hint")
    assert "1 star, after a hint" in play_the_route(game, 0)
    runs = stored(game)
    assert ": 1 star\n" in (result := result_to_paste(game.context.store, FIRST_DAILY, FIRST_DAILY, in_words=True))
    assert result.endswith(", 3 hints") and all(map(verified, runs))
    obey(game, "restart")
    assert "3 stars" in play_the_route(game, 0)


def test_stars_that_are_won_stay_after_a_later_hint(new_game):
    play_the_route(game := new_game("puzzles", 1), 0)
    obey(game, "last room", "hint", "restart")
    assert "1 star" in play_the_route(game, 0)
    assert game.progress.totals_in(PUZZLES[0]).stars(8) == 3


@ON_A_TERMINAL
def test_the_score_is_the_campaigns_and_never_falls(new_game, front):
    game, scores = new_game("puzzles", front=front), []
    for number in (1, 2, 3, 1):
        game.open(open_playlist("puzzles", number))
        scores.append(game.card().score)
        finish(game)
    game.close()
    assert scores == [0, 100, 200, 300] and new_game("puzzles", 27, front=front).card().score == 300
    assert new_game("puzzles", 3, front="json").card().score == 0


def test_the_cursor_stays_on_its_choice_when_a_menu_changes_under_it(new_game):
    obey(game := new_game("traps", 1), "menu")
    choose(game, "Home", "Settings", "Traps", "Trap pace")
    obey(game, "bookmark")  # there is none to set yet, and it closes the pages
    obey(game, "right", "bookmark", "menu")
    rows = len(labels(game))
    choose(game, "Home", "Settings", "Traps", "Trap pace")
    for _ in range(3):
        game.press("escape")
    assert len(labels(game)) == rows - 1 and labels(game)[game.pages.cursor].startswith("Home")


def test_restart_reads_a_level_that_has_been_edited(new_game, tmp_path):
    (file := tmp_path / "mine.toml").write_text('[[level]]\nmap = "S*.E"')
    obey(game := new_game(file), "right")
    file.write_text('[[level]]\nmap = "S*...E"')
    obey(game, "restart", "undo")
    assert (game.view().ground.width, game.view().moves) == (6, 0)
    file.write_text("[[level")
    assert "mine.toml" in obey(game, "right", "restart") and game.view().moves == 1


@ON_A_TERMINAL
def test_a_bookmark_is_kept_with_the_position_and_reached_from_any_other(new_game, front):
    obey(game := new_game("puzzles", 4, front=front), *ROUTE_4[:6], "menu")
    assert "Go back to the bookmark" not in labels(game)
    choose(game, "Set a bookmark")
    marked = game.view()
    obey(game, *ROUTE_4[6:9], "go to bookmark")
    assert game.view() == marked
    obey(game, *["undo"] * 4, "wait", *(key.word for key in game.view().choices()))
    game.close()
    obey(game := new_game("puzzles", 4, front=front), "menu")
    choose(game, "Go back to the bookmark")
    assert game.view() == marked and game.said.text.startswith("Back at the bookmark.")
    assert "3 stars" in obey(game, *ROUTE_4[6:])
    (run,) = stored(game)
    assert verified(run).moves == len(ROUTE_4) and "bookmark" not in run


def test_a_bookmark_brings_a_dead_ball_back(new_game):
    obey(game := new_game("trials", 1, front="plain"), "right", "bookmark")
    marked = game.view()
    obey(game, "right", *["wait"] * 20)
    assert game.view().status == "dead"
    obey(game, "go to bookmark")
    assert game.view() == marked


@pytest.mark.parametrize(
    ("source", "commands", "said"),
    [
        ("classic", ["right", "bookmark"], "A bookmark needs a room by turns"),
        ("traps", ["bookmark"], "A bookmark needs a room by turns"),
        ("puzzles", ["bookmark"], "This is the start"),
        ("puzzles", ["right", "go to bookmark"], "No bookmark is set"),
    ],
)
def test_where_there_can_be_no_bookmark_it_says_why(new_game, source, commands, said):
    assert obey(new_game(source), *commands).startswith(said)


def test_a_record_with_a_bookmark_comes_back_whole_and_a_false_one_is_refused():
    (record,) = json.loads((sample := ROOT / "tests/golden/export-1-bookmark.json").read_text())
    assert tiltmaze("runs", "import", sample).returncode == 0
    assert record["bookmark"] and contains(exported(), [record])
    with pytest.raises(InputError, match="bookmark must be turns"):
        verified(record | {"bookmark": "<<"})
