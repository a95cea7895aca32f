"""The editor, in the layout for screen readers."""

from ...control.editing.editor_controller import EditorController
from ...editor.kept_copy import PAUSE_S
from ...game.settings import Settings
from ...game.tasks import POLL_MS
from ...view.snapshot import View
from ..alarm import Alarm
from ..widgets.board import BoardOverlays
from ..widgets.pointer import TargetPressed
from .base import ModelChanged
from .spoken import SpokenScreen

_BUTTON_KEYS = {"undo": "u", "jump": "tab", "wait": "space", "restart": "m"}
_BUTTON_LABELS = {"jump": "Tool", "wait": "Put", "restart": "Menu"}


class SpokenEditorScreen(SpokenScreen):
    window_title = "tiltmaze editor"

    def __init__(self, editor: EditorController, settings: Settings) -> None:
        super().__init__(editor, settings, editor.welcome_back)
        self.editor = editor
        self._alarm = Alarm(self, self._look_at_the_check)
        for button in self.controls.buttons:
            button.label = _BUTTON_LABELS.get(button.command, button.label)

    def on_mount(self) -> None:
        self.set_interval(PAUSE_S, self._after_a_pause)

    def _after_a_pause(self) -> None:
        if self.editor.after_a_pause():
            self.post_message(ModelChanged())

    def on_unmount(self) -> None:
        self._alarm.set(None)
        self.editor.check.stop()

    def showing(self) -> tuple[View, BoardOverlays]:
        return self.editor.view(), BoardOverlays(
            cursor=self.editor.canvas.cursor, selected=self.editor.tool.cells if self.editor.tool else ()
        )

    def follow(self, more_input_waits: bool) -> None:
        self.speak(self.editor.sayings, self.editor.announcement())
        self._alarm.set(POLL_MS if self.editor.check.summary is None or self.editor.is_working else None)
        if self.is_active:
            self.show()

    def _look_at_the_check(self) -> None:
        sayings = self.editor.sayings
        if verdict := self.editor.news():
            self.pane.add(verdict)
        elif sayings != self.editor.sayings:
            self.post_message(ModelChanged())
        elif self.editor.is_working:
            self._alarm.set(POLL_MS)

    def press_button(self, command: str) -> None:
        self.editor.press(_BUTTON_KEYS.get(command, command))

    def on_target_pressed(self, event: TargetPressed) -> None:
        assert not isinstance(event.target, str)
        self.editor.click(event.target, paints=event.button == 1)
