"""The editor's brushes, each by its picture. Where they do not all fit, it shows the page with the chosen one."""

from collections.abc import Sequence

from textual import events

from ...editor.brushes import FOLDED_TRAPS, Brush, letter_of, name_of
from ...view.art.brush_pictures import picture_of
from ...view.art.pixels.cell import cell_sprite
from ...view.art.scene import Row
from ...view.snapshot import View
from ...view.window_size import Size
from ..text_fitting import fitted
from .choices import Chosen
from .painted_rows import PaintedRows

_ART = Size(4, 2)
_WITH_ITS_NAME, _BY_ITSELF, _IN_LETTERS = Size(10, 3), Size(5, 3), Size(13, 1)
_WIDE = 72  # columns of the window


class BrushPalette(PaintedRows):
    def __init__(self) -> None:
        super().__init__("brushes")
        self._tile, self._across, self._to_a_page = _IN_LETTERS, 1, 1
        self._first = self._count = 0

    @staticmethod
    def width_in(window: int, drawn: bool) -> int:
        tile, across = _tiles_in(window, drawn)
        return across * tile.width - 1

    def show(self, brushes: Sequence[Brush], chosen: Brush, view: View, window: int, height: int, drawn: bool) -> None:
        (self._tile, self._across), self._count = _tiles_in(window, drawn), len(brushes)
        self._to_a_page = self._across * max(1, (height - 1) // self._tile.height)
        page, pages = brushes.index(chosen) // self._to_a_page, -(-len(brushes) // self._to_a_page)
        self._first, width = page * self._to_a_page, self.width_in(window, drawn)
        heading = f"Brush {page + 1}/{pages}" if pages > 1 else "Brushes"
        lines: list[Row] = [((heading.center(width), "accent"),)]
        tiles = [
            self._lines_of(brush, brush == chosen, view, drawn) for brush in brushes[self._first :][: self._to_a_page]
        ]
        for first in range(0, len(tiles), self._across):
            lines += [sum(parts, ()) for parts in zip(*tiles[first : first + self._across], strict=True)]
        if self._tile == _BY_ITSELF:  # there is room for one name
            row, column = divmod(brushes.index(chosen) - self._first, self._across)
            name = fitted(_label_of(chosen, view), width).strip().center(_ART.width)
            before = " " * (width - len(name)) * column
            lines[(row + 1) * self._tile.height] = ((before, "text"), (name, "ball"))
        self.styles.width, self.styles.height = width, height if pages > 1 else len(lines)
        self.set_rows(lines + [()] * (height - len(lines)))

    def _lines_of(self, brush: Brush, is_chosen: bool, view: View, drawn: bool) -> list[Row]:
        sign, picture = picture_of(brush.kind, letter_of(brush, view), is_held=bool(brush.variant))
        picture, name = picture.made_of(view.material), _label_of(brush, view)
        ink, width = "ball" if is_chosen else "text", self._tile.width - 1
        if not drawn:
            return [((fitted(f"{'>' if is_chosen else ' '}{sign} {name}", width), ink), (" ", "text"))]
        art, margin = cell_sprite(picture, _ART), (width - _ART.width) // 2
        before, after = (" " * margin, "text"), (" " * (self._tile.width - _ART.width - margin), "text")
        label = fitted(name.center(width), width) if margin else " " * width
        return [*((before, *pixels, after) for pixels in art), ((label, ink), (" ", "text"))]

    def on_click(self, event: events.Click) -> None:
        """On the heading, it turns to the next page."""
        row, column = (event.y - 1) // self._tile.height, min(self._across - 1, event.x // self._tile.width)
        index = self._first + (row * self._across + column if event.y else self._to_a_page)
        if index < self._count or (self._first and not event.y):
            self.post_message(Chosen(index if index < self._count else 0))


def _label_of(brush: Brush, view: View) -> str:
    return "traps..." if brush.kind == FOLDED_TRAPS else name_of(brush, letter_of(brush, view))


def _tiles_in(window: int, drawn: bool) -> tuple[Size, int]:
    """The size of each, and how many stand side by side."""
    if window >= _WIDE:
        return (_WITH_ITS_NAME, 3) if drawn else (_IN_LETTERS, 2)
    return (_BY_ITSELF, 2) if drawn else (_IN_LETTERS, 1)
