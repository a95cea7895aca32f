"""A menu or a report, whichever page is on top."""

from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.widget import Widget

from ...pages.page import Line, Page
from ...pages.router import Router
from ...play.reply import Said
from ..page_layout import Laid, lay_out
from ..widgets.rows import Row, Rows, fitted
from ..widgets.status import Announcer, Hint, TitleBar
from .base import BaseScreen


class PageScreen(BaseScreen):
    def __init__(self, router: Router[Any]) -> None:
        super().__init__(id="page")
        self._router, self._pages = router, router.pages
        self._title_bar, self._body, self._announcer = TitleBar("title"), Rows("body"), Announcer()
        self._page: Page[Any] | None = None
        self._depth = self._top = 0
        self._note = ""
        self._laid: list[Laid] = []

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, Widget(self._body, id="sheet"), self._announcer)

    def show(self) -> None:
        page, (width, height) = self._pages.top, self._body.size
        if page is None or width < 4:
            return
        self._laid = lay_out(page, width, self._pages.typed)
        if self._pages.depth != self._depth or (self._page and page.title != self._page.title):
            self._top = 0
            if self._pages.cursor:
                self._reveal_choice()
        self._page, self._depth = page, self._pages.depth
        self._top = max(0, min(len(self._laid) if page.question else self._top, len(self._laid) - height))
        shown = self._laid[self._top : self._top + height]
        self._body.set_rows([self._row(self._top + y) for y in range(len(shown))] + [()] * (height - len(shown)))
        below = len(self._laid) - self._top - height
        self._title_bar.show(page.title, f"{below} more below" if below > 0 else "")
        self._announcer.show(Said(self._note or self._pages.remark, "good"), self._hints(page))
        chosen = [y for y, (_, _, choice) in enumerate(shown) if choice == self._pages.cursor]
        at = Offset(len(shown[-1][0]) - 1, len(shown) - 1) if page.question else Offset(0, chosen[0] if chosen else 0)
        self.app.cursor_position = self._body.content_region.offset + at

    def _row(self, line: int) -> Row:
        text, ink, choice = self._laid[line]
        if choice is None:
            return ((text, ink),)
        if choice != self._pages.cursor:
            return ((f"  {text}", ink),)
        first = line == 0 or self._laid[line - 1][2] != choice
        return ((fitted(f"{'>' if first else ' '} {text}", self._body.size.width), "ball"),)

    def _hints(self, page: Page[Any]) -> list[Hint]:
        hints = [("esc", "back", "escape")]
        if page.choices or page.question:
            hints.append(("enter", "choose", "enter"))
        if any(isinstance(block, Line) for block in page.blocks):
            hints.append(("insert", "copy", "insert"))
        if len(self._laid) > self._top + self._body.size.height:
            hints.append(("pgdn", "more", "pagedown"))
        return hints

    def _lines_of_choice(self) -> list[int]:
        return [line for line, (_, _, choice) in enumerate(self._laid) if choice == self._pages.cursor]

    def _reveal_choice(self) -> None:
        if lines := self._lines_of_choice():
            self._top = min(lines[0], max(self._top, lines[-1] - self._body.size.height + 1))

    def take_key(self, key: str) -> None:
        """Scrolling and copying are the screen's own. All else goes to the router."""
        router, pages, page = self._router, self._pages, self._pages.top
        assert page is not None
        own, height, self._note = "" if router.types(key) else router.as_page_key(key), self._body.size.height, ""
        step = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(own, 0)
        if step and self._is_in_the_text(step):
            self._top += step
        elif own in ("pageup", "pagedown", "home", "end"):
            self.scroll_by({"pageup": 1 - height, "pagedown": height - 1, "home": -(10**6), "end": 10**6}[own])
        elif own == "insert" and (lines := [block.text for block in page.blocks if isinstance(block, Line)]):
            self.app.copy_to_clipboard(lines[0])
            self._note = "Copied, if your terminal allows it."
        else:
            router.press(key)
            if step and pages.top is page:
                self._reveal_choice()

    def _is_in_the_text(self, step: int) -> bool:
        """The arrows scroll through the text above the choices, and then go from choice to choice."""
        lines = self._lines_of_choice()
        below = not lines or lines[0] >= self._top + self._body.size.height
        return below or (step < 0 and self._pages.cursor == 0 and self._top > 0)

    def scroll_by(self, lines: int) -> None:
        self._top = max(0, min(self._top + lines, len(self._laid) - self._body.size.height))
        shown = [
            choice for _, _, choice in self._laid[self._top : self._top + self._body.size.height] if choice is not None
        ]
        if shown:
            self._pages.cursor = max(shown[0], min(shown[-1], self._pages.cursor))

    def take_click(self, event: events.MouseEvent, widget: Widget | None) -> None:
        if widget is self._announcer:
            self.take_key(self._announcer.command_at(*(event.screen_offset - self._announcer.region.offset)) or "")
        elif widget is self._body:
            line = self._top + event.screen_y - self._body.content_region.y
            if self._top <= line < len(self._laid) and (choice := self._laid[line][2]) is not None:
                self._router.choose(choice)
