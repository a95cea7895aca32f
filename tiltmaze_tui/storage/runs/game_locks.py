"""Which unfinished runs a running game holds. Each game locks a file of its own."""

import os
import time
from pathlib import Path

from ..locks import Lock, discard, is_held, lock_if_free

_LOOK_S = 0.05


class GameLock:
    def __init__(self, folder: Path) -> None:
        self.token = os.urandom(8).hex()
        self._folder = folder / "locks"
        self._lock: Lock | None = None

    def take(self) -> None:
        if self._lock is None:
            self._lock = lock_if_free(self._folder / self.token)

    def release(self) -> None:
        if self._lock is not None:
            discard(self._lock)
            self._lock = None

    def is_running(self, token: str) -> bool:
        return is_held(self._folder / Path(token).name)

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
