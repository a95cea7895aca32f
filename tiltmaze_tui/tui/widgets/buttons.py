"""The buttons."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widget import Widget
from textual.widgets import Button

from ...control.commands.board import CHOOSING_A_JUMP
from ...control.controller import Controller
from ...control.modes import WatchingReplay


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
        self._session: object = None
        self.tilts = [CommandButton(command) for command in ("up", "left", "down", "right")]
        self.jump, self.wait, self.undo, self.restart = map(CommandButton, ("jump", "wait", "undo", "restart"))

    @property
    def buttons(self) -> list[CommandButton]:
        return [*self.moves, self.undo, self.restart]

    def compose(self) -> ComposeResult:
        yield from self.buttons

    def follow(self, controller: Controller, hides: bool = True, is_on_a_page: bool = False) -> None:
        """Offer, freeze or free the buttons. One that has no use is hidden, or without `hides` disabled."""
        game, session = controller.game, controller.game.session
        level = session.run.state.level
        useless = {
            self.jump: game.room is None or level.jumps == 0,
            self.wait: not level.traps and not any(gate.option("open_ms") for gate in level.pieces_of("gate")),
            self.undo: not session.undoes,
        }
        has_ended = session.run.state.status in ("deadlocked", "completed")
        frozen = has_ended and not isinstance(controller.mode, WatchingReplay) and not is_on_a_page
        for button in self.buttons:
            is_useless = useless.get(button, False)
            is_off = is_useless or (frozen and button in self.moves)
            if is_off and self.is_mounted and self.screen.focused is button:
                self.screen.set_focus(self.restart)
            if button.display == (is_useless and hides):
                button.display = not button.display
            button.disabled = is_off
        self.jump.set_class(controller.mode is CHOOSING_A_JUMP, "-armed")

    def give_up_the_focus_in(self, session: object, board: Widget) -> None:
        """To the board, if this is another run than before."""
        before, self._session = self._session, session
        if before is not session and self.is_mounted:
            self.screen.set_focus(board)

    def focus_next(self, board: Widget, by: int) -> str:
        """Go round the board and the buttons. Gives the name of the button that is reached, if it is one."""
        ring, focused = [board, *self.in_tab_order()], self.screen.focused
        target = ring[(ring.index(focused) + by) % len(ring)] if focused in ring else board
        self.screen.set_focus(target)
        return "" if target is board else f"{target.id} button.".capitalize()

    @property
    def moves(self) -> list[CommandButton]:
        return [*self.tilts, self.jump, self.wait]

    def in_tab_order(self) -> list[CommandButton]:
        return [button for button in self.buttons if not button.disabled]
