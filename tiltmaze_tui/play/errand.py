"""Slow work on a thread of its own, so that no key waits for it."""

import sys
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from ..proofs.budget import is_cancelled

T = TypeVar("T")

_TURN_S = 0.0005  # a key passes through three threads, and at Python's own 5 ms each would wait for the search


class Errand(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self._cancelled = threading.Event()
        self._found: list[T] = []
        self._fault: Exception | None = None
        sys.setswitchinterval(_TURN_S)
        self._thread = threading.Thread(target=self._run, args=(work,), name="errand", daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        is_cancelled.set(self._cancelled.is_set)
        try:
            self._found.append(work())
        except Exception as error:  # it is raised again for whoever asks for the result
            self._fault = error

    def is_done(self, patience_s: float | None = 0) -> bool:
        self._thread.join(patience_s)
        return not self._thread.is_alive()

    def result(self) -> T:
        if self._fault:
            raise self._fault
        return self._found[0]

    def cancel(self) -> None:
        self._cancelled.set()
