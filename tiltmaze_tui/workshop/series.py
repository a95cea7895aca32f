"""The level at each place in a series: daily/DATE/N, endless/SEED/N or endless-puzzles/SEED/N."""

from datetime import date
from functools import lru_cache

from ..engine.level import Pack
from .version_1 import series as first


@lru_cache(maxsize=16)
def pack_at(source: str) -> Pack:
    """A puzzle takes seconds. Raises ValueError for a date that does not exist."""
    name, seed, stage = source.split("/")
    if name == "endless":
        return first.endless_pack(int(seed), int(stage))
    if (name, stage) == ("daily", "1"):
        return first.daily_maze(date.fromisoformat(seed))
    from .version_2 import series as second  # it needs the proofs, which a maze does without

    if name == "daily":
        return second.daily_puzzle(date.fromisoformat(seed))
    return second.endless_puzzle(int(seed), int(stage))
