"""The level at each place in a series: daily/DATE/N, endless/SEED/N or endless-puzzles/SEED/N."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache, partial

from ..engine.level import Pack
from .v1 import series as first
from .v2 import series as second

_shelves: list[Callable[[str, Callable[[], Pack]], Pack]] = []


def share_dailies_through(shelf: Callable[[str, Callable[[], Pack]], Pack]) -> None:
    """For games that share their daily puzzles. The shelf is given a date, and a way to make its puzzle."""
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
        return _shelves[0](str(date.fromisoformat(seed)), partial(_puzzle_at, name, seed, stage))
    return _puzzle_at(name, seed, stage)


def _puzzle_at(name: str, seed: str, stage: str) -> Pack:

    if name == "daily":
        return second.daily_puzzle(date.fromisoformat(seed))
    return second.endless_puzzle(int(seed), int(stage))
