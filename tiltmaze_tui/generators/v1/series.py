"""The levels of the endless run and of each day. Like the generators, these recipes never change."""

from datetime import date
from functools import lru_cache

from ...engine.grid import MAX_SIDE
from ...engine.level import Level, Pack
from .mazes import generate_maze
from .rooms import generate_room


def endless_pack(seed: int, stage: int) -> Pack:
    difficulty = "easy" if stage <= 2 else "normal" if stage <= 5 else "hard"
    grid = generate_maze(min(MAX_SIDE, 4 + 2 * stage), min(MAX_SIDE, 4 + stage), f"endless {seed}", difficulty)
    return Pack("Endless", (Level(f"Maze {stage}", grid),), "count")


def daily_maze(day: date) -> Pack:
    return Pack(f"Daily {day}", (Level("Today's maze", generate_maze(12, 9, f"daily {day}", "hard")),), "count")


@lru_cache(maxsize=4)
def daily_room(day: date) -> Pack:
    """No longer played, but records of it are still verified."""

    return Pack(f"Daily {day}", (generate_room(12, 8, f"daily {day}", "normal", "Today's room"),), "count")
