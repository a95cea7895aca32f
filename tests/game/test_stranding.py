"""The check for a stranded ball: beside play, shown once it is slow, and cancellable."""

import time
from dataclasses import replace
from threading import current_thread

import pytest

from tests.kit import obey, playlist_of, room
from tests.tui.screen import SIZES, click, game_app, keys, running, settle, words
from tiltmaze_tui.analysis import room_search
from tiltmaze_tui.analysis.dead_ends import DeadEndCache
from tiltmaze_tui.game.sessions.dead_end_check import SHOWN_AFTER_MS

CHECKING = "Checking for a way to the finish... Press escape to cancel."
PACES = pytest.mark.parametrize("pace", ["turns", "live"])


def hall(width=12, height=5, way_out=False):
    """The first step brings a rock down. Spikes far from the start make for a long search of whether that strands."""
    rows = ["S" + "." * (width - 1), *["." * width] * height, "#" * (width - 2) + ".#"[not way_out] + "."]
    spikes = [{"kind": "spikes", "at": [height, n], "period_ms": ms} for n, ms in ((4, 1400), (6, 2200))]
    rock = {"kind": "rockfall", "at": [height + 2, width], "trigger": [1, 2]}
    return room(" ".join([*rows, "E" + "." * (width - 1)]), rock, *spikes)


def work(game, until, ms=2):
    """As a front end does it, with each call taking so long. Gives what was said."""
    said = []
    for _ in range(20_000):
        if until():
            return said
        before, game.context.clock.now = game.sayings, game.context.clock.now + ms
        time.sleep(0.001)  # for the search
        game.advance_clock()
        said += [game.said.text] * (game.sayings != before)
    raise AssertionError("it never came to that")


@pytest.fixture
def checking(new_game, slowed):
    """Opens a game whose rock has just fallen. Its check goes on until `game.go` is set."""

    def open_game(pace="turns", front="plain", level=None, **options):
        go, stopped = slowed(DeadEndCache, "is_stranded")
        game = new_game(playlist_of(level or hall()), front=front, chosen_pace=pace, patience_s=0, **options)
        game.go, game.stopped = go, stopped
        game.session.par.stop()
        game.obey("right")
        for _ in range(2 * (pace == "turns")):
            game.obey("wait")
        work(game, lambda: game.room.check.running, ms=20)
        return game

    return open_game


def verdict(game, ms=0):
    game.go.set()
    return work(game, lambda: game.room.stranded and "Stranded" in game.said.text, ms)


@PACES
@pytest.mark.parametrize("listener", [{"front": "plain"}, {"front": "screen", "speaks": True}])
def test_a_listener_hears_once_of_a_slow_check_and_then_its_verdict(checking, clock, pace, listener):
    game = checking(pace, **listener)
    began, early = clock.now, work(game, lambda: game.is_checking, ms=7)
    assert SHOWN_AFTER_MS <= clock.now - began <= SHOWN_AFTER_MS + 40
    said = early + verdict(game, ms=1)
    assert said.count(CHECKING) == 1 and "Stranded: no way to the finish remains." in said[-1]
    assert not game.is_checking and not game.room.check.running


def test_a_listener_hears_the_end_of_a_slow_check_that_finds_nothing(checking):
    game = checking(level=hall(80, 80, way_out=True))
    assert work(game, lambda: game.is_checking, ms=50) == [CHECKING]
    game.go.set()
    assert work(game, lambda: game.ms_until_due() is None) == ["The check is over."]


def test_a_quick_check_is_not_shown(checking):
    game = checking()
    (said,) = verdict(game)
    assert "Stranded" in said


def test_the_notice_repeats_the_danger_that_speech_would_lose(checking):
    game = checking()
    obey(game, "jump down", "down", "right", "right")
    while not game.view().warnings or game.view().is_safe((5, 4)):
        game.obey("wait")
    game.context.clock.now += SHOWN_AFTER_MS
    game.advance_clock()
    assert game.said.text.startswith("Danger: spikes") and game.said.text.endswith(CHECKING)


@PACES
def test_escape_ends_the_search_and_costs_nothing(checking, pace):
    game = checking(pace)
    work(game, lambda: game.is_checking, ms=SHOWN_AFTER_MS)
    inputs = game.session.run.inputs
    game.press("escape")
    assert game.said.text.startswith("Cancelled.") and game.session.run.inputs == inputs
    assert game.stopped.wait(30) and not game.is_checking and not game.room.stranded
    game.context.tasks.patience_s = None
    assert "No way to the finish remains" in obey(game, "hint")


def test_after_a_cancel_no_check_begins_until_the_ball_moves(checking):
    level = hall()
    flood = room("S.E", {"kind": "flood", "at": [1, 2]}).traps[0]._replace(at=((8, 3),))
    game = checking(level=replace(level, traps=(*level.traps, flood)))
    work(game, lambda: game.is_checking, ms=SHOWN_AFTER_MS)
    obey(game, "cancel", *["wait"] * 8)
    assert game.ms_until_due() is None and not game.room.stranded
    game.obey("down")
    assert game.room.check.running


def test_a_stray_escape_does_not_end_a_check_that_is_not_shown(checking):
    (game := checking()).press("escape")
    assert "Stranded" in verdict(game)[-1]


@PACES
def test_the_verdict_waits_for_a_page_to_close(checking, pace):
    (game := checking(pace)).press("m")
    game.go.set()
    assert game.stopped.wait(30) and not game.advance_clock() and game.ms_until_due() is None and not game.room.stranded
    game.press("escape")
    assert "Stranded" in verdict(game)[-1]


@PACES
def test_the_verdict_is_not_drowned_by_the_reply_to_a_key(checking, pace):
    game = checking(pace)
    game.go.set()
    assert game.stopped.wait(30)
    for _ in range(50):
        game.press("f")
    assert "Stranded" in verdict(game)[-1]


def test_no_key_does_the_search_itself(new_game, monkeypatch):
    threads, real = set(), room_search.moves_to_finish
    game = new_game(playlist_of(hall(100, 100, way_out=True)), front="plain", patience_s=0)
    monkeypatch.setattr(room_search, "moves_to_finish", lambda *given: (threads.add(current_thread()), real(*given))[1])
    game.obey("right")
    work(game, lambda: game.ms_until_due() is None)
    assert threads and current_thread() not in threads


def test_from_a_pipe_a_spent_allowance_delays_the_verdict_by_the_same_turns_every_time(new_game):
    def turns_to_learn(allowance):
        game = new_game(playlist_of(room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})), front="json")
        game.context.dead_end_cache(game.room.state.room).allowance = allowance
        obey(game, "right")
        return next(turn for turn in range(999) if (obey(game, "wait"), game.room.stranded)[1])

    assert turns_to_learn(6000) < turns_to_learn(0) == turns_to_learn(0)


@PACES
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_screen_shows_a_slow_check_and_its_way_out(checking, clock, monkeypatch, size, pace, by_mouse):
    monkeypatch.setenv("NO_COLOR", "1")
    game = checking(pace, "screen")
    game.say(game.said._replace(text="A sentence too long for its rows. " * 12))
    async with running(game_app(game), size) as pilot:
        game.session.go_on()
        assert "checking" not in words(pilot.app)
        clock.now += SHOWN_AFTER_MS
        await pilot.pause(0.1)
        await settle(pilot)
        assert "esc cancel: checking for a way" in words(pilot.app)
        await (click(pilot, "cancel") if by_mouse else keys(pilot, "escape"))
        assert "Cancelled." in words(pilot.app) and "checking" not in words(pilot.app)
