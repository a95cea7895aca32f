"""All that is written straight to the terminal: changed characters, the window's title and the cursor."""

import asyncio
from collections.abc import Sequence
from typing import Any, Protocol, cast

from rich.console import COLOR_SYSTEMS
from textual.app import App
from textual.driver import Driver
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from ..terminal.clipboard import LOAN_OF_THE_MOUSE_S
from ..view.art.scene import Span
from .appearance import Appearance
from .ascii_only import as_ascii
from .board.painter import Painter
from .compat.overrides import has_unsent_output, report_the_mouse


class TerminalWriter:
    def __init__(self, app: App[None], appearance: Appearance) -> None:
        self.appearance = appearance
        self.closed = False
        self._app = app
        self._terminal: Driver | None = None
        self._title, self._has_the_mouse = "", True
        self._painter = Painter()
        self._pens: dict[str, str] = {}
        self._mouse_due_back: asyncio.TimerHandle | None = None

    def through(self, driver: type[Driver]) -> type[Driver]:
        """The same driver class, whose instance this then writes to."""

        def keep(made: Driver, *arguments: Any, **options: Any) -> None:
            driver.__init__(made, *arguments, **options)
            self._terminal = made

        return type(driver.__name__, (driver,), {"__init__": keep})

    @property
    def is_behind(self) -> bool:
        return self._terminal is not None and has_unsent_output(self._terminal)

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._app.title = self._title = title
            self.send_settings()

    def send_settings(self) -> None:
        """After the appearance has changed, or another program has had the terminal."""
        self._pens = {}
        self.send(f"\x1b]2;{self._title}\x07\x1b[?25{'h' if self.appearance.shows_cursor else 'l'}")
        if self._terminal is not None and not (self.appearance.takes_the_mouse and self._has_the_mouse):
            self._has_the_mouse = self.appearance.takes_the_mouse
            report_the_mouse(self._terminal, self._has_the_mouse)

    def send(self, sequence: str) -> None:
        if self._terminal is not None:
            self._terminal.write(sequence)

    def lend_the_mouse(self) -> None:
        """To the terminal, for selecting text, which a drag cannot do while the game takes it."""
        self.take_the_mouse_back()
        if self._terminal is not None:
            report_the_mouse(self._terminal, False)
            loop = asyncio.get_running_loop()
            self._mouse_due_back = loop.call_later(LOAN_OF_THE_MOUSE_S, self.take_the_mouse_back)

    def take_the_mouse_back(self) -> None:
        due, self._mouse_due_back = self._mouse_due_back, None
        if due is not None and self._terminal is not None and not self.closed:
            due.cancel()
            report_the_mouse(self._terminal, self._has_the_mouse)

    def overdraw(self, at: Offset, width: int, old: Sequence[Span], new: Sequence[Span]) -> None:
        """Change a row. It is sent by `flush`, at the latest on the loop's next round."""
        if not self._painter:
            asyncio.get_running_loop().call_soon(self.flush, self._app.screen)
        self._painter.change(at.x, at.y, width, old, new)

    def flush(self, screen: Screen[Any]) -> None:
        if not self._painter:
            return
        text, (x, y) = self._painter.flush(self._pen), self._app.cursor_position
        if self._terminal is not None and not self.closed and self._app.screen_stack[-1:] == [screen]:
            self._terminal.write(f"{as_ascii(text) if self.appearance.ascii_only else text}\x1b[{y + 1};{x + 1}H")

    def _pen(self, ink: str) -> str:
        """The sequence that takes up an ink."""
        if ink not in self._pens:
            style = self.appearance.style(ink)
            style = style.without_color if self.appearance.colourless else style
            codes = style.render(" ", color_system=COLOR_SYSTEMS[self._app.console.color_system or "standard"])
            self._pens[ink] = "\x1b[0;" + codes[2:].partition(" ")[0] if codes != " " else "\x1b[m"
        return self._pens[ink]


class _HasWriter(Protocol):
    writer: TerminalWriter


def writer_of(widget: Widget) -> TerminalWriter:
    return cast(_HasWriter, widget.app).writer
