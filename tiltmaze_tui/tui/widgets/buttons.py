"""The buttons."""

from collections.abc import Callable
from typing import ClassVar, Self

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Button


class CommandButton(Button, inherit_css=False, inherit_bindings=False):
    """It acts the moment it is pressed, and has no pressed look during which presses would be dropped."""

    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, command: str, obey: Callable[[str], None]) -> None:
        super().__init__(command.capitalize(), id=command)
        self.command, self._obey = command, obey
        self.active_effect_duration = 0

    def focus_on_click(self) -> bool:
        return False

    def press(self) -> Self:
        if not self.disabled and self.display:
            self._obey(self.command)
        return self


class ButtonPad(Widget, inherit_css=False):
    def __init__(self, obey: Callable[[str], None]) -> None:
        super().__init__(id="controls")
        self.pad = [CommandButton(command, obey) for command in ("up", "left", "down", "right")]
        self.jump, self.wait, self.restart = (CommandButton(name, obey) for name in ("jump", "wait", "restart"))

    def compose(self) -> ComposeResult:
        yield from self.in_tab_order()

    def in_tab_order(self) -> list[CommandButton]:
        return [*self.pad, self.jump, self.wait, self.restart]
