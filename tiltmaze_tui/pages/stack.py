"""The open pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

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

    @property
    def depth(self) -> int:
        return len(self._builders)

    @property
    def cursor(self) -> int:
        return self._cursors[-1]

    @cursor.setter
    def cursor(self, index: int) -> None:
        self._cursors[-1] = index

    def open(self, build: "Callable[[], Page[C]]") -> None:
        self.top, self.remark, self.typed = build(), "", ""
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
        self.top, self.remark, self.typed = self._builders[-1]() if self._builders else None, "", ""
