"""Results, history and the rules, for the screen, plain mode and the command line alike."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from ...engine.inputs import Input
from ...engine.level import MAZE_RULES, ROOM_RULES
from ...engine.observations import ObservationKind
from ...engine.rubric import Rubric
from ...engine.world.timing import TICK_MS, beats
from ...english import capital, counted, with_spaces
from ...game.levels.par import par
from ...game.progress import Progress
from ...records.record import Conditions, Record
from ...records.stars import stars
from ...records.verification import differences
from ...storage.runs.record_json import (
    Document,
    RunSummary,
    from_document,
    known_rules,
    moves_in_document,
    summary_of,
    unknown_rules_label,
)
from ...storage.runs.run_store import RunGroup, RunStore
from ...view.speech.words import duration, percent
from ..page import Block, Heading, Plot, Table

GROUP_COLUMNS = ("Conditions", "Runs", "Completion", "Contact rate", "Duration", "Best")
RUN_COLUMNS = ("Run", "Started (UTC)", "Outcome", "Score", "Moves", "Contacts", "Duration")
PLOTTED_RUNS = 24
ROUNDING = "Rates are rounded to a whole percent. Duration is the mean of completed runs with a known time."


def label_for_people(label: str) -> str:
    """By turns an undo makes a practice run, though the player has never asked for practice."""
    name, _, assists = label.rpartition(", turns")
    return f"{name}, by turns{assists.replace('practice', 'undo')}" if name else label


def levels_name(conditions: Conditions) -> str:
    plain = replace(conditions, speed=100, practice=False, hinted=False)
    name = plain.label.removesuffix(f", {plain.pace}") if plain.game == ROOM_RULES else plain.label
    return name.replace("Today's ", "")


def as_played(document: Document) -> RunSummary:
    """With the moves that the screen showed, which leave out those that were undone."""
    run = summary_of(document)
    return run._replace(valid_moves=moves_in_document(document)) if known_rules(document) else run


def local_time(timestamp: str) -> str:
    with suppress(ValueError, OverflowError, OSError):
        return f"{datetime.fromisoformat(timestamp).astimezone():%Y-%m-%d %H:%M}"
    return timestamp[:16]


def group_cells(group: RunGroup) -> list[str]:
    contacts = int(group.blocked_contacts)
    return [
        label_for_people(group.label),
        str(group.runs),
        percent(group.completed, group.runs),
        percent(contacts, contacts + int(group.valid_moves)),
        duration(group.mean_ms),
        str(group.best_score),
    ]


def run_cells(run: RunSummary) -> list[str]:
    counts = map(str, (run.score, run.valid_moves, run.blocked_contacts))
    return [run.id, run.started_at[:16].replace("T", " "), run.outcome, *counts, duration(run.elapsed_ms)]


def progress(newest_first: Sequence[RunSummary], with_score: bool = True) -> list[Block]:
    runs = newest_first[:PLOTTED_RUNS][::-1]
    moves = [run.valid_moves for run in runs if run.outcome == "completed"]
    plots = [
        Plot("Score, oldest first", [run.score for run in runs] if with_score else []),
        Plot("Moves to finish", moves),
    ]
    return [plot for plot in plots if plot.values]


def bests(group: RunGroup | None) -> str:
    if group is None or group.fewest_moves is None:
        return "No run like this has been finished yet."
    timed = f", {duration(group.least_ms)}" if group.least_ms is not None else ""
    return f"Best of runs like this: {counted(group.fewest_moves, 'move')}{timed}."


def outcome_word(outcome: str) -> str:
    return {"completed": "finished", "incomplete": "unfinished"}.get(outcome, outcome)


def pars_of(record: Record) -> list[int | None]:
    """For each level that was played. It can take a search."""
    return [par(record.conditions.game, level) for level in record.conditions.levels[: len(record.logs)]]


def results(record: Record, store: RunStore, pars: Sequence[int | None]) -> list[Block]:
    """What a player wants to know of a run."""
    if record.conditions.game == ROOM_RULES:
        return _room_results(record, store, pars[0])
    conditions, rows = record.conditions, []
    for level, log, shortest in zip(conditions.levels, record.logs, pars, strict=False):
        counts = (log.valid_moves, shortest or "unknown", log.failures)
        rows.append([level.name, *map(str, counts), duration(log.elapsed_ms)])
    return [
        Heading(f"{conditions.label}: {outcome_word(record.outcome)}. Score {record.score}."),
        f"In all: {counted(record.valid_moves, 'move')}; time {duration(record.elapsed_ms)}.",
        Table(("Level", "Moves", "Shortest", "Failures", "Time"), rows),
        bests(store.group_of(conditions)),
    ]


def _room_results(record: Record, store: RunStore, target: int | None) -> list[Block]:
    conditions, (log,) = record.conditions, record.logs
    totals = Progress(store).totals_in(conditions.levels[0])
    moves = record.moves
    against = counted(moves, "move") + (f", par {target}" if target else "")
    cleared = f"cleared in {against}: {counted(stars(moves, target, conditions.hinted), 'star')}"
    ticks = len(record.inputs) - sum(map(record.inputs.count, (Input.HINT, Input.UNDO, Input.REDO)))
    time = f"time {duration(log.elapsed_ms)}" if conditions.pace == "live" else counted(beats(ticks * TICK_MS), "turn")
    counts = [counted(*pair) for pair in ((log.deaths, "death"), (log.undos, "undo"), (log.hints, "hint")) if pair[0]]
    outcome = cleared if log.completed else f"{outcome_word(record.outcome)} after {against}"
    best = counted(totals.fewest_moves, "move") if totals.fewest_moves else "none yet"
    return [
        Heading(f"{conditions.levels[0].name}: {outcome}."),
        f"This attempt: {', '.join([*counts, time])}.",
        with_spaces(f"Your best here: {best}.", f"Deaths here in all: {totals.deaths}." if totals.deaths else ""),
    ]


def scoring(record: Record, in_full: bool = False) -> list[Block]:
    """How its score adds up. In full, also what counts for nothing, and all that decides what it is compared with."""
    if not in_full:
        return [
            arithmetic(record, in_full),
            f"It is compared with runs of {label_for_people(record.conditions.label)}.",
        ]
    conditions = "; ".join(f"{name} {value}" for name, value in record.conditions.compared().items())
    return [
        arithmetic(record, in_full),
        f"Run {record.id}, {record.started_at} to {record.ended_at}.",
        f"Conditions: {conditions}.",
    ]


def arithmetic(record: Record, in_full: bool) -> str:
    terms = []
    for row in record.conditions.rubric.rows:
        count = sum(log.counts()[row.event] for log in record.logs)
        if row.value or (in_full and count and row.event is not ObservationKind.TIME):
            noun = (
                "finishes"
                if row.event is ObservationKind.FINISH and count != 1
                else counted(count, row.event).partition(" ")[2]
            )
            terms.append((-row.value, f"{count} {noun} x {row.value}"))
    return f"Total {record.score} = {' + '.join(text for _, text in sorted(terms, key=lambda term: term[0]))}."


def details(document: Document, store: RunStore, in_full: bool = False) -> list[Block]:
    if not known_rules(document):
        return [Heading(unknown_rules_label(document)), Table(RUN_COLUMNS, [run_cells(summary_of(document))])]
    record = from_document(document)
    return [*results(record, store, pars_of(record)), *scoring(record, in_full)]


def obstacles_to_comparing(first: Document, second: Document) -> list[str]:
    if known_rules(first) and known_rules(second):
        return differences(from_document(first).conditions, from_document(second).conditions)
    versions = [ascii(document["rules_version"]) for document in (first, second)]
    return [f"rules version: {versions[0]} against {versions[1]}, and this release does not know how to score both"]


def comparison(first: Document, second: Document) -> list[Block]:
    if obstacles := obstacles_to_comparing(first, second):
        return [
            Heading("These runs are not compared: their conditions differ."),
            *(capital(f"{o}.") for o in obstacles),
        ]
    records = from_document(first), from_document(second)
    columns = [run_cells(as_played(document)) for document in (first, second)]
    rows = [list(row) for row in zip(RUN_COLUMNS, *columns, strict=True)]
    mazes = records[0].conditions.levels if records[0].conditions.game == MAZE_RULES else ()
    for index, level in enumerate(mazes[: max(len(record.logs) for record in records)]):
        logs = [record.logs[index] if index < len(record.logs) else None for record in records]
        cells = [
            f"{counted(log.valid_moves, 'move')}, {duration(log.elapsed_ms)}" if log else "not played" for log in logs
        ]
        rows.append([level.name, *cells])
    return [Heading(label_for_people(records[0].conditions.label)), Table(rows[0], rows[1:])]


def rules(rubric: Rubric) -> list[Block]:
    lines = [f"{capital(row.event)}: {row.condition}, {row.value} points; {row.adds_up}." for row in rubric.rows]
    return [Heading(f"{capital(rubric.game)}, rules version {rubric.version}"), *lines]
