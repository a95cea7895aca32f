"""The wooden frame round the drawn board, and the card for a cleared room."""

from collections.abc import Sequence
from itertools import product

from ....engine.inputs import HEADING
from ..scene import Motion, Row, Span, joined
from .cell import half_block

_STAR = ("..b..", ".bbb.", "bbbbb", ".bbb.", ".b.b.")
_DOT = (".....", ".....", "..b..", ".....", ".....")
_CARD_WIDTH = 21


def framed(lines: Sequence[Row], width: int, motion: Motion | None, wordless: bool = False) -> list[Row]:
    """One character thick. While the board is tilted, its low side is in shadow and its high side lit."""
    down, right = HEADING[motion.tilt] if motion and motion.tilt in HEADING else (0, 0)

    def edge(above: str, below: str, length: int = 1) -> Span:
        character, ink = half_block(above, below, wordless)
        return character * length, ink

    top = edge(
        *{-1: ("page", "wall_dark"), 0: ("wall_light", "wall"), 1: ("wall_light", "wall_light")}[down], width + 2
    )
    bottom = edge(
        *{-1: ("wall_light", "wall_dark"), 0: ("wall", "wall_dark"), 1: ("wall_dark", "page")}[down], width + 2
    )
    sides = {-1: "wall_dark", 0: "wall", 1: "wall_light"}
    left_side, right_side = edge(sides[right], sides[right]), edge(sides[-right], sides[-right])
    return [(top,), *((left_side, *line, right_side) for line in lines), (bottom,)]


def drawn_card(stars: int, words: Sequence[str]) -> list[Row]:
    """A star for each that was won and a dot for each that was not, over some words."""
    pixels = [["pit"] * _CARD_WIDTH for _ in range(1 + len(_STAR))]
    for number in range(3):
        shape, colour = (_STAR, "yellow") if number < stars else (_DOT, "pit_text")
        for y, x in product(range(5), repeat=2):
            if shape[y][x] == "b":
                pixels[1 + y][2 + 6 * number + x] = colour
    lines = [joined(map(half_block, upper, lower)) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]
    return [*lines, *(((text.center(_CARD_WIDTH), "white/pit"),) for text in words)]
