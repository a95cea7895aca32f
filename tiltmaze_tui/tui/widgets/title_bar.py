"""The bar at the top of every screen."""

from rich.cells import cell_len

from ..text_fitting import fitted
from .painted_rows import PaintedRows


class TitleBar(PaintedRows):
    def show(self, left: str, right: str) -> None:
        width = self.size.width
        right = f" {right} " if cell_len(right) + 2 <= width else fitted(f" {right}", width)
        self.set_rows([((fitted(f" {left}", max(0, width - cell_len(right))) + right, "bar"),)])
