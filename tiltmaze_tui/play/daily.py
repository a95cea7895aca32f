"""The day's result and the streak. A day is the player's own: the daily changes at their midnight."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from ..records.record import Record
from ..storage.runs.archive import Archive
from ..storage.runs.documents import from_document, known_rules
from ..storage.text import InputError
from ..view.speech.words import counted
from .clock import Clock
from .courses import par

# From its first moment anywhere on Earth to its last, counted from its start in UTC. So travel breaks no streak.
_DAY_BEGINS, _DAY_ENDS = timedelta(hours=-14), timedelta(hours=36)


def finished_days(archive: Archive) -> dict[date, list[datetime]]:
    """Each day with both parts finished, and when those runs were begun."""
    begun, days = archive.completions("daily/"), {}
    for source in begun:
        day = source.split("/")[1]
        with suppress(KeyError, ValueError):
            starts = map(datetime.fromisoformat, begun[f"daily/{day}/1"] + begun[f"daily/{day}/2"])
            days[date.fromisoformat(day)] = [start.replace(tzinfo=start.tzinfo or UTC) for start in starts]
    return days


def streak(archive: Archive, today: date) -> int:
    """Days in a row with both parts finished. Today may still be to play, and a past day played late mends no gap."""
    kept = set()
    for day, starts in finished_days(archive).items():
        if any(_DAY_BEGINS <= start - datetime.combine(day, time(), UTC) < _DAY_ENDS for start in starts):
            kept.add(day)
        # The first release gave the daily of the date in UTC.
        kept.update(start.astimezone().date() for start in starts if start.astimezone(UTC).date() == day)
    day, days = today if today in kept else today - timedelta(1), 0
    while day in kept:
        day, days = day - timedelta(1), days + 1
    return days


def source_for(archive: Archive, clock: Clock, day: date | None = None) -> str:
    """The puzzle, if only that is left to do; else the maze."""
    if (day := day or clock.today()) > clock.today():
        raise InputError(f"the daily of {day} is not out yet")
    archive.saver.flush(0.05)
    return f"daily/{day}/{2 if set(archive.completions(f'daily/{day}/')) == {f'daily/{day}/1'} else 1}"


def next_one(clock: Clock) -> str:
    midnight = datetime.combine(clock.today() + timedelta(1), time()).astimezone()
    hours, minutes = divmod(-(-(midnight - clock.utc()) // timedelta(minutes=1)), 60)
    wait = [counted(hours, "hour")] * bool(hours) + [counted(minutes, "minute")] * bool(minutes)
    return f"The next daily comes at midnight, in {' '.join(wait)}."


def result_line(archive: Archive, day: date, today: date) -> str:
    archive.saver.flush(1.0)
    parts = []
    for stage, name in enumerate(("maze", "puzzle"), 1):
        document = archive.latest_completed(f"daily/{day}/{stage}")
        finished = document is not None and known_rules(document)
        parts.append(_result(archive, from_document(document)) if document and finished else f"{name} not finished")
    return f"tiltmaze {day}: {'; '.join(parts)}; streak {streak(archive, today)}"


def _result(archive: Archive, record: Record) -> str:
    conditions = record.conditions
    (level,) = conditions.levels
    notes, name = [f"par {par(conditions.game, level)}"], "maze"
    if level.is_puzzle:
        name, notes = "puzzle", notes + ["with a hint"] * conditions.hinted
    elif conditions.game == "traps":
        name, notes = "room", [*notes, counted(archive.tally(conditions.course).deaths, "death"), conditions.pace]
    notes += [f"{conditions.speed}% speed"] * (conditions.speed != 100)
    notes += ["assisted"] * bool(conditions.assists and not level.is_puzzle)
    return f"{name} {counted(record.moves, 'move')} ({', '.join(notes)})"
