"""The view: a snapshot of all that a player, a front end or a bot may know of a game."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..engine.classic import MazeState
from ..engine.grid import FLOOR, HOLE, WALL, Grid, Place
from ..engine.inputs import MOVES, STEPS, Input
from ..engine.level import MAZE_RULES, ROOM_RULES, GameName
from ..engine.observations import Obstacle, Status
from ..engine.rooms.ball import landings
from ..engine.rooms.simulation import RoomState
from ..engine.timeline import State
from ..engine.world.state import COOL, LOOSE, RUBBLE, SHUT_GATE
from ..engine.world.things import Thing, TrapTraits
from ..engine.world.timing import TICK_MS
from .things import things_of

Pace = Literal["live", "turns"]
_AS_SHOWN = str.maketrans({RUBBLE: WALL, SHUT_GATE: WALL} | dict.fromkeys(LOOSE, FLOOR))


class TrapWarning(NamedTuple):
    """A warning: the cells about to be hit."""

    thing: str
    mark: str
    sound: str
    cells: tuple[Place, ...]
    fires_in_ms: int
    age_ms: int


class Hazard(NamedTuple):
    """What makes a cell lethal now."""

    thing: Thing
    traits: TrapTraits
    ends_in_ms: int | None  # None where only its moving on, or nothing, ends it


class Forecast(NamedTuple):
    """What a move would do in a puzzle, where the ground alone does not tell."""

    ball: Place
    rolls: tuple[str, ...]  # the ids of the pieces that it would move
    shielded: bool  # the ball's cell is marked, but a piece would then be in the way


class View(NamedTuple):
    game: GameName
    ground: Grid  # as it is now, in level-file letters
    ball: Place
    finish: Place
    status: Status
    moves: int
    failures: int
    last_failure: Obstacle | None
    pace: Pace = "turns"
    trail: Collection[Place] = ()
    strict: bool = False  # a second failure ends the run
    things: tuple[Thing, ...] = ()
    warnings: tuple[TrapWarning, ...] = ()  # soonest first
    hazards: Mapping[Place, Hazard] = MappingProxyType({})
    jumps: int | None = None  # that are left, if they are counted
    forecasts: Mapping[Input, Forecast] | None = None  # in a puzzle, for each move that can be made
    material: str = "wood"
    hit_a_piece: bool = False

    @property
    def last_obstacle(self) -> str | None:
        return "piece" if self.hit_a_piece else self.last_failure

    @property
    def loose(self) -> list[Thing]:
        return [thing for thing in self.things if thing.loose]

    def mark_at(self, place: Place) -> TrapWarning | None:
        return next((warning for warning in self.warnings if place in warning.cells), None)

    def things_at(self, place: Place) -> list[Thing]:
        return [thing for thing in self.things if place in thing.cells]

    def kind_of(self, warning: TrapWarning) -> str:
        return next(thing.kind for thing in self.things if thing.id == warning.thing)

    def switches_of(self, thing: Thing) -> list[Thing]:
        return [switch for switch in self.things if thing.id in switch.links]

    def worked_by(self, switch: Thing) -> list[Thing]:
        return [thing for thing in self.things if thing.id in switch.links]

    def landings(self, place: Place | None = None) -> dict[Input, Place]:
        """Each move that can be made from the ball's cell, or another, and where it lands."""
        if self.forecasts is not None and place in (None, self.ball):
            return {key: move.ball for key, move in self.forecasts.items() if move.ball != self.ball}
        if self.game == MAZE_RULES:
            return _landings(self.ground, place or self.ball, STEPS)
        return dict(_room_landings(self.ground, place or self.ball, STEPS if self.jumps == 0 else MOVES))

    def choices(self) -> dict[Input, Place]:
        """Waiting and every move, also a tilt that leaves the ball still, and where the ball then is."""
        moves = self.landings() if self.forecasts is None else {key: to.ball for key, to in self.forecasts.items()}
        return {Input.WAIT: self.ball} | moves

    def is_safe_choice(self, key: Input) -> bool:
        """Of one of `choices`."""
        if key is not Input.WAIT and self.forecasts is not None:
            place, _, shielded = self.forecasts[key]
        else:
            place = self.choices()[key]
            shielded = self.is_shielded(place)
        return self.is_safe(place) or (shielded and place not in self.hazards)

    def is_safe(self, place: Place) -> bool:
        """Neither lethal nor marked. The finish wins, whatever is on it."""
        return place == self.finish or (place not in self.hazards and self.mark_at(place) is None)

    def is_shielded(self, place: Place) -> bool:
        """It is marked, but a loose piece is in the way. The mark stays, since the piece may roll out again."""
        traps = [self.thing(mark.thing) for mark in self.warnings if place in mark.cells]
        return bool(traps and self.loose) and all(trap and place not in trap.reach for trap in traps)

    def thing(self, id: str | None) -> Thing | None:
        return next((thing for thing in self.things if thing.id == id), None)


