"""The bar at the top of every screen."""

from rich.cells import cell_len
from textual.strip import Strip

from ...view.art.scene import Row
from ..text_fitting import fitted
from .painted_rows import PaintedRows


class TitleBar(PaintedRows):
    _left = _right = ""

    def show(self, left: str, right: str) -> None:
        self._left, self._right = left, right
        self.set_rows([self._row()])

    def render_line(self, y: int) -> Strip:
        self.rows = [self._row()]  # it is first shown before it has a width
        return super().render_line(y)

    def _row(self) -> Row:
        width = self.size.width
        right = f" {self._right} " if cell_len(self._right) + 2 <= width else fitted(f" {self._right}", width)
        return ((fitted(f" {self._left}", max(0, width - cell_len(right))) + right, "bar"),)
