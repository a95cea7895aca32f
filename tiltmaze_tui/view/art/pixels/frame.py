"""The frame round the drawn board, and the card for a cleared room."""

from collections.abc import Sequence
from itertools import product

from ....engine.inputs import HEADING
from ..scene import Motion, Row, Span, characters_of, joined
from .cell import half_block
from .materials import ink_in

_STAR = (
    "....b....",
    "...bbb...",
    "...bbb...",
    "bbbbbbbbb",
    ".bbbbbbb.",
    "..bbbbb..",
    "..bbbbb..",
    ".bbb.bbb.",
    ".b.....b.",
)
_SMALL_STAR = ("...b...", "..bbb..", "bbbbbbb", ".bbbbb.", "..bbb..", ".bb.bb.")


def framed(
    lines: Sequence[Row], width: int, material: str, motion: Motion | None = None, wordless: bool = False
) -> list[Row]:
    """One character thick. While the board is tilted, its low side is in shadow and its high side lit."""
    down, right = HEADING[motion.tilt] if motion and motion.tilt in HEADING else (0, 0)

    def edge(above: str, below: str, length: int = 1) -> Span:
        character, ink = half_block(above, below, wordless)
        return character * length, ink_in(material, ink)

    top = edge(
        *{-1: ("page", "wall_dark"), 0: ("wall_light", "wall"), 1: ("wall_light", "wall_light")}[down], width + 2
    )
    bottom = edge(
        *{-1: ("wall_light", "wall_dark"), 0: ("wall", "wall_dark"), 1: ("wall_dark", "page")}[down], width + 2
    )
    sides = {-1: "wall_dark", 0: "wall", 1: "wall_light"}
    left_side, right_side = edge(sides[right], sides[right]), edge(sides[-right], sides[-right])
    return [(top,), *((left_side, *line, right_side) for line in lines), (bottom,)]


def star_rows(stars: int, paper: str, is_small: bool = False) -> list[Row]:
    """Three, of which those that were not won are unlit."""
    shape = _SMALL_STAR if is_small else _STAR
    side = len(shape[0]) + 2
    pixels = [[paper] * (3 * side) for _ in range(len(shape) + len(shape) % 2)]
    for number, y, x in product(range(3), range(len(shape)), range(side - 2)):
        if shape[y][x] == "b":
            pixels[y][1 + side * number + x] = "star" if number < stars else "unlit"
    return [joined(map(half_block, upper, lower)) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def drawn_card(stars: int, words: Sequence[str]) -> list[Row]:
    """The stars over some words."""
    rows = star_rows(stars, "panel", is_small=True)
    width = len(characters_of(rows[0]))
    return [((" " * width, "panel/panel"),), *rows, *(((text.center(width), "bright/panel"),) for text in words)]
