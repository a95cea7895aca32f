"""The check for a stranded ball: between keys, shown once it is slow, and cancellable."""

from itertools import pairwise

import pytest

from tests.kit import course_of, obey, room
from tests.tui.screen import SIZES, click, keys, running, settle, words
from tiltmaze_tui.play.sessions.checking import SHOWN_AFTER_MS
from tiltmaze_tui.proofs import explorer
from tiltmaze_tui.tui.app import GameApp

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
        before, game.around.clock.now = game.sayings, game.around.clock.now + max(ms, game.ms_to_pump())
        game.pump()
        said += [game.said.text] * (game.sayings != before)
    raise AssertionError("it never came to that")


def checking(new_game, pace="turns", front="plain", level=None, **options):
    """A game whose rock has just fallen."""
    game = new_game(course_of(level or hall()), front=front, chosen_pace=pace, **options)
    game.obey("right")
    for _ in range(2 * (pace == "turns")):
        game.obey("wait")
    work(game, lambda: game.room.check.due, ms=0)
    return game


@PACES
@pytest.mark.parametrize("listener", [{"front": "plain"}, {"front": "screen", "speaks": True}])
def test_a_listener_hears_once_of_a_slow_check_and_then_its_verdict(new_game, clock, pace, listener):
    game = checking(new_game, pace, **listener)
    began, early = clock.now, work(game, lambda: game.is_checking, ms=7)
    assert SHOWN_AFTER_MS <= clock.now - began <= SHOWN_AFTER_MS + 40
    said = early + work(game, lambda: game.room.stranded, ms=1)
    assert said.count(CHECKING) == 1 and "Stranded: no way to the finish remains." in said[-1]
    assert not game.is_checking and game.ms_to_pump() != 0


def test_a_listener_hears_the_end_of_a_slow_check_that_finds_nothing(new_game):
    game = checking(new_game, level=hall(80, 80, way_out=True))
    assert work(game, lambda: game.ms_to_pump() is None, ms=50) == [CHECKING, "The check is over."]


def test_a_quick_check_is_not_shown(new_game):
    game = checking(new_game)
    (verdict,) = work(game, lambda: game.is_checking or game.room.stranded, ms=0)
    assert "Stranded" in verdict


def test_the_notice_repeats_the_danger_that_speech_would_lose(new_game):
    game = checking(new_game)
    obey(game, "jump down", "down", "right", "right")
    while not game.view().warnings or game.view().is_safe((5, 4)):
        game.obey("wait")
    game.around.clock.now += SHOWN_AFTER_MS
    game.pump()
    assert game.said.text.startswith("Danger: spikes") and game.said.text.endswith(CHECKING)


@PACES
def test_escape_ends_the_search_and_costs_nothing(new_game, pace):
    game = checking(new_game, pace)
    work(game, lambda: game.is_checking, ms=SHOWN_AFTER_MS)
    inputs = game.session.run.inputs
    game.press("escape")
    assert game.said.text.startswith("Cancelled.") and game.session.run.inputs == inputs
    assert not game.is_checking and game.ms_to_pump() != 0 and not game.room.stranded
    assert "No way to the finish remains" in obey(game, "hint")


def test_after_a_cancel_no_check_begins_until_the_ball_moves(new_game):
    level = hall()
    flood = room("S.E", {"kind": "flood", "at": [1, 2]}).traps[0]._replace(at=((8, 3),))
    game = checking(new_game, level=level._replace(traps=(*level.traps, flood)))
    work(game, lambda: game.is_checking, ms=SHOWN_AFTER_MS)
    obey(game, "cancel", *["wait"] * 8)
    assert game.ms_to_pump() is None and not game.room.stranded
    game.obey("down")
    assert game.ms_to_pump() == 0


def test_a_stray_escape_does_not_end_a_check_that_is_not_shown(new_game):
    (game := checking(new_game)).press("escape")
    assert "Stranded" in work(game, lambda: game.ms_to_pump() is None, ms=0)[-1]


@PACES
def test_the_verdict_waits_for_a_page_to_close(new_game, pace):
    (game := checking(new_game, pace)).press("m")
    assert game.ms_to_pump() is None and not game.room.stranded
    game.press("escape")
    assert "Stranded" in work(game, lambda: game.room.stranded, ms=0)[-1]


@PACES
def test_the_verdict_is_not_drowned_by_the_reply_to_a_key(new_game, pace):
    game = checking(new_game, pace)
    for _ in range(500):
        game.press("f")
    assert "Stranded" in work(game, lambda: game.room.stranded, ms=0)[-1]


def test_no_call_works_long_in_a_large_room(new_game, monkeypatch):
    calls, real = [], explorer.landings
    monkeypatch.setattr(explorer, "landings", lambda *arguments: (calls.append(1), real(*arguments))[1])
    game = new_game(course_of(hall(100, 100, way_out=True)), front="plain")
    calls.clear()  # those of its par, which is found aside before it opens
    game.obey("right")
    counts = [0]
    work(game, lambda: (counts.append(len(calls)), game.ms_to_pump() is None)[1])
    assert len(calls) > 10_000 and max(b - a for a, b in pairwise(counts)) <= 1200


@PACES
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_screen_shows_a_slow_check_and_its_way_out(new_game, clock, monkeypatch, size, pace, by_mouse):
    monkeypatch.setenv("NO_COLOR", "1")
    game = checking(new_game, pace, "screen")
    monkeypatch.setattr(game.room.check._watch, "_go_on", lambda states: 0)  # so that it outlasts the test
    game.say(game.said._replace(text="A sentence too long for its rows. " * 12))
    async with running(GameApp(game), size) as pilot:
        game.session.go_on()
        assert "checking" not in words(pilot.app)
        clock.now += SHOWN_AFTER_MS
        for _ in range(5):
            await settle(pilot)
        assert "esc cancel: checking for a way" in words(pilot.app)
        await (click(pilot, "cancel") if by_mouse else keys(pilot, "escape"))
        assert "Cancelled." in words(pilot.app) and "checking" not in words(pilot.app)
