"""The open pages."""

from collections.abc import Callable
from typing import Any, Generic

from ..game.tasks import StillRunning, Task
from .page import C, Page


class PageStack(Generic[C]):
    """Each is built anew when it comes to the top, so that it shows how things stand."""

    def __init__(self) -> None:
        self._builders: list[Callable[[], Page[C]]] = []
        self._cursors: list[int] = []
        self.top: Page[C] | None = None
        self.remark = ""
        self.typed = ""
        self.waiting_for: Task[Any] | None = None  # meanwhile the top page only says so

    @property
    def depth(self) -> int:
        return len(self._builders)

    @property
    def cursor(self) -> int:
        return self._cursors[-1]

    @cursor.setter
    def cursor(self, index: int) -> None:
        self._cursors[-1] = index

    def _built(self, build: Callable[[], Page[C]], passing: bool = False) -> Page[C]:
        awaited, self.waiting_for = self.waiting_for, None
        try:
            return build()
        except StillRunning as running:
            self.waiting_for = running.task
            return Page(running.task.label, ["Working... Press escape to cancel."], passing=passing)
        finally:
            if awaited is not None and awaited is not self.waiting_for:
                awaited.cancel()

    def open(self, build: Callable[[], Page[C]], unasked: bool = False) -> None:
        """The wait for an `unasked` page holds up no key of the game."""
        self.top, self.remark, self.typed = self._built(build, unasked), "", ""
        self._builders.append(build)
        self._cursors.append(self.top.first_choice)

    def back(self) -> None:
        self._builders.pop()
        self._cursors.pop()
        self.rebuild()

    def close(self) -> None:
        self._builders, self._cursors = [], []
        self.rebuild()

    def rebuild(self) -> None:
        self.remark = self.typed = ""
        if self._builders:
            self.top = self._built(self._builders[-1])
            return
        if self.waiting_for:
            self.waiting_for.cancel()
        self.top = self.waiting_for = None
