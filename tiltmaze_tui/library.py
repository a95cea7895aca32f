"""The public library: load, step, solve, check and generate levels. See docs/library.md."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from rpds import List

from .analysis import solver
from .analysis.budget import OutOfBudget
from .engine import classic
from .engine.grid import Place
from .engine.inputs import JUMPS
from .engine.level import ROOM_RULES, Pack
from .engine.observations import ObservationKind, Obstacle, Status
from .engine.rooms import simulation
from .engine.rooms.room import Room
from .engine.rubric import CURRENT
from .game.input.command_table import parse
from .game.input.commands import Begin, Move
from .generators import LevelKind
from .storage.levels import packs
from .storage.text import InputError
from .view.public_types import PublicThing, PublicWarning, things_in, warnings_in
from .view.snapshot import View, view_of

PackError = InputError


class Problem(NamedTuple):
    level: int
    name: str
    trap: int | None
    rule: str
    message: str
    commands: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Key:
    """It can be compared and hashed, and tells nothing."""

    _situation: Hashable = field(repr=False)


class _Game(NamedTuple):
    pack: Pack
    first_level: int
    now: classic.MazeState | simulation.RoomState
    path: "List[Place]"  # newest first


@dataclass(frozen=True)
class State:
    """A moment in a game. It never changes; `step` gives the next. Places count from 1."""

    status: Status
    level: int
    completed_levels: int
    score: int
    row: int
    column: int
    moves: int
    failures: int
    last_failure: Obstacle | None
    _game: _Game = field(repr=False, hash=False)

    @property
    def path(self) -> tuple[Place, ...]:
        """The (row, column) of every cell of this level that the ball has stood on, in order."""
        return tuple(self._game.path)[::-1]

    @cached_property
    def _view(self) -> View:
        return view_of(self._game.now)

    @property
    def rows(self) -> tuple[str, ...]:
        return self._view.ground.rows

    @property
    def things(self) -> tuple[PublicThing, ...]:
        return things_in(self._view)

    @property
    def warnings(self) -> tuple[PublicWarning, ...]:
        return warnings_in(self._view)

    @property
    def hazards(self) -> tuple[Place, ...]:
        return tuple(sorted(self._view.hazards))

    @property
    def jumps_left(self) -> int | None:
        return self._view.jumps

    @property
    def key(self) -> Hashable:
        """Equal for two states that play the same from here on."""
        pack, _, now, _ = self._game
        if isinstance(now, simulation.RoomState):
            ahead: Hashable = now.world
        else:
            ahead = frozenset(now.failures) if pack.failures == "deadlock" else None
        return _Key(
            (now.level.version, self.level, self.status, now.place, ahead if self.status == "playing" else None)
        )


def _state(game: _Game) -> State:
    now = game.now
    if isinstance(now, classic.MazeState):
        level, completed = now.level_index + 1, now.completed
    else:
        level, completed = game.first_level, int(now.status == "completed")
    score = CURRENT[game.pack.game].row(ObservationKind.FINISH).value * completed
    return State(now.status, level, completed, score, *now.place, now.moves, len(now.failures), now.last_failure, game)


def load_pack(source: str | PathLike[str] = "classic") -> Pack:
    """Read a shipped pack by name, a share code, or a file. Raises PackError with the cause and place."""
    return packs.load_pack(source if isinstance(source, str) else Path(source))


def new_game(pack: Pack, level: int = 1) -> State:
    """The opening state of a room, or of a pack of mazes from this level on."""
    chosen = packs.level_numbered(pack, level)
    now = simulation.start(Room.of(chosen)) if pack.game == ROOM_RULES else classic.start(pack, level - 1)
    return _state(_Game(pack, level, now, List([now.place])))


def step(state: State, command: object) -> State:
    """The state after a move, which in a room is one beat, or "restart". Any other command changes nothing."""
    parsed, (pack, first_level, now, path) = parse(command), state._game
    if parsed is Begin.RESTART:
        return new_game(pack, first_level)
    if not isinstance(parsed, Move) or now.status != "playing":
        return state
    if isinstance(now, classic.MazeState):
        maze = classic.step(now, parsed.key)[0]
        return state if maze is now else _state(_Game(pack, first_level, maze, maze.path))
    if parsed.key in JUMPS and now.world.jumps == 0:
        return state
    room = simulation.play_turn(now, parsed.key)
    return _state(_Game(pack, first_level, room, path if room.place == now.place else path.push_front(room.place)))


def solve(pack: Pack, level: int = 1) -> list[str] | None:
    """A shortest list of commands that finishes a level, or None if none does."""
    try:
        route = solver.solve(pack.game, packs.level_numbered(pack, level))
    except OutOfBudget:
        raise PackError(f"level {level} of {pack.title} is too large to solve") from None
    return None if route is None else [key.word for key in route]


def check(pack: Pack, level: int | None = None) -> list[Problem]:
    """What `tiltmaze check` finds in one level, or in all. An empty list is a pass."""

    from .analysis.fairness.check_level import check_level  # every start of the game imports this module

    chosen = enumerate(pack.levels, 1) if level is None else [(level, packs.level_numbered(pack, level))]
    return [
        Problem(number, each.name, found.trap, found.rule, found.message, tuple(found.commands))
        for number, each in chosen
        for found in check_level(pack.game, each).problems
    ]


def generate(
    seed: int,
    *,
    kind: LevelKind = "maze",
    difficulty: str = "normal",
    size: tuple[int, int] | None = None,
) -> Pack:
    """The pack of one level that `tiltmaze generate` prints. `size` is columns and rows."""
    from .generators.generate import generate_pack  # every start of the game imports this module

    return generate_pack(kind, seed, difficulty, size)
