"""The day's result and the streak. A day is the player's own: the daily changes at their midnight."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from ...engine.level import ROOM_RULES
from ...english import counted
from ...records.places import Daily
from ...records.record import Record
from ...records.stars import stars
from ...storage.levels.dailies import FIRST_DAILY
from ...storage.runs.record_json import Document, from_document, moves_in_document
from ...storage.runs.run_store import RunStore, StoreFault
from ..clock import Clock
from .par import par
from .playlists import Playlist, playlist_of

# From its first moment anywhere on Earth to its last, counted from its start in UTC. So travel breaks no streak.
_DAY_BEGINS, _DAY_ENDS = timedelta(hours=-14), timedelta(hours=36)

FinishedDays = Mapping[date, Sequence[datetime]]  # with when each finished run of that day was begun


class DailyResult(NamedTuple):
    """The day's first finish. Later tries for par are kept beside it."""

    day: date
    run: Record
    hints: int  # those of the attempts before it too
    best_since: int | None  # the fewest moves of a later finish without a hint, if that was better
    attempts: tuple[str, ...]  # the inputs of each on its level, up to the finish

    def find_par(self) -> int | None:
        """It takes a search, unless the level is a shipped one."""
        return par(ROOM_RULES, self.run.conditions.levels[0])

    def stars(self, target: int | None) -> int:
        return stars(self.run.moves, target, self.hints > 0)

    @property
    def playlist(self) -> Playlist:
        """The level that was finished, which under an earlier release was another than today's."""
        return playlist_of(self.run, Daily(self.day))


def results(store: RunStore, first: date, last: date) -> dict[date, DailyResult]:
    """Of the days that are finished."""
    found = {}
    for day, attempts in store.daily_attempts(first, last).items():
        if finishes := [index for index, run in enumerate(attempts) if run["outcome"] == "completed"]:
            run = from_document(attempts[finishes[0]])
            hints = run.logs[0].hints
            alike = (
                each for each in attempts[: finishes[0] + 1] if _version_in(each) == _version_in(attempts[finishes[0]])
            )
            tried = tuple(each["observations"]["inputs"] for each in alike)
            later = [attempts[at] for at in finishes[1:] if "hint" not in attempts[at]["conditions"]["assists"]]
            better = [moves for moves in map(moves_in_document, later) if moves < run.moves or hints]
            found[day] = DailyResult(day, run, hints, min(better, default=None), tried)
    return found


def _version_in(run: Document) -> str:
    return str(run["conditions"]["levels"][0]["version"])


def name_of(day: date) -> str:
    """The days before the first have no number."""
    return f"Daily {(day - FIRST_DAILY).days + 1}" if day >= FIRST_DAILY else f"Daily of {day}"


def result_of(store: RunStore, day: date) -> DailyResult | None:
    return results(store, day, day).get(day)


def is_finished(store: RunStore, day: date) -> bool:
    """False also while the stored runs cannot be read, so that it can be played."""
    with suppress(StoreFault):
        return day in store.finished_days()
    return False


def _is_on_time(day: date, start: datetime) -> bool:
    return _DAY_BEGINS <= start - datetime.combine(day, time(), UTC) < _DAY_ENDS


def streak(finished_days: FinishedDays, today: date) -> int:
    """The dailies finished on days in a row, up to today or yesterday. One that is played again counts once."""
    return _longest_streak(finished_days, (today, today - timedelta(1)))


def totals(finished_days: FinishedDays, today: date) -> str:
    ends = {
        day + timedelta(days) for day in finished_days for days in (-1, 0, 1) if day + timedelta(2) not in finished_days
    }
    now = streak(finished_days, today)
    return f"{len(finished_days)} solved, streak {now}, best {max(now, _longest_streak(finished_days, ends))}"


def _longest_streak(finished_days: FinishedDays, last_days: Iterable[date]) -> int:
    plays: dict[date, set[tuple[date, date]]] = defaultdict(set)  # for each day: a daily, and when it was played
    for daily, starts in finished_days.items():
        for start in (start for start in starts if _is_on_time(daily, start)):
            played_on = start.astimezone().date()
            plays[daily].add((daily, played_on))
            if start.astimezone(UTC).date() == daily:  # the first release went by the date in UTC
                plays[played_on].add((daily, played_on))

    def back_from(last: date) -> int:
        used: set[tuple[date, date]] = set()
        while unused := plays[last - timedelta(len(used))] - used:
            used.add(max(unused))
        return len({daily for daily, _ in used})

    return max(map(back_from, last_days), default=0)


def next_one(clock: Clock) -> str:
    midnight = datetime.combine(clock.today() + timedelta(1), time()).astimezone()
    hours, minutes = divmod(-(-(midnight - clock.utc()) // timedelta(minutes=1)), 60)
    wait = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"Next daily in {' '.join(wait)}."
