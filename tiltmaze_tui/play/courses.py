"""What is being played, and what comes after it."""

import os
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..engine.inputs import Route
from ..engine.level import GameName, Level, Pack, digest
from ..engine.observations import Kind
from ..engine.rubric import CURRENT
from ..engine.traps.timing import BEAT_MS
from ..proofs.budget import OutOfBudget
from ..proofs.solver import moves_in, par_route, solve
from ..records.record import Conditions, Record
from ..records.standings import Tally
from ..storage.levels.packs import SHIPPED, former_versions, level_numbered, load_pack, recorded_routes
from ..storage.runs.archive import Archive
from ..storage.text import InputError
from ..view.frame import Pace

_QUICK_SEARCH = 4000  # states; a player is waiting


class Course(NamedTuple):
    """`source` is a shipped name, a file's path, "endless/SEED/N", "daily/DATE/N", or empty."""

    source: str
    pack: Pack
    number: int = 1
    carried_levels: int = 0  # finished earlier in this sitting, each as a run of its own
    carried_score: int = 0

    @property
    def level(self) -> Level:
        return self.pack.levels[self.number - 1]

    @property
    def series(self) -> str:
        name = self.source.partition("/")[0]
        return name if name in ("endless", "daily") else ""

    @property
    def pack_name(self) -> str:
        return self.source if self.source in SHIPPED else self.series or self.pack.title

    def position(self, number: int) -> tuple[int, int]:
        """A level's number, and of how many, as the player sees it."""
        if not self.series:
            return number, len(self.pack.levels)
        stage = int(self.source.rpartition("/")[2])
        return stage, 2 if self.series == "daily" else stage

    def conditions(self, pace: Pace, speed: int, practice: bool) -> Conditions:
        game = self.pack.game
        if game == "classic":
            return Conditions(game, CURRENT[game].version, self.pack, self.number, practice=practice)
        room = Pack(self.pack.title, (self.level,), "count", from_rooms=True)
        return Conditions(
            game, CURRENT[game].version, room, self.number, pace, speed if pace == "live" else 100, practice
        )

    def tally(self, archive: Archive) -> Tally:
        """Of a room. One that has been corrected keeps what was won in it before."""
        return archive.tally(
            *(digest([version]) for version in (self.level.version, *former_versions().get(self.level.version, ())))
        )

    def restarted(self) -> "Course":
        return self._replace(number=1) if self.pack.game == "classic" else self

    def following(self, score: int) -> "Course | None":
        """What opens when a run on this course is completed."""
        if self.series:
            name, seed, stage = self.source.split("/")
            if name == "daily" and stage == "2":
                return None
            after = endless(int(seed), int(stage) + 1) if name == "endless" else daily(date.fromisoformat(seed), 2)
        elif self.pack.game == "traps" and self.number < len(self.pack.levels):
            after = self._replace(number=self.number + 1)
        else:
            return None
        return after._replace(carried_levels=self.carried_levels + 1, carried_score=self.carried_score + score)


def open_course(source: str, number: int = 1) -> Course:
    """Raises InputError for a pack that cannot be read, or one with a level that cannot be finished."""
    pack = load_pack(source)
    level_numbered(pack, number)  # refuses a number that the pack does not have
    if source in SHIPPED:
        return Course(source, pack, number)
    for index, level in enumerate(pack.levels, 1):
        try:
            if not _recorded(pack.game, level) and solve(pack.game, level, _QUICK_SEARCH) is None:
                raise Unfinishable(f"{pack.title}, level {index}: the finish cannot be reached")
        except OutOfBudget:
            continue
    return Course(str(Path(source).absolute()) if os.path.exists(source) else "", pack, number)


class Unfinishable(InputError):
    pass


def _stage(source: str, pack: Pack) -> Course:
    """In a series every earlier stage was a maze, and was finished."""
    course = Course(source, pack)
    earlier = course.position(1)[0] - 1
    return course._replace(carried_levels=earlier, carried_score=CURRENT["classic"].score({Kind.FINISH: earlier}))


def endless(seed: int, stage: int = 1) -> Course:
    from ..workshop.version_1 import series  # the generators and their proofs are too slow to import at every start

    return _stage(f"endless/{seed}/{stage}", series.endless_pack(seed, stage))


def daily(day: date, stage: int = 1) -> Course:
    from ..workshop.version_1 import series

    return _stage(f"daily/{day}/{stage}", series.daily_maze(day) if stage == 1 else series.daily_room(day))


def course_of(record: Record, source: str) -> Course:
    """The course of a stored run. A room finds its pack again if that still holds it."""
    conditions = record.conditions
    if record.series:
        return _stage(source, conditions.pack)
    if conditions.game == "classic":
        return Course(source, conditions.pack, conditions.first_level)
    alone = Course(source, conditions.pack)
    try:
        pack = load_pack(source) if source else conditions.pack
        versions = [(level.version, *former_versions().get(level.version, ())) for level in pack.levels]
        return Course(source, pack, 1 + [alone.level.version in known for known in versions].index(True))
    except ValueError:
        return alone


def require_turns(level: Level) -> None:
    if any(trap.warning_ms < BEAT_MS for trap in level.traps):
        raise InputError(f"{level.name} has a warning too short for a turn; it can only be played live")


def _recorded(game: GameName, level: Level) -> Route | None:
    return recorded_routes().get(level.version) if game == "traps" else None


@lru_cache(maxsize=64)
def par(game: GameName, level: Level) -> int | None:
    """The fewest moves. Where finding that would keep the player waiting, the moves of the quickest route, or None."""
    for search in (par_route, solve):
        with suppress(OutOfBudget):
            route = _recorded(game, level) or search(game, level, _QUICK_SEARCH)
            return moves_in(route) if route else None
    return None
