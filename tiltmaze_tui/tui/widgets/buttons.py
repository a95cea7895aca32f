"""The buttons."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Button


class CommandButton(Button, inherit_css=False, inherit_bindings=False):
    """It acts as the mouse goes down, and has no pressed look during which presses would be dropped."""

    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, command: str) -> None:
        super().__init__(command.capitalize(), id=command)
        self.command = command
        self.active_effect_duration = 0

    def focus_on_click(self) -> bool:
        return False

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1:
            event.stop()
            self.press()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()


class ButtonPad(Widget, inherit_css=False):
    """Four tilts in a cross, and the other buttons where they work."""

    def __init__(self) -> None:
        super().__init__(id="controls")
        self.tilts = [CommandButton(command) for command in ("up", "left", "down", "right")]
        self.jump, self.wait, self.undo, self.restart = map(CommandButton, ("jump", "wait", "undo", "restart"))

    def compose(self) -> ComposeResult:
        yield from (*self.tilts, self.jump, self.wait, self.undo, self.restart)

    def offer(self, jump: bool, wait: bool, undo: bool) -> None:
        for button, works in ((self.jump, jump), (self.wait, wait), (self.undo, undo)):
            if button.display != works:
                button.display = works

    @property
    def moves(self) -> list[CommandButton]:
        return [*self.tilts, self.jump, self.wait]

    def in_tab_order(self) -> list[CommandButton]:
        return [button for button in (*self.moves, self.undo, self.restart) if button.display and not button.disabled]
