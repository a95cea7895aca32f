"""One new level of any kind, for the command line and the library."""

from typing import Literal

from ..engine.grid import MAX_SIDE
from ..engine.level import Level, Pack
from ..storage.text import InputError
from .fair_rooms import generate_room
from .v1.mazes import SMALLEST_SIDE, STYLES, generate_maze
from .v1.rooms import LARGEST
from .v2.puzzles import generate_puzzle
from .v3 import puzzles as third

LevelKind = Literal["maze", "traps", "puzzle"]


def generators_of(kind: LevelKind) -> tuple[int, ...]:
    """The first is the default for ever, since a seed must keep giving the same level."""
    return (2, 3) if kind == "puzzle" else (1,)


def generate_pack(
    kind: LevelKind, seed: int, difficulty: str, size: tuple[int, int] | None = None, generator: int | None = None
) -> Pack:
    """`size` is columns and rows."""
    if generator not in (None, *generators_of(kind)):
        raise InputError(f"the generator must be 2 or 3 for a puzzle, and 1 for any other level, not {generator}")
    if difficulty not in STYLES:
        raise InputError(f"the difficulty must be one of {', '.join(STYLES)}")
    if kind == "maze":
        level = Level(f"Maze {seed}", generate_maze(*_within(size or (12, 9), MAX_SIDE, MAX_SIDE), seed, difficulty))
    elif kind == "traps":
        level = generate_room(*_within(size or (12, 8), *LARGEST), seed, difficulty, f"Room {seed}")
    elif kind == "puzzle" and size is None and generator == 3:
        level = third.generate_puzzle(seed, difficulty, seed, f"Puzzle {seed}")
    elif kind == "puzzle" and size is None:
        level = generate_puzzle(seed, difficulty, f"Puzzle {seed}")
    else:
        raise InputError("a puzzle takes no size" if kind == "puzzle" else "the kind must be maze, traps or puzzle")
    return Pack(level.name, (level,), "count")


def _within(size: tuple[int, int], most_columns: int, most_rows: int) -> tuple[int, int]:
    columns, rows = size
    if not (SMALLEST_SIDE <= columns <= most_columns and SMALLEST_SIDE <= rows <= most_rows):
        least = f"{SMALLEST_SIDE}x{SMALLEST_SIDE}"
        raise InputError(f"the size must be from {least} to {most_columns}x{most_rows}, not {columns}x{rows}")
    return size
