"""The editor's screen."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from ...control.editing.editor_controller import EditorController
from ...control.narration.announcement import Announcement
from ...editor.canvas import brushes
from ...editor.kept_copy import PAUSE_S
from ...engine.level import ROOM_RULES
from ...english import with_spaces
from ...game.settings import Settings
from ...game.tasks import POLL_MS
from ...storage.text import printable
from ...view.window_size import SMALLEST_WINDOW, Size, holds
from ..alarm import Alarm
from ..board.layout import fit
from ..terminal_writer import writer_of
from ..text_fitting import wrap
from ..widgets.announcer import Announcer
from ..widgets.board import Board, BoardOverlays
from ..widgets.choices import ChoiceList, Chosen
from ..widgets.painted_rows import PaintedRows
from ..widgets.pointer import TargetPointedAt, TargetPressed
from ..widgets.title_bar import TitleBar
from .base import MainScreen, ModelChanged

_TOO_SMALL = f"The window needs to be at least {SMALLEST_WINDOW.width}x{SMALLEST_WINDOW.height}."
_CHECKING = "Checking... Escape or a click here cancels."
_NOT_CHECKED = "Not checked. Escape, a click here or an edit begins again."
_CHECK_AFTER_MS = 150  # a run of edits is checked once, at its end
_BRUSH_WIDTH, _LEAST_BRUSH_ROWS = 13, 16
_AROUND_THE_BOARD = Size(2 + _BRUSH_WIDTH, 9)
_KEY_WORDS = {
    "m": "menu",
    "p": "play",
    "w": "save",
    "h": "share",
    "u": "undo",
    "t": "plate",
    "d": "turn",
    "x": "delete",
}
_HINTS = [(key, word, key) for key, word in _KEY_WORDS.items()]


class EditorScreen(MainScreen):
    window_title = "tiltmaze editor"

    def __init__(self, editor: EditorController, settings: Settings) -> None:
        super().__init__(editor, "editor")
        self.editor, self.settings = editor, settings
        self._title_bar, self.board, self._announcer = TitleBar("title"), Board(), Announcer(margin=1)
        self._brushes, self._verdict = ChoiceList(*brushes(), id="brushes"), PaintedRows("verdict")
        self._alarm = Alarm(self, self._look_at_the_check)
        self._dragging = False

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Widget(Widget(self.board, self._brushes, id="stage"), id="bench")
        yield from (self._verdict, self._announcer)

    def on_mount(self) -> None:
        self.set_interval(PAUSE_S, self._after_a_pause)
        self.set_focus(self.board)

    def on_unmount(self) -> None:
        self._alarm.set(None)
        self.editor.check.stop()

    def follow(self, more_input_waits: bool) -> None:
        self.show()
        self._alarm.set(_CHECK_AFTER_MS if self.editor.check.summary is None else None)

    def _look_at_the_check(self) -> None:
        editor = self.editor
        editor.check.update(editor.state.pack.game, editor.level)
        if editor.check.running:
            self._alarm.set(POLL_MS)
        else:
            self.show()

    def _after_a_pause(self) -> None:
        if self.editor.after_a_pause():
            self.post_message(ModelChanged())

    def show(self) -> None:
        editor, summary, (width, height) = self.editor, self.editor.check.summary, self.app.size
        pack, _, index = editor.state
        view = editor.view()
        space = Size(width - _AROUND_THE_BOARD.width, height - _AROUND_THE_BOARD.height)
        draws = writer_of(self).appearance.draws
        fitted = fit(view.game, view.ground, space, draws)
        if fitted.shown != (view.ground.width, view.ground.height):  # a room's cells can be smaller than a maze's
            fitted = fit(ROOM_RULES, view.ground, space, draws)
        self.board.take_fit(fitted)
        self._brushes.styles.max_height = max(fitted.framed.height, _LEAST_BRUSH_ROWS)
        under = next(iter(view.things_at(editor.canvas.cursor)), None)
        self.board.show(view, BoardOverlays(editor.level.name, cursor=editor.canvas.cursor, picked=under and under.id))
        name = with_spaces(printable(editor.file.path.name), "(unsaved)" if editor.unsaved else "")
        self._title_bar.show(name, f"{index + 1} of {len(pack.levels)}, {view.ground.width}x{view.ground.height}")
        ink = "quiet" if summary is None else "good" if summary.ok else "bad"
        waiting = _NOT_CHECKED if editor.check.cancelled else _CHECKING
        indent = self._announcer.indent
        lines = wrap(summary.text if summary else waiting, max(2, width - 2 * len(indent)))
        self._verdict.set_rows([((indent + line, ink),) for line in lines])
        self._brushes.move_to(brushes().index(editor.canvas.brush))
        text = editor.announcement()
        self._announcer.show(Announcement(text if holds(Size(width, height), SMALLEST_WINDOW) else _TOO_SMALL), _HINTS)
        if self.is_active:  # or it is a page's
            self.app.cursor_position = self.board.screen_offset_of(editor.canvas.cursor)

    def before_mouse(self, event: events.InputEvent) -> None:
        if isinstance(event, events.MouseDown):
            self._dragging = False

    def on_target_pressed(self, event: TargetPressed) -> None:
        """The left button paints, and any other only points."""
        assert not isinstance(event.target, str)
        self._dragging = event.button == 1
        self.editor.click(event.target, paints=self._dragging)

    def on_target_pointed_at(self, event: TargetPointedAt) -> None:
        if self._dragging and event.button == 1 and isinstance(event.target, tuple):
            self.editor.drag_to(event.target)
            self.post_message(ModelChanged())

    def on_chosen(self, event: Chosen) -> None:
        self.editor.canvas.brush = brushes()[event.index]

    def on_announcer_hint_pressed(self, event: Announcer.HintPressed) -> None:
        self.editor.press(event.command)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._verdict.region.contains_point(event.screen_offset):
            self.editor.press("escape")

    def on_mouse_scroll_down(self) -> None:
        self.editor.press("tab")

    def on_mouse_scroll_up(self) -> None:
        self.editor.press("shift+tab")
