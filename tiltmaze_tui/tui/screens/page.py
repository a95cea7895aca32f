"""A menu or a report, whichever page is on top."""

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

from ...play.pages import Line, Page, Pages
from ...play.session import Said
from ...storage.text import printable
from ..page_layout import Laid, lay_out
from ..terminal_app import key_of
from ..widgets.rows import Row, Rows, fitted
from ..widgets.status import Announcer, Hint, TitleBar


class PageScreen(Screen[None], inherit_bindings=False):
    def __init__(self, pages: Pages) -> None:
        super().__init__(id="page")
        self._pages = pages
        self._title_bar, self._body, self._announcer = TitleBar("title"), Rows("body"), Announcer()
        self._page: Page | None = None
        self._depth = self._top = 0
        self._typed = self._note = ""
        self._laid: list[Laid] = []

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, Widget(self._body, id="sheet"), self._announcer)

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.show(), immediate=True)

    def show(self) -> None:
        page, (width, height) = self._pages.top, self._body.size
        if page is None or width < 4:
            return
        self._laid = lay_out(page, width, self._typed)
        if self._pages.depth != self._depth or (self._page and page.title != self._page.title):
            self._top = 0
            if self._pages.cursor:
                self._reveal_choice()
        self._page, self._depth = page, self._pages.depth
        self._top = max(0, min(len(self._laid) if page.answer else self._top, len(self._laid) - height))
        shown = self._laid[self._top : self._top + height]
        self._body.set_rows([self._row(self._top + y) for y in range(len(shown))] + [()] * (height - len(shown)))
        below = len(self._laid) - self._top - height
        self._title_bar.show(page.title, f"{below} more below" if below > 0 else "")
        self._announcer.show(Said(self._note or self._pages.remark, "good"), self._hints(page))
        chosen = [y for y, (_, _, choice) in enumerate(shown) if choice == self._pages.cursor]
        at = Offset(len(shown[-1][0]) - 1, len(shown) - 1) if page.answer else Offset(0, chosen[0] if chosen else 0)
        self.app.cursor_position = self._body.content_region.offset + at

    def _row(self, line: int) -> Row:
        text, ink, choice = self._laid[line]
        if choice is None:
            return ((text, ink),)
        if choice != self._pages.cursor:
            return ((f"  {text}", ink),)
        first = line == 0 or self._laid[line - 1][2] != choice
        return ((fitted(f"{'>' if first else ' '} {text}", self._body.size.width), "ball"),)

    def _hints(self, page: Page) -> list[Hint]:
        hints = [("esc", "back", "escape")]
        if page.choices or page.answer:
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

    def take_text(self, event: events.Key | events.Paste) -> bool:
        """Typing, on a page that asks for it."""
        if self._pages.top is None or self._pages.top.answer is None:
            return False
        if isinstance(event, events.Paste):
            self._typed += printable(event.text)
        elif event.key == "backspace":
            self._typed = self._typed[:-1]
        elif event.key == "space" or len(key_of(event)) == 1:
            self._typed += event.character or ""
        else:
            return False
        return True

    def take_key(self, key: str) -> bool:
        pages, page, height = self._pages, self._pages.top, self._body.size.height
        assert page is not None
        self._note = ""
        if key in ("escape", "backspace", "left") or (key in ("enter", "space") and not (page.choices or page.answer)):
            self._typed = ""
            pages.back()
        elif key == "enter" and page.answer:
            typed, self._typed = self._typed, ""
            pages.answer(typed)
        elif key in ("enter", "space", "right") and page.choices:
            pages.choose(pages.cursor)
        elif key in ("up", "down", "tab", "shift+tab"):
            self._step(page, -1 if key in ("up", "shift+tab") else 1)
        elif key in ("pageup", "pagedown", "home", "end"):
            self.scroll_by({"pageup": 1 - height, "pagedown": height - 1, "home": -(10**6), "end": 10**6}[key])
        elif key == "insert" and (lines := [block.text for block in page.blocks if isinstance(block, Line)]):
            self.app.copy_to_clipboard(lines[0])
            self._note = "Copied, if your terminal allows it."
        else:
            return False
        return True

    def _step(self, page: Page, by: int) -> None:
        """Scroll through the text above the choices, then go from choice to choice."""
        pages, lines = self._pages, self._lines_of_choice()
        in_text = not lines or lines[0] >= self._top + self._body.size.height
        if in_text or (by < 0 and pages.cursor == 0 and self._top > 0):
            self._top += by
        else:
            pages.cursor = (pages.cursor + by) % len(page.choices)
            self._reveal_choice()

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
                self._pages.choose(choice)
