"""Menus and reports as data, so that every front end offers the same ones."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..storage.text import InputError
from ..view.words import capital


class Table(NamedTuple):
    """The first column names the row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


class Plot(NamedTuple):
    label: str
    values: Sequence[int]

    def bars(self, shapes: str = "▁▂▃▄▅▆▇█") -> str:
        top = max(1, *self.values)
        return "".join(shapes[max(0, value) * (len(shapes) - 1) // top] for value in self.values)


class Heading(NamedTuple):
    text: str


class Line(NamedTuple):
    """Text to be copied, which nothing may be added to."""

    text: str


Block = str | Heading | Line | Table | Plot


class Choice(NamedTuple):
    label: str
    act: Callable[[], str | None]  # may give a sentence about what it did
    cells: Sequence[str] = ()  # under the page's columns


class Page(NamedTuple):
    title: str
    blocks: Sequence[Block] = ()
    choices: Sequence[Choice] = ()
    columns: Sequence[str] = ()
    answer: Callable[[str], str | None] | None = None  # set on a page that asks for a line of text
    first_choice: int = 0


class Pages:
    """The open pages. Each is built anew when it comes to the top, so that it shows how things stand."""

    def __init__(self) -> None:
        self._builders: list[Callable[[], Page]] = []
        self._cursors: list[int] = []
        self.top: Page | None = None
        self.remark = ""

    @property
    def depth(self) -> int:
        return len(self._builders)

    @property
    def cursor(self) -> int:
        return self._cursors[-1]

    @cursor.setter
    def cursor(self, index: int) -> None:
        self._cursors[-1] = index

    def open(self, build: Callable[[], Page]) -> None:
        self.top, self.remark = build(), ""
        self._builders.append(build)
        self._cursors.append(self.top.first_choice)

    def back(self) -> None:
        self._builders.pop()
        self._cursors.pop()
        self.top, self.remark = self._builders[-1]() if self._builders else None, ""

    def close(self) -> None:
        self._builders, self._cursors, self.top, self.remark = [], [], None, ""

    def choose(self, index: int) -> None:
        assert self.top is not None
        self.cursor = index
        self._attempt(self.top.choices[index].act)

    def answer(self, text: str) -> None:
        assert self.top is not None and self.top.answer is not None
        answer = self.top.answer
        self._attempt(lambda: answer(text))

    def _attempt(self, act: Callable[[], str | None]) -> None:
        page = self.top
        try:
            remark = act() or ""
        except InputError as error:
            remark = capital(str(error)).rstrip(".") + "."
        if self.top is page:
            self.top = self._builders[-1]()
        self.remark = remark
