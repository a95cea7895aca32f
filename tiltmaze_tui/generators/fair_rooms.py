"""Generated rooms that the proof accepts. Golden seeds hold this recipe too."""

from dataclasses import replace

from ..analysis.budget import OutOfBudget
from ..analysis.fairness.check_level import check_level, exhaustive_proof
from ..analysis.fairness.sampled import SampledCheck
from ..analysis.naive_walk import naive_walk_succeeds
from ..analysis.solver import solve
from ..engine.level import ROOMS, Level
from ..engine.rooms.room import Room
from .v1 import rooms

_QUICK = 2500  # steps of the engine; a stand-in must be proved within so many
_SAMPLE = 600  # states
_LONGER_MS, _LENGTHENINGS = 200, 3


def generate_room(columns: int, rows: int, seed: int | str, difficulty: str = "normal", name: str = "") -> Level:
    """The room of version 1 if that is fair, and else the first fair one that follows from the same seed."""
    level = rooms.generate_room(columns, rows, seed, difficulty, name)
    if not _plainly_unfair(level) and not check_level(ROOMS, level).problems:
        return level
    stand_ins = map(_made_fair, rooms.candidates(columns, rows, f"{seed} again", difficulty, name))
    return next(level for level in stand_ins if level and not check_level(ROOMS, level).problems)


def _plainly_unfair(level: Level) -> bool:
    """A small sample finds most unfair rooms, in far less time than the proof takes to search all of one."""
    return any(SampledCheck(Room.of(level), solve(ROOMS, level) or [], _SAMPLE).problems())


def _made_fair(level: Level) -> Level | None:
    """With longer warnings for the traps that leave no way out, if a few will do."""
    for _ in range(1 + _LENGTHENINGS):
        try:
            if naive_walk_succeeds(level):
                return None
            problem = next(exhaustive_proof(Room(level), False, _QUICK).problems(), None)
        except OutOfBudget:
            return None
        if problem is None:
            return level
        traps = [
            trap._replace(warning_ms=trap.warning_ms + _LONGER_MS) if number == problem.trap else trap
            for number, trap in enumerate(level.traps, 1)
        ]
        level = replace(level, traps=tuple(traps))
    return None
