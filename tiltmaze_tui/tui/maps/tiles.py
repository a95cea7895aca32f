"""Lines of text, some of which belongs to a choice."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from ...view.art.scene import Row

TileText = tuple[str, str, int | None]  # text, ink, and the choice that it belongs to


class TileLayout(NamedTuple):
    lines: list[Row]
    tiles: dict[int, Region]  # by choice
    heading: int  # the line that stays in sight while the others scroll


def located(lines: list[list[TileText]], heading: int) -> TileLayout:
    tiles: dict[int, Region] = {}
    for y, line in enumerate(lines):
        x = 0
        for text, _, index in line:
            if index is not None:
                part = Region(x, y, cell_len(text), 1)
                tiles[index] = tiles.get(index, part).union(part)
            x += cell_len(text)
    return TileLayout([tuple((text, ink) for text, ink, _ in line) for line in lines], tiles, heading)


def gap(width: int) -> TileText:
    return " " * width, "text", None


def stars_as_text(stars: int) -> str:
    return ("*" * stars).ljust(3, "\N{MIDDLE DOT}")
