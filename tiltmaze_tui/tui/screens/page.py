"""A menu or a report, whichever page is on top."""

from collections.abc import Iterator
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget

from ...game.reply import Announcement
from ...pages.page import CopyableText, Page
from ...pages.router import Router
from ...view.window_size import Size
from ..page_layout import Laid, lay_out
from ..widgets.painted_rows import PaintedRows
from ..widgets.status import Announcer, Hint, TitleBar
from .base import BaseScreen


class PageScreen(BaseScreen):
    def __init__(self, router: Router[Any], cell: Size) -> None:
        super().__init__(id="page")
        self._router, self._pages = router, router.pages
        self._title_bar, self._body, self._announcer = TitleBar("title"), PaintedRows("body"), Announcer()
        self._page: Page[Any] | None = None
        self._cell = cell
        self._depth = self._top = 0
        self._note = ""
        self._laid: list[Laid] = []

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, Widget(self._body, id="sheet"), self._announcer)

    def show(self) -> None:
        page, (width, height) = self._pages.top, self._body.size
        if page is None or width < 4:
            return
        self._laid = lay_out(page, width, self._pages.typed, self._pages.cursor, self._cell)
        if self._pages.depth != self._depth or (self._page and page.title != self._page.title):
            self._top = 0
            if self._pages.cursor:
                self._reveal_choice()
        self._page, self._depth = page, self._pages.depth
        self._top = max(0, min(len(self._laid) if page.question else self._top, len(self._laid) - height))
        shown = self._laid[self._top : self._top + height]
        self._body.set_rows([tuple(piece[:2] for piece in line) for line in shown] + [()] * (height - len(shown)))
        below = len(self._laid) - self._top - height
        self._title_bar.show(page.title, f"{below} more below" if below > 0 else "")
        self._announcer.show(
            Announcement(
                self._note or self._pages.remark or (page.stops[self._pages.cursor].about if page.stops else ""), "good"
            ),
            self._hints(page),
        )
        chosen = [Offset(x, y - self._top) for y, x, _, choice in self._spans() if choice == self._pages.cursor]
        at = next((offset for offset in chosen if 0 <= offset.y < height), Offset(0, 0))
        if page.question and shown and shown[-1]:
            at = Offset(len(shown[-1][0][0]) - 1, len(shown) - 1)
        self.app.cursor_position = self._body.content_region.offset + at

    def _spans(self) -> Iterator[tuple[int, int, int, int]]:
        """The line, first column and width of each piece of a choice, and its index."""
        for y, line in enumerate(self._laid):
            x = 0
            for text, _, choice in line:
                if choice is not None:
                    yield y, x, cell_len(text), choice
                x += cell_len(text)

    def _hints(self, page: Page[Any]) -> list[Hint]:
        hints = [("esc", "back", "escape")]
        if page.choices or page.question:
            hints.append(("enter", "choose", "enter"))
        if any(isinstance(block, CopyableText) for block in page.blocks):
            hints.append(("insert", "copy", "insert"))
        if len(self._laid) > self._top + self._body.size.height:
            hints.append(("pgdn", "more", "pagedown"))
        return hints

    def _lines_of_choice(self) -> list[int]:
        return [line for line, _, _, choice in self._spans() if choice == self._pages.cursor]

    def _reveal_choice(self) -> None:
        if lines := self._lines_of_choice():
            above = 2 if self._pages.top and self._pages.top.stops else 0  # a region's name
            self._top = min(max(0, lines[0] - above), max(self._top, lines[-1] - self._body.size.height + 1))

    def take_key(self, key: str) -> None:
        """Scrolling and copying are the screen's own. All else goes to the router."""
        router, pages, page = self._router, self._pages, self._pages.top
        assert page is not None
        own, height, self._note = (
            "" if router.types(key) or page.passing else router.as_page_key(key),
            self._body.size.height,
            "",
        )
        step = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(own, 0)
        if page.stops and (step or own in ("left", "right")):
            self._walk_the_map(own, step, len(page.stops))
        elif step and self._is_in_the_text(step):
            self._top += step
        elif own in ("pageup", "pagedown", "home", "end"):
            self.scroll_by({"pageup": 1 - height, "pagedown": height - 1, "home": -(10**6), "end": 10**6}[own])
        elif own == "insert" and (lines := [block.text for block in page.blocks if isinstance(block, CopyableText)]):
            self.app.copy_to_clipboard(lines[0])
            self._note = "Copied, if your terminal allows it."
        else:
            router.press(key)
            if step and pages.top is page:
                self._reveal_choice()

    def _walk_the_map(self, key: str, step: int, stops: int) -> None:
        """An arrow goes to the nearest box that way, and Tab along the road."""
        boxes = {choice: (y, x) for y, x, _, choice in self._spans()}
        row, column = boxes.get(self._pages.cursor, (0, 0))
        if key in ("left", "right"):
            ahead = [n for n, (y, x) in boxes.items() if y == row and (x > column if key == "right" else x < column)]
        else:
            ahead = [n for n, (y, _) in boxes.items() if (y - row) * step > 0]
        nearest = min(
            ahead, key=lambda n: (abs(boxes[n][0] - row), abs(boxes[n][1] - column)), default=self._pages.cursor
        )
        self._pages.cursor = (self._pages.cursor + step) % stops if "tab" in key else nearest
        self._reveal_choice()

    def _is_in_the_text(self, step: int) -> bool:
        """The arrows scroll through the text above the choices, and then go from choice to choice."""
        lines = self._lines_of_choice()
        below = not lines or lines[0] >= self._top + self._body.size.height
        return below or (step < 0 and self._pages.cursor == 0 and self._top > 0)

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._laid) - self._body.size.height))
        shown = [choice for y, _, _, choice in self._spans() if 0 <= y - self._top < self._body.size.height]
        if shown:
            self._pages.cursor = max(min(shown), min(max(shown), self._pages.cursor))

    def take_click(self, event: events.MouseEvent, widget: Widget | None) -> None:
        if widget is self._announcer:
            self.take_key(self._announcer.command_at(*(event.screen_offset - self._announcer.region.offset)) or "")
        elif (choice := self._choice_under(event, widget)) is not None:
            self._router.choose(choice)

    def point(self, event: events.MouseEvent, widget: Widget | None) -> bool:
        """On a map, the pointer asks about a room. Gives whether that is news."""
        choice, page = self._choice_under(event, widget), self._pages.top
        if page is None or not page.stops or choice in (None, self._pages.cursor):
            return False
        self._pages.cursor = choice or 0
        return True

    def _choice_under(self, event: events.MouseEvent, widget: Widget | None) -> int | None:
        x, y = event.screen_offset - self._body.content_region.offset
        under = (n for line, left, width, n in self._spans() if line == self._top + y and left <= x < left + width)
        return next(under, None) if widget is self._body and y >= 0 else None
