"""A widget of ready-made rows, which repaints only the characters that change."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import cast

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.geometry import Offset
from textual.strip import Strip
from textual.widget import Widget

from ...view.sprites import Run
from ..terminal_app import TerminalApp

Row = tuple[Run, ...]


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


class Rows(Widget):
    """Text here is never read as markup, whoever wrote it."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self.rows: Sequence[Row] = ()

    def set_rows(self, rows: Sequence[Row]) -> None:
        before, self.rows = self.rows, rows
        if before == rows:
            return
        if len(before) != len(rows) or not self.screen.is_active or self.screen.has_class("-small"):
            self.refresh()
            return
        # Textual must not repaint now, nor use the old lines when it next does.
        self._styles_cache.clear()
        region = self.content_region
        for y, (old, new) in enumerate(zip(before, rows[: region.height], strict=False)):
            if old != new:
                left, right = _changed_span(old, new)
                cast(TerminalApp, self.app).overdraw(
                    Offset(region.x + left, region.y + y), self._strip(y, region.width).crop(left, right)
                )

    def render_line(self, y: int) -> Strip:
        return self._strip(y, self.size.width)

    def _strip(self, y: int, width: int) -> Strip:
        inks = cast(TerminalApp, self.app).inks
        row = self.rows[y] if y < len(self.rows) else ()
        return Strip([Segment(text, inks[ink]) for text, ink in row]).adjust_cell_length(width, inks["text"])


def _changed_span(old: Row, new: Row) -> tuple[int, int]:
    """From a row's first changed column to just after its last."""
    if not all(text.isascii() for text, _ in old + new):
        return 0, max(sum(cell_len(text) for text, _ in row) for row in (old, new))
    before, after = ([(letter, ink) for text, ink in row for letter in text] for row in (old, new))
    differ = [x for x, (a, b) in enumerate(zip_longest(before, after)) if a != b]
    return (differ[0], differ[-1] + 1) if differ else (0, 0)
