"""The open pages."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from ...game.tasks import StillRunning, Task
from ...pages.page import MOST_CHOICES, C, Choice, OpenPage, Page
from ...storage.runs.run_store import StoreFault
from ...storage.text import InputError


def _part_of(build: Callable[[], Page[C]], first: int) -> Page[C]:
    """A menu that is too long ends in "More". A map and a table with headings are shown whole."""
    page = build()
    if page.tiles or any(page.columns) or len(page.choices) <= MOST_CHOICES:
        return page
    choices = list(page.choices[first:])
    if len(choices) > MOST_CHOICES:
        rest = partial(_part_of, build, first + MOST_CHOICES - 1)
        choices[MOST_CHOICES - 1 :] = [Choice("More", OpenPage(rest))]
    first_choice = max(0, min(page.first_choice - first, len(choices) - 1))
    return page._replace(blocks=() if first else page.blocks, choices=choices, first_choice=first_choice)


def _same_choice(before: Page[C] | None, cursor: int, page: Page[C]) -> int:
    """Where the choice under the cursor is on a page that has been built again, and may have gained or lost some."""
    if before is None or not before.choices:
        return page.first_choice
    was = before.choices[cursor]
    same = [index for index, choice in enumerate(page.choices) if choice.command == was.command]
    alike = same or [index for index, choice in enumerate(page.choices) if choice.label == was.label]
    return min(alike or range(len(page.choices)), key=lambda index: abs(index - cursor), default=0)


class PageStack(Generic[C]):
    """Each is built anew when it comes to the top, so that it shows how things stand."""

    def __init__(self) -> None:
        self._builders: list[Callable[[], Page[C]]] = []
        self._cursors: list[int] = []
        self._under_the_top: list[Page[C]] = []  # as each was last built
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
            return Page(running.task.label, ["Working... Press escape to cancel."], passing=passing, is_a_result=True)
        except StoreFault as fault:
            return Page("Your records", [f"They cannot be read now: {fault}."], passing=passing)
        finally:
            if awaited is not None and awaited is not self.waiting_for:
                awaited.cancel()

    def open(self, build: Callable[[], Page[C]], unasked: bool = False) -> None:
        """The wait for an `unasked` page holds up no key of the game."""
        under = self.top
        self.top, self.remark, self.typed = self._built(build, unasked), "", ""
        self._under_the_top += [under] if under else []
        if not self._builders:
            self.first_title = self.top.title
        self._builders.append(build)
        self._cursors.append(self.top.first_choice)

    def replace(self, build: Callable[[], Page[C]]) -> None:
        self.top, self.remark, self.typed = self._built(build), "", ""
        self._builders[-1], self.cursor = build, self.top.first_choice

    def back(self) -> None:
        self._builders.pop()
        self._cursors.pop()
        self.top = self._under_the_top.pop() if self._under_the_top else None
        self.rebuild()

    def close(self) -> None:
        self._builders, self._cursors, self._under_the_top = [], [], []
        self.rebuild()

    def show_what_is_ready(self) -> str:
        """Once the task that the top page waits for is done. Gives its fault, if it has one."""
        try:
            self.rebuild()
        except InputError as error:
            self.back()
            self.remark = f"{error}." if self.top else ""
            return f"{error}."
        return ""

    def rebuild(self) -> None:
        self.remark = self.typed = ""
        if self._builders:
            before, self.top = self.top, self._built(self._builders[-1])
            self.cursor = _same_choice(before, self.cursor, self.top)
            return
        if self.waiting_for:
            self.waiting_for.cancel()
        self.top = self.waiting_for = None
