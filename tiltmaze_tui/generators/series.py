"""The level at each place in a series: daily/DATE/N, endless/SEED/N, and endless-puzzles or -puzzles-3/SEED/N.

A day's parts 1 and 2 are a maze and a puzzle. From `FIRST_DAILY` on, the day is one puzzle, which is part 3.
"""

from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial

from ..engine.level import Pack
from .v1 import series as first
from .v2 import series as second
from .v3 import series as third

_shelves: list[Callable[[str, Callable[[], Pack]], Pack]] = []


def share_dailies_through(shelf: Callable[[str, Callable[[], Pack]], Pack]) -> None:
    """For games that share their daily puzzles. The shelf is given a name, and a way to make its puzzle."""
    _shelves[:] = [shelf]


@lru_cache(maxsize=16)
def pack_at(source: str) -> Pack:
    """A puzzle takes seconds. Raises ValueError for a date that does not exist."""
    name, seed, stage = source.split("/")
    if name == "endless":
        return first.endless_pack(int(seed), int(stage))
    if (name, stage) == ("daily", "1"):
        return first.daily_maze(date.fromisoformat(seed))
    if name == "daily" and _shelves:
        file_name = f"{date.fromisoformat(seed)}{'-3' if stage == '3' else ''}"
        return _shelves[0](file_name, partial(_puzzle_at, name, seed, stage))
    return _puzzle_at(name, seed, stage)


def _puzzle_at(name: str, seed: str, stage: str) -> Pack:
    if name == "daily":
        return (third.daily_puzzle if stage == "3" else second.daily_puzzle)(date.fromisoformat(seed))
    return (third.endless_puzzle if name == "endless-puzzles-3" else second.endless_puzzle)(int(seed), int(stage))
