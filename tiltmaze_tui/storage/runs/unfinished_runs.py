"""The runs that can be taken up again. A row's `holder` names the game that saved it last."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...records.places import GamePlace
from ...records.record import Record
from ..text import InputError
from .database import open_for_writing, transaction
from .game_locks import GameLock
from .place_text import place_of
from .record_json import Document, from_document
from .saver import BackgroundSaver

# Each save writes a run's row anew, so the order of the rows is the order of play.
_HELD = """SELECT id, source, course, holder FROM runs INDEXED BY runs_unfinished JOIN likenesses USING (likeness)
    WHERE holder IS NOT NULL ORDER BY runs.rowid DESC"""


class UnfinishedRun(NamedTuple):
    id: str
    place: GamePlace  # without the number of a pack's level, which is in its record
    levels_hash: str
    holder: str


class UnfinishedRuns:
    def __init__(
        self,
        path: Path,
        lock: GameLock,
        saver: BackgroundSaver,
        rows: Callable[[str], list[Any]],
        find: Callable[[str], Document],
    ) -> None:
        self._path, self._lock, self._saver, self._rows, self._find = path, lock, saver, rows, find

    def free(self) -> list[UnfinishedRun]:
        """Those that no other running game holds, the last played first. Raises StoreFault."""
        drafts, own = self._saver.drafts()[::-1], self._lock.token
        unsaved = {draft.record.id for draft in drafts}
        rows = [(d.record.id, d.source, d.record.conditions.levels_hash, own) for d in drafts if d.resumable]
        rows += [row for row in self._rows(_HELD) if row[0] not in unsaved]
        running = set(filter(self._lock.is_running, {holder for *_, holder in rows} - {own}))
        return [
            UnfinishedRun(run_id, place_of(source or ""), levels_hash, holder)
            for run_id, source, levels_hash, holder in rows
            if holder not in running
        ]

    def record_of(self, run: UnfinishedRun) -> Record:
        unsaved = (record for record in self._saver.unsaved() if record.id == run.id)
        return next(unsaved, None) or from_document(self._find(run.id))

    def claim(self, run: UnfinishedRun, patience_s: float, in_place_of: Collection[UnfinishedRun] = ()) -> bool:
        """False if another game was quicker, or nothing can be written. Those that it replaces stay as records."""
        if run.holder == self._lock.token and not in_place_of:
            return True
        hand_over = "UPDATE runs SET holder = ? WHERE id = ? AND holder = ?"
        with suppress(sqlite3.Error, OSError, InputError):
            self._lock.take()
            with closing(open_for_writing(self._path, patience_s)) as connection, transaction(connection):
                connection.executemany(hand_over, [(None, other.id, other.holder) for other in in_place_of])
                claimed = connection.execute(hand_over, (self._lock.token, run.id, run.holder)).rowcount
            return claimed == 1 or run.holder == self._lock.token
        return False

    def end_the_game_that_holds_one(self, patience_s: float) -> bool:
        """Ask it to end, and wait for that. False if no running game holds one."""
        with suppress(InputError):  # the game tells of a store that cannot be read
            holders = dict.fromkeys(holder for *_, holder in self._rows(_HELD))
            return any(self._lock.ask_to_leave(holder, patience_s) for holder in holders)
        return False
