"""Marbles and counted jumps. A picture has @ for the ball and * for a marble."""

from dataclasses import replace

import pytest

from tests.analysis.plain_checker import compared
from tests.kit import by_turns, jumble_with_marbles, room, states_of
from tiltmaze_tui.analysis.budget import OutOfBudget
from tiltmaze_tui.analysis.fairness.exhaustive import ExhaustiveProof
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.view.snapshot import view_of


def played(picture, keys, *traps, **more):
    marbles = [[r, c] for r, row in enumerate(picture.split(), 1) for c, x in enumerate(row, 1) if x == "*"]
    state = start(Room(room(picture.replace("*", ".").replace("@", "S"), *traps, marbles=marbles, **more)))
    for key in keys:
        state = play_turn(state, Input(key))
    return state


def drawn(state):
    view = view_of(state)
    over = {thing.cells[0]: "*" for thing in view.loose} | {view.ball: "@"}
    rows = (row.replace("S", ".") for row in view.ground.rows)
    return " ".join("".join(over.get((r, c), x) for c, x in enumerate(row, 1)) for r, row in enumerate(rows, 1))


@pytest.mark.parametrize(
    ("before", "keys", "after", "moves", "failures"),
    [
        ("*@*..E", "r", ".*@*.E", 1, 0),
        ("@**.#E", "r", ".@**#E", 1, 0),
        ("@**.#E", "rr", ".@**#E", 1, 1),
        ("*.@#E", "r", ".*@#E", 1, 0),
        ("*.@#E", "rr", ".*@#E", 1, 1),
        ("@..*E", "r", ".@.*E", 1, 0),
        ("@*O.E", "r", ".@..E", 1, 0),
        ("@**OO.E", "r", ".@*.O.E", 1, 0),
        ("@**OO.E", "rrr", "...@..E", 3, 0),
        ("*.@O.E", "r", ".*@O.E", 1, 0),
        ("@*...E", "R", ".*@..E", 1, 0),
        ("@.*..E", "R", "@.*..E", 0, 1),
        ("@.*..E", ".", "@.*..E", 0, 0),
        (".@*..E", "ll", "@*...E", 1, 1),
        ("@.E *.. *.. ...", "d", "..E @.. *.. *..", 1, 0),
    ],
)
def test_a_tilt_rolls_every_marble_front_one_first(before, keys, after, moves, failures):
    state = played(before, keys)
    assert (drawn(state), state.moves, len(state.failures)) == (after, moves, failures)


def test_marbles_keep_their_numbers_and_the_world_does_not_tell_them_apart():
    state = played("@**O..E", "r")
    assert [(thing.id, thing.cells) for thing in view_of(state).loose] == [("marble-1", ((1, 3),))]
    assert Room(replace(state.level, pieces=state.level.pieces[::-1])).opening == state.room.opening


def test_jumps_run_out_and_one_that_is_blocked_is_not_spent():
    states = [played("@.....E", "LRRR"[:n], jumps=2) for n in range(5)]
    assert [(state.place[1], state.world.jumps) for state in states] == [(1, 2), (1, 2), (3, 1), (5, 0), (5, 0)]


def test_a_marble_holds_a_plate_a_shut_gate_stops_it_and_in_a_gate_it_keeps_that_open():
    held = [{"at": [1, 4], "plates": [2, 2], "open_ms": 0}]
    assert drawn(played("@.*..E .#.... ......", "r", gate=[held[0] | {"plates": [3, 6]}])).startswith(".@*#.E")
    assert drawn(played("@....E *.####", "r", gate=held)) == ".@...E .*####"
    assert drawn(played("@....E *.####", "rl", gate=held)) == "@..#.E *.####"
    assert drawn(played("@.*.#E *..###", "rrl", gate=held)) == ".@*.#E .*.###"


def test_the_ball_gets_into_a_held_gate_with_the_tilt_that_lets_its_plate_go():
    held = [{"at": [1, 3], "plates": [2, 2], "open_ms": 0}]
    assert drawn(played("@...E *..##", "rr", gate=held)) == "..@.E ..*##"
    assert drawn(played("@...E .*.##", "rr", gate=held)) == ".@#.E ..*##"


TRIGGER = {"trigger": [2, 2]}


@pytest.mark.parametrize(
    ("before", "keys", "trap", "after", "hot"),
    [
        (
            "#..*@.E ####.##",
            "....",
            {"kind": "dart", "at": [1, 1], "direction": "right", "trigger": [1, 5]},
            "",
            [2, 3],
        ),
        (
            "@#...*.E *.######",
            "r......",
            {"kind": "boulder", "at": [1, 3], "direction": "right", **TRIGGER},
            "@#...#*E",
            [],
        ),
        ("@#*.#E *.####", "r...", {"kind": "rockfall", "at": [1, 4], **TRIGGER}, "@#.##E", [4]),
        ("@#*.#E *.####", "r...", {"kind": "trapdoor", "at": [1, 4], **TRIGGER}, "@#..#E", [4]),
        ("@#*.#E", "r...", {"kind": "crumble", "at": [1, 4]}, "@#..#E", [4]),
        ("@#*...E", "rr..", {"kind": "mine", "at": [1, 4], "reach": 2}, "@#..*.E", [3, 4]),
        ("@#..*.E", "." * 12, {"kind": "flood", "at": [1, 3]}, "", [3, 4]),
        ("@#..*.E", "." * 8, {"kind": "saw", "at": [1, 3], "direction": "right"}, "", [4]),
        ("@#*..E", "r", {"kind": "saw", "at": [1, 4], "direction": "right", "trigger": [1, 1]}, "", None),
        ("@#*.#E", "r...", {"kind": "spikes", "at": [1, 4]}, "@#.*#E", [4]),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else "",
)
def test_to_a_trap_a_marble_is_a_weight_and_a_wall(before, keys, trap, after, hot):
    state = played(before, keys, trap)
    assert (state.status, drawn(state).split()[0]) == ("playing", after or before.split()[0])
    assert hot is None or sorted(column for _, column in view_of(state).hazards) == hot


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(3))
def test_the_proof_meets_the_same_states_as_the_plain_checker(batch):
    verdicts = []
    for seed in range(400):
        stream = SeededRandom(batch, seed)
        traps = jumble_with_marbles(stream).traps[:1]
        places = [[1 + stream.below(2), 2 + stream.below(3)] for _ in range(3)]
        try:
            (trap,) = traps
            table = {"kind": trap.kind, "warning_ms": stream.pick([240, 600]), "at": places[0]}
            table |= {"trigger": places[1]} if trap.trigger else {}
            table |= {"direction": trap.direction} if trap.direction else {}
            level = room("S...E #..O.", table, marbles=places[2], jumps=batch % 2)
            if ExhaustiveProof(Room(level), False, 1500).states <= 300:
                verdicts.append(compared(level, by_ticks=False))
        except (ValueError, OutOfBudget):
            continue
        if len(verdicts) == 8:
            break
    assert set(verdicts) == {True, False}


def test_a_marble_that_rolls_over_the_start_leaves_it_there():
    level = room("..S.... ......E", marbles=[1, 2])
    states = states_of(level, by_turns("rrr"))
    assert view_of(states[10]).loose[0].cells == ((1, 3),) and view_of(states[-1]).ground.rows == level.rows
