"""What each device says of itself as time passes."""

import pytest

from tests.kit import by_turns, room, states_of
from tiltmaze_tui.engine.world.things import ThingNumbers

# Runs on the last row of a room, so that a report that took in another device's timers or hazards would show it.
NEIGHBOUR = {"kind": "spikes", "warning_ms": 100, "period_ms": 300, "offset_ms": 40}


def reports(rows, trap, inputs=""):
    """The trap's report before the first tick and after each."""
    *_, last = above = rows.split()
    level = room(f"{rows} {'#' * len(last)} {'.'.ljust(len(last), '#')}", trap, NEIGHBOUR | {"at": [len(above) + 2, 1]})
    return [state.room.devices[0].report(state.world) for state in states_of(level, inputs)]


def changes(things, *fields):
    """The values of some fields, at each tick on which the first of them changes. None once the thing is gone."""
    rows = [thing and tuple(getattr(thing, field) for field in fields) for thing in things]
    keys = [row and row[:1] for row in rows]
    return {tick: row for tick, row in enumerate(rows) if tick == 0 or keys[tick] != keys[tick - 1]}


def row(number, *columns):
    return tuple((number, column) for column in columns)


def test_spikes_count_down_to_each_change():
    things = reports("S..E", {"kind": "spikes", "at": [1, 3], "offset_ms": 200}, "_" * 95)
    assert changes(things, "state", "changes_in_ms") == {
        0: ("resting", 220),
        11: ("warning", 600),
        41: ("active", 200),
        51: ("resting", 800),
        91: ("warning", 600),
    }
    assert (things[0].id, things[0].reach, things[0].direction) == ("spikes-1", ((1, 3),), None)


