"""The day's result and the streak. A day is the player's own: the daily changes at their midnight."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from ...engine.level import ROOMS
from ...english import counted
from ...records.record import Record
from ...storage.runs.record_json import from_document, known_rules
from ...storage.runs.run_store import RunStore
from ...storage.text import InputError
from ..clock import Clock
from .par import par

# From its first moment anywhere on Earth to its last, counted from its start in UTC. So travel breaks no streak.
_DAY_BEGINS, _DAY_ENDS = timedelta(hours=-14), timedelta(hours=36)


def finished_days(store: RunStore) -> dict[date, list[datetime]]:
    """Each day with both parts finished, and when those runs were begun."""
    begun, days = store.completions("daily/"), {}
    for source in begun:
        day = source.split("/")[1]
        with suppress(KeyError, ValueError):
            starts = map(datetime.fromisoformat, begun[f"daily/{day}/1"] + begun[f"daily/{day}/2"])
            days[date.fromisoformat(day)] = [start.replace(tzinfo=start.tzinfo or UTC) for start in starts]
    return days


def streak(store: RunStore, today: date) -> int:
    """Days in a row with both parts finished. Today may still be to play, and a past day played late mends no gap."""
    kept = set()
    for day, starts in finished_days(store).items():
        if any(_DAY_BEGINS <= start - datetime.combine(day, time(), UTC) < _DAY_ENDS for start in starts):
            kept.add(day)
        # The first release gave the daily of the date in UTC.
        kept.update(start.astimezone().date() for start in starts if start.astimezone(UTC).date() == day)
    day, days = today if today in kept else today - timedelta(1), 0
    while day in kept:
        day, days = day - timedelta(1), days + 1
    return days


def source_for(store: RunStore, clock: Clock, day: date | None = None) -> str:
    """The puzzle, if only that is left to do; else the maze."""
    if (day := day or clock.today()) > clock.today():
        raise InputError(f"the daily of {day} is not out yet")
    store.saver.flush(0.05)
    return f"daily/{day}/{2 if set(store.completions(f'daily/{day}/')) == {f'daily/{day}/1'} else 1}"


def next_one(clock: Clock) -> str:
    midnight = datetime.combine(clock.today() + timedelta(1), time()).astimezone()
    hours, minutes = divmod(-(-(midnight - clock.utc()) // timedelta(minutes=1)), 60)
    wait = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"The next daily comes at midnight, in {' '.join(wait)}."


def result_line(store: RunStore, day: date, today: date) -> str:
    store.saver.flush(1.0)
    parts = []
    for stage, name in enumerate(("maze", "puzzle"), 1):
        document = store.latest_completed(f"daily/{day}/{stage}")
        finished = document is not None and known_rules(document)
        parts.append(_result(store, from_document(document)) if document and finished else f"{name} not finished")
    return f"tiltmaze {day}: {'; '.join(parts)}; streak {streak(store, today)}"


def _result(store: RunStore, record: Record) -> str:
    conditions = record.conditions
    (level,) = conditions.levels
    notes, name = [f"par {par(conditions.game, level)}"], "maze"
    if level.is_puzzle:
        name = "puzzle"
        if conditions.hinted:
            notes.append("with a hint")
    elif conditions.game == ROOMS:
        name, notes = "room", [*notes, counted(store.totals(conditions.levels_hash).deaths, "death"), conditions.pace]
    if conditions.speed != 100:
        notes.append(f"{conditions.speed}% speed")
    if conditions.assists and not level.is_puzzle:
        notes.append("assisted")
    return f"{name} {counted(record.moves, 'move')} ({', '.join(notes)})"
