"""Which unfinished runs a running game holds. Each game locks a file of its own."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ..locks import lock


class GameLock:
    def __init__(self, folder: Path) -> None:
        self.token = os.urandom(8).hex()
        self._folder = folder / "locks"
        self._lock: sqlite3.Connection | None = None

    def take(self) -> None:
        if self._lock is None:
            self._lock = lock(self._folder / self.token)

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
            with closing(lock(path)):
                pass
        except sqlite3.OperationalError:
            return True
        path.unlink(missing_ok=True)
        return False
