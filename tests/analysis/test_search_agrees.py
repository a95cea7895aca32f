"""The reduced search against a slow, plain one."""

import pytest

from tests.analysis.plain_checker import PlainChecker, compared
from tests.kit import ROOT, room
from tiltmaze_tui.analysis.budget import OutOfBudget
from tiltmaze_tui.analysis.fairness.exhaustive import ExhaustiveProof
from tiltmaze_tui.analysis.fairness.sampled import SampledCheck
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.storage.levels.packs import load_pack
from tiltmaze_tui.storage.text import InputError

RELEASED = load_pack(ROOT / "tests/golden/traps-1.toml").levels
MOST_STATES = 250


def small_room(stream, first_kind):
    def cell():
        return [1 + stream.below(2), 2 + stream.below(3)]

    traps = []
    for kind in (first_kind, stream.pick(list(TRAPS)))[: 1 + stream.below(2)]:
        traits = TRAPS[kind].traits
        keys = {
            "at": [2, 1] if traits.stands_on == "#" else cell(),
            "trigger": cell(),
            "direction": stream.pick(["left", "right"]),
        }
        keys |= {"delay_ms": 400} if "delay_ms" in traits.takes else {}
        wanted = (*traits.needs, *(key for key in ("trigger", "delay_ms") if key in traits.takes))
        traps.append({"kind": kind, "warning_ms": stream.pick([240, 400, 600]), **{key: keys[key] for key in wanted}})
    gates = [{"at": cell(), "plates": cell(), "open_ms": 200}] * stream.below(2)
    return room("S...E #..." + stream.pick("#O."), *traps, gate=gates)


@pytest.mark.parametrize("kind", TRAPS)
@pytest.mark.parametrize("by_ticks", [False, True], ids=["beats", "ticks"])
@pytest.mark.slow
def test_on_small_seeded_rooms(kind, by_ticks):
    verdicts = []
    for seed in range(200):
        try:
            level = small_room(SeededRandom(kind, by_ticks, seed), kind)
            if ExhaustiveProof(Room(level), by_ticks, 600).states <= MOST_STATES * (1 + by_ticks):
                verdicts.append(compared(level, by_ticks))
        except (InputError, OutOfBudget):
            continue
        if len(verdicts) == 4 - 2 * by_ticks:
            return
    pytest.fail("too few rooms were small enough to compare")


@pytest.mark.slow
@pytest.mark.parametrize(("number", "fair"), [(2, True), (14, True), (17, False), (21, False), (29, True)])
def test_on_released_rooms(number, fair):
    level = RELEASED[number - 1]
    assert (
        compared(level, by_ticks=False)
        == fair
        == (not list(SampledCheck(Room(level), solve("traps", level), 1500).problems()))
    )


def test_when_a_follower_presses_what_the_rest_of_the_room_watches():
    level = room(
        "S...E",
        {"kind": "echo", "warning_ms": 400, "delay_ms": 400},
        gate=[{"at": [1, 4], "plates": [[1, 1], [1, 3]], "open_ms": 200}],
    )
    compared(level, by_ticks=False)
    assert PlainChecker(level).can_finish()
