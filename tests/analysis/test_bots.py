"""Condition 2 of docs/fairness.md: reacting is enough, and ignoring is fatal."""

from dataclasses import replace

import pytest

from tests.analysis.reacting_bot import run_bot
from tests.kit import TRIALS
from tiltmaze_tui.engine.rooms.simulation import Death

DELAYS = range(0, 75, 3)  # ticks: every phase of a beat, and more than the longest cycle of a test room


def faults(level, delay):
    heedful, blind = run_bot(level, delay), run_bot(level, delay, lag_ms=None)
    found = {
        "the bot did not finish": heedful.end.status != "completed",
        "the trap never fired": 0 not in heedful.fired,
        "the twin was not killed by it": blind.end.death != Death(0, walked_in=False),
    }
    return [fault for fault, present in found.items() if present]


def altered(kind, **keys):
    level = TRIALS[kind]
    return replace(level, traps=(level.traps[0]._replace(**keys), *level.traps[1:]))


@pytest.mark.parametrize("kind", TRIALS)
def test_the_bot_finishes_and_its_blind_twin_is_killed(kind):
    assert {delay: found for delay in DELAYS if (found := faults(TRIALS[kind], delay))} == {}


def test_a_warning_shorter_than_the_bots_lag_is_rejected():
    assert "the bot did not finish" in faults(altered("dart", warning_ms=200), 0)


def test_a_trap_that_never_fires_is_rejected():
    assert faults(altered("rockfall", trigger=((1, 5),)), 0) == [
        "the trap never fired",
        "the twin was not killed by it",
    ]
