"""Which unfinished runs a running game holds.

A game locks a file of its own. The system drops that lock however the game ends, and SQLite's locks
work alike on every platform.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path


class Holder:
    def __init__(self, folder: Path) -> None:
        self.token = os.urandom(8).hex()
        self._folder = folder / "locks"
        self._lock: sqlite3.Connection | None = None

    def take(self) -> None:
        if self._lock is None:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock = _locked(self._folder / self.token)

    def release(self) -> None:
        if self._lock is not None:
            self._lock.close()
            self._lock = None
            with suppress(OSError):
                (self._folder / self.token).unlink()

    def is_running(self, token: str) -> bool:
        path = self._folder / Path(token).name
        if not path.is_file():
            return False
        try:
            with closing(_locked(path)):
                pass
        except sqlite3.OperationalError:
            return True
        path.unlink(missing_ok=True)
        return False


def _locked(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
