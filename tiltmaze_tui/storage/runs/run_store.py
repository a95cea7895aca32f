"""The stored runs, as the game and the command line ask about them."""

import json
import sqlite3
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ...records.places import Daily
from ...records.record import Conditions
from ...records.stars import RoomTotals
from ..text import InputError, cause_of, printable
from .database import NewerDatabase, code_of, is_damage, open_for_reading
from .game_locks import GameLock
from .place_text import DAILY_PREFIX, day_of, names_ever_of, pack_now, place_of
from .record_json import Document, RunSummary, moves_in_document, to_document
from .repair import examine, repair
from .rows import DOCUMENTS, read_document
from .saver import BackgroundSaver
from .unfinished_runs import UnfinishedRuns
from .unsaved_runs import store_what_was_kept

T = TypeVar("T")

_SUMMARY = ", ".join(RunSummary._fields)
_QUICKEST_MOVE_MS = 5  # a time under this for each move is a script's or a paste's, and sets no best


_PATIENCE_S, _LOOK_S = 1.0, 0.005  # for another program's lock


class StoreFault(InputError):
    """The stored runs cannot be read now."""


def _if_completed(column: str, condition: str = "1") -> str:
    return f"CASE WHEN outcome = 'completed' AND {condition} THEN {column} END"  # FILTER would need SQLite 3.30


_MOVES, _TIME = _if_completed("valid_moves"), _if_completed("elapsed_ms")
_HUMAN_TIME = _if_completed("elapsed_ms", f"elapsed_ms >= {_QUICKEST_MOVE_MS} * valid_moves")
_GROUPS = f"""
    SELECT likeness, label, runs, completed, moves, contacts, timed, time, best, fewest_moves, least_time
    FROM (SELECT likeness, max(started_at) AS latest, count(*) AS runs, count({_MOVES}) AS completed,
                 total(valid_moves) AS moves, total(blocked_contacts) AS contacts,
                 count({_TIME}) AS timed, total({_TIME}) AS time,
                 max(score) AS best, min({_MOVES}) AS fewest_moves, min({_HUMAN_TIME}) AS least_time
          FROM runs INDEXED BY runs_by_likeness {{}} GROUP BY likeness)
    JOIN likenesses USING (likeness) ORDER BY latest DESC
"""


class RunGroup(NamedTuple):
    """All runs under like conditions."""

    conditions_hash: str
    label: str
    runs: int
    completed: int
    valid_moves: float
    blocked_contacts: float
    timed: int  # completed runs whose time is known
    total_ms: float
    best_score: int
    fewest_moves: int | None
    least_ms: int | None

    @property
    def mean_ms(self) -> int | None:
        return int(self.total_ms) // self.timed if self.timed else None


class PlayedLevels(NamedTuple):
    """All runs on one room, or on one series of mazes, however they were played."""

    levels_hashes: tuple[str, ...]
    conditions_hashes: tuple[str, ...]
    runs: int
    best_score: int
    latest: str  # when the newest run began


def _totals_of(run: Document) -> RoomTotals:
    is_cleared = run["outcome"] == "completed"
    fewest = moves_in_document(run) if is_cleared and "hint" not in run["conditions"]["assists"] else None
    return RoomTotals(is_cleared, sum(log["deaths"] for log in run["observations"]["levels"]), fewest)


