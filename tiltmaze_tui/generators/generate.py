"""One new level of any kind, for the command line and the library."""

from ..engine.grid import MAX_SIDE
from ..engine.level import Level, Pack
from ..storage.text import InputError
from . import LevelKind
from .mazes import SMALLEST_SIDE, STYLES, generate_maze
from .puzzles.search import generate_puzzle
from .trap_rooms import LARGEST, generate_room


def generate_pack(kind: LevelKind, seed: int, difficulty: str, size: tuple[int, int] | None = None) -> Pack:
    """`size` is columns and rows."""
    if difficulty not in STYLES:
        raise InputError(f"the difficulty must be one of {', '.join(STYLES)}")
    if kind == "maze":
        level = Level(f"Maze {seed}", generate_maze(*_within(size or (12, 9), MAX_SIDE, MAX_SIDE), seed, difficulty))
    elif kind == "traps":
        level = generate_room(*_within(size or (12, 8), *LARGEST), seed, difficulty, f"Room {seed}")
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
