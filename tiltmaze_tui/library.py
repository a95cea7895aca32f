"""The public library: load a pack, step through its mazes, solve its levels. See docs/library.md."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from .engine import classic
from .engine.grid import Place
from .engine.level import Pack
from .engine.observations import Kind, Obstacle, Status
from .engine.rubric import CURRENT
from .play.commands import Act, Move, parse
from .proofs import solver
from .proofs.budget import OutOfBudget
from .storage.levels import packs
from .storage.text import InputError

PackError = InputError


@dataclass(frozen=True)
class State:
    """A moment in a game of mazes. It never changes; `step` gives the next. Places count from 1."""

    status: Status
    level: int
    completed_levels: int
    score: int
    row: int
    column: int
    moves: int
    failures: int
    last_failure: Obstacle | None
    _maze: classic.MazeState = field(repr=False, hash=False)

    @property
    def path(self) -> tuple[Place, ...]:
        """The (row, column) of every cell of this level that the ball has stood on, in order."""
        return tuple(self._maze.path)[::-1]


def _state(maze: classic.MazeState) -> State:
    score = CURRENT["classic"].score({Kind.FINISH: maze.completed})
    row, column = maze.place
    return State(
        maze.status,
        maze.level_index + 1,
        maze.completed,
        score,
        row,
        column,
        maze.moves,
        len(maze.failures),
        maze.last_failure,
        maze,
    )


def load_pack(source: str | PathLike[str] = "classic") -> Pack:
    """Read a shipped pack by name, a share code, or a file. Raises PackError with the cause and place."""
    return packs.load_pack(source if isinstance(source, str) else Path(source))


def new_game(pack: Pack) -> State:
    """The opening state of a pack of mazes."""
    if pack.game != "classic":
        raise PackError(f"{pack.title} has traps; drive it through `tiltmaze play --json`")
    return _state(classic.start(pack))


def step(state: State, command: object) -> State:
    """The state after a direction or "restart". Any other command gives the same state back."""
    parsed = parse(command)
    if parsed is Act.RESTART:
        return new_game(state._maze.pack)
    maze = classic.step(state._maze, parsed.key)[0] if isinstance(parsed, Move) else state._maze
    return state if maze is state._maze else _state(maze)


def solve(pack: Pack, level: int = 1) -> list[str] | None:
    """A shortest list of commands that finishes a level, or None if none does."""
    try:
        route = solver.solve(pack.game, packs.level_numbered(pack, level))
    except OutOfBudget:
        raise PackError(f"level {level} of {pack.title} is too large to solve") from None
    return None if route is None else [key.word for key in route]
