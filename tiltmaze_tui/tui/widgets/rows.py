"""A widget of ready-made rows, which repaints only the characters that change."""

from collections.abc import Sequence
from typing import cast

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from textual.geometry import Region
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
        if len(before) != len(rows):
            self.refresh()
        elif changes := [
            _change(y, old, new) for y, (old, new) in enumerate(zip(before, rows, strict=True)) if old != new
        ]:
            self.refresh(*changes)

    def render_line(self, y: int) -> Strip:
        inks = cast(TerminalApp, self.app).inks
        row = self.rows[y] if y < len(self.rows) else ()
        strip = Strip([Segment(text, inks[ink]) for text, ink in row])
        return strip.adjust_cell_length(self.size.width, inks["text"])


def _change(y: int, old: Row, new: Row) -> Region:
    """The stretch of a row from its first changed character to its last."""
    before, after = ([(letter, ink) for text, ink in row for letter in text] for row in (old, new))
    if not all(text.isascii() for text, _ in old + new):
        return Region(0, y, max(sum(cell_len(text) for text, _ in row) for row in (old, new)), 1)
    differ = [x for x, (a, b) in enumerate(zip(before, after, strict=False)) if a != b]
    shorter, longer = sorted((len(before), len(after)))
    left = differ[0] if differ else shorter
    right = longer if longer > shorter else differ[-1] + 1 if differ else left
    return Region(left, y, max(1, right - left), 1)
