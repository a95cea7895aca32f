"""The daily's result and the streak."""

import json
import time
from datetime import date, timedelta

import pytest

from tests.kit import ROOT, choose, finish, labels, obey, room, set_clock, stored, tiltmaze
from tiltmaze_tui.analysis.struggle import Effort, condensed
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.daily_post import result_to_paste
from tiltmaze_tui.game.levels import daily
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.pages.page import copyable_text
from tiltmaze_tui.pages.page_text import page_lines
from tiltmaze_tui.records.places import Daily
from tiltmaze_tui.storage.runs.export_import import import_documents
from tiltmaze_tui.storage.runs.run_store import RunStore


def march(day):
    return date(2027, 3, day)


def live_in(zone, monkeypatch):
    monkeypatch.setenv("TZ", zone)
    time.tzset()


def finish_the_daily_of(day, new_game):
    """With a stand-in for its level, which the streak does not look at."""
    game = new_game(Playlist(Daily(day), Pack("Daily", (room("SE", jumps=0),))), front="pipe")
    obey(game, "right")
    stored(game)
    return game.context.store.finished_days()


def test_the_daily_needs_no_search_and_its_result_is_the_same_after_an_import(new_game, clock, tmp_path, monkeypatch):
    set_clock(clock, march(2))
    game = new_game(front="pipe")
    with monkeypatch.context() as patch:
        patch.setattr("tiltmaze_tui.engine.rooms.room.Room.elapse", None)
        assert "Tuesday's puzzle" in obey(game, "daily") and game.card().par
    finish(game)
    assert game.pages.top.footer == "Next daily in 5 hours."
    import_documents(elsewhere := RunStore(tmp_path / "elsewhere"), stored(game))
    assert result_to_paste(elsewhere, march(2), march(2), in_words=True) == copyable_text(game.pages.top)


@pytest.mark.parametrize("zone", ["PST8", "UTC", "JST-9", "LINT-14"])
@pytest.mark.parametrize("by_utc", [(), (2,), (2, 3, 4)], ids=["today", "upgraded", "first release"])
def test_playing_on_each_local_day_keeps_the_streak(new_game, clock, monkeypatch, zone, by_utc):
    live_in(zone, monkeypatch)
    played = set()  # the first release could give one daily on two local days
    for day, hour in ((2, 15), (3, 17), (4, 7)):
        set_clock(clock, march(day), hour)
        played.add(given := clock.utc().date() if day in by_utc else clock.today())
        finished = finish_the_daily_of(given, new_game)
        assert daily.streak(finished, clock.today()) == len(played)
    assert [daily.streak(finished, march(day)) for day in (5, 6)] == [len(played), 0]


@pytest.mark.parametrize("zone", ["PST8", "CET-1", "JST-9"])
@pytest.mark.parametrize(("played", "day", "hour"), [(2, 3, 0), (2, 2, 23), (3, 2, 23)])
def test_one_daily_is_never_a_streak_of_two(new_game, clock, monkeypatch, zone, played, day, hour):
    live_in(zone, monkeypatch)
    set_clock(clock, march(day), hour)
    finished = finish_the_daily_of(march(played), new_game)
    assert max(daily.streak(finished, march(today)) for today in range(1, 6)) == 1


def test_a_past_day_can_be_played_and_mends_no_streak(new_game, clock):
    set_clock(clock, march(4), 13)
    game = new_game(front="plain")
    obey(game, "past days")
    game.choose(2)
    assert game.session.playlist.day == march(2)
    for day in (2, 3, 4):
        finished = finish_the_daily_of(march(day), new_game)
    assert daily.streak(finished, clock.today()) == 1
    obey(game, "past days")
    assert game.pages.top.choices[2].label == "Tuesday 2027-03-02, 3 stars"
    refused = tiltmaze("daily", "--date", "2999-01-01")
    assert (refused.returncode, refused.stderr) == (2, "tiltmaze: the daily of 2999-01-01 is not out yet.\n")


@pytest.mark.parametrize(
    ("sample", "day"), [("export-1.json", date(2026, 3, 1)), ("export-1-daily-3.json", date(2027, 1, 6))]
)
def test_a_day_finished_with_an_earlier_release_counts_shows_and_opens(new_game, clock, sample, day):
    set_clock(clock, day + timedelta(1))
    runs = json.loads((ROOT / "tests/golden" / sample).read_text())
    import_documents((game := new_game(front="plain")).context.store, runs)
    assert daily.streak(game.context.store.finished_days(), clock.today()) == 1
    obey(game, "past days")
    assert labels(game)[1].startswith(f"{day:%A} {day}, ") and "star" in labels(game)[1]
    game.choose(1)
    choose(game, labels(game)[1])
    (puzzle,) = (run for run in runs if run.get("series", "") in (f"daily/{day}/2", f"daily/{day}/3"))
    assert game.session.playlist.level.version == puzzle["conditions"]["levels"][0]["version"]


def test_the_maze_alone_did_not_finish_a_day_in_two_parts(new_game):
    runs = json.loads((ROOT / "tests/golden/export-1.json").read_text())
    import_documents(store := new_game().context.store, [run for run in runs if run["game"] == "classic"])
    assert store.finished_days() == {}


def play(game, *commands):
    return obey(game, *commands, every_ms=1)


def test_the_squares_show_progress_detours_undos_and_hints_and_are_words_by_ear_and_in_ascii(new_game, clock):
    set_clock(clock, march(2))
    game = new_game(Playlist(Daily(march(2)), Pack("Daily", (room(".S...E", jumps=0),))))
    play(game, "left", "right", "right", "undo", "hint", "restart", *["right"] * 4)
    assert copyable_text(game.pages.top).splitlines() == [
        "Tiltmaze daily 72: 1 star",
        "4 moves, par 4, streak 1",
        "🟨🟩🟩🟦🟪🟦🟩🟩🟩🟩",
    ]
    game.close()
    in_words = "6 good moves, 1 detour, 2 undos, 1 hint"
    obey(listener := new_game(front="plain"), "daily")
    assert copyable_text(listener.pages.top).endswith(in_words)
    listener.context.settings.set("ascii", True)
    obey(looker := new_game(), "daily")
    assert copyable_text(looker.pages.top).endswith(in_words)


def test_a_long_struggle_is_ten_squares_that_keep_its_hint():
    efforts = [Effort.DETOUR] * 70 + [Effort.HINT] + [Effort.PROGRESS] * 29
    assert condensed(efforts, 10) == [Effort.DETOUR] * 7 + [Effort.HINT] + [Effort.PROGRESS] * 2


def test_its_end_has_the_days_solved_both_streaks_and_the_spread(new_game, clock):
    for day in (1, 2, 3, 7, 8):
        set_clock(clock, march(day))
        game = new_game(Playlist(Daily(march(day)), Pack("Daily", (room(".S.E", jumps=0),))), front="plain")
        play(game, *["left", "right"] * (day > 3), "right", "right")
    said = "\n".join(page_lines(game.pages.top))
    assert said.startswith("Daily 78, Monday 8 March.") and "5 solved, streak 2, best 3." in said
    assert "3 stars: 3 days. 1 star: 2 days." in said
