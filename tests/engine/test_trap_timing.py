"""When and where each kind strikes, to the tick. A tick is 20 ms, and a trap with no trigger starts on the first."""

import pytest

from tests.kit import by_turns, room, states_of
from tiltmaze_tui.engine.rooms.room import Room


def hazards(level, inputs, trap=0):
    """The places that one trap makes lethal, at each tick on which they change."""
    found, last = {}, []
    for tick, state in enumerate(states_of(level, inputs)):
        if (now := [*map(level.grid.place, state.world.burning(trap))]) != last:
            found[tick] = last = now
    return found


def ground(state):
    grid = state.level.grid
    return state.world.ground[grid.cell((1, 1)) :][: grid.width]


@pytest.mark.parametrize(
    ("keys", "rises_and_falls"),
    [
        ({}, [31, 41, 111, 121]),
        ({"warning_ms": 620}, [32, 42, 122, 132]),
        ({"offset_ms": 20}, [32, 42, 112, 122]),
        ({"strike_ms": 400, "period_ms": 1200}, [31, 51, 91, 111]),
        ({"period_ms": 200}, [31, 41, 71, 81, 111, 121]),
    ],
)
def test_spikes_cycle_in_whole_beats_and_never_faster_than_a_warning_and_a_strike(keys, rises_and_falls):
    assert [*hazards(room("S..E", {"kind": "spikes", "at": [1, 3], **keys}), "_" * 135)] == rises_and_falls


@pytest.mark.parametrize(("keys", "shuts"), [({}, 81), ({"strike_ms": 400}, 51)])
def test_a_trapdoor_is_a_hole_for_its_strike(keys, shuts):
    level = room("S...E", {"kind": "trapdoor", "at": [1, 4], "trigger": [1, 2], **keys})
    states = states_of(level, "rl" + "_" * 100)
    assert [tick for tick, state in enumerate(states) if ground(state) == "S..OE"] == [*range(31, shuts)]


@pytest.mark.parametrize(
    ("keys", "ticks"), [({"warning_ms": 200}, [11, 31, 51]), ({"warning_ms": 200, "period_ms": 600}, [11, 41, 71])]
)
def test_a_flood_spreads_a_cell_each_period(keys, ticks):
    found = hazards(room("S#...E", {"kind": "flood", "at": [1, 3], **keys}), "_" * 100)
    assert [*found.items()] == [(tick, [(1, 3), (1, 4), (1, 5)][:n]) for n, tick in enumerate(ticks, 1)]


def test_a_boulder_rolls_a_cell_each_period():
    boulder = {"kind": "boulder", "at": [2, 1], "direction": "right", "trigger": [1, 2], "period_ms": 400}
    assert hazards(room("S..E ...O", boulder), "r" + "_" * 80) == {31: [(2, 2)], 51: [(2, 3)], 71: []}


def test_a_saw_is_lethal_on_each_cell_for_its_whole_period():
    saw = {"kind": "saw", "at": [2, 1], "direction": "right", "period_ms": 600}
    assert hazards(room("S.E ...", saw), "_" * 100) == {0: [(2, 1)], 31: [(2, 2)], 61: [(2, 3)], 91: [(2, 2)]}


def test_a_saw_turns_back_from_a_rock_that_fell_on_its_marked_cell():
    saw = {"kind": "saw", "at": [2, 2], "direction": "right"}
    rock = {"kind": "rockfall", "at": [2, 3], "trigger": [1, 2], "warning_ms": 200}
    assert hazards(room("S..E ....", saw, rock), "r" + "_" * 85) == {0: [(2, 2)], 61: [(2, 1)], 81: [(2, 2)]}


