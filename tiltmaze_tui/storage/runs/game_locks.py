"""Which unfinished runs a running game holds. Each game locks a file of its own."""

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from ..locks import lock

_LOOK_S = 0.05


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

    def _request_to(self, token: str) -> Path:
        return self._folder / f"{Path(token).name}.leave"

    @property
    def is_asked_to_leave(self) -> bool:
        return self._request_to(self.token).exists()

    def ask_to_leave(self, token: str, patience_s: float) -> bool:
        """False if no such game is running."""
        if not self.is_running(token):
            return False
        self._request_to(token).touch()
        give_up_at = time.monotonic() + patience_s
        while self.is_running(token) and time.monotonic() < give_up_at:
            time.sleep(_LOOK_S)
        self._request_to(token).unlink(missing_ok=True)
        return True
