"""Slow work, such as a search. This is the one way to start it, wait for it, cancel it and get its result."""

import sys
import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from ..analysis.budget import is_cancelled

T = TypeVar("T")
PATIENCE_S = 0.04  # a player waits this long for a task; after that the game says that it is working
POLL_MS = 30  # between looks at a task that is running
_KEPT = 16  # tasks with a key
_SWITCH_S = 0.0005  # a key passes through three threads, and at Python's own 5 ms each would wait for the search


class Task(Generic[T]):
    def __init__(self, label: str, work: Callable[[], T], in_background: bool) -> None:
        self.label = label  # such as "Looking for a hint"
        self._cancelled, self._done = threading.Event(), threading.Event()
        self._result: T
        self._fault: Exception | None = None
        if in_background:
            sys.setswitchinterval(_SWITCH_S)
            threading.Thread(target=self._run, args=(work,), name="task", daemon=True).start()
        else:
            self._run(work)

    def _run(self, work: Callable[[], T]) -> None:
        token = is_cancelled.set(self._cancelled.is_set)
        try:
            self._result = work()
        except Exception as error:  # `result` raises it again
            self._fault = error
        finally:
            is_cancelled.reset(token)
            self._done.set()

    def is_done(self, wait_s: float | None = 0) -> bool:
        return self._done.wait(wait_s)

    def result(self) -> T:
        if self._fault:
            raise self._fault
        return self._result

    def cancel(self) -> None:
        """The work stops when it next calls `raise_if_cancelled`."""
        if not self.is_done():
            self._cancelled.set()

    @property
    def was_cancelled(self) -> bool:
        return self._cancelled.is_set()


class StillRunning(Exception):
    """Ask again once the task is done."""

    def __init__(self, task: Task[Any]) -> None:
        self.task = task


class TaskRunner:
    """With no patience given, as for a pipe, every task runs at once, so that output does not depend on timing."""

    def __init__(self, patience_s: float | None = None) -> None:
        self.patience_s = patience_s
        self._by_key: dict[Hashable, Task[Any]] = {}
        self._running: list[Task[Any]] = []

    @property
    def runs_at_once(self) -> bool:
        return self.patience_s is None

    def start(self, label: str, work: Callable[[], T], key: Hashable = None) -> Task[T]:
        """Work that has a `key` is done once: the same key gives the same task again, unless it was cancelled."""
        if key in self._by_key and not self._by_key[key].was_cancelled:
            return self._by_key[key]
        task = Task(label, work, in_background=not self.runs_at_once)
        self._running = [*(other for other in self._running if not other.is_done()), task]
        if key is not None:
            self._by_key = dict([*self._by_key.items(), (key, task)][-_KEPT:])
        return task

    def result_now(self, label: str, work: Callable[[], T], key: Hashable, patience_s: float | None = None) -> T:
        """For a caller that can be called again, as a page's builder is. Raises StillRunning."""
        task = self.start(label, work, key)
        if not task.is_done(self.patience_s if patience_s is None else patience_s):
            raise StillRunning(task)
        return task.result()

    def fresh_result(self, label: str, work: Callable[[], T], patience_s: float) -> T:
        """The same, for work that is to be done again each time that its result has been taken."""
        task = self.start(label, work, key=label)
        if not task.is_done(patience_s):
            raise StillRunning(task)
        del self._by_key[label]
        return task.result()

    def cancel_all(self) -> None:
        for task in self._running:
            task.cancel()
