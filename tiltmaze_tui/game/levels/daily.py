"""The day's result and the streak. A day is the player's own: the daily changes at their midnight."""

from collections import defaultdict
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from ...engine.level import ROOMS
from ...english import capital, counted
from ...generators.v3.series import FIRST_DAILY, par_of
from ...records.record import Record
from ...records.stars import stars
from ...storage.runs.record_json import from_document, known_rules
from ...storage.runs.run_store import RunStore, StoreFault
from ...storage.text import InputError
from ..clock import Clock
from .par import par
from .progress import room_totals

# From its first moment anywhere on Earth to its last, counted from its start in UTC. So travel breaks no streak.
_DAY_BEGINS, _DAY_ENDS = timedelta(hours=-14), timedelta(hours=36)


def finished_days(store: RunStore) -> dict[date, list[datetime]]:
    """Each day that is finished, as one puzzle or as a maze and a puzzle, and when those runs were begun."""
    begun, days = store.completions("daily/"), {}
    for day in {source.split("/")[1] for source in begun}:
        maze, puzzle, whole = (begun.get(f"daily/{day}/{part}", []) for part in (1, 2, 3))
        with suppress(ValueError):
            if starts := [*map(datetime.fromisoformat, whole + (maze + puzzle if maze and puzzle else []))]:
                days[date.fromisoformat(day)] = [start.replace(tzinfo=start.tzinfo or UTC) for start in starts]
    return days


def is_finished(store: RunStore, day: date) -> bool:
    """False also while the stored runs cannot be read, so that it can be played."""
    is_just_finished = (
        run.series in (f"daily/{day}/2", f"daily/{day}/3")
        for run in store.saver.unsaved()
        if run.outcome == "completed"
    )
    with suppress(StoreFault):
        return any(is_just_finished) or day in finished_days(store)
    return False


def _is_on_time(day: date, start: datetime) -> bool:
    return _DAY_BEGINS <= start - datetime.combine(day, time(), UTC) < _DAY_ENDS


def streak(store: RunStore, today: date) -> int:
    """The dailies finished on days in a row, up to today or yesterday. One that is played again counts once."""
    plays: dict[date, set[tuple[date, date]]] = defaultdict(set)  # for each day: a daily, and when it was played
    for daily, starts in finished_days(store).items():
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


def source_for(store: RunStore, clock: Clock, day: date | None = None) -> str:
    """Of a day in two parts: the puzzle, if only that is left to do, and else the maze."""
    if (day := day or clock.today()) > clock.today():
        raise InputError(f"the daily of {day} is not out yet")
    if day >= FIRST_DAILY:
        return f"daily/{day}/3"
    with suppress(StoreFault):
        if set(store.completions(f"daily/{day}/")) == {f"daily/{day}/1"}:
            return f"daily/{day}/2"
    return f"daily/{day}/1"


def finishing_run(store: RunStore, day: date) -> Record | None:
    """The latest run that finished the puzzle of a finished day."""
    maze, puzzle, whole = (store.latest_completed(f"daily/{day}/{part}") for part in (1, 2, 3))
    document = whole or (maze and puzzle)
    return (
        from_document(document)._replace(series=f"daily/{day}/{3 if whole else 2}")
        if document and known_rules(document)
        else None
    )


def par_of_day(run: Record) -> int | None:
    """For a day in two parts this takes a search."""
    level = run.conditions.levels[0]
    return par_of(level) if run.series.endswith("/3") else par(ROOMS, level)


def best_of_day(store: RunStore, run: Record, target: int | None) -> tuple[int, int]:
    """The moves and the stars of the day's best finish. One without a hint comes before any with one."""
    fewest = room_totals(store, run.conditions.levels[0]).fewest_moves
    return (fewest, stars(fewest, target)) if fewest else (run.moves, 1)


def next_one(clock: Clock) -> str:
    midnight = datetime.combine(clock.today() + timedelta(1), time()).astimezone()
    hours, minutes = divmod(-(-(midnight - clock.utc()) // timedelta(minutes=1)), 60)
    wait = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number]
    return f"The next daily comes at midnight, in {' '.join(wait)}."


def result_to_paste(store: RunStore, day: date, today: date) -> str:
    """Each line fits a window of 40 columns."""
    run = finishing_run(store, day)
    if day < FIRST_DAILY or (run and not run.series.endswith("/3")):
        return _result_of_two_parts(store, day, today)
    days, to_play = f"streak {streak(store, today)}", f"tiltmaze daily --date {day}"
    if run is None:
        return f"Tiltmaze {day}: not finished\n{capital(days)}\n{to_play}"
    moves, won = best_of_day(store, run, target := par_of_day(run))
    attempts = filter(known_rules, store.runs_from(run.series))
    hints = sum(attempt["observations"]["levels"][0]["hints"] for attempt in attempts)
    facts = f"{counted(moves, 'move')}, par {target}, {counted(hints, 'hint')}, {days}"
    return f"Tiltmaze {day}: {counted(won, 'star')}\n{facts}\n{to_play}"


def _result_of_two_parts(store: RunStore, day: date, today: date) -> str:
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
