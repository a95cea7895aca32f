"""The full screen, laid out to be spoken. Outside its pane only colours ever change, and pages are said, not drawn."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.widgets import Button

from ...control.activities import Activity
from ...control.open_pages.unspoken_text import UnspokenText, spoken
from ...english import with_spaces
from ...game.settings import Settings
from ...view.art.pixels.cell import HALF_BLOCK
from ...view.snapshot import View
from ...view.window_size import Size
from ..board import layout
from ..board.layout import Box
from ..terminal_writer import writer_of
from ..widgets.board import Board, BoardOverlays
from ..widgets.buttons import ButtonPad, CommandButton
from ..widgets.painted_rows import PaintedRows
from ..widgets.spoken_pane import SpokenPane
from .base import MainScreen, ModelChanged, put_in_box

# On a page, where a player with a mouse has only the pad.
_PAGE_KEYS = {"up": "up", "down": "down", "left": "escape", "right": "enter"}
_REDRAWN_MS, _NEW_BOARD_MS = 600, 250  # until the frames that follow a resize, or a board of another size, are sent


class SpokenScreen(MainScreen):
    """What the game's and the editor's have in common."""

    draws_pages = False

    def __init__(self, controller: Activity, settings: Settings, welcome_back: Callable[[], str]) -> None:
        super().__init__(controller, "game")
        self.settings = settings
        self.board, self.controls, self.pane = Board(wordless=True), ButtonPad(), SpokenPane()
        self._backdrop = PaintedRows("backdrop")
        self._unspoken = UnspokenText(controller.pages, welcome_back)
        self._arranged: tuple[Size, int, int, bool] | None = None
        self._was_hidden = self._has_been_sized = False

    def compose(self) -> ComposeResult:
        self.show()
        yield from (self._backdrop, self.board, self.controls, self.pane)

    def on_mount(self) -> None:
        self.set_focus(self.board)

    def come_back(self) -> None:
        self._unspoken.forget()

    def showing(self) -> tuple[View, BoardOverlays]:
        raise NotImplementedError

    def press_button(self, command: str) -> None:
        raise NotImplementedError

    def speak(self, sayings: int, latest: str) -> str:
        """Put what is new in the pane, and give it."""
        was_hidden, self._was_hidden = self._was_hidden, self.controller.hidden
        text = self._unspoken.take(sayings, latest) or (self.pane.text if was_hidden else "")
        if self.controller.hidden:
            self.pane.set_rows(())  # so that it comes back empty, and is then said
        elif text:
            self.pane.say(text)
        return text

    def show(self) -> None:
        view, overlays = self.showing()
        window, draws = Size(*self.app.size), writer_of(self).appearance.draws
        if self._arranged != (arranged := (window, view.ground.width, view.ground.height, draws)):
            if (
                self._arranged and self._arranged[0] == window and self.pane.is_about_to_speak
            ):  # Orca would read its last line first
                self.pane.say(self.pane.text, _NEW_BOARD_MS)
            self._arranged = arranged
            self._arrange(view, window, draws)
        if self.board.fit.drawn:
            self.board.show(view, overlays)

    def _arrange(self, view: View, window: Size, draws: bool) -> None:
        boxes = layout.arrange_to_be_spoken(view.ground, window, draws)
        self.update_classes({"-spoken": True, "-wide": boxes.is_wide, "-low": not boxes.is_wide})
        self.board.take_fit(boxes.fit)
        self.board.set_rows(())
        # A board that cannot be drawn keeps the focus, and so stays, with no size.
        put_in_box(self.board, boxes.board if boxes.fit.drawn else Box(0, 0, 0, 0))
        put_in_box(self.controls, boxes.pad)
        put_in_box(self.pane, boxes.pane)
        put_in_box(self._backdrop, boxes.stage if draws else None)
        # Half blocks everywhere, so that a board of another size changes no character. Orca takes a line that
        # begins with a tilde for a text editor's, and so does not read out the whole screen as it appears.
        unseen = (("~".ljust(boxes.stage.width, HALF_BLOCK), "page/page"),)
        self._backdrop.set_rows([unseen] * boxes.stage.height)

    def on_resize(self) -> None:
        has_been_drawn, self._has_been_sized = self._has_been_sized, True
        if self.pane.text:
            self.pane.say(self.pane.text, _REDRAWN_MS if has_been_drawn else 0)

    async def take_key(self, key: str) -> None:
        if self.controller.hidden or self.controller.page_input.types(key):
            self.controller.press(key)
        elif key == "space" and self.pane.held_back:
            self.pane.say(self.pane.held_back)
            if self.controller.page_input.awaits_selecting and self.controller.pages.top:  # the text may come only now
                writer_of(self).lend_the_mouse()
        elif key == "space" and self.controller.pages.top:
            # It reads on, so one press too many must not choose.
            self.pane.say(with_spaces("That is all.", spoken(self.controller.pages, whole=False)))
        else:
            await self.use_key(key)

    async def use_key(self, key: str) -> None:
        self.controller.press(key)

    def before_mouse(self, event: events.InputEvent) -> None:
        if isinstance(event, events.MouseDown):
            self.set_focus(self.board)

    def on_spoken_pane_pressed(self) -> None:
        self.pane.say(self.pane.held_back or self.pane.text)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        assert isinstance(event.button, CommandButton)
        if self.controller.pages.top:
            self.controller.press(_PAGE_KEYS.get(event.button.command, "escape"))
        else:
            self.press_button(event.button.command)
        self.post_message(ModelChanged())