def test_a_dart_and_a_mine_strike_for_as_long_as_they_are_set_to():
    dart = {"kind": "dart", "at": [2, 1], "direction": "right", "trigger": [1, 2], "strike_ms": 400}
    assert hazards(room("S.E #..", dart), "rl" + "_" * 60) == {31: [(2, 2), (2, 3)], 51: []}
    mine = {"kind": "mine", "at": [1, 3], "strike_ms": 400}
    assert hazards(room("S...E", mine), "rl" + "_" * 60) == {31: [(1, 2), (1, 3), (1, 4)], 51: []}


def test_a_dart_flies_no_further_than_it_warned_when_its_cover_is_blown_away():
    dart = {"kind": "dart", "at": [2, 1], "direction": "right", "trigger": [1, 2], "warning_ms": 1000}
    level = room("S...E #.#..", dart, {"kind": "mine", "at": [1, 3]}, rubble=[2, 3])
    assert hazards(level, "rl" + "_" * 70) == {51: [(2, 2)], 61: []}


def test_a_mine_uncovers_the_start_that_a_boulder_buried():
    boulder = {"kind": "boulder", "at": [2, 1], "direction": "up", "trigger": [1, 2]}
    level = room("S.....E .######", boulder, {"kind": "mine", "at": [1, 3], "reach": 2, "warning_ms": 1200})
    states = states_of(level, by_turns("rRr....."))
    assert (ground(states[50]), ground(states[-1])) == ("R.....E", "S.....E")


@pytest.mark.parametrize(("keys", "ticks"), [({}, [1, 41]), ({"period_ms": 1000}, [1, 51])])
def test_a_sentry_marks_once_a_period(keys, ticks):
    states = states_of(room("S.#E", {"kind": "sentry", "at": [1, 3], **keys}), "_r" + "_" * 55)
    assert [tick for tick, state in enumerate(states) if state.room.fresh_warnings(state.world)] == ticks


def test_stepping_back_on_a_plate_gives_a_gate_its_whole_time_again():
    level = room("S...E", gate=[{"at": [1, 4], "plates": [1, 2], "open_ms": 1000}])
    states = states_of(level, by_turns("rlrl......"))
    assert [tick for tick, state in enumerate(states) if ground(state) == "S...E"] == [*range(1, 81)]


def test_of_two_traps_that_strike_at_once_the_first_is_the_killer():
    spikes = {"kind": "spikes", "at": [1, 2]}
    assert states_of(room("S.E", spikes, spikes), "r" + "_" * 30)[-1].death == (0, False)


def test_a_change_of_ground_is_felt_on_the_next_tick_though_quiet_ticks_are_skipped():
    flood = {"kind": "flood", "at": [1, 4], "warning_ms": 200}
    spikes = {"kind": "spikes", "at": [2, 1]}
    level = room("S#..#E .#####", flood, spikes, gate=[{"at": [1, 3], "plates": [2, 1]}])
    ready = Room.of(level)
    for duration, state in enumerate(states_of(level, "_" * 80)):
        assert ready.elapse(ready.opening, ready.start, duration)[0] == state.world


def test_of_all_hazards_only_those_that_neither_pass_nor_roam_are_lasting():
    traps = [
        {"kind": "flood", "at": [1, 5]},
        {"kind": "spikes", "at": [1, 3]},
        {"kind": "saw", "at": [1, 7], "direction": "right"},
    ]
    state = states_of(level := room("S#.#.#..E", *traps), "_" * 35)[-1]
    assert {owner for _, owner in state.world.hot} == {0, 1, 2}
    assert state.room.lasting(state.world) == (
        state.world.ground,
        state.world.memos,
        None,
        {(level.grid.cell((1, 5)), 0)},
    )


def test_a_boulder_stopped_by_a_fallen_rock_settles_at_once():
    boulder = {"kind": "boulder", "at": [2, 1], "direction": "right", "trigger": [1, 2]}
    rock = {"kind": "rockfall", "at": [2, 3], "trigger": [1, 2]}
    assert hazards(room("S....E ......", boulder, rock), "r" + "_" * 90) == {31: [(2, 2)], 51: []}
