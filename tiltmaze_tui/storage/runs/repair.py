"""What is done with a damaged database: it is kept, and every run that can still be read goes into a new one."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from ...engine.level import MAZE_RULES, Pack
from ...english import counted
from ..levels.packs import SHIPPED, load_pack
from ..text import InputError
from .database import DamagedDatabase, is_damage, open_for_reading, repair_lock, transaction, writer
from .place_text import pack_now
from .record_json import Document, from_document, known_rules, levels_document, replayed
from .rows import DOCUMENTS, read_document, write_record, write_under_unknown_rules
from .sqlite_pages import SqliteRow, is_cut_short, reserved_bytes, rows_in

_RUN_COLUMNS, _INDEX_COLUMNS = 12, (3, 8)  # the two indexes that list every run, with its rowid last
_ENDINGS = ("-wal", "-shm", "-journal")


class RepairResult(NamedTuple):
    saved: int
    news: str


def examine(connection: sqlite3.Connection, every_run: bool) -> None:
    """Raises an error of which `is_damage` is true."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise DamagedDatabase("its pages do not agree")
    for text, level_set, levels in connection.execute(DOCUMENTS) if every_run else ():
        read_document(text, level_set, levels, thorough=True)


def _is_sound(path: Path) -> bool:
    try:
        if connection := open_for_reading(path):
            with closing(connection):
                examine(connection, every_run=True)
    except sqlite3.Error as error:
        if not is_damage(error):
            raise
        return False
    return True


def repair(path: Path) -> RepairResult | None:
    """None if it is sound after all: another game may have replaced it already. Nothing is ever deleted."""
    with repair_lock(path):
        if _is_sound(path):
            return None
        file, log = path.read_bytes(), Path(f"{path}-wal")
        logged = log.read_bytes() if log.exists() else b""
        # The byte that counts a page's reserved bytes may itself be the damage.
        rows = max((list(rows_in(file, logged, reserved)) for reserved in {0, reserved_bytes(file)}), key=_whole_texts)
        new = path.with_name(f"{path.stem}-repairing{path.suffix}")
        for ending in ("", *_ENDINGS):
            Path(f"{new}{ending}").unlink(missing_ok=True)
        with closing(writer(new)) as connection, transaction(connection):
            saved = _salvage(rows, connection)
        kept = _replace(path, file, new)
    lost = _most_runs(rows) - saved
    if is_cut_short(file):
        # The indexes that count the runs have lost their ends too.
        some = f"at least {lost}" if lost > 0 else "an unknown number"
        fate = f"{counted(saved, 'run')} recovered, and {some} lost, since the file was cut short"
    elif saved:
        fate = f"{counted(saved, 'run')} recovered, and {max(0, lost) or 'none'} known to be lost"
    else:
        fate = f"{counted(lost, 'run')} lost" if lost else "No run could be read from it"
    what = "damaged" if file else "damaged, cut to 0 bytes"
    return RepairResult(saved, f"The run database was {what}. {fate}. It is kept as {kept.name}.")


def _replace(path: Path, damaged: bytes, new: Path) -> Path:
    """It is copied and then replaced, so that at no moment is there no database. A failure leaves all as it was."""
    kept = path.with_name(f"{path.stem}-damaged-{time.time_ns()}{path.suffix}")
    with ExitStack() as undo:
        undo.callback(kept.unlink, missing_ok=True)
        kept.write_bytes(damaged)
        for ending in _ENDINGS:
            with suppress(FileNotFoundError):
                undo.callback(Path(f"{path}{ending}").rename(f"{kept}{ending}").rename, f"{path}{ending}")
        new.replace(path)
        undo.pop_all()
    return kept


def _whole_texts(rows: list[SqliteRow]) -> int:
    """A run and a set of levels each end in JSON."""
    whole = 0
    for row in rows:
        with suppress(ValueError, IndexError, RecursionError):
            whole += isinstance(json.loads(str(row.values[-1])), dict | list)
    return whole


def _most_runs(rows: list[SqliteRow]) -> int:
    listed = [{row.values[-1] for row in rows if row.rowid is None and len(row.values) == n} for n in _INDEX_COLUMNS]
    return max(*map(len, listed), sum(row.rowid is not None and len(row.values) == _RUN_COLUMNS for row in rows))


def _salvage(rows: list[SqliteRow], connection: sqlite3.Connection) -> int:
    """Of two copies of a run, the later has the higher rowid."""
    tables = sorted((row for row in rows if row.rowid is not None), key=lambda row: row.rowid or 0)
    level_sets = {values[0]: values[1] for _, values in tables if len(values) == 2}
    runs = (row.values for row in tables if len(row.values) == _RUN_COLUMNS)
    for *_, conditions_hash, source, holder, level_set, text in runs:
        for document in _readings(text, conditions_hash, level_set, level_sets.get(level_set)):
            if known_rules(document):
                write_record(connection, from_document(document), _text(source), _text(holder))
            else:
                write_under_unknown_rules(connection, document)
            break
    saved: int = connection.execute("SELECT count(*) FROM runs").fetchone()[0]
    return saved


def _text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def _readings(text: object, conditions_hash: object, level_set: object, levels: object) -> Iterator[Document]:
    """Many runs share one copy of their levels. If that is lost, a shipped pack's do if they are the same."""
    with suppress(DamagedDatabase):
        yield read_document(text, level_set, levels, thorough=True)
    with suppress(DamagedDatabase, InputError, LookupError, TypeError):
        document = read_document(text, None, None)
        if (name := pack_now(document["pack"])) in SHIPPED:
            # A few inputs fit almost any room, but the key was made from the versions that were played.
            for played in _as_it_may_have_been_played(load_pack(name), document["conditions"]["first_level"]):
                document["conditions"]["levels"] = levels_document(played)
                with suppress(InputError):
                    if replayed(document).conditions.conditions_hash == conditions_hash:
                        yield document
                        return


def _as_it_may_have_been_played(pack: Pack, number: int) -> list[Pack]:
    """A room may have moved since, so that which has the number comes first and the others follow."""
    if pack.game == MAZE_RULES:
        return [pack]
    return [Pack(pack.title, (level,)) for level in (*pack.levels[number - 1 : number], *pack.levels)]
