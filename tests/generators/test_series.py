"""The daily and the endless runs."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.kit import finish, json_objects, obey, room, stored, tiltmaze
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.input.commands import OpenGenerated
from tiltmaze_tui.game.levels import daily
from tiltmaze_tui.game.levels.par import par
from tiltmaze_tui.game.levels.playlists import Playlist, in_series
from tiltmaze_tui.generators.v1.series import daily_room
from tiltmaze_tui.pages.page import copyable_text
from tiltmaze_tui.storage.runs.export_import import import_documents
from tiltmaze_tui.storage.runs.run_store import RunStore

MONDAY = date(2026, 3, 2)


def live_in(zone, monkeypatch):
    monkeypatch.setenv("TZ", zone)
    time.tzset()


def set_clock(clock, day, hour):
    local = datetime(2026, 3, day, hour).astimezone()
    clock.now = (local - datetime(2026, 3, 1, 12, tzinfo=UTC)) / timedelta(milliseconds=1)


def finish_the_daily_of(day, new_game):
    """With a stand-in for its levels, which the streak does not look at."""
    for stage in (1, 2):
        game = new_game(Playlist(f"daily/{day}/2", Pack("Daily", (room("SE"),))), front="pipe")
        game.session.playlist = game.session.playlist._replace(source=f"daily/{day}/{stage}")
        game.session.move(next(iter(game.view().landings())))
        stored(game)
    return game.context.store


def test_endless_mazes_grow_and_are_taken_up_again(new_game):
    game, sizes = new_game(in_series("endless/7/1")), []
    assert " of " not in game.said.text + obey(game, "status")
    for _ in range(4):
        sizes.append(game.view().ground.width * game.view().ground.height)
        finish(game)
    obey(game, "left")
    game.close()
    assert sizes == sorted(set(sizes)) and (game.card().number, game.card().score) == (5, 800)
    again = new_game(None)
    assert again.card().score == 800
    finish(again)
    assert again.session.run.state.level == in_series("endless/7/6").level


@pytest.mark.slow
def test_endless_puzzles_follow_one_another_and_are_taken_up_again(new_game):
    game = new_game(in_series("endless-puzzles/7/1"))
    assert "Puzzle 2." in finish(game) and game.view().loose
    obey(game, "wait")
    game.close()
    assert (new_game(None).card().name, game.card().score) == ("Puzzle 2", 100)


def test_the_daily_is_a_maze_then_a_puzzle_with_a_line_to_paste(new_game, clock, tmp_path):
    set_clock(clock, 2, 19)
    game = new_game(front="pipe")
    obey(game, "daily")
    finish(game)
    level, _ = game.session.run.state.level, stored(game)
    assert daily.source_for(game.context.store, clock) == "daily/2026-03-02/2" and level.places_of("marble")
    obey(game, next(iter(game.view().landings())).word, "undo")
    finish(game)
    _, line, when = game.pages.top.blocks
    moves = par("traps", level)
    assert when == "The next daily comes at midnight, in 5 hours."
    assert line.text.startswith("tiltmaze 2026-03-02: maze ")
    assert line.text.endswith(f"; puzzle {moves} moves (par {moves}); streak 1")
    import_documents(elsewhere := RunStore(tmp_path / "elsewhere"), stored(game))
    assert daily.result_to_paste(elsewhere, MONDAY, MONDAY) == line.text


@pytest.mark.slow
def test_the_puzzle_is_easy_on_monday_and_hard_by_the_weekend():
    pars = [par("traps", in_series(f"daily/{MONDAY + timedelta(days)}/2").level) for days in (0, 2, 5)]
    assert pars == sorted(pars) and pars[0] < 26 <= pars[2]


@pytest.mark.parametrize("zone", ["PST8", "UTC", "JST-9", "LINT-14"])
@pytest.mark.parametrize("by_utc", [(), (2,), (2, 3, 4)], ids=["today", "upgraded", "first release"])
def test_playing_on_each_local_day_keeps_the_streak(new_game, clock, monkeypatch, zone, by_utc):
    live_in(zone, monkeypatch)
    played = set()  # the first release could give one daily on two local days
    for day, hour in ((2, 15), (3, 17), (4, 7)):
        set_clock(clock, day, hour)
        played.add(given := clock.utc().date() if day in by_utc else clock.today())
        store = finish_the_daily_of(given, new_game)
        assert daily.streak(store, clock.today()) == len(played)
    assert [daily.streak(store, date(2026, 3, day)) for day in (5, 6)] == [len(played), 0]


def test_a_past_day_can_be_played_and_mends_no_streak(new_game, clock):
    set_clock(clock, 4, 13)
    game = new_game(front="plain")
    obey(game, "past days")
    game.choose(2)
    assert game.session.playlist.source == "daily/2026-03-02/1"
    for day in (2, 3, 4):
        store = finish_the_daily_of(date(2026, 3, day), new_game)
    assert daily.streak(store, clock.today()) == 1
    obey(game, "past days")
    assert game.pages.top.choices[2].label == "Monday 2026-03-02, 3 stars"
    refused = tiltmaze("daily", "--date", "2999-01-01")
    assert (refused.returncode, refused.stderr) == (2, "tiltmaze: the daily of 2999-01-01 is not out yet.\n")


@pytest.mark.slow
def test_a_room_of_the_first_release_keeps_its_line_and_its_streak(new_game, clock):
    today = clock.today()
    game = new_game(front="pipe")
    game.obey(OpenGenerated(f"daily/{today}/1"))
    finish(game)
    game.open(Playlist(f"daily/{today}/2", daily_room(today)))
    finish(game)
    assert copyable_text(game.pages.top).endswith("0 deaths, turns); streak 1")
    import_documents(game.context.store, stored(game))


def test_json_keeps_its_count_of_endless_levels(new_game):
    (state,) = json_objects(new_game(in_series("endless/7/3"), front="json"), [])
    assert (state["level"], state["levels"]) == (3, 3)


@pytest.mark.parametrize("zone", ["PST8", "CET-1", "JST-9"])
@pytest.mark.parametrize(("played", "day", "hour"), [(2, 3, 0), (2, 2, 23), (3, 2, 23)])
def test_one_daily_is_never_a_streak_of_two(new_game, clock, monkeypatch, zone, played, day, hour):
    live_in(zone, monkeypatch)
    set_clock(clock, day, hour)
    store = finish_the_daily_of(date(2026, 3, played), new_game)
    assert max(daily.streak(store, date(2026, 3, today)) for today in range(1, 6)) == 1
