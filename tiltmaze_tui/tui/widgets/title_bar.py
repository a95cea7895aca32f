"""The bar at the top of every screen."""

from rich.cells import cell_len

from ..text_fitting import fitted
from .painted_rows import PaintedRows


class TitleBar(PaintedRows):
    def show(self, left: str, right: str, banner: str = "") -> None:
        width = self.size.width
        if banner:
            self.set_rows([((fitted(f"* * *   {banner.upper()}   * * *".center(width), width), "finish"),)])
            return
        right = f" {right} " if cell_len(right) + 2 <= width * 3 // 4 else fitted(f" {right}", width * 3 // 4)
        self.set_rows([((fitted(f" {left}", max(0, width - cell_len(right))) + right, "bar"),)])
