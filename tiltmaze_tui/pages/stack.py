"""The open pages."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from ..game.tasks import StillRunning, Task
from ..storage.runs.run_store import StoreFault
from .page import C, Choice, OpenPage, Page

MOST_CHOICES = 9


def _part_of(build: Callable[[], Page[C]], first: int) -> Page[C]:
    """A menu that is too long ends in "More". A map and a table with headings are shown whole."""
    page = build()
    if page.map_rooms or any(page.columns) or len(page.choices) <= MOST_CHOICES:
        return page
    choices = list(page.choices[first:])
    if len(choices) > MOST_CHOICES:
        rest = partial(_part_of, build, first + MOST_CHOICES - 1)
        choices[MOST_CHOICES - 1 :] = [Choice("More", OpenPage(rest))]
    first_choice = max(0, min(page.first_choice - first, len(choices) - 1))
    return page._replace(blocks=() if first else page.blocks, choices=choices, first_choice=first_choice)


class PageStack(Generic[C]):
    """Each is built anew when it comes to the top, so that it shows how things stand."""

    def __init__(self) -> None:
        self._builders: list[Callable[[], Page[C]]] = []
        self._cursors: list[int] = []
        self.top: Page[C] | None = None
        self.first_title = ""  # of the page at the bottom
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
            return _part_of(build, 0)
        except StillRunning as running:
            self.waiting_for = running.task
            return Page(running.task.label, ["Working... Press escape to cancel."], passing=passing)
        except StoreFault as fault:
            return Page("Your records", [f"They cannot be read now: {fault}."], passing=passing)
        finally:
            if awaited is not None and awaited is not self.waiting_for:
                awaited.cancel()

    def open(self, build: Callable[[], Page[C]], unasked: bool = False) -> None:
        """The wait for an `unasked` page holds up no key of the game."""
        self.top, self.remark, self.typed = self._built(build, unasked), "", ""
        if not self._builders:
            self.first_title = self.top.title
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
