"""Opening the run database: its schema and its migrations."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from ..folders import require_no_file_at
from ..locks import Lock, lock
from ..release import VERSION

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
PATIENCE_S = 5.0


class NewerDatabase(sqlite3.Error):
    pass


class DamagedDatabase(sqlite3.DatabaseError):
    pass


def code_of(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    altered = str(error).startswith(("no such", "unsupported file format"))  # a byte of the schema or the header
    return (
        altered
        or isinstance(error, DamagedDatabase)
        or code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    )


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _version(connection: sqlite3.Connection, path: Path) -> int:
    try:
        made = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    except UnicodeDecodeError:  # in SQLite's complaint, which quotes the schema
        raise DamagedDatabase("its schema is garbled") from None
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerDatabase(f"{path} is from a newer release than tiltmaze {VERSION}, and is left untouched")
    if made and version <= 0:
        raise DamagedDatabase("its version is missing")
    return version


def _uri(path: PurePath) -> str:
    """SQLite takes no host, so a share's name must stay in the path."""
    text = path.as_posix()
    return (
        "file://"
        + ("/" if not text.startswith("/") else "")
        + text.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    )


def _connect(path: Path, option: str, patience_s: float) -> sqlite3.Connection:
    uri = f"{_uri(path.absolute())}?{option}"
    connection = sqlite3.connect(uri, uri=True, timeout=patience_s, isolation_level=None, check_same_thread=False)
    connection.text_factory = lambda data: data.decode(errors="replace")  # so that one bad byte ends no query
    return connection


def repair_lock(path: Path) -> Lock:
    """Held while a database is made or replaced."""
    return lock(path.with_name("repair.lock"), PATIENCE_S)


def _size(path: Path) -> int | None:
    require_no_file_at(path.parent)
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None


def open_for_writing(path: Path, patience_s: float = PATIENCE_S) -> sqlite3.Connection:
    if _size(path):
        return writer(path, patience_s)
    with repair_lock(path):
        if _size(path) == 0:
            raise DamagedDatabase("it is empty")
        try:
            return writer(path, patience_s)
        except (sqlite3.Error, OSError):
            if _size(path) == 0:
                path.unlink()  # a full disk must not leave what looks like a loss
            raise


def writer(path: Path, patience_s: float = PATIENCE_S) -> sqlite3.Connection:
    """Makes the database, or brings it up to date, as needed."""
    if path.exists():
        _give_up_the_log(path)
    connection = _connect(path, "mode=rwc", patience_s)
    try:
        if _version(connection, path) < len(MIGRATIONS):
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


def _give_up_the_log(path: Path) -> None:
    """Earlier releases kept a write-ahead log, which is unsafe on a shared folder. It stays while one is running."""
    with closing(_connect(path, "mode=rw", 0)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # so that the log needs no shared memory
            _version(connection, path)
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise


def _check_tables(connection: sqlite3.Connection) -> None:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"runs", "likenesses", "level_sets"}:
        raise DamagedDatabase("a table is missing")


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """None if nothing has been stored yet."""
    if (size := _size(path)) is None:
        return None
    if not size:
        raise DamagedDatabase("it is empty")  # or is just being made, which a repair finds out under its lock
    try:
        _give_up_the_log(path)  # which it could not do once this reader has it open
        return _reader(path, "mode=rw")
    except sqlite3.OperationalError as error:
        if code_of(error) not in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR):
            raise
    # On a full or read-only disk nobody can be writing, but what an ended writer left beside the file must be read too.
    beside = [file for ending in ("-wal", "-journal") if _size(file := Path(f"{path}{ending}"))]
    return _reader_of_a_copy(path, beside) if beside else _reader(path, "immutable=1")


def _reader_of_a_copy(path: Path, beside: list[Path]) -> sqlite3.Connection | None:
    with tempfile.TemporaryDirectory() as folder:
        for file in (path, *beside):
            shutil.copyfile(file, Path(folder, file.name))
        if (copy := _reader(Path(folder, path.name), "mode=rw")) is None:
            return None
        with closing(copy):
            copy.backup(in_memory := _connect(path, "mode=memory", 0))
    return in_memory


def _reader(path: Path, option: str) -> sqlite3.Connection | None:
    connection = _connect(path, option, 0)  # the store does the waiting
    try:
        version = _version(connection, path)
        if version == 0:
            connection.close()
            return None
        if version < len(MIGRATIONS):
            writer(path).close()
        _check_tables(connection)
    except BaseException:
        connection.close()
        raise
    return connection