def test_a_rockfall_is_armed_until_pressed_and_gone_after_its_strike():
    things = reports("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]}, "____r" + "_" * 50)
    assert changes(things, "state", "changes_in_ms") == {
        0: ("armed", None),
        5: ("warning", 600),
        35: ("active", 200),
        45: None,
    }


def test_a_trapdoor_is_active_for_as_long_as_it_is_open_and_then_armed_again():
    things = reports("S...E", {"kind": "trapdoor", "at": [1, 4], "trigger": [1, 2]}, "rl" + "_" * 90)
    assert changes(things, "state", "changes_in_ms") == {
        0: ("armed", None),
        1: ("warning", 600),
        31: ("active", 1000),
        81: ("armed", None),
    }


def test_a_dart_rests_a_beat_and_reaches_over_holes_up_to_cover():
    dart = {"kind": "dart", "at": [2, 1], "direction": "right", "trigger": [1, 2]}
    things = reports("S....E #.O.#.", dart, "rl" + "_" * 60)
    assert changes(things, "state", "changes_in_ms") == {
        0: ("armed", None),
        1: ("warning", 600),
        31: ("active", 200),
        41: ("resting", 200),
        51: ("armed", None),
    }
    assert (things[0].direction, things[0].reach) == ("right", row(2, 2, 3, 4))


def test_crumbling_floor_keeps_a_cell_until_it_has_fallen_and_is_gone_with_the_last():
    things = reports(
        "S..E ....", {"kind": "crumble", "at": [[1, 2], [1, 3]]}, "rd" + "_" * 48 + "ru_________d" + "_" * 45
    )
    assert changes(things, "cells") == {0: (row(1, 2, 3),), 41: (row(1, 3),), 101: None}
    assert [things[tick].state for tick in (0, 1, 31, 45, 61)] == ["armed", "warning", "active", "armed", "warning"]


def test_a_flood_reaches_all_the_floor_that_joins_its_spring():
    things = reports("S#...O.E", {"kind": "flood", "at": [1, 3]}, "_" * 100)
    assert changes(things, "cells") == {0: (row(1, 3),), 61: (row(1, 3, 4),), 91: (row(1, 3, 4, 5),)}
    assert {thing.reach for thing in things} == {row(1, 3, 4, 5)}


def test_an_echo_is_where_it_treads_and_reaches_the_trail_ahead_of_it():
    things = reports("S......E", {"kind": "echo"}, "r" * 55)
    assert [(things[tick].cells, things[tick].reach) for tick in (10, 45)] == [
        ((), row(1, 2)),
        (row(1, 2), row(1, 2, 3, 4, 5, 6)),
    ]


BOULDER = {"kind": "boulder", "at": [2, 1], "direction": "right", "trigger": [1, 2]}


def test_a_boulder_reaches_as_far_as_the_first_hole():
    things = reports("S...E ...O.", BOULDER, "r" + "_" * 60)
    assert changes(things, "cells", "direction", "reach") == {
        0: (row(2, 1), "right", row(2, 2, 3, 4)),
        31: (row(2, 2), "right", row(2, 3, 4)),
        41: (row(2, 3), "right", row(2, 4)),
        51: None,
    }


def test_a_boulder_that_has_stopped_faces_nowhere_and_is_gone_a_beat_later():
    things = reports("S..E ...#", BOULDER, "r" + "_" * 60)
    assert changes(things, "direction", "reach") == {0: ("right", row(2, 2, 3)), 41: (None, ()), 51: None}


def test_a_boulder_that_a_mine_broke_up_is_gone():
    level = room("S...E .....", BOULDER | {"at": [2, 3], "trigger": [2, 1]}, {"kind": "mine", "at": [1, 3]})
    things = [state.room.devices[0].report(state.world) for state in states_of(level, "rl" + "_" * 40)]
    assert changes(things, "cells") == {0: (row(2, 3),), 31: None}


def test_a_saw_reaches_both_ways_up_to_a_hole_or_a_wall():
    (thing,) = reports("S......E .O....#.", {"kind": "saw", "at": [2, 4], "direction": "right"})
    assert (thing.cells, thing.reach) == (row(2, 4), row(2, 3, 4, 5, 6))


@pytest.mark.parametrize("timing", [{"warning_ms": 600}, {"warning_ms": 200, "period_ms": 600}])
@pytest.mark.parametrize("column", [1, 2, 3])
def test_a_saw_faces_the_cell_that_it_enters_next(timing, column):
    things = reports("S.E ...", {"kind": "saw", "at": [2, column], "direction": "right", **timing}, "_" * 160)
    for tick, thing in enumerate(things[:120]):
        ahead = next(later.cells for later in things[tick:] if later.cells != thing.cells)
        assert thing.direction == ("right" if ahead > thing.cells else "left"), tick


@pytest.mark.parametrize(
    ("at", "keys", "rows", "columns"),
    [((5, 5), {}, range(2, 9), range(2, 9)), ((2, 2), {"reach": 1}, range(1, 4), range(1, 4))],
)
def test_a_sentry_reaches_the_floor_of_a_square_around_it(at, keys, rows, columns):
    level = room(
        "........S .#....... " + "......... " * 2 + "....#.... " + "......... " * 3 + "E........",
        {"kind": "sentry", "at": list(at), **keys},
    )
    (state,) = states_of(level, "")
    square = {(r, c) for r in rows for c in columns}
    assert state.room.devices[0].report(state.world).reach == tuple(sorted(square - {(2, 2), (5, 5)}))


def test_a_mine_is_armed_and_reaches_the_first_rubble_but_no_further_once_that_is_cleared():
    level = room("S...#..E", {"kind": "mine", "at": [1, 4], "reach": 2}, rubble=[1, 5])
    states = states_of(level, "RL" + "_" * 35)
    things = [state.room.devices[0].report(state.world) for state in states]
    assert changes(things, "state") == {0: ("armed",), 1: ("warning",), 31: ("active",)}
    assert {tuple(sorted(thing.reach)) for thing in things} == {row(1, 2, 3, 4, 5)}


@pytest.mark.parametrize(
    ("trap", "numbers"),
    [
        ({"kind": "spikes", "at": [1, 3], "strike_ms": 400}, ThingNumbers(600, 400)),
        ({"kind": "crumble", "at": [1, 3]}, ThingNumbers(600)),
        ({"kind": "trapdoor", "at": [1, 3], "trigger": [1, 2]}, ThingNumbers(600, 1000)),
        ({"kind": "sentry", "at": [1, 4]}, ThingNumbers(600, 200, range=3)),
        ({"kind": "mine", "at": [1, 3]}, ThingNumbers(600, 200, range=1)),
        ({"kind": "mine", "at": [1, 3], "reach": 4}, ThingNumbers(600, 200, range=4)),
        ({"kind": "echo"}, ThingNumbers(600, delay_ms=800)),
        ({"kind": "echo", "delay_ms": 200}, ThingNumbers(600, delay_ms=600)),
    ],
)
def test_a_traps_figures_are_those_that_the_engine_uses(trap, numbers):
    assert reports("S..#E", trap)[0].numbers == numbers


def test_each_gate_has_its_own_state_and_time():
    gates = [{"at": [1, 4], "plates": [1, 3]}, {"at": [1, 5], "plates": [1, 2], "open_ms": 400}]
    state = states_of(room("S.....E", {"kind": "crumble", "at": [1, 6]}, gate=gates), "r")[-1]
    things = [gate.report(state.world) for gate in state.room.piece_devices]
    assert [(thing.id, thing.state, thing.numbers.lasts_ms) for thing in things] == [
        ("gate-1", "shut", None),
        ("gate-2", "open", 400),
    ]


def test_a_gate_stops_counting_down_when_its_plate_is_pressed_again():
    level = room("S...E", gate=[{"at": [1, 4], "plates": [1, 2], "open_ms": 1000}])
    states = states_of(level, by_turns("rlrl"))
    times = [state.room.piece_devices[0].report(state.world).changes_in_ms for state in states[1::10]]
    assert times == [None, 1000, None, 1000]
