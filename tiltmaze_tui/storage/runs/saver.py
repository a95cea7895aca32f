"""Saving on a thread of its own, so that no key waits for the disk."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from ...english import capital
from ...records.record import Record
from ..text import cause_of
from .database import code_of, is_damage, open_for_writing, transaction
from .game_locks import GameLock
from .rows import write_record
from .unsaved_runs import UnsavedRun, keep

_BATCH_S = 0.25  # well inside the second of play that a crash may cost
_PATIENCE_S = 0.4  # for another program's lock, in one round
_LOCKED_ROUNDS = 8  # before the player is told of one


class BackgroundSaver:
    def __init__(self, path: Path, holder: GameLock, tell: Callable[[str], None], repair: Callable[[], None]) -> None:
        self._path, self._holder, self._tell, self._repair = path, holder, tell, repair
        self._drafts: dict[str, UnsavedRun] = {}
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._rounds_begun = self._rounds_done = self._round_wanted = 0
        self._closing = self._complained = False
        self._locked_rounds = 0
        self.require_room: Callable[[], None] = lambda: None  # raises OSError where there is a quota, and it is spent

    def offer(self, draft: UnsavedRun) -> None:
        """Only the newest draft of a run is written."""
        with self._changed:
            if not self._drafts:
                self._changed.notify_all()
            self._drafts.pop(draft.record.id, None)  # so that they are written in the order of play
            self._drafts[draft.record.id] = draft
        if self._thread is None:
            self._thread = threading.Thread(target=self._work, name="saver", daemon=True)
            self._thread.start()

    def drafts(self) -> list[UnsavedRun]:
        """The last played comes last."""
        with self._changed:
            return list(self._drafts.values())

    def unsaved(self) -> list[Record]:
        return [draft.record for draft in self.drafts()]

    def flush(self, patience_s: float | None = None) -> None:
        """Wait until all that was offered has been written, or has failed to be."""
        with self._changed:
            if self._drafts:
                wanted = self._round_wanted = self._rounds_begun + 1
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._rounds_done >= wanted or not self._drafts, patience_s)

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        if self._thread is not None:
            self._thread.join()

    def _work(self) -> None:
        last = False
        while not last:
            with self._changed:
                self._changed.wait_for(lambda: self._drafts or self._closing)
                self._changed.wait_for(lambda: self._closing or self._round_wanted > self._rounds_begun, _BATCH_S)
                self._rounds_begun += 1
                batch, last = dict(self._drafts), self._closing
            saved = self._try_to_write(list(batch.values()), last)
            with self._changed:
                if saved:
                    # A draft that fails stays, and is tried again: the disk may have room later.
                    self._drafts = {id: draft for id, draft in self._drafts.items() if draft is not batch.get(id)}
                self._rounds_done += 1
                self._changed.notify_all()

    def _try_to_write(self, batch: list[UnsavedRun], last: bool) -> bool:
        try:
            try:
                self._write(batch)
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise

                self._repair()
                self._write(batch)
        except Exception as error:  # whatever it is, the thread must live to try again, and the player be told
            self._failed(error, batch, last)
            return False
        self._locked_rounds = 0
        return True

    def _failed(self, error: Exception, batch: list[UnsavedRun], last: bool) -> None:
        locked = code_of(error) == sqlite3.SQLITE_BUSY
        self._locked_rounds += locked
        cause = "another program has locked the run database" if locked else cause_of(error)
        if last and locked:
            with suppress(OSError):
                keep(self._path, batch)
                self._tell(f"{capital(cause)}. Your play is kept aside, and will be stored next time.")
                return
        if not self._complained and (last or not locked or self._locked_rounds >= _LOCKED_ROUNDS):
            self._complained = True
            self._tell(f"Cannot save: {cause}." + (" The game goes on." if not last else ""))

    def _write(self, batch: list[UnsavedRun]) -> None:
        """The file is open only meanwhile, so that a repair can replace it."""
        if not batch:
            return
        self.require_room()
        with closing(open_for_writing(self._path, _PATIENCE_S)) as connection:
            if any(draft.resumable for draft in batch):
                self._holder.take()
            with transaction(connection):
                for record, source, resumable in batch:
                    write_record(connection, record, source, self._holder.token if resumable else None)
