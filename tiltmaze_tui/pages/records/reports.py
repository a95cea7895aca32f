"""Results, history and the rules, for the screen, plain mode and the command line alike."""

from collections.abc import Sequence

from ...engine.inputs import Input
from ...engine.level import ROOMS
from ...engine.observations import ObservationKind
from ...engine.rubric import Rubric
from ...engine.world.timing import TICK_MS, beats
from ...english import capital, counted
from ...game.levels.par import par
from ...game.levels.progress import room_totals
from ...records.record import Record
from ...records.stars import stars
from ...records.verification import differences
from ...storage.runs.record_json import (
    Document,
    RunSummary,
    from_document,
    known_rules,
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


def group_cells(group: RunGroup) -> list[str]:
    contacts = int(group.blocked_contacts)
    return [
        group.label,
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
    if record.conditions.game == ROOMS:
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
    totals = room_totals(store, conditions.levels[0])
    moves = record.moves
    against = counted(moves, "move") + (f", par {target}" if target else "")
    cleared = f"cleared in {against}: {counted(stars(moves, target, conditions.hinted), 'star')}"
    ticks = len(record.inputs) - sum(map(record.inputs.count, (Input.HINT, Input.UNDO, Input.REDO)))
    time = f"time {duration(log.elapsed_ms)}" if conditions.pace == "live" else counted(beats(ticks * TICK_MS), "turn")
    counts = (counted(log.deaths, "death"), counted(log.undos, "undo"), counted(log.hints, "hint"), time)
    outcome = cleared if log.completed else f"{outcome_word(record.outcome)} after {against}"
    best = counted(totals.fewest_moves, "move") if totals.fewest_moves else "none yet"
    return [
        Heading(f"{conditions.levels[0].name}: {outcome}."),
        f"This attempt: {', '.join(counts)}.",
        f"Your best here: {best}. Deaths here in all: {totals.deaths}.",
    ]


def scoring(record: Record) -> list[Block]:
    """How its score adds up, and what it may be compared with."""
    conditions = "; ".join(f"{name} {value}" for name, value in record.conditions.compared().items())
    return [
        arithmetic(record),
        f"Run {record.id}, {record.started_at} to {record.ended_at}.",
        f"Conditions: {conditions}.",
    ]


def arithmetic(record: Record) -> str:
    terms = []
    for row in record.conditions.rubric.rows:
        count = sum(log.counts()[row.event] for log in record.logs)
        if row.value or (count and row.event is not ObservationKind.TIME):
            noun = (
                "finishes"
                if row.event is ObservationKind.FINISH and count != 1
                else counted(count, row.event).partition(" ")[2]
            )
            terms.append((-row.value, f"{count} {noun} x {row.value}"))
    return f"Total {record.score} = {' + '.join(text for _, text in sorted(terms, key=lambda term: term[0]))}."


def details(document: Document, store: RunStore) -> list[Block]:
    if not known_rules(document):
        return [Heading(unknown_rules_label(document)), Table(RUN_COLUMNS, [run_cells(summary_of(document))])]
    record = from_document(document)
    return [*results(record, store, pars_of(record)), *scoring(record)]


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
    columns = [run_cells(summary_of(document)) for document in (first, second)]
    rows = [list(row) for row in zip(RUN_COLUMNS, *columns, strict=True)]
    for index, level in enumerate(records[0].conditions.levels[: max(len(record.logs) for record in records)]):
        logs = [record.logs[index] if index < len(record.logs) else None for record in records]
        cells = [
            f"{counted(log.valid_moves, 'move')}, {duration(log.elapsed_ms)}" if log else "not played" for log in logs
        ]
        rows.append([level.name, *cells])
    return [Heading(records[0].conditions.label), Table(rows[0], rows[1:])]


def rules(rubric: Rubric) -> list[Block]:
    lines = [f"{capital(row.event)}: {row.condition}, {row.value} points; {row.adds_up}." for row in rubric.rows]
    return [Heading(f"{capital(rubric.game)}, rules version {rubric.version}"), *lines]
