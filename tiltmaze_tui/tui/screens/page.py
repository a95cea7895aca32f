"""A menu or a report, whichever page is on top."""

from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.geometry import Offset
from textual.widgets import Input

from ...control.activities import Activity
from ...control.keys import KeyPress
from ...control.narration.announcement import Announcement
from ...game.settings import Settings
from ...pages.page import Page, StarsWon, TitlePicture, copyable_text
from ...storage.text import LONGEST_LINE, printable
from ..board.layout import BoardFit
from ..terminal_writer import writer_of
from ..widgets.announcer import Announcer, Hint
from ..widgets.choices import ChoiceList, Chosen, PageTable
from ..widgets.page_blocks import widget_for
from ..widgets.room_map import RoomMap
from ..widgets.title_bar import TitleBar
from .base import BaseScreen, ModelChanged

_WIDEST = 100
_HOME_WIDTH = 72
_LOWEST_FOR_STARS = 19  # lines
_MARGINS = 3  # at each side, and the scrollbar
_AROUND_THE_SHEET = 5  # lines
_ARROWS = ("up", "down", "left", "right")
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_SCROLLS = ("pageup", "pagedown", "home", "end")
Chooser = ChoiceList | PageTable | RoomMap


class PageScreen(BaseScreen):
    def __init__(self, controller: Activity, fit: BoardFit, settings: Settings) -> None:
        super().__init__(controller, "page")
        self._pages, self._fit, self._settings = controller.pages, fit, settings
        self._title_bar, self._announcer = TitleBar("title"), Announcer()
        self._text = VerticalScroll(id="text", can_focus=False)
        self._chooser: Chooser | None = None
        self._answer: Input | None = None
        self._sheet = Vertical(self._text, id="sheet")
        self._shown: tuple[Page[Any], int, object] | None = None  # with its depth, and the window's size

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._sheet, self._announcer)

    def show(self) -> None:
        page, pages = self._pages.top, self._pages
        if page is None or not self._text.is_mounted:
            return
        before, self._shown = self._shown, (page, pages.depth, self.app.size)
        if before is None or before[0] is not page or before[2] != self.app.size:
            is_new = before is None or (before[0].title, before[1]) != (page.title, pages.depth)
            self._fill(page, is_new)
        if self._chooser is not None and self._chooser.is_mounted and self._chooser.size:
            self._chooser.move_to(pages.cursor)
        about = page.map_rooms[pages.cursor].about if page.map_rooms else ""
        self._title_bar.show(page.title, "more below" if self._has_more_below() else "")
        self._announcer.show(Announcement(pages.remark or about, "good"), self._hints(page))
        self.app.cursor_position = self._cursor_position()

    def _fill(self, page: Page[Any], is_new: bool) -> None:
        """A page that was only built again, as after a change of setting, keeps its widgets and its place."""
        width = max(4, min(_WIDEST, self.app.size.width) - _MARGINS)
        height = self.app.size.height - _AROUND_THE_SHEET
        self._text.remove_children()
        is_home, appearance = _is_home(page), writer_of(self).appearance
        self._sheet.update_classes({"-home": is_home, "-roomy": is_home and width > _HOME_WIDTH})
        blocks = [block for block in page.blocks if height >= _LOWEST_FOR_STARS or not isinstance(block, StarsWon)]
        self._text.mount_all(widget_for(block, width, height, self._fit, appearance) for block in blocks)
        self._text.display = bool(page.blocks)
        for_choices = len(page.choices) + (1 if page.columns or page.question else 0)
        self._text.styles.max_height = max(1, height - min(for_choices + 1, height // 2) if for_choices else height)
        if is_new:
            self._text.scroll_home(animate=False)
            self._sheet.remove_children([widget for widget in (self._chooser, self._answer) if widget is not None])
            self._chooser = _chooser_for(page)
            self._answer = Input(self._pages.typed, compact=True, select_on_focus=False) if page.question else None
            self._sheet.mount_all(widget for widget in (self._chooser, self._answer) if widget is not None)
        if self._answer is not None:
            self._answer.cursor_blink = False
            self.set_focus(self._answer)
        if isinstance(self._chooser, RoomMap):
            self._chooser.show(page.map_rooms, width)
        elif isinstance(self._chooser, PageTable):
            self._chooser.show(page.columns, [[choice.label, *choice.cells] for choice in page.choices], width)
        elif self._chooser is not None:
            self._chooser.show([choice.label for choice in page.choices])

    def _has_more_below(self) -> bool:
        if isinstance(self._chooser, RoomMap):
            return self._chooser.has_more_below
        return any(pane.scroll_y < pane.max_scroll_y for pane in (self._text, self._chooser) if pane is not None)

    def _hints(self, page: Page[Any]) -> list[Hint]:
        hints = [("esc", "back", "escape")]
        if page.choices or page.question:
            hints.append(("enter", "choose", "enter"))
        if _is_home(page) and self._settings.keymap.names.get("q") == "quit":
            hints.append(("q", "quit", "q"))
        if copyable_text(page):
            hints.append(("ins", "copy", "insert"))
        if self._has_more_below():
            hints.append(("pgdn", "more", "pagedown"))
        return hints

    def _cursor_position(self) -> Offset:
        """For a magnifier to follow."""
        chooser = self._chooser
        if self._answer is not None:
            return self._answer.cursor_screen_offset
        if chooser is None or not chooser.is_mounted:
            return self._sheet.content_region.offset
        if isinstance(chooser, RoomMap):
            return chooser.content_region.offset + chooser.cursor_offset
        marked = (y for y in range(chooser.size.height) if chooser.render_line(y).text.startswith(">"))
        return chooser.content_region.offset + Offset(0, next(marked, 0))

    async def take_key(self, key: str) -> None:
        """Typing and scrolling are the screen's own. All else goes to the controller."""
        page = self._pages.top
        assert page is not None
        pressed = self.controller.look_up(key)
        own = "" if page.passing else pressed.arrow or key
        if self._answer is not None:
            await self._type(self._answer, pressed)
        elif isinstance(self._chooser, RoomMap) and own in _ARROWS:
            self._pages.cursor = self._chooser.nearest_room(own)
        elif own in _STEPS and self._text_scrolls(_STEPS[own]):
            self._text.scroll_relative(y=_STEPS[own], animate=False, immediate=True)
        elif own in _SCROLLS:
            self._scroll(own, len(page.choices))
        else:
            self.controller.take(pressed)

    async def _type(self, answer: Input, pressed: KeyPress) -> None:
        key = pressed.key
        if self.controller.page_input.types(key):
            answer.insert_text_at_cursor(" " if key == "space" else key)
        elif key == "enter":
            text, answer.value = answer.value, ""
            self.controller.page_input.enter(text or "back")
        elif key != "ctrl+c" and (bound := self.active_bindings.get(key)) and bound.node is answer:
            await answer.run_action(bound.binding.action)
        else:
            self.controller.take(pressed)

    def take_paste(self, text: str) -> None:
        if self._answer is None:
            self.controller.paste(text)
        else:
            self._answer.insert_text_at_cursor(printable(text)[: max(0, LONGEST_LINE - len(self._answer.value))])

    def _text_scrolls(self, by: int) -> bool:
        """The arrows go through the text above the choices, and then from choice to choice."""
        if by > 0:
            return self._text.scroll_y < self._text.max_scroll_y
        return self._text.scroll_y > 0 and self._pages.cursor == 0

    def _scroll(self, key: str, choices: int) -> None:
        by, to_the_end = 1 if key in ("pagedown", "end") else -1, key in ("home", "end")
        in_the_text = self._chooser is None or self._text_scrolls(by)
        if in_the_text or to_the_end:
            lines = self._text.virtual_size.height if to_the_end else self._text.size.height - 1
            self._text.scroll_relative(y=by * lines, animate=False, immediate=True)
        if self._chooser is not None and (to_the_end or not in_the_text):
            leap = choices if to_the_end else max(1, self._chooser.size.height - 1)
            self._pages.cursor = max(0, min(choices - 1, self._pages.cursor + by * leap))

    async def on_announcer_hint_pressed(self, event: Announcer.HintPressed) -> None:
        await self.take_key(event.command)

    def on_chosen(self, event: Chosen) -> None:
        self.controller.page_input.choose(event.index)

    def on_room_map_pointed_at(self, event: RoomMap.PointedAt) -> None:
        self._pages.cursor = event.index
        self.post_message(ModelChanged())


def _chooser_for(page: Page[Any]) -> Chooser | None:
    if page.map_rooms:
        return RoomMap()
    if page.choices:
        return PageTable(choosable=True) if page.columns else ChoiceList()
    return None


def _is_home(page: Page[Any]) -> bool:
    return any(isinstance(block, TitlePicture) for block in page.blocks)
