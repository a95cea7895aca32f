"""The levels of an endless run, which grow harder."""

from ..engine.grid import MAX_SIDE
from ..engine.level import Level, Pack
from ..records.places import EndlessStage
from .mazes import generate_maze


def endless_pack(stage: EndlessStage) -> Pack:
    """A puzzle takes a second or two."""
    seed, number = stage.seed, stage.number
    if stage.kind == "puzzles":
        from .puzzles.search import generate_puzzle  # few starts need the generator

        difficulty = "easy" if number <= 3 else "normal" if number <= 7 else "hard"
        level = generate_puzzle(f"endless {seed} {number}", difficulty, f"Puzzle {number}")
        return Pack("Endless puzzles", (level,), "count")
    difficulty = "easy" if number <= 2 else "normal" if number <= 5 else "hard"
    grid = generate_maze(min(MAX_SIDE, 4 + 2 * number), min(MAX_SIDE, 4 + number), f"endless {seed}", difficulty)
    return Pack("Endless", (Level(f"Maze {number}", grid),), "count")
