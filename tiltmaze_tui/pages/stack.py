"""The open pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from ..play.preparing import NotReady

if TYPE_CHECKING:
    from .page import Page  # most starts open none

C = TypeVar("C")


class Pages(Generic[C]):
    """Each is built anew when it comes to the top, so that it shows how things stand."""

    def __init__(self) -> None:
        self._builders: list[Callable[[], Page[C]]] = []
        self._cursors: list[int] = []
        self.top: Page[C] | None = None
        self.remark = ""
        self.typed = ""
        self.waiting = False  # the top page only stands in for one that is not ready

    @property
    def depth(self) -> int:
        return len(self._builders)

    @property
    def cursor(self) -> int:
        return self._cursors[-1]

    @cursor.setter
    def cursor(self, index: int) -> None:
        self._cursors[-1] = index

    def _built(self, build: "Callable[[], Page[C]]", passing: bool = False) -> "Page[C]":
        try:
            page, self.waiting = build(), False
        except NotReady as doing:
            from .page import Page

            page, self.waiting = Page(str(doing), ["Working... Press escape to cancel."], passing=passing), True
        return page

    def open(self, build: "Callable[[], Page[C]]", unasked: bool = False) -> None:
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
        self.waiting = False
        self.top, self.remark, self.typed = self._built(self._builders[-1]) if self._builders else None, "", ""
