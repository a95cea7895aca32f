"""A menu or a report, whichever page is on top."""

from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import Input

from ...control.keys import KeyPress
from ...control.narration.announcement import Announcement
from ...pages.page import Page, RewardPicture, TitlePicture, copyable_text
from ...storage.text import LONGEST_LINE, printable
from ...view.art.scene import Row
from ...view.window_size import Size
from ..maps.tile_map import TileMap
from ..page_layout import PageLayout, lay_out, rows_of_whole_paragraphs
from ..terminal_writer import writer_of
from ..text_fitting import wrap
from ..widgets.announcer import Announcer, Hint
from ..widgets.choices import ChoiceList, Chosen, PageTable
from ..widgets.daily_picture import DailyPicture
from ..widgets.page_blocks import bar, widget_for
from ..widgets.painted_rows import PaintedRows
from ..widgets.title_bar import TitleBar
from .base import BaseScreen, MainScreen, ModelChanged

_WIDE_HOME = 72
_HOME_BAR = 8
_ARROWS = ("up", "down", "left", "right")
_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_SCROLLS = ("pageup", "pagedown", "home", "end")
Chooser = ChoiceList | PageTable | TileMap


class PageScreen(BaseScreen):
    """It dims the board itself: Textual's own tint knows neither the terminal's colours nor their lack."""

    def __init__(self, main: MainScreen) -> None:
        super().__init__(main.controller, "page")
        self._main, self._pages, self._settings = main, main.controller.pages, main.settings
        self._backdrop, self._title_bar, self._announcer = (
            PaintedRows("backdrop"),
            TitleBar("title"),
            Announcer(margin=1),
        )
        self._text = VerticalScroll(id="text", can_focus=False)
        self._was_pressed = False  # here, and not on the screen that opened this one
        self._chooser: Chooser | None = None
        self._answer: Input | None = None
        self._sheet = Vertical(self._text, id="sheet")
        self._shown: tuple[Page[Any], int, PageLayout] | None = None  # with its depth

    def compose(self) -> ComposeResult:
        yield from (self._backdrop, self._title_bar, Container(self._sheet, id="stage"), self._announcer)

    def show(self) -> None:
        page, pages, window = self._pages.top, self._pages, Size(*self.app.size)
        if page is None or not self._text.is_mounted:
            return
        about = page.tiles[pages.cursor].about if page.tiles else ""
        remark_rows = min(3, len(wrap(pages.remark, window.width - 2))) if pages.remark else 2 if about else 0
        must_be_bare = self.controller.page_input.awaits_selecting and bool(copyable_text(page))
        layout = lay_out(page, window, must_be_bare, remark_rows)
        before, self._shown = self._shown, (page, pages.depth, layout)
        if before is None or before[0] is not page or before[2] != layout:
            self._fill(page, layout, before is None or (before[0].title, before[1]) != (page.title, pages.depth))
        self._announcer.styles.height = 1 + max(remark_rows, layout.manner == "sheet")
        self._show_the_backdrop(layout.lies_on_the_board)
        if self._chooser is not None and self._chooser.is_mounted and self._chooser.size:
            self._chooser.move_to(pages.cursor)
        has_room = cell_len(f" {page.title}  more below ") <= window.width  # the row of keys says so too
        self._title_bar.show(page.title, "more below" if has_room and self._has_more_below() else "")
        if about and layout.manner == "framed":  # the window's foot is far from it
            self._sheet.border_subtitle, about = Content(about), ""
        said = pages.remark or about or ("" if layout.lies_on_the_board else page.footer)
        self._announcer.show(Announcement(said, "good"), self._hints(page))
        self.app.cursor_position = self._cursor_position()

    def _show_the_backdrop(self, is_wanted: bool) -> None:
        placed: list[Row] = [()] * self.app.size.height
        if is_wanted and (board := self._main.backdrop()):
            (x, top), rows = board
            for y, row in enumerate(rows[: max(0, len(placed) - top)], top):
                placed[y] = ((" " * x, "text"), *((text, f"{ink}@dim") for text, ink in row))
        if self._backdrop.rows != placed:
            self._backdrop.rows = placed
            self._backdrop.refresh()  # and not overdrawn, since the dialog lies on it

    def _fill(self, page: Page[Any], layout: PageLayout, is_new: bool) -> None:
        """A page that was only built again, as after a change of setting, keeps its widgets and its place."""
        (width, height), appearance, sheet = layout.inside, writer_of(self).appearance, self._sheet
        is_dialog, is_wide = layout.manner == "dialog", layout.manner == "home" and width >= _WIDE_HOME
        self.update_classes({f"-{manner}": manner == layout.manner for manner in ("dialog", "framed", "sheet", "home")})
        is_centred = any(isinstance(block, RewardPicture) for block in page.blocks) and is_dialog
        sheet.update_classes({"-padded": layout.is_padded, "-centred": is_centred, "-wide": is_wide})
        sheet.styles.width = width + (layout.manner in ("sheet", "framed") and not page.tiles)  # for a scrollbar
        sheet.border_title, sheet.border_subtitle = Content(page.title), Content(page.footer)
        self._text.remove_children()
        blocks = [block for block in page.blocks if layout.picture_rows or not isinstance(block, RewardPicture)]
        self._text.mount_all(widget_for(block, layout, self._main.board.fit, appearance) for block in blocks)
        self._text.display = bool(page.blocks)
        self._text.set_class(bool(page.choices or page.question), "-above-choices")
        for_choices = len(page.choices) + (1 if page.columns or page.question else 0)
        most = height - min(for_choices + 1, height // 2) if for_choices and not is_dialog else height
        most = rows_of_whole_paragraphs(page, width, most) if for_choices else most
        self._text.styles.max_height = max(1, most)
        if is_new:
            self._text.scroll_home(animate=False)
            sheet.remove_children([widget for widget in (self._chooser, self._answer) if widget is not None])
            self._chooser = _chooser_for(page)
            self._answer = Input(self._pages.typed, compact=True, select_on_focus=False) if page.question else None
            sheet.mount_all(widget for widget in (self._chooser, self._answer) if widget is not None)
        sheet.remove_children(DailyPicture)
        if (
            is_wide
            and appearance.draws
            and (title := page.blocks[0])
            and isinstance(title, TitlePicture)
            and title.daily
        ):
            sheet.mount(
                DailyPicture(title.daily, title.caption, [choice.label for choice in page.choices].index("Daily"))
            )
        if self._answer is not None:
            self._answer.cursor_blink = False
            self.set_focus(self._answer)
        self._fill_the_choices(page, width, has_bars=is_wide)
        if self._chooser is not None:
            for_the_text = most + 1 if page.blocks else 0
            self._chooser.styles.max_height = max(1, height - for_the_text) if layout.manner == "framed" else None

    def _fill_the_choices(self, page: Page[Any], width: int, has_bars: bool) -> None:
        if isinstance(self._chooser, TileMap):
            self._chooser.show(page.tiles, width)
        elif isinstance(self._chooser, PageTable):
            rows = [[choice.label, *choice.cells] for choice in page.choices]
            for row, choice in zip(rows, page.choices, strict=True):
                row += [bar(choice.share, _HOME_BAR)] if has_bars and choice.share is not None else []
            self._chooser.show([*page.columns, *[""] * has_bars], rows, width)
        elif self._chooser is not None:
            self._chooser.show([choice.label for choice in page.choices])

    def _has_more_below(self) -> bool:
        if isinstance(self._chooser, TileMap):
            return self._chooser.has_more_below
        return self._text_scrolls(1) or (
            self._chooser is not None and self._chooser.scroll_y < self._chooser.max_scroll_y
        )

    def _hints(self, page: Page[Any]) -> list[Hint]:
        hints = [("esc", "back", "escape")]
        if page.choices or page.question:
            hints.append(("enter", "choose", "enter"))
        if page.is_a_result and page.choices:
            hints = [("enter", "choose", "enter"), ("esc", "look at the board", "escape")]
        if self.has_class("-home") and self._settings.keymap.names.get("q") == "quit":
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
        if isinstance(chooser, TileMap):
            return chooser.content_region.offset + chooser.cursor_offset
        marked = (y for y in range(chooser.size.height) if chooser.render_line(y).text.startswith(">"))
        return chooser.content_region.offset + Offset(0, next(marked, 0))

    async def take_key(self, key: str) -> None:
        """Typing and scrolling are the screen's own. All else goes to the controller."""
        page = self._pages.top
        assert page is not None
        pressed = self.controller.look_up(key)
        own = "" if page.passing or (page.is_a_result and pressed.repeat) else pressed.arrow or key
        if self._answer is not None:
            await self._type(self._answer, pressed)
        elif isinstance(self._chooser, TileMap) and own in _ARROWS:
            self._pages.cursor = self._chooser.nearest_tile(own)
        elif own in _STEPS and self._text_scrolls(_STEPS[own]):
            lines = max(1, self._text.size.height - 1) if page.choices else 1  # or the choices would seem frozen
            self._text.scroll_relative(y=_STEPS[own] * lines, animate=False, immediate=True)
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
        if not self._text.display:  # it still has the measures of the last page that had any
            return False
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

    def on_click(self, event: events.Click) -> None:
        """Beside a dialog, it closes that."""
        is_beside = not any(part.region.contains_point(event.screen_offset) for part in (self._sheet, self._announcer))
        if self._shown and self._shown[2].lies_on_the_board and is_beside and self._was_pressed and self._pages.top:
            self.controller.press("escape")
            self.post_message(ModelChanged())

    def on_mouse_scroll_down(self) -> None:
        self._turn_the_wheel(self._text, self._chooser, by=2)

    def on_mouse_scroll_up(self) -> None:
        self._turn_the_wheel(self._chooser, self._text, by=-2)

    def _turn_the_wheel(self, *panes: Widget | None, by: int) -> None:
        """Over a margin, or over a pane that is at its end, it scrolls the first pane that has further to go."""
        for pane in panes:
            if pane is not None and (pane.scroll_y < pane.max_scroll_y if by > 0 else pane.scroll_y > 0):
                pane.scroll_relative(y=by, animate=False, immediate=True)
                return

    def before_mouse(self, event: events.InputEvent) -> None:
        self._was_pressed |= isinstance(event, events.MouseDown)

    def on_chosen(self, event: Chosen) -> None:
        self.controller.page_input.choose(event.index)

    def on_tile_map_pointed_at(self, event: TileMap.PointedAt) -> None:
        self._pages.cursor = event.index
        self.post_message(ModelChanged())


def _chooser_for(page: Page[Any]) -> Chooser | None:
    if page.tiles:
        return TileMap()
    if page.choices:
        return PageTable(choosable=True) if page.columns else ChoiceList()
    return None