class RunStore:
    """A question that cannot be answered raises StoreFault. With `strict`, so does a repair that saves nothing."""

    def __init__(self, folder: Path, strict: bool = False) -> None:
        self.path = folder / "runs.sqlite3"
        self.news: deque[str] = deque()
        self.folder_name = str(folder)  # in a fault; a guest is not to learn the real one
        self.key_patience_s = _PATIENCE_S  # for a lock, on the thread that takes keys
        self._was_locked = False
        self._strict = strict
        self._holder = GameLock(folder)
        self._reading = threading.RLock()
        self.saver = BackgroundSaver(self.path, self._holder, self.news.append, self._repair)
        self.unfinished = UnfinishedRuns(self.path, self._holder, self.saver, self._rows, self.find)
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        self._disconnect()
        self.saver.close()
        self._holder.release()

    def _disconnect(self) -> None:
        with self._reading:
            if self._connection is not None:
                self._connection.close()
                self._connection = None

    def _read(self, ask: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
        """The thread that takes keys waits for a lock only once. While it lasts, its questions fail at once."""
        patience_s = _PATIENCE_S
        if threading.current_thread() is threading.main_thread():
            patience_s = 0 if self._was_locked else self.key_patience_s
        give_up_at = time.monotonic() + patience_s
        while True:
            try:
                found, self._was_locked = self._read_or_repair(ask), False
                return found
            except (sqlite3.Error, OSError) as error:
                is_locked = code_of(error) == sqlite3.SQLITE_BUSY
                if not is_locked or time.monotonic() >= give_up_at:
                    self._was_locked = is_locked
                    raise self.unusable(error) from None
            time.sleep(_LOOK_S)

    def _read_or_repair(self, ask: Callable[[sqlite3.Connection], list[T]], repaired: bool = False) -> list[T]:
        try:
            with self._reading:
                if self._connection is None:
                    store_what_was_kept(self.path)
                    self._connection = open_for_reading(self.path)
                return [] if self._connection is None else ask(self._connection)
        except sqlite3.Error as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                self._disconnect()
            if repaired or not is_damage(error):
                raise
        self._repair()
        return self._read_or_repair(ask, repaired=True)

    def wait_until_ready(self) -> None:
        """Until all play is saved, and the database can be read. It can take a second or two."""
        self._rows("SELECT 1 FROM runs LIMIT 1")
        self.saver.flush(_PATIENCE_S)

    def _repair(self) -> None:
        """On any thread. Windows cannot replace a file that is open."""
        with self._reading:
            self._disconnect()
            done = repair(self.path)
        if done and self._strict and not done.saved:
            raise InputError(done.news)  # an empty answer could pass for "no runs", and replace a good backup
        if done:
            self.news.append(done.news)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._read(lambda connection: connection.execute(query, values).fetchall())

    def _documents(self, query: str, *values: object) -> list[Document]:
        return self._read(lambda connection: [read_document(*row) for row in connection.execute(query, values)])

    def examine(self, every_run: bool = False) -> None:
        """Find any damage now, and not halfway through an answer."""

        def ask(connection: sqlite3.Connection) -> list[None]:
            examine(connection, every_run)
            return []

        self._read(ask)

    def unusable(self, error: Exception) -> StoreFault:
        cause = "another program has locked it" if code_of(error) == sqlite3.SQLITE_BUSY else cause_of(error)
        fault = str(error) if isinstance(error, NewerDatabase) else f"{self.path} cannot be used: {cause}"
        return StoreFault(fault.replace(str(self.path.parent), self.folder_name))

    def best_score(self, conditions_hash: str, but_for: str) -> int:
        unsaved = [
            r.score for r in self.saver.unsaved() if r.conditions.conditions_hash == conditions_hash and r.id != but_for
        ]
        query = "SELECT score FROM runs WHERE likeness = ? AND id != ? ORDER BY score DESC LIMIT 1"
        return max([0, *unsaved, *(score for (score,) in self._rows(query, conditions_hash, but_for))])

    def groups(self, limit: int = -1, offset: int = 0) -> list[RunGroup]:
        """The most lately played first."""
        return [RunGroup(*row) for row in self._rows(_GROUPS.format("") + "LIMIT ? OFFSET ?", limit, offset)]

    def groups_on(self, levels_hash: str) -> list[RunGroup]:
        """Every way in which these levels have been played."""
        chosen = "WHERE likeness IN (SELECT likeness FROM likenesses WHERE course = ?)"
        return [RunGroup(*row) for row in self._rows(_GROUPS.format(chosen), levels_hash)]

    def played_levels(self, same_as: Mapping[str, str]) -> list[PlayedLevels]:
        """The most lately played first. `same_as` gives the present hash for each of a room that was corrected."""
        query = """SELECT course, likeness, runs, best, latest FROM likenesses JOIN
            (SELECT likeness, count(*) AS runs, max(score) AS best, max(started_at) AS latest
             FROM runs INDEXED BY runs_by_likeness GROUP BY likeness) USING (likeness) ORDER BY latest DESC"""
        by_levels = defaultdict(list)
        for row in self._rows(query):
            by_levels[same_as.get(row[0], row[0] or row[1])].append(row)
        columns = (zip(*rows, strict=True) for rows in by_levels.values())
        return [
            PlayedLevels(tuple(dict.fromkeys(hashes)), keys, sum(runs), max(scores), max(times))
            for hashes, keys, runs, scores, times in columns
        ]

    def runs_on(self, conditions_hashes: Sequence[str], limit: int = -1, offset: int = 0) -> list[Document]:
        """Newest first, without their levels."""
        chosen = f"likeness IN ({', '.join('?' * len(conditions_hashes))}) ORDER BY started_at DESC LIMIT ? OFFSET ?"
        query = f"SELECT document, NULL, NULL FROM runs WHERE rowid IN (SELECT rowid FROM runs WHERE {chosen})"
        return self._documents(f"{query} ORDER BY started_at DESC", *conditions_hashes, limit, offset)

    def has_a_run(self) -> bool:
        return bool(self.saver.drafts() or self._rows("SELECT 1 FROM runs LIMIT 1"))

    def last_played_id(self) -> str:
        """Each save writes a run's row anew. An imported run has no source, unless it is of a series."""
        stored = self._rows("SELECT id FROM runs WHERE source IS NOT NULL ORDER BY rowid DESC LIMIT 1")
        return str([("",), *stored, *((run.id,) for run in self.saver.unsaved())][-1][0])

    def latest_source(self, among: Sequence[str] = ()) -> str:
        """That which was played last, of these or else of all. Empty if none was."""
        among = names_ever_of(among)
        chosen = f"IN ({', '.join('?' * len(among))})" if among else "IS NOT NULL"
        query = f"SELECT source FROM runs WHERE source {chosen} ORDER BY rowid DESC LIMIT 1"
        unsaved = [(draft.source,) for draft in self.saver.drafts() if draft.source in among or not among]
        return pack_now([("",), *self._rows(query, *among), *unsaved][-1][0])

    def completed_levels(self) -> set[str]:
        """The hashes of the levels on which a run was completed."""
        unsaved = {run.conditions.levels_hash for run in self.saver.unsaved() if run.outcome == "completed"}
        query = """SELECT course FROM likenesses WHERE EXISTS
            (SELECT 1 FROM runs WHERE runs.likeness = likenesses.likeness AND outcome = 'completed')"""
        return unsaved | {levels_hash for (levels_hash,) in self._rows(query)}

    def hints_since_completion(self, levels_hash: str) -> int:
        """The most that a run on these levels has had, since one was last completed."""
        unsaved = [run for run in self.saver.unsaved() if run.conditions.levels_hash == levels_hash]
        runs = "FROM likenesses CROSS JOIN runs USING (likeness) WHERE course = ?1"
        last_clear = f"SELECT coalesce(max(runs.rowid), 0) {runs} AND outcome = 'completed'"
        query = f"SELECT document, NULL, NULL {runs} AND assisted AND runs.rowid > ({last_clear})"
        hints = [run["observations"]["levels"][0]["hints"] for run in self._documents(query, levels_hash)]
        for run in unsaved:
            hints = [] if run.outcome == "completed" else [*hints, run.logs[0].hints]
        return max(hints, default=0)

    def totals(self, *levels_hashes: str) -> RoomTotals:
        """Of one room, which may have had several versions."""
        return RoomTotals.of(self.totals_by_levels(levels_hashes).values())

    def totals_by_levels(self, hashes: Collection[str]) -> dict[str, RoomTotals]:
        """By the hash of their levels. An undo hides a death from a run's outcome, so such runs are read whole."""
        unsaved = [run for run in self.saver.unsaved() if run.conditions.levels_hash in hashes]
        chosen = json.dumps(list(hashes))  # one value, since a pack can have more rooms than a query has variables
        runs = "FROM likenesses CROSS JOIN runs USING (likeness) WHERE course IN (SELECT value FROM json_each(?))"
        plain = f"SELECT course, sum(outcome = 'dead'), min({_MOVES}) {runs} AND NOT assisted GROUP BY course"
        parts: dict[str, list[RoomTotals]] = defaultdict(list)
        for levels, deaths, fewest in self._rows(plain, chosen):
            parts[levels].append(RoomTotals(bool(fewest), deaths, fewest))

        def assisted(connection: sqlite3.Connection) -> list[tuple[str, Document]]:
            rows = connection.execute(f"SELECT course, document {runs} AND assisted", (chosen,))
            return [(levels, read_document(text, None, None)) for levels, text in rows]

        for levels, document in self._read(assisted):
            parts[levels].append(_totals_of(document))
        for run in unsaved:
            # An earlier save of it may have counted its deaths already.
            parts[run.conditions.levels_hash].append(_totals_of(to_document(run, False))._replace(deaths=0))
        return {levels: RoomTotals.of(some) for levels, some in parts.items()}

    def group_of(self, conditions: Conditions) -> RunGroup | None:
        return next(
            (g for g in self.groups_on(conditions.levels_hash) if g.conditions_hash == conditions.conditions_hash), None
        )

    def runs_of(self, conditions_hash: str, limit: int = -1, offset: int = 0) -> list[RunSummary]:
        """Newest first."""
        query = f"SELECT {_SUMMARY} FROM runs WHERE likeness = ? ORDER BY started_at DESC LIMIT ? OFFSET ?"
        return [RunSummary(*row) for row in self._rows(query, conditions_hash, limit, offset)]

    def has_completed(self, source: str) -> bool:
        unsaved = any(draft.source == source and draft.record.outcome == "completed" for draft in self.saver.drafts())
        query = "SELECT 1 FROM runs WHERE outcome = 'completed' AND source = ? LIMIT 1"
        return unsaved or bool(self._rows(query, source))

    def finished_days(self) -> dict[date, list[datetime]]:
        """Each day whose puzzle is finished, and when each completed run of that day was begun."""
        unsaved = [(run.series, run.started_at) for run in self.saver.unsaved() if run.outcome == "completed"]
        query = "SELECT source, started_at FROM runs WHERE outcome = 'completed' AND source >= ? AND source < ?"
        starts, finished = defaultdict(list), set()
        for source, started_at in [*self._rows(query, DAILY_PREFIX, DAILY_PREFIX + "\x7f"), *unsaved]:
            if day := day_of(source):
                start = datetime.fromisoformat(started_at)
                starts[day].append(start.replace(tzinfo=start.tzinfo or UTC))
                finished.add(place_of(source))
        return {day: begun for day, begun in starts.items() if Daily(day) in finished}

    def daily_attempts(self, first: date, last: date) -> dict[date, list[Document]]:
        """The runs on each day's puzzle, oldest first."""
        query = f"{DOCUMENTS} WHERE source >= ? AND source < ? ORDER BY started_at, runs.rowid"
        attempts = defaultdict(list)
        for run in self._documents(query, f"{DAILY_PREFIX}{first}", f"{DAILY_PREFIX}{last}\x7f"):
            if isinstance(place := place_of(run.get("series", "")), Daily):
                attempts[place.day].append(run)
        return attempts

    def documents(self) -> Iterator[Document]:
        """Oldest first."""
        ids = [run_id for (run_id,) in self._rows("SELECT id FROM runs ORDER BY started_at, rowid")]
        for run_id in ids:
            yield from self._documents(f"{DOCUMENTS} WHERE id = ?", run_id)

    def find(self, prefix: str) -> Document:
        """The run whose id is, or alone begins with, these characters."""
        shown = printable(prefix)
        query = f"{DOCUMENTS} WHERE id >= ? AND id < ? ORDER BY id LIMIT 2"
        found = self._documents(query, shown, shown + "\x7f") if shown else []
        if not found:
            raise InputError(f"there is no run {shown}; `tiltmaze runs list --details` shows the ids")
        if len(found) > 1 and found[0]["id"] != shown:
            raise InputError(f"more than one run's id begins with {shown}; give more of it")
        return found[0]

    @property
    def is_asked_to_leave(self) -> bool:
        return self._holder.is_asked_to_leave
