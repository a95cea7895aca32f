"""A widget of ready-made rows, which repaints only the characters that change."""

from collections.abc import Sequence

from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from ...view.art.scene import Row
from ...view.window_size import SMALLEST_WINDOW, Size, holds
from ..compat.overrides import forget_rendered_lines
from ..terminal_writer import writer_of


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
        (left, top, width, height), writer = self.content_region, writer_of(self)
        for y, (old, new) in enumerate(zip(before, rows[:height], strict=False)):
            if old != new:
                writer.overdraw(Offset(left, top + y), width, old, new)

    def _can_be_overdrawn(self) -> bool:
        """In too small a window widgets overlap and run off the edge, which only Textual's compositor can sort out."""
        if not self.is_mounted:
            return False
        screen = self.screen
        return screen.is_active and not screen.has_class("-small") and holds(Size(*screen.app.size), SMALLEST_WINDOW)

    def render_line(self, y: int) -> Strip:
        style, width = writer_of(self).appearance.style, self.size.width
        row = self.rows[y] if y < len(self.rows) else ()
        return Strip([Segment(text, style(ink)) for text, ink in row]).adjust_cell_length(width, style("text"))
