"""Generated rooms that the proof accepts. Golden seeds hold this recipe too."""

from ..engine.level import Level
from ..engine.traps.room import Room
from ..proofs.budget import OutOfBudget
from ..proofs.fair.exhaustive import Proof
from ..proofs.fair.sampled import Sample
from ..proofs.fair.verdict import check_level
from ..proofs.heedless import heedless_walk_succeeds
from ..proofs.solver import solve
from .version_1 import rooms

_QUICK = 2500  # steps of the engine; a stand-in must be proved within so many
_SAMPLE = 600  # states
_LONGER_MS, _LENGTHENINGS = 200, 3


def generate_room(columns: int, rows: int, seed: int | str, difficulty: str = "normal", name: str = "") -> Level:
    """The room of version 1 if that is fair, and else the first fair one that follows from the same seed."""
    level = rooms.generate_room(columns, rows, seed, difficulty, name)
    if not _plainly_unfair(level) and not check_level("traps", level).problems:
        return level
    stand_ins = map(_made_fair, rooms.candidates(columns, rows, f"{seed} again", difficulty, name))
    return next(level for level in stand_ins if level and not check_level("traps", level).problems)


def _plainly_unfair(level: Level) -> bool:
    """A small sample finds most unfair rooms, in far less time than the proof takes to search all of one."""
    return any(Sample(Room.of(level), solve("traps", level) or [], _SAMPLE).problems())


def _made_fair(level: Level) -> Level | None:
    """With longer warnings for the traps that leave no way out, if a few will do."""
    for _ in range(1 + _LENGTHENINGS):
        try:
            if heedless_walk_succeeds(level):
                return None
            problem = next(Proof(Room(level), False, _QUICK).problems(), None)
        except OutOfBudget:
            return None
        if problem is None:
            return level
        traps = [
            trap._replace(warning_ms=trap.warning_ms + _LONGER_MS) if number == problem.trap else trap
            for number, trap in enumerate(level.traps, 1)
        ]
        level = level._replace(traps=tuple(traps))
    return None
