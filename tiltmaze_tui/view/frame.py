"""The frozen view: all that a player, a front end or a bot may know of a game."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..engine.classic import MazeState
from ..engine.events import Obstacle, Status
from ..engine.grid import HOLE, WALL, Grid, Place
from ..engine.level import GameName, Level
from ..engine.timeline import State
from ..engine.traps.device import Traits
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from ..engine.traps.timing import TICK_MS
from ..engine.traps.world import RUBBLE, SHUT_GATE

Pace = Literal["live", "turns"]
_AS_WALLS = str.maketrans({RUBBLE: WALL, SHUT_GATE: WALL})


class Fixture(NamedTuple):
    name: str
    symbol: str


RUBBLE_HEAP = Fixture("rubble", "&&&")
TRIGGER = Fixture("trigger", "-.-")
PLATE = Fixture("plate", "_o_")
GATE = Fixture("shut gate", "|||")
OPEN_GATE = Fixture("raised gate", "| |")
_OVER_A_HOLE = {"trapdoor": Fixture("gaping trapdoor", "[O]"), "rockfall": Fixture("hole under loose ceiling", "'O'")}
_AIMED = {"up": "#A#", "down": "#V#", "left": "#<#", "right": "#>#"}


class Marked(NamedTuple):
    """A warning: the cells about to be hit."""

    mark: str
    sound: str
    cells: tuple[Place, ...]
    fires_in_ms: int
    age_ms: int


class View(NamedTuple):
    game: GameName
    level: Level
    ground: Grid  # as it is now, in level-file letters
    ball: Place
    status: Status
    moves: int
    failures: int
    last_failure: Obstacle | None
    trail: Collection[Place] = ()
    strict: bool = False  # a second failure ends the run
    warnings: tuple[Marked, ...] = ()  # soonest first
    hazards: Mapping[Place, Traits] = MappingProxyType({})
    fixtures: Mapping[Place, Fixture] = MappingProxyType({})
    # The rest is the course around the level, which `play` fills in.
    title: str = ""
    number: int = 1
    levels: int = 1
    completed: int = 0
    score: int = 0
    best: str = "Best 0"
    pace: Pace = "turns"
    ring: tuple[Place, ...] = ()

    def mark_at(self, place: Place) -> Marked | None:
        return next((warning for warning in self.warnings if place in warning.cells), None)


def view_of(state: State) -> View:
    if isinstance(state, RoomState):
        return _room_view(state)
    return _maze_view(state)


def _maze_view(state: MazeState) -> View:
    return View(
        "classic",
        state.level,
        state.level.grid,
        state.ball,
        state.status,
        state.moves,
        len(state.failures),
        state.last_failure,
        trail=state.visited,
        strict=state.pack.failures == "deadlock",
        number=state.level_index + 1,
        levels=len(state.pack.levels),
        completed=state.completed,
    )


def _room_view(state: RoomState) -> View:
    room, world = state.room, state.world
    place = room.grid.place
    warnings = []
    for left, _, device, cells in world.warnings():
        trap = room.traps[device]
        places, age = tuple(map(place, cells)), trap.warning - left
        warnings.append(Marked(trap.traits.mark, trap.traits.sound, places, left * TICK_MS, age * TICK_MS))
    ground, fixtures = _scenery(room, world.ground, world.memos)
    return View(
        "traps",
        state.level,
        ground,
        state.ball,
        state.status,
        state.moves,
        len(state.failures),
        state.last_failure,
        warnings=tuple(warnings),
        hazards={place(cell): room.traps[device].traits for cell, device in sorted(world.hot)},
        fixtures=fixtures,
    )


@lru_cache(maxsize=64)
def _scenery(room: Room, ground: str, memos: tuple[object, ...]) -> tuple[Grid, Mapping[Place, Fixture]]:
    grid = room.grid
    shown = ground.translate(_AS_WALLS)
    rows = tuple(shown[row * grid.stride + 1 : (row + 1) * grid.stride - 1] for row in range(1, grid.height + 1))
    things: dict[int, Fixture] = {}
    for gate in room.gates:
        things |= dict.fromkeys(gate.plates, PLATE)
        things |= {cell: GATE if ground[cell] == SHUT_GATE else OPEN_GATE for cell in gate.at}
    for trap, memo in zip(room.traps, memos, strict=False):
        if trap.armed(memo):
            things = dict.fromkeys(trap.trigger, TRIGGER) | things
    things |= {cell: RUBBLE_HEAP for cell, letter in enumerate(ground) if letter == RUBBLE}
    for trap, memo in zip(room.traps, memos, strict=False):
        aimed = trap.traits.stands_on == WALL and trap.spec.direction
        fixture = Fixture(trap.traits.at_rest or trap.traits.kind, _AIMED[aimed] if aimed else trap.traits.symbol)
        # A trap that rubble has buried is hidden; a boulder is its own heap.
        cells = trap.resting_cells(memo)
        things |= {cell: fixture for cell in cells if (ground[cell] == RUBBLE) == trap.traits.solid}
    over_holes = {
        cell: _OVER_A_HOLE[trap.traits.kind]
        for trap, memo in zip(room.traps, memos, strict=False)
        for cell in trap.resting_cells(memo)
        if ground[cell] == HOLE and trap.traits.kind in _OVER_A_HOLE
    }
    things = {cell: thing for cell, thing in things.items() if ground[cell] != HOLE} | over_holes
    return Grid(rows), MappingProxyType({grid.place(cell): thing for cell, thing in things.items()})
