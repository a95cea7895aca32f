"""Opening the run database: its schema, its migrations, and what is done with one that cannot be used."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

# Entry N takes a database from version N to N + 1. A released entry is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE level_sets (hash TEXT PRIMARY KEY, levels TEXT NOT NULL)",
        """CREATE TABLE likenesses (
            likeness TEXT PRIMARY KEY, label TEXT NOT NULL, course TEXT NOT NULL, assisted INTEGER NOT NULL)""",
        "CREATE INDEX likenesses_by_course ON likenesses (course)",
        # `document` is the record; the columns before `source` are derived from it, for searching.
        """CREATE TABLE runs (
            id TEXT NOT NULL UNIQUE, started_at TEXT NOT NULL, outcome TEXT NOT NULL, score INTEGER NOT NULL,
            valid_moves INTEGER NOT NULL, blocked_contacts INTEGER NOT NULL, elapsed_ms INTEGER,
            likeness TEXT NOT NULL, source TEXT, holder TEXT, level_set TEXT, document TEXT NOT NULL)""",
        "CREATE INDEX runs_by_score ON runs (likeness, score)",
        """CREATE INDEX runs_by_likeness
            ON runs (likeness, started_at, outcome, score, valid_moves, blocked_contacts, elapsed_ms)""",
        "CREATE INDEX runs_unfinished ON runs (started_at) WHERE holder IS NOT NULL",
        "CREATE INDEX runs_by_source ON runs (source) WHERE outcome = 'completed'",
    ),
)
_PATIENCE_S = 5.0


class NewerDatabase(sqlite3.Error):
    pass


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerDatabase(f"{path} is from a newer release of tiltmaze, and is left untouched")
    return version


def open_for_writing(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=_PATIENCE_S, isolation_level=None)
    try:
        behind = _version(connection, path) < len(MIGRATIONS)
        _use_write_ahead_log(connection)
        if behind:
            with transaction(connection):
                # Read again under the lock: another game may have got here first.
                for statements in MIGRATIONS[_version(connection, path) :]:
                    for statement in statements:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        _check_tables(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """So that a reader never waits for a writer. SQLite does not wait for the lock that this change needs."""
    for tries_left in reversed(range(250)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(_PATIENCE_S / 250)


def _check_tables(connection: sqlite3.Connection) -> None:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"runs", "likenesses", "level_sets"}:
        raise Damaged("a table is missing")


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """None if nothing has been stored yet."""
    if not path.exists():
        return None
    try:
        return _reader(path, "mode=rw")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF not in (
            sqlite3.SQLITE_READONLY,
            sqlite3.SQLITE_CANTOPEN,
            sqlite3.SQLITE_IOERR,
        ):
            raise
        # On a full or read-only disk the log's index cannot be made, and nobody can be writing.
        return _reader(path, "immutable=1")


def _reader(path: Path, option: str) -> sqlite3.Connection | None:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?{option}", uri=True, timeout=1, isolation_level=None)
    try:
        version = _version(connection, path)
        if version == 0:
            connection.close()
            return None
        if version < len(MIGRATIONS):
            open_for_writing(path).close()
        _check_tables(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def set_aside(path: Path) -> str:
    """Move a damaged database out of the way, and say so. Nothing is ever deleted."""
    with closing(sqlite3.connect(path.with_name("repair.lock"), timeout=_PATIENCE_S, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        # Another game may have replaced it already.
        if not path.exists() or _is_sound(path):
            return "A damaged run database was set aside."
        kept = path.with_name(f"{path.stem}-damaged-{time.time_ns()}{path.suffix}")
        for ending in ("-wal", "-shm", ""):
            if Path(f"{path}{ending}").exists():
                Path(f"{path}{ending}").rename(f"{kept}{ending}")
    return f"The run database was damaged. It is kept as {kept.name}, and a new one begins."


def _is_sound(path: Path) -> bool:
    try:
        connection = open_for_reading(path)
        if connection is None:
            return True
        with closing(connection):
            return bool(connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.Error as error:
        if is_damage(error):
            return False
        raise
