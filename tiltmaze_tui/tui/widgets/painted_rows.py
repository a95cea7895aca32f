"""A widget of ready-made rows, which repaints only the characters that change."""

from collections.abc import Sequence
from typing import cast

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from ...view.art.letters.maze_cells import Span
from ...view.window_size import SMALLEST_WINDOW, Size, holds
from ..compat.overrides import forget_rendered_lines
from ..terminal_app import TerminalApp

Row = tuple[Span, ...]


def wrap(text: str, width: int) -> list[str]:
    """Lines no wider than `width` on screen, broken at spaces where there are any."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        if cell_len(paragraph) <= width:
            lines.append(paragraph)
            continue
        line = ""
        for word in (piece for whole in paragraph.split() for piece in chop_cells(whole, max(2, width))):
            if line and cell_len(line) + 1 + cell_len(word) > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}" if line else word
        lines.append(line)
    return lines


def fitted(text: str, width: int) -> str:
    """Exactly `width` wide, with an ellipsis where something is left out."""
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, max(0, width - 1)) + "…"


class PaintedRows(Widget, inherit_css=False):
    """Text here is never read as markup, whoever wrote it."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.rows: Sequence[Row] = ()

    def set_rows(self, rows: Sequence[Row]) -> None:
        before, self.rows = self.rows, rows
        if before == rows:
            return
        if len(before) != len(rows) or not self._can_be_overdrawn():
            self.refresh()
            return
        # Textual must not repaint now, nor use the old lines when it next does.
        forget_rendered_lines(self)
        (left, top, width, height), app = self.content_region, cast(TerminalApp, self.app)
        for y, (old, new) in enumerate(zip(before, rows[:height], strict=False)):
            if old != new:
                app.overdraw(Offset(left, top + y), width, old, new)

    def _can_be_overdrawn(self) -> bool:
        """In too small a window widgets overlap and run off the edge, which only Textual's compositor can sort out."""
        screen = self.screen
        return screen.is_active and not screen.has_class("-small") and holds(Size(*screen.app.size), SMALLEST_WINDOW)

    def render_line(self, y: int) -> Strip:
        inks, width = cast(TerminalApp, self.app).inks, self.size.width
        row = self.rows[y] if y < len(self.rows) else ()
        return Strip([Segment(text, inks[ink]) for text, ink in row]).adjust_cell_length(width, inks["text"])
