"""A record as a row of the database, and back."""

import json
import sqlite3
import zlib
from functools import lru_cache

from ...engine.level import Pack, digest
from ...records.record import Record
from ..text import InputError, printable
from .database import DamagedDatabase
from .record_json import (
    Document,
    known_rules,
    levels_document,
    replayed,
    summary_of,
    to_document,
    unknown_rules_label,
    unknown_rules_likeness,
)

DOCUMENTS = "SELECT document, level_set, levels FROM runs LEFT JOIN level_sets ON level_set = hash"
_SEAL = ', "seal": '  # the last key of a stored document: a CRC-32 of all before it


def read_document(text: object, level_set: object, levels: object, thorough: bool = False) -> Document:
    """Raises Damaged. A row of the first release has no seal, and with `thorough` is replayed instead."""
    try:
        body, sealed, seal = str(text).rpartition(_SEAL)
        document: Document = json.loads(str(text))
        summary_of(document)
        if sealed := sealed if known_rules(document) else "":
            del document["seal"]
            if f"{zlib.crc32(body.encode())}}}" != seal:
                raise ValueError(seal)
        if level_set is not None:
            document["conditions"]["levels"] = json.loads(_whole_levels(level_set, levels))
        if level_set is not None and not known_rules(document):
            raise ValueError(level_set)
        if thorough and not sealed and known_rules(document):
            replayed(document)
    except (InputError, ValueError, LookupError, TypeError, RecursionError):
        raise DamagedDatabase("a run cannot be read") from None
    return document


@lru_cache(maxsize=4)
def _whole_levels(level_set: object, levels: object) -> str:
    if digest(levels) != level_set:
        raise ValueError(level_set)
    return str(levels)


@lru_cache(maxsize=4)
def _level_set(pack: Pack) -> tuple[str, str]:
    """Levels are stored once, however many runs play them and however often a run is saved."""
    levels = json.dumps(levels_document(pack))
    return digest(levels), levels


def write_record(
    connection: sqlite3.Connection, record: Record, source: str | None, holder: str | None, own: bool = True
) -> None:
    """`source` says where to find the rest of the pack; `holder` is set on a run that can be taken up.

    Only the player's `own` run may give its group a new name.
    """
    conditions = record.conditions
    if source is not None and source != printable(source):
        source = ""  # a file name that is not valid text, which SQLite cannot hold
    level_set, levels = _level_set(conditions.pack)
    connection.execute("INSERT OR IGNORE INTO level_sets VALUES (?, ?)", (level_set, levels))
    conditions_hash = (conditions.conditions_hash, conditions.label, conditions.levels_hash, bool(conditions.assists))
    connection.execute(
        f"INSERT OR {'REPLACE' if own else 'IGNORE'} INTO likenesses VALUES (?, ?, ?, ?)", conditions_hash
    )
    document = to_document(record, with_levels=False)
    body = json.dumps(document)[:-1]
    _write(
        connection,
        document,
        (conditions_hash[0], source, holder, level_set, f"{body}{_SEAL}{zlib.crc32(body.encode())}}}"),
    )


def write_under_unknown_rules(connection: sqlite3.Connection, document: Document) -> None:
    conditions_hash = (unknown_rules_likeness(document), unknown_rules_label(document), "", False)
    connection.execute("INSERT OR REPLACE INTO likenesses VALUES (?, ?, ?, ?)", conditions_hash)
    _write(connection, document, (conditions_hash[0], None, None, None, json.dumps(document)))


def _write(connection: sqlite3.Connection, document: Document, rest: tuple[str | None, ...]) -> None:
    row = (*summary_of(document), *rest)
    connection.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
