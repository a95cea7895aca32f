"""What the app asks of a screen."""

import asyncio
from collections.abc import Sequence

from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget

from ...control.activities import Activity
from ...game.settings import Settings
from ...view.art.scene import Row
from ..board.layout import Box
from ..compat.overrides import BareScreen
from ..widgets.board import Board

_MOST_ROUNDS = 100


class ModelChanged(Message):
    """The game or the editor has changed by itself, and the app should follow it."""


class BaseScreen(BareScreen, inherit_css=False, inherit_bindings=False):
    AUTO_FOCUS = ""

    def __init__(self, controller: Activity, kind: str) -> None:
        super().__init__(classes=kind)  # and not an id, since test play is a second game's screen
        self.controller = controller

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.show(), immediate=True)

    def show(self) -> None:
        """Bring the widgets into line with the model."""
        raise NotImplementedError

    def repaint(self) -> None:
        for widget in self.walk_children(with_self=True):
            widget.refresh()

    async def take_key(self, key: str) -> None:
        self.controller.press(key)

    def take_paste(self, text: str) -> None:
        self.controller.paste(text)

    def before_mouse(self, event: events.InputEvent) -> None:
        """Called for every mouse event, also one that a disabled widget then drops."""

    async def until_handled(self) -> None:
        """Wait while the widgets' messages come up to this screen."""
        nodes = self.walk_children(with_self=True)
        for _ in range(_MOST_ROUNDS):
            await asyncio.sleep(0)
            if not any(node.message_queue_size for node in nodes):
                return


class MainScreen(BaseScreen):
    """The game's or the editor's, which stays under the pages."""

    draws_pages = True
    window_title: str
    settings: Settings
    board: Board

    def backdrop(self) -> tuple[Offset, Sequence[Row]] | None:
        """Where its board is and how it looks, for behind a dialog, which would cut any words in two."""
        return self.board.content_region.offset, self.board.rows

    def come_back(self) -> None:
        """The editor, or test play, that covered this screen has ended."""

    def note_input(self) -> None:
        """A key or a click has come."""

    def follow(self, more_input_waits: bool) -> None:
        """Called after every input, also while a page covers this screen."""
        raise NotImplementedError

    def usable_part_of(self, window: tuple[int, int]) -> tuple[int, int]:
        return window

    def set_absent(self, reason: str, absent: bool) -> None:
        """The player cannot see the app, or can again."""


def put_in_box(widget: Widget, box: Box | None) -> None:
    widget.display = box is not None
    if box is not None:
        widget.styles.offset, widget.styles.width, widget.styles.height = (box.x, box.y), box.width, box.height
