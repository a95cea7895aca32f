"""Putting records into the database."""

import json
import sqlite3
from functools import lru_cache

from ...engine.level import Pack, digest
from ...records.record import Record
from ..text import printable
from .documents import Document, levels_document, summary_of, to_document, unknown_rules_label, unknown_rules_likeness


@lru_cache(maxsize=4)
def _level_set(pack: Pack) -> tuple[str, str]:
    """Levels are stored once, however many runs play them and however often a run is saved."""
    levels = json.dumps(levels_document(pack))
    return digest(levels), levels


def write_record(connection: sqlite3.Connection, record: Record, source: str | None, holder: str | None) -> None:
    """`source` says where to find the rest of the pack; `holder` is set on a run that can be taken up."""
    conditions = record.conditions
    if source is not None and source != printable(source):
        source = ""  # a file name that is not valid text, which SQLite cannot hold
    level_set, levels = _level_set(conditions.pack)
    connection.execute("INSERT OR IGNORE INTO level_sets VALUES (?, ?)", (level_set, levels))
    likeness = (conditions.likeness, conditions.label, conditions.course, bool(conditions.assists))
    _write(connection, to_document(record, with_levels=False), likeness, (source, holder, level_set))


def write_under_unknown_rules(connection: sqlite3.Connection, document: Document) -> None:
    likeness = (unknown_rules_likeness(document), unknown_rules_label(document), "", False)
    _write(connection, document, likeness, (None, None, None))


def _write(
    connection: sqlite3.Connection,
    document: Document,
    likeness: tuple[str, str, str, bool],
    local: tuple[str | None, str | None, str | None],
) -> None:
    connection.execute("INSERT OR REPLACE INTO likenesses VALUES (?, ?, ?, ?)", likeness)
    row = (*summary_of(document), likeness[0], *local, json.dumps(document))
    connection.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
