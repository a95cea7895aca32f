"""Runs that could not go into the database as their game ended. Each waits in a file for the next to store it."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from ...records.record import Record
from ..folders import make_private
from ..text import write_atomically
from .database import open_for_writing, transaction
from .record_json import from_document, to_document
from .rows import write_record

_NOBODY = "nobody"  # holds a run that can be taken up


class UnsavedRun(NamedTuple):
    record: Record
    source: str
    resumable: bool


def keep(database: Path, drafts: Iterable[UnsavedRun]) -> None:
    make_private(folder := database.with_name("unsaved"))
    for record, source, resumable in drafts:
        write_atomically(folder / f"{record.id}.json", json.dumps([to_document(record), source, resumable]))


def store_what_was_kept(database: Path) -> None:
    """What cannot be stored now stays for another time."""
    for path in database.with_name("unsaved").glob("*.json"):
        with suppress(sqlite3.Error, OSError, ValueError, TypeError):
            document, source, resumable = json.loads(path.read_bytes())
            record = from_document(document)
            with closing(open_for_writing(database, patience_s=0.1)) as connection, transaction(connection):
                stored = connection.execute("SELECT document FROM runs WHERE id = ?", (record.id,)).fetchone()
                if not stored or len(json.loads(stored[0])["observations"]["inputs"]) <= len(record.inputs):
                    write_record(connection, record, source, _NOBODY if resumable else None)
            path.unlink()
