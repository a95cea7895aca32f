"""The editor's screen."""

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from ...editor.editor import Editor, brushes
from ...engine.timeline import begin
from ...english import sentence
from ...game.reply import Announcement
from ...storage.text import printable
from ...view.snapshot import view_of
from ...view.speech.cells import label
from ...view.speech.words import SpeechOptions
from ...view.window_size import SMALLEST_WINDOW, Size, holds
from ..widgets.board import Board, BoardOverlays
from ..widgets.painted_rows import PaintedRows, wrap
from ..widgets.status import Announcer, TitleBar
from .base import BaseScreen

_TOO_SMALL = f"The window needs to be at least {SMALLEST_WINDOW.width}x{SMALLEST_WINDOW.height}."
_CHECKING = "Checking... Escape or a click here cancels."
_NOT_CHECKED = "Not checked. Escape, a click here or an edit begins again."
_BRUSH_WIDTH = 11
_AROUND_THE_BOARD = Size(2 + _BRUSH_WIDTH, 9)
_HINTS = [(key, word, key) for key, word in (("?", "help"), ("p", "play"), ("w", "save"), ("u", "undo"), ("q", "quit"))]
_HINTS += [
    (key, word, key)
    for key, word in (
        ("k", "set"),
        ("v", "solution"),
        ("c", "problem"),
        ("t", "trigger"),
        ("d", "turn"),
        ("x", "delete"),
        ("n", "new"),
    )
]


class EditorScreen(BaseScreen):
    def __init__(self, editor: Editor) -> None:
        super().__init__(id="editor")
        self._editor = editor
        self._title_bar, self.board, self._announcer = TitleBar("title"), Board(), Announcer()
        self._brushes, self._verdict = PaintedRows("brushes"), PaintedRows("verdict")
        self._first_brush = 0

    def compose(self) -> ComposeResult:
        yield self._title_bar
        yield Widget(Widget(self.board, id="stage"), self._brushes, id="bench")
        yield from (self._verdict, self._announcer)

    def show(self) -> None:
        editor, verdict, (width, height) = self._editor, self._editor.verdict, self.app.size
        pack, _, index = editor.sheet
        view = view_of(begin(pack.game, pack, index).state)._replace(trail=frozenset(verdict.places if verdict else ()))
        self.board.fit(view, Size(width - _AROUND_THE_BOARD.width, height - _AROUND_THE_BOARD.height))
        under = next(iter(view.things_at(editor.cursor)), None)
        self.board.show(view, editor.cursor, editor.level.name, BoardOverlays(picked=under and under.id))
        name = printable(editor.file.path.name) + " (unsaved)" * editor.unsaved
        self._title_bar.show(name, f"{index + 1} of {len(pack.levels)}, {view.ground.width}x{view.ground.height}")
        ink = "quiet" if verdict is None else "good" if verdict.ok else "bad"
        waiting = _NOT_CHECKED if editor.check_cancelled else _CHECKING
        lines = wrap(verdict.text if verdict else waiting, max(2, self._verdict.size.width))
        self._verdict.set_rows([((line, ink),) for line in lines])
        chosen, shown = brushes().index(editor.brush), max(1, self._brushes.size.height)
        self._first_brush = max(0, min(chosen - shown // 2, len(brushes()) - shown))
        rows = [
            ((f" > {brush:8}", "ball") if brush == editor.brush else (f"   {brush}", "quiet"),) for brush in brushes()
        ]
        if self._first_brush + shown < len(brushes()) and shown > 2:
            last = self._first_brush + shown - 1
            rows[last] = ((f" v {brushes()[last]}", "quiet"),)
        self._brushes.set_rows(rows[self._first_brush :])
        where = sentence(label(view, editor.cursor, SpeechOptions()).replace(": ball", ": start"), editor.selection())
        self._announcer.show(
            Announcement(editor.said or where if holds(Size(width, height), SMALLEST_WINDOW) else _TOO_SMALL), _HINTS
        )
        self.app.cursor_position = self.board.screen_offset_of(editor.cursor)

    def take_click(self, event: events.MouseEvent, widget: Widget | None) -> None:
        """The left button paints, and any other only points."""
        editor = self._editor
        if place := self.board.place_under(event):
            (editor.paint_at if event.button == 1 else editor.point_at)(place)
        elif widget is self._brushes:
            editor.brush = brushes()[
                min(len(brushes()) - 1, self._first_brush + event.screen_y - self._brushes.region.y)
            ]
        elif widget is self._verdict:
            editor.press("escape")
        elif widget is self._announcer:
            editor.press(self._announcer.command_at(*(event.screen_offset - self._announcer.region.offset)) or "")
