"""Export and import of records."""

import csv
import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import TextIO

from ...records.record import Record
from ..fields import within
from ..text import FENCE, InputError, decode, named, printable, read_bytes
from .database import open_for_writing, transaction
from .record_json import Document, RecordRejected, known_rules, summary_of, verified, with_plain_rules
from .rows import read_document, write_record, write_under_unknown_rules
from .run_store import RunStore

LARGEST_EXPORT = 512 * 2**20  # about 200,000 runs
_TOP_COLUMNS = (
    *("id", "pack", "game", "rules_version", "outcome", "score"),
    *("valid_moves", "blocked_contacts", "elapsed_ms", "started_at", "ended_at"),
)
_CONDITION_COLUMNS = ("first_level", "controls", "pace", "speed_percent", "collisions", "assists")


def export_json(documents: Iterable[Document], out: TextIO) -> None:
    """A record a line, so that no export needs all runs in memory."""
    separator = "[\n"
    for document in documents:
        out.write(separator + json.dumps(document))
        separator = ",\n"
    out.write("[]\n" if separator == "[\n" else "\n]\n")


def export_csv(documents: Iterable[Document], out: TextIO, for_excel: bool = False) -> None:
    out.write("\ufeff" if for_excel else "")  # without it, Excel reads the system's code page
    writer = csv.writer(out, lineterminator="\r\n" if for_excel else "\n")
    writer.writerow((*_TOP_COLUMNS, *_CONDITION_COLUMNS, "level_names", "level_versions"))
    for document in documents:
        conditions = document["conditions"] if known_rules(document) else {}
        levels = [[level[key] for level in conditions.get("levels", [])] for key in ("name", "version")]
        cells = [*map(document.get, _TOP_COLUMNS), *map(conditions.get, _CONDITION_COLUMNS), *levels]
        writer.writerow(map(_as_cell, cells))


def _as_cell(value: object) -> object:
    """An apostrophe keeps a spreadsheet from running text as a formula, also where it splits at semicolons."""
    if value is None or isinstance(value, int):
        return value
    text = printable(" | ".join(map(str, value)) if isinstance(value, list) else str(value))
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(("=", "+", "-", "@")) else part for part in text.split(";")
    )


def read_export(path: Path) -> list[Document]:
    with within(named(path)):
        text = FENCE.sub("", decode(read_bytes(path, LARGEST_EXPORT)))
        if not text.strip():
            raise InputError("the file is empty")
        try:
            documents = json.loads(text, parse_float=_whole_if_it_is)
        except json.JSONDecodeError as error:
            if text.lstrip('"').startswith("id"):
                raise InputError("this is a CSV export, which holds no inputs; use the JSON one") from None
            raise InputError(f"not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
        except (RecursionError, ValueError):
            raise InputError("its values are nested too deeply, or too long") from None
        documents = [documents] if isinstance(documents, dict) else documents
        if not isinstance(documents, list):
            raise InputError("expected a list of records, as `tiltmaze runs export` prints")
        for number, document in enumerate(documents, 1):
            with within(record_name(number, document)):
                summary_of(document)
        return list(map(with_plain_rules, documents))


def _whole_if_it_is(text: str) -> float:
    """Tools that pass JSON through floats write 200 as 200.0."""
    return int(number) if (number := float(text)).is_integer() else number


def record_name(number: int, document: object) -> str:
    run_id = document.get("id") if isinstance(document, dict) else None
    return f"record {number}" + (f" ({printable(run_id)[:64]})" if isinstance(run_id, str) else "")


def import_documents(store: RunStore, documents: list[Document]) -> int:
    """All of them or none. Returns how many were new."""
    records: list[Record | None] = []
    for number, document in enumerate(documents, 1):
        with within(record_name(number, document)):
            records.append(verified(document) if known_rules(document) else None)
    try:
        store.examine(every_run=True)
    except InputError as error:  # a damaged database has now been set aside, and any other fault will recur
        store.news.append(str(error))
    added = 0
    try:
        with closing(open_for_writing(store.path)) as connection, transaction(connection):
            for number, (document, record) in enumerate(zip(documents, records, strict=True), 1):
                with within(record_name(number, document)):
                    added += _import_one(connection, document, record)
    except (sqlite3.Error, OSError) as error:
        raise store.unusable(error) from None
    return added


def _import_one(connection: sqlite3.Connection, document: Document, record: Record | None) -> bool:
    row = connection.execute("SELECT document FROM runs WHERE id = ?", (document["id"],)).fetchone()
    if row is not None:
        stored = read_document(row[0], None, None)
        if record is None or not known_rules(stored):
            if stored == document:
                return False
            raise RecordRejected("a different run with this id is already stored")
        # A run exported while unfinished and again later is one run, and the longer telling is kept.
        inputs = stored["observations"]["inputs"]
        same_run = (stored["started_at"], stored["pack"]) == (record.started_at, record.pack_name)
        if same_run and inputs.startswith(record.inputs):
            return False
        if not same_run or not record.inputs.startswith(inputs):
            raise RecordRejected("a different run with this id is already stored")
    if record is None:
        write_under_unknown_rules(connection, document)
    else:
        write_record(connection, record, record.series or None, None, own=False)
    return True
