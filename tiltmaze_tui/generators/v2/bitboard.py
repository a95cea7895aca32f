"""A puzzle as bit masks, which a search gets through ten times as fast as it does the engine.

A trap acts here the moment its trigger is pressed. The engine has the last word on a sketch that is chosen.
"""

from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from ...analysis.budget import raise_if_cancelled
from ...engine.grid import FINISH, FLOOR, HOLE, START, WALL, Grid, Place
from ...engine.inputs import STEPS
from ...engine.level import Level
from ...engine.placements import Trap, placement

_WARNING_MS = 600

BitState = tuple[int, int, int, int]  # ball, marbles, solid cells, holes
TrapUse = Literal["bridge", "plug", "weight"]


class BitGate(NamedTuple):
    gate: int
    plates: int
    held: bool = False  # open only while its plates are down, or something is in it


class BitTrap(NamedTuple):
    """A rock that fills a hole, a boulder that rolls into the hole beside it, or a rock that falls on a plate."""

    kind: TrapUse
    trigger: int
    target: int
    boulder: int = 0

    @property
    def hole(self) -> int:
        """The one that it fills, if any."""
        return 0 if self.kind == "weight" else self.target


class BitPuzzle(NamedTuple):
    """A cell is bit `row * (columns + 1) + column`, so that a rim of unused bits surrounds the room."""

    columns: int
    rows: int
    start: int
    finish: int
    marbles: int
    walls: int = 0
    holes: int = 0
    doors: tuple[BitGate, ...] = ()
    tool: BitTrap | None = None

    @property
    def stride(self) -> int:
        return self.columns + 1

    def places(self, mask: int) -> tuple[Place, ...]:
        return tuple(divmod(bit.bit_length() - 1, self.stride) for bit in bits(mask))


class BitSolution(NamedTuple):
    par: int  # 0 if there is none
    states: int
    trodden: int  # the cells that ball or marble cross on the way, or anywhere if there is no way


def bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


@cache
def inside(columns: int, rows: int) -> int:
    return sum(1 << row * (columns + 1) + column for row in range(1, rows + 1) for column in range(1, columns + 1))


def solve(puzzle: BitPuzzle, most_states: int) -> BitSolution:
    """Breadth first."""
    raise_if_cancelled()
    finish, doors, tool, stride = puzzle.finish, puzzle.doors, puzzle.tool, puzzle.stride
    solid = (1 << (puzzle.rows + 2) * stride + 1) - 1 - inside(puzzle.columns, puzzle.rows) | puzzle.walls
    solid |= sum(door.gate for door in doors) | (tool.boulder if tool else 0)
    holes = puzzle.holes | (tool.hole if tool else 0)
    watched = tool.trigger if tool else 0
    for door in doors:
        watched |= -1 if door.held else door.plates
    came: dict[BitState, BitState | None] = {(puzzle.start, puzzle.marbles, solid, holes): None}
    layer, par = list(came), 0
    while layer and len(came) <= most_states:
        par, reached = par + 1, []
        for state in layer:
            ball, marbles, solid, holes = state
            pieces, stops_marbles, stops_ball = ball | marbles, solid | finish, solid | holes
            for on, back in ((0, stride), (stride, 0), (0, 1), (1, 0)):
                stuck = marbles & stops_marbles << back >> on | ball & stops_ball << back >> on
                while behind := stuck << back >> on & pieces & ~stuck:
                    stuck |= behind
                if stuck == pieces:
                    continue
                moved = ball if ball & stuck else ball << on >> back
                if moved == finish:
                    return BitSolution(par, len(came), _trodden(came, state))
                rolled = marbles & stuck | (marbles & ~stuck) << on >> back
                after = moved, rolled & ~holes, solid, holes & ~rolled
                if (moved | rolled) & watched:
                    after = _worked(after, doors, tool)
                if after not in came:
                    came[after] = state
                    reached.append(after)
        layer = reached
    return BitSolution(0, len(came), 0)


def _worked(state: BitState, doors: tuple[BitGate, ...], tool: BitTrap | None) -> BitState:
    ball, marbles, solid, holes = state
    if tool and (ball | marbles) & tool.trigger:
        if tool.kind != "weight":
            solid, holes = solid & ~tool.boulder, holes & ~tool.target
        elif ball != tool.target:
            solid, marbles = solid | tool.target, marbles & ~tool.target
    for gate, plates, held in doors:
        if not plates & ~(ball | marbles | solid):
            solid &= ~gate
        elif held and not gate & (ball | marbles):
            solid |= gate
    return ball, marbles, solid, holes


def _trodden(came: dict[BitState, BitState | None], state: BitState | None) -> int:
    cells = 0
    while state:
        cells, state = cells | state[0] | state[1], came[state]
    return cells


def level_of(puzzle: BitPuzzle, name: str) -> Level:
    tool, places = puzzle.tool, puzzle.places
    holes = puzzle.holes | (tool.hole if tool else 0)
    masks = {START: puzzle.start, FINISH: puzzle.finish, WALL: puzzle.walls, HOLE: holes}
    letters = {place: letter for letter, mask in masks.items() for place in places(mask)}
    columns, rows = range(1, puzzle.columns + 1), range(1, puzzle.rows + 1)
    grid = Grid(tuple("".join(letters.get((row, column), FLOOR) for column in columns) for row in rows))
    gates = [
        placement("gate", places(door.gate), plates=places(door.plates), open_ms=0 if door.held else None)
        for door in puzzle.doors
    ]
    marbles = [placement("marble", (place,)) for place in places(puzzle.marbles)]
    traps = (_trap(puzzle, tool),) if tool else ()
    return Level(name, grid, traps=traps, pieces=(*gates, *marbles), jumps=0)


def _trap(puzzle: BitPuzzle, tool: BitTrap) -> Trap:
    if not tool.boulder:
        return Trap("rockfall", _WARNING_MS, puzzle.places(tool.target), puzzle.places(tool.trigger))
    offset = tool.target.bit_length() - tool.boulder.bit_length()
    heading = STEPS[(-puzzle.stride, puzzle.stride, -1, 1).index(offset)]
    return Trap("boulder", _WARNING_MS, puzzle.places(tool.boulder), puzzle.places(tool.trigger), heading.word)
