"""A screen's one timer. It is set only while something is due, so an idle game costs nothing."""

import asyncio
from collections.abc import Callable

from textual.widget import Widget


class Alarm:
    def __init__(self, owner: Widget, ring: Callable[[], None]) -> None:
        self._owner, self._ring = owner, ring
        self._handle: asyncio.TimerHandle | None = None

    def set(self, due_ms: float | None) -> None:
        if self._handle is not None:
            self._handle.cancel()
        self._handle = None if due_ms is None else asyncio.get_running_loop().call_later(due_ms / 1000, self._go_off)

    def _go_off(self) -> None:
        try:
            self._ring()
        except Exception as error:  # asyncio would only log it, and the game would freeze
            self._owner.call_later(_raise, error)


def _raise(error: Exception) -> None:
    raise error
