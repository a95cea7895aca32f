"""The day's result and the streak. A day is the player's own: the daily changes at their midnight."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from ...engine.level import ROOM_RULES
from ...english import capital, counted
from ...records.places import Daily
from ...records.record import Record
from ...records.stars import stars
from ...storage.runs.record_json import from_document, moves_in_document
from ...storage.runs.run_store import RunStore, StoreFault
from ..clock import Clock
from .par import par
from .playlists import Playlist, playlist_of

# From its first moment anywhere on Earth to its last, counted from its start in UTC. So travel breaks no streak.
_DAY_BEGINS, _DAY_ENDS = timedelta(hours=-14), timedelta(hours=36)


class DailyResult(NamedTuple):
    """The day's first finish. Later tries for par are kept beside it."""

    day: date
    run: Record
    hints: int  # those of the attempts before it too
    best_since: int | None  # the fewest moves of a later finish without a hint, if that was better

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
            later = [attempts[at] for at in finishes[1:] if "hint" not in attempts[at]["conditions"]["assists"]]
            better = [moves for moves in map(moves_in_document, later) if moves < run.moves or hints]
            found[day] = DailyResult(day, run, hints, min(better, default=None))
    return found


def result_of(store: RunStore, day: date) -> DailyResult | None:
    return results(store, day, day).get(day)


def is_finished(store: RunStore, day: date) -> bool:
    """False also while the stored runs cannot be read, so that it can be played."""
    with suppress(StoreFault):
        return day in store.finished_days()
    return False


def _is_on_time(day: date, start: datetime) -> bool:
    return _DAY_BEGINS <= start - datetime.combine(day, time(), UTC) < _DAY_ENDS


def streak(finished_days: Mapping[date, Sequence[datetime]], today: date) -> int:
    """The dailies finished on days in a row, up to today or yesterday. One that is played again counts once."""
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

    return max(back_from(today), back_from(today - timedelta(1)))


def next_one(clock: Clock) -> str:
    midnight = datetime.combine(clock.today() + timedelta(1), time()).astimezone()
    hours, minutes = divmod(-(-(midnight - clock.utc()) // timedelta(minutes=1)), 60)
    wait = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"The next daily comes at midnight, in {' '.join(wait)}."


def result_to_paste(store: RunStore, day: date, today: date) -> str:
    """Each line fits a window of 40 columns."""
    days, to_play = f"streak {streak(store.finished_days(), today)}", f"tiltmaze daily --date {day}"
    if (result := result_of(store, day)) is None:
        return f"Tiltmaze {day}: not finished\n{capital(days)}\n{to_play}"
    target = result.find_par()
    lines = [
        f"Tiltmaze {day}: {counted(result.stars(target), 'star')}",
        f"{counted(result.run.moves, 'move')}, par {target}, {counted(result.hints, 'hint')}, {days}",
        f"Best since: {counted(result.best_since, 'move')}" if result.best_since else "",
        to_play,
    ]
    return "\n".join(filter(None, lines))
