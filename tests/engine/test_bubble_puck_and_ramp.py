"""What a tilt does with the later pieces, also when two things want one cell and when they meet a trap."""

from collections import deque
from dataclasses import replace
from functools import reduce
from itertools import product

import pytest

import tiltmaze_tui as tilt
from tests.kit import TRIALS, obey, playlist_of, room
from tiltmaze_tui.editor import edits
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.generators.puzzles.sketch import PositionGraph, Sketch

WAYS = {"U": "up", "D": "down", "L": "left", "R": "right", ".": "wait"}
LETTERS = {"marble": "*", "bubble": "%", "puck": "$"}


def pack_of(rows, *traps):
    return Pack("", (room(rows, *traps, jumps=0),))


def played(pack, keys):
    return reduce(tilt.step, map(WAYS.get, keys), tilt.new_game(pack))


def picture(state):
    rows = [list(row.replace("S", ".")) for row in state.rows]
    for thing in (thing for thing in state.things if thing.kind in LETTERS):
        row, column = thing.cells[0]
        rows[row - 1][column - 1] = LETTERS[thing.kind]
    rows[state.row - 1][state.column - 1] = "S"
    return " ".join(map("".join, rows))


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        ("S...%.E", "R", ".S.%..E"),
        ("S.%...E", "R", ".S%...E"),  # the ball gets the cell between them
        ("S*.%..E", "R", ".S*%..E"),  # and so does a marble
        ("S$...%E", "R", ".S..$%E"),  # and a puck slides all its way first
        ("S%....E", "R", "S%....E"),  # two never pass through each other
        ("S#.%%.E", "R", "S#%%..E"),
        ("S$....E", "R", ".S...$E"),
        ("S#$$..E", "R", "S#..$$E"),
        ("S#$.*..E", "R", "S#..$*.E"),  # it stops behind where the marble has rolled to
        ("$..S..E", "R", "...$S.E"),
        ("S#$.O.E", "R", "S#....E"),
        ("S#$$O.E", "R", "S#...$E"),  # the second crosses the hole that the first has plugged
        ("S#O%..E", "R", "S#....E"),
        ("S#$.<.E", "R", "S#.$..E"),
        ("S#$.>.E", "R", "S#...$E"),
        ("S#.<%.E", "RR", "S#%...E"),
        ("S#*>..E", "RL", "S#.*..E"),
    ],
)
def test_a_tilt(before, keys, after):
    assert picture(played(pack_of(before), keys)) == after


def test_a_puck_presses_only_the_plate_on_which_it_stops():
    states = [played(pack_of(f"{row} #### S#AE"), "R") for row in ("$a..", "$..a")]
    assert [thing.state for state in states for thing in state.things if thing.kind == "gate"] == ["shut", "open"]


@pytest.mark.parametrize("trap", TRIALS)
@pytest.mark.parametrize("kind", ["bubble", "puck"])
def test_to_every_trap_a_piece_at_rest_is_what_a_marble_is(kind, trap):
    """The piece is put on each free cell in turn, and the ball is set on the trigger, where it waits."""
    level, tried = TRIALS[trap], 0
    spec = level.traps[0]
    level = replace(level, traps=(spec._replace(trigger=(level.grid.start,)) if spec.trigger else spec,), jumps=0)

    def story(piece, place):
        pack = Pack("", (edits.put_listed_piece(level, piece, place),))
        states = [played(pack, "." * turns) for turns in range(0, 16, 3)]
        return [(s.status, s.rows, s.hazards, s.warnings, picture(s).replace(LETTERS[piece], "*")) for s in states]

    for place in product(range(1, level.grid.height + 1), range(1, level.grid.width + 1)):
        if level.grid.at(place) == "." and place not in level.forbidden_places(kind):
            assert story(kind, place) == story("marble", place)
            tried += 1
    assert tried > 2


def test_a_puck_stops_at_a_saw_and_slides_through_a_strike():
    saw = {"kind": "saw", "at": [1, 5], "direction": "left", "trigger": [3, 3]}
    spikes = {"kind": "spikes", "at": [1, 3], "strike_ms": 2000}
    state = played(pack_of("$..... ###### S#..#E", saw | {"trigger": []}, spikes), ".....R")
    (puck,), (blade,) = ([thing.cells[0] for thing in state.things if thing.kind == kind] for kind in ("puck", "saw"))
    assert puck[1] < blade[1]
    state = played(pack_of("$..... ###### S#..#E", spikes), ".....R")
    assert (1, 3) in state.hazards and picture(state).startswith(".....$")


def test_a_ramp_is_floor_to_a_dart_and_to_a_boulder():
    for trap in ({"kind": "dart", "at": [1, 1]}, {"kind": "boulder", "at": [1, 2]}):
        pack = pack_of("#.<S#E", trap | {"direction": "right", "trigger": [1, 4]})
        assert played(pack, "." * 12).status == "dead"


def test_a_ramp_is_heard(new_game):
    obey(game := new_game(playlist_of(room("S>..%.. $.....E"))), "right")
    assert {cue.sound for cue in game.take_sounds()} >= {"rattle", "fizz", "slide"}


def plain_search(pack):
    first = tilt.new_game(pack)
    queue, seen = deque([first]), {first.key}
    while queue:
        for after in (tilt.step(queue[0], way) for way in WAYS.values()):
            if after.status == "completed":
                return after.moves
            if after.key not in seen:
                seen.add(after.key)
                queue.append(after)
        queue.popleft()
    return 0


@pytest.mark.slow
def test_the_solver_the_generators_search_and_a_plain_search_agree_on_seeded_rooms():
    stream, solved = SeededRandom("pieces"), 0
    for _ in range(120):
        letters = "SE" + "".join(stream.pick("*%$$%>v<^O") for _ in range(4)) + stream.pick(["", "Hh", "Aaa"])
        sketch = Sketch(4, "".join(stream.shuffled(f"{letters}###".ljust(16, "."))))
        pack = pack_of(" ".join(sketch.rows))
        fewest = plain_search(pack)
        assert len(tilt.solve(pack) or ()) == len(PositionGraph(sketch, 10**6).solution()) == fewest, sketch.rows
        solved += bool(fewest)
    assert 40 < solved < 110
