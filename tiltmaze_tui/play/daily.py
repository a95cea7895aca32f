"""The day's result and the streak."""

from datetime import date, timedelta

from ..storage.runs.archive import Archive
from ..storage.runs.documents import from_document, known_rules
from ..view.speech.words import counted
from .courses import Course, daily, par


def streak(archive: Archive, today: date) -> int:
    """Days in a row with both parts finished. Today may still be to play."""
    done = archive.completed_sources("daily/")

    def finished(day: date) -> bool:
        return {f"daily/{day}/1", f"daily/{day}/2"} <= done

    day, days = today if finished(today) else today - timedelta(1), 0
    while finished(day):
        day, days = day - timedelta(1), days + 1
    return days


def todays_course(archive: Archive, today: date) -> Course:
    """The room, if only that is left to do; else the maze."""
    return daily(today, 2 if archive.completed_sources(f"daily/{today}/") == {f"daily/{today}/1"} else 1)


def result_line(archive: Archive, day: date) -> str:
    archive.saver.flush(1.0)
    parts = []
    for stage, name in enumerate(("maze", "room"), 1):
        document = archive.latest_completed(f"daily/{day}/{stage}")
        if document is None or not known_rules(document):
            parts.append(f"{name} not finished")
            continue
        record = from_document(document)
        conditions = record.conditions
        deaths = archive.tally(conditions.course).deaths
        notes = [f"par {par(conditions.game, conditions.levels[0])}"]
        notes += [counted(deaths, "death"), conditions.pace] if conditions.game == "traps" else []
        notes += [f"{conditions.speed}% speed"] * (conditions.speed != 100) + ["assisted"] * bool(conditions.assists)
        parts.append(f"{name} {counted(record.valid_moves, 'move')} ({', '.join(notes)})")
    return f"tiltmaze {day}: {'; '.join(parts)}; streak {streak(archive, day)}"