class Scorecard(NamedTuple):
    """The score and the playlist around a level, shown beside its view."""

    game: GameName
    title: str
    name: str
    number: int
    levels: int
    score: int
    best: str
    completed: int = 0
    endless: bool = False
    par: int | None = None


def view_of(state: State, pace: Pace = "turns") -> View:
    grid, material = state.level.grid, state.level.material
    facts = state.place, grid.finish, state.status, state.moves, len(state.failures), state.last_failure, pace
    if isinstance(state, MazeState):
        return View(MAZE_RULES, grid, *facts, state.visited, state.pack.failures == "deadlock", material=material)
    things, world = things_of(state), state.world
    return View(
        ROOM_RULES,
        _ground(state.room.grid, world.ground),
        *facts,
        things=things,
        warnings=warnings_of(state),
        hazards=_hazards(state, things) if world.hot else {},
        jumps=world.jumps,
        forecasts=_forecasts(state) if state.level.is_puzzle else None,
        material=material,
        hit_a_piece=state.hit_a_piece,
    )


def hole_plugged_by(piece: Thing, before: View, view: View) -> Place | None:
    """For a loose piece that has gone between two views: the nearest hole in line with it that has gone too."""
    (row, column), ground = piece.cells[0], before.ground
    in_line = [(row, x) for x in range(1, ground.width + 1)] + [(y, column) for y in range(1, ground.height + 1)]
    gone = [place for place in in_line if ground.at(place) == HOLE != view.ground.at(place)]
    return min(gone, key=lambda place: abs(place[0] - row) + abs(place[1] - column), default=None)


def _forecasts(state: RoomState) -> dict[Input, Forecast]:
    room, found = state.room, {}
    for key, (world, ball, _, rolled, _) in room.choices(state.world, state.ball.cell).items():
        rolls = tuple(piece.id for piece, cell in zip(room.loose, state.loose, strict=True) if cell in (rolled or ()))
        aimed = [room.traps[mark.device] for mark in world.warnings() if ball.cell in mark.cells]
        shielded = bool(aimed and room.loose) and all(ball.cell not in trap.reach(world) for trap in aimed)
        found[key] = Forecast(room.grid.place(ball.cell), rolls, shielded)
    return found


def _landings(ground: Grid, place: Place, keys: tuple[Input, ...]) -> dict[Input, Place]:
    return {key: ground.place(cell) for key, cell in landings(ground, ground.flat, ground.cell(place), keys).items()}


_room_landings = lru_cache(maxsize=256)(_landings)  # a maze can be too large to hash at every move


@lru_cache(maxsize=16)
def _ground(grid: Grid, ground: str) -> Grid:
    shown = ground.translate(_AS_SHOWN)
    return replace(
        grid,
        rows=tuple(shown[row * grid.stride + 1 : (row + 1) * grid.stride - 1] for row in range(1, grid.height + 1)),
    )


def warnings_of(state: RoomState) -> tuple[TrapWarning, ...]:
    marks = []
    for left, _, device, cells in state.world.warnings():
        trap = state.room.traps[device]
        times = left * TICK_MS, (trap.warning - left) * TICK_MS
        marks.append(TrapWarning(trap.id, trap.traits.mark, trap.traits.sound, trap.places(cells), *times))
    return tuple(marks)


def _hazards(state: RoomState, things: tuple[Thing, ...]) -> dict[Place, Hazard]:
    """Of two on one cell, the one that lasts longer."""
    world, by_id = state.world, {thing.id: thing for thing in things}
    ends = {
        (cell, timer.device): timer.left * TICK_MS
        for timer in world.timers[::-1]
        if timer.action == COOL
        for cell in timer.cells
    }
    hazards = {}
    for cell, device in sorted(world.hot, key=lambda hot: (hot not in ends, ends.get(hot), hot)):
        trap = state.room.traps[device]
        hazards[trap.grid.place(cell)] = Hazard(by_id[trap.id], trap.traits, ends.get((cell, device)))
    return hazards
