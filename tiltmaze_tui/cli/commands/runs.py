"""The commands about stored runs and how they are scored."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ...control.controller import Controller
from ...control.playback import Playback
from ...engine.rubric import RUBRICS
from ...english import counted
from ...game.clock import Clock
from ...game.game import Game
from ...game.input.commands import WatchRun
from ...game.levels.playlists import open_playlist
from ...game.progress import Progress
from ...game.settings import Settings
from ...pages.page import Block, Heading, Table
from ...pages.records import reports
from ...pages.records.rooms import ATTEMPT_COLUMNS, ROOM_COLUMNS, PlayedRoom, attempt_cells
from ...storage.fields import within
from ...storage.folders import data_folder, settings_path
from ...storage.runs import export_import
from ...storage.runs.record_json import RunSummary, from_document, known_rules, unknown_rules_label, verified
from ...storage.runs.run_store import RunGroup, RunStore
from ...storage.text import InputError, named, printable
from ..launch import choose_front_end, launch
from ..options import front_options, json_option
from ..printing import print_blocks, print_json

_NONE_YET = "No runs have been stored yet."
_file_argument = click.argument("file", type=click.Path(path_type=Path, allow_dash=True))


@contextmanager
def _store(examined: bool = True) -> Iterator[RunStore]:
    store = RunStore(data_folder(), strict=True)
    try:
        if examined:
            store.examine()
        yield store
    finally:
        store.close()
        for news in store.news:
            click.echo(news, err=True)


@click.group(short_help="List, compare, replay, export and verify runs.")
def runs() -> None:
    """List, show, compare, replay, export, import and verify stored runs."""


@runs.command("list")
@click.argument("name", required=False)
@click.option("--limit", type=click.IntRange(0, 10**9), help="Rooms, or runs of each (default: 20); 0 for all.")
@click.option("--details", is_flag=True, help="Group the runs by like conditions, with their ids, rates and times.")
@json_option
@front_options
def list_runs(name: str | None, limit: int | None, details: bool, as_json: bool) -> None:
    """One row for each room, newest first. With NAME, the runs of each room whose name has that in it."""
    most = 20 if limit is None else limit or -1
    if name and (as_json or details):
        raise click.UsageError("NAME cannot be used with --json or --details.")
    with _store() as store:
        if as_json:
            print_json([_group_json(group, store.runs_of(group.conditions_hash, most)) for group in store.groups()])
        elif details:
            print_blocks(_by_conditions(store, most) or [_NONE_YET])
        else:
            rooms = [PlayedRoom(played, store) for played in Progress(store).played_rooms()]
            print_blocks(_attempts_in(rooms, name, most) if name else _by_room(rooms[: limit or None]))


def _by_room(rooms: list[PlayedRoom]) -> list[Block]:
    table = Table(("Room", *ROOM_COLUMNS[1:]), [room.cells(room.find_par()) for room in rooms])
    return [table, "For the runs of one, add its name: tiltmaze runs list NAME"] if rooms else [_NONE_YET]


def _attempts_in(rooms: list[PlayedRoom], name: str, most: int) -> list[Block]:
    blocks: list[Block] = []
    for room in (room for room in rooms if name.casefold() in room.name.casefold()):
        rows = [[run["id"], *attempt_cells(run)] for run in room.attempts(most)]
        blocks += [Heading(room.name), Table(("Run", *ATTEMPT_COLUMNS), rows), _older(room.played.runs - len(rows))]
    if not blocks:
        raise InputError(f"no room that has been played is called {printable(name)}; `tiltmaze runs list` shows them")
    return blocks


def _by_conditions(store: RunStore, most: int) -> list[Block]:
    blocks: list[Block] = []
    for group in store.groups():
        listed = list(map(reports.as_played, store.runs_on([group.conditions_hash], most)))
        blocks += [Table(reports.GROUP_COLUMNS, [reports.group_cells(group)]), *reports.progress(listed)]
        blocks += [Table(reports.RUN_COLUMNS, list(map(reports.run_cells, listed))), _older(group.runs - len(listed))]
    return [*blocks, reports.ROUNDING] if blocks else []


def _older(runs: int) -> str:
    return f"And {runs} older; --limit 0 lists all.\n" if runs else ""


def _group_json(group: RunGroup, listed: list[RunSummary]) -> dict[str, object]:
    contacts = int(group.blocked_contacts)
    return {
        "conditions": group.label,
        "completion_rate": [group.completed, group.runs],
        "contact_rate": [contacts, contacts + int(group.valid_moves)],
        "mean_ms": [int(group.total_ms), group.timed] if group.timed else None,
        "best_score": group.best_score,
        "runs": [run._asdict() for run in listed],
    }


@runs.command()
@click.argument("run_id", metavar="ID")
@click.option("--details", is_flag=True, help="Add every count, the exact times and all the conditions.")
@json_option
@front_options
def show(run_id: str, details: bool, as_json: bool) -> None:
    """One run: its result, and how its score adds up."""
    with _store() as store:
        document = store.find(run_id)
        if as_json:
            print_json(document)
        else:
            print_blocks(reports.details(document, store, details))


@runs.command()
@click.argument("run_ids", nargs=2, metavar="ID ID")
@front_options
def compare(run_ids: tuple[str, str]) -> None:
    """Two runs side by side, or each condition that differs (exit 1)."""
    with _store() as store:
        first, second = map(store.find, run_ids)
    print_blocks(reports.comparison(first, second))
    sys.exit(1 if reports.obstacles_to_comparing(first, second) else 0)


@runs.command()
@click.argument("run_id", metavar="ID")
@front_options
def replay(run_id: str) -> None:
    """Watch a run again. Without a terminal, print its steps."""
    with _store() as store:
        document = store.find(run_id)
    if not known_rules(document):
        raise InputError(f"this run cannot be replayed: {unknown_rules_label(document)}")
    record = from_document(document)
    capabilities = choose_front_end(Settings(settings_path()))
    if not capabilities.draws and not (capabilities.keys and sys.stdout.isatty()):
        click.echo("\n".join(Playback.of_record(record, Clock()).transcript()))
        return

    launch(lambda context: Controller(Game(context, open_playlist("classic")), WatchRun(record)))


@runs.command()
@click.option("--format", "form", type=click.Choice(["json", "csv"]), default="json", show_default=True)
@click.option("--excel", is_flag=True, help="CSV that Excel opens with every letter whole.")
def export(form: str, excel: bool) -> None:
    """Print every run, oldest first."""
    with _store(examined=False) as store:
        store.examine(every_run=True)
        if form == "json" and not excel:
            export_import.export_json(store.documents(), sys.stdout)
            return
        if excel and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        export_import.export_csv(store.documents(), sys.stdout, excel)


@runs.command("import")
@_file_argument
def import_runs(file: Path) -> None:
    """Add the runs of a JSON export: all of them, or none if one is bad."""
    documents = export_import.read_export(file)
    with _store(examined=False) as store, within(f"nothing was imported from {named(file)}"):
        added = export_import.import_documents(store, documents)
    unknown = sum(not known_rules(document) for document in documents)
    click.echo(f"Imported {counted(added, 'run')}; {len(documents) - added} already stored.")
    if unknown:
        click.echo(f"Under a rules version unknown to this release, and so kept but not rescored: {unknown}.")


@runs.command()
@_file_argument
def verify(file: Path) -> None:
    """Replay the inputs of a JSON export, and reject what does not follow from them (exit 1)."""
    documents, faults = export_import.read_export(file), 0
    for number, document in enumerate(documents, 1):
        try:
            if not known_rules(document):
                raise InputError(f"not verified: {unknown_rules_label(document)}")
            verified(document)
        except InputError as error:
            faults += 1
            click.echo(f"{export_import.record_name(number, document)}: {error}.", err=True)
    click.echo(f"Verified {len(documents) - faults} of {counted(len(documents), 'record')}.")
    sys.exit(1 if faults else 0)


@click.command()
@json_option
@front_options
def rules(as_json: bool) -> None:
    """What each event is worth, for each game and rules version."""
    if as_json:
        tables = [
            {"game": r.game, "rules_version": r.version, "rows": [row._asdict() for row in r.rows]}
            for r in RUBRICS.values()
        ]
        print_json({"rubrics": tables})
    else:
        print_blocks([block for rubric in RUBRICS.values() for block in (*reports.rules(rubric), "")][:-1])
