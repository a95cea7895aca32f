"""The editor's screen."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from ...control.editing.editor_controller import EditorController
from ...control.editing.tools import Suggesting
from ...control.narration.announcement import Announcement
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
from ..widgets.brush_palette import BrushPalette
from ..widgets.choices import Chosen
from ..widgets.painted_rows import PaintedRows
from ..widgets.pointer import TargetPointedAt, TargetPressed
from ..widgets.title_bar import TitleBar
from .base import MainScreen, ModelChanged

_TOO_SMALL = f"The window needs to be at least {SMALLEST_WINDOW.width}x{SMALLEST_WINDOW.height}."
_CHECKING = "Checking... Escape or a click here cancels."
_NOT_CHECKED = "Not checked. Escape, a click here or an edit begins again."
_CHECK_AFTER_MS = 150  # a run of edits is checked once, at its end
_PROGRESS_MS = 100
_MORE, _VERDICT_ROWS = "More in the menu.", 3
_AROUND_THE_BOARD = Size(3, 9)  # besides the brushes
_KEY_WORDS = {
    "m": "menu",
    "p": "play",
    "w": "save",
    "h": "share",
    "u": "undo",
    "tab": "brush",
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
        self._brushes, self._verdict = BrushPalette(), PaintedRows("verdict")
        self._alarm = Alarm(self, self._look_at_the_work)
        self._dragging = False

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Widget(self.board, self._brushes, id="bench")
        yield from (self._verdict, self._announcer)

    def on_mount(self) -> None:
        self.set_interval(PAUSE_S, self._after_a_pause)
        self.set_focus(self.board)

    def on_unmount(self) -> None:
        self._alarm.set(None)
        self.editor.check.stop()

    def follow(self, more_input_waits: bool) -> None:
        self.show()
        editor = self.editor
        self._alarm.set(POLL_MS if editor.is_working else _CHECK_AFTER_MS if editor.check.summary is None else None)

    def _look_at_the_work(self) -> None:
        editor, page = self.editor, self.editor.pages.top
        editor.news()
        if editor.is_working:
            self._alarm.set(_PROGRESS_MS if editor.tool else POLL_MS)
        if editor.pages.top is not page:  # it now shows the verdict
            self.post_message(ModelChanged())
        self.show()

    def _after_a_pause(self) -> None:
        if self.editor.after_a_pause():
            self.post_message(ModelChanged())

    def show(self) -> None:
        editor, window = self.editor, Size(*self.app.size)
        (pack, _, index), view, tool = editor.state, editor.view(), editor.tool
        draws = writer_of(self).appearance.draws
        palette = BrushPalette.width_in(window.width, draws)
        space = Size(window.width - palette - _AROUND_THE_BOARD.width, window.height - _AROUND_THE_BOARD.height)
        # A maze is fitted as a room is, whose cells can be smaller.
        self.board.take_fit(fit(ROOM_RULES, view.ground, space, draws))
        under = next(iter(view.things_at(editor.canvas.cursor)), None)
        overlays = BoardOverlays(editor.level.name, cursor=editor.canvas.cursor, picked=under and under.id)
        self.board.show(view, overlays._replace(selected=tool.cells if tool else (), ways=editor.ways_in_a_room()))
        self._brushes.show(editor.canvas.brushes, editor.canvas.brush, view, window.width, space.height + 2, draws)
        name = with_spaces(printable(editor.file.path.name), "(unsaved)" if editor.unsaved else "")
        self._title_bar.show(name, f"{index + 1} of {len(pack.levels)}, {view.ground.width}x{view.ground.height}")
        self._show_the_verdict(window.width)
        text = editor.announcement() if holds(window, SMALLEST_WINDOW) else _TOO_SMALL
        hints = (
            [*((key, word, key) for key, word in tool.keys.items()), ("esc", "cancel", "escape")] if tool else _HINTS
        )
        self._announcer.show(Announcement(text), hints, hints_stay=tool is not None)
        if self.is_active:  # or it is a page's
            self.app.cursor_position = self.board.screen_offset_of(editor.canvas.cursor)

    def _show_the_verdict(self, width: int) -> None:
        """Whole sentences, as many as fit. The menu has them all."""
        editor, summary, indent = self.editor, self.editor.check.summary, self._announcer.indent
        ink, sentences = "quiet", [_NOT_CHECKED if editor.check.cancelled else _CHECKING]
        if isinstance(editor.tool, Suggesting):
            sentences = [editor.tool.progress]
        elif summary:
            ink, sentences = "good" if summary.ok else "bad", summary.sentences
        texts = [
            with_spaces(*sentences),
            *(with_spaces(*sentences[:count], _MORE) for count in range(len(sentences) - 1, 0, -1)),
        ]
        wrapped = [wrap(text, max(2, width - 2 * len(indent))) for text in texts]
        lines = next((lines for lines in wrapped if len(lines) <= _VERDICT_ROWS), wrapped[-1])
        self._verdict.set_rows([((indent + line, ink),) for line in lines] + [()] * (_VERDICT_ROWS - len(lines)))

    def before_mouse(self, event: events.InputEvent) -> None:
        if isinstance(event, events.MouseDown):
            self._dragging = False

    def on_target_pressed(self, event: TargetPressed) -> None:
        """The left button paints, and any other only points."""
        assert not isinstance(event.target, str)
        self._dragging = event.button == 1 and self.editor.tool is None
        self.editor.click(event.target, paints=event.button == 1)

    def on_target_pointed_at(self, event: TargetPointedAt) -> None:
        if self._dragging and event.button == 1 and isinstance(event.target, tuple):
            self.editor.drag_to(event.target)
            self.post_message(ModelChanged())

    def on_chosen(self, event: Chosen) -> None:
        self.editor.choose_brush(event.index)

    def on_announcer_hint_pressed(self, event: Announcer.HintPressed) -> None:
        self.editor.press(event.command)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._verdict.region.contains_point(event.screen_offset):
            self.editor.press("escape")

    def on_mouse_scroll_down(self) -> None:
        self.editor.press("tab")

    def on_mouse_scroll_up(self) -> None:
        self.editor.press("shift+tab")
