"""One cell of the drawn board: its ground, the sprites on it and their labels, as characters."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....engine.world.things import PixelArt
from ...window_size import Size
from ..scene import Span, Sprite, joined
from .ground import Terrain, as_a_label, terrain_pixels
from .materials import row_in
from .sprites import Pixels, pixels_of

HALF_BLOCK = "▄"  # its ink is the lower pixel, and its paper the upper


class Figure(NamedTuple):
    """A sprite on a cell."""

    art: PixelArt
    hue: str
    direction: str | None = None
    label: str = ""
    shift: tuple[int, int] = (0, 0)  # pixels down and right, while it moves
    shrink: int = 0  # pixels on each side, while it drops
    is_loose: bool = False  # it lies over the corners of a mark, and not under them
    accent: str = ""  # the hue of its link, for its highlights and its label
    is_a_ghost: bool = False


class CellPicture(NamedTuple):
    """All that decides how a cell looks."""

    terrain: Terrain
    figures: tuple[Figure, ...] = ()  # from the bottom up
    corners: str = ""  # a colour
    countdown: Span | None = None  # of a mark or a hazard
    word: Span | None = None  # in Classic, on the ground itself
    has_the_cursor: bool = False
    lit_sides: str = ""  # of "udlr"
    lines: tuple[tuple[str, int, str], ...] = ()  # on the ground: each with its colour, its lane and its sides

    def made_of(self, material: str) -> "CellPicture":
        return self._replace(terrain=self.terrain._replace(material=material))


@lru_cache(maxsize=4096)
def cell_sprite(picture: CellPicture, cell: Size, wordless: bool = False) -> Sprite:
    pixels = cell_pixels(picture, cell, wordless)
    characters = [
        [half_block(above, below, wordless) for above, below in zip(upper, lower, strict=True)]
        for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    if not wordless:
        for (y, x), character in _text(picture, cell).items():
            if 0 <= y < cell.height and 0 <= x < cell.width:
                characters[y][x] = character
    return tuple(row_in(picture.terrain.material, joined(row)) for row in characters)


def half_block(above: str, below: str, wordless: bool = False) -> Span:
    """A space is a third of the bytes, and leaves no seam in any font."""
    return " " if above == below and not wordless else HALF_BLOCK, f"{below}/{above}"


def cell_pixels(picture: CellPicture, cell: Size, wordless: bool = False) -> list[list[str]]:
    pixels = terrain_pixels(picture.terrain, cell.width, 2 * cell.height)
    if picture.word and cell.height == 2 and not wordless:
        pixels = as_a_label(picture.terrain, pixels)
    for colour, lane, sides in picture.lines:
        if cell.height > 2:
            _line(pixels, colour, lane, sides)
        elif not picture.figures:  # a line would be as thick as a piece's parts
            pixels[1 + lane // 2 % 2][cell.width // 2 - 1 + lane % 2] = colour
    fixed = [figure for figure in picture.figures if not figure.is_loose]
    for figure in fixed:
        _stamp(pixels, figure, cell)
    if picture.corners:
        # Under the ball, the lower corners are all that shows of a plate.
        _corners(pixels, picture.corners, only_above=bool(fixed))
    for figure in picture.figures:
        if figure.is_loose:
            _stamp(pixels, figure, cell)
            if wordless and figure.label.isdigit():
                _pips(pixels, int(figure.label), _label_ink(figure, cell).partition("/")[0])
    if picture.has_the_cursor and not _has_brackets(cell, wordless):
        _corners(pixels, "bright", only_above=False)
    for y, x in product(range(len(pixels)), range(cell.width)) if picture.lit_sides else ():
        edges = {"u": y == 0, "d": y == len(pixels) - 1, "l": x == 0, "r": x == cell.width - 1}
        if any(edges[side] for side in picture.lit_sides):
            pixels[y][x] = "bright"
    return pixels


def _has_brackets(cell: Size, wordless: bool) -> bool:
    """As its cursor. In the smallest cell they would hide half of what is there."""
    return cell.width > 4 and not wordless


def _figure_pixels(figure: Figure, cell: Size) -> Pixels:
    """Square, but for a cell so low and wide that a square would hide behind its label."""
    height = 2 * cell.height
    width = cell.width if cell.height == 2 else height
    sprite = pixels_of(figure.art, figure.hue, figure.direction, width - 2 * figure.shrink, height - 2 * figure.shrink)
    if figure.is_a_ghost:
        return _as_a_ghost(sprite)
    highlight = {f"{figure.hue}.light": f"{figure.accent}.body"} if figure.accent else {}
    return tuple(tuple(highlight.get(colour, colour) for colour in row) for row in sprite)


def _as_a_ghost(sprite: Pixels) -> Pixels:
    """Every other pixel, so that what lies under it shows through."""
    return tuple(tuple("" if (x + y) % 2 else colour for x, colour in enumerate(row)) for y, row in enumerate(sprite))


def _stamp(pixels: list[list[str]], figure: Figure, cell: Size) -> None:
    sprite, (down, right) = _figure_pixels(figure, cell), figure.shift
    for y, row in enumerate(sprite, down + figure.shrink):
        for x, colour in enumerate(row, right + (cell.width - len(row)) // 2):
            if colour and 0 <= y < len(pixels) and 0 <= x < cell.width:
                pixels[y][x] = colour


def _line(pixels: list[list[str]], colour: str, lane: int, sides: str) -> None:
    """From near the middle to each of these sides."""
    height, width = len(pixels), len(pixels[0])
    y, x = ((size // 2 - 1 + (0, 2, -2, 1, -1)[lane % 5] * max(1, size // 8)) % size for size in (height, width))
    arms = {
        "u": (range(y + 1), [x]),
        "d": (range(y, height), [x]),
        "l": ([y], range(x + 1)),
        "r": ([y], range(x, width)),
    }
    for side in sides:
        for row, column in product(*arms[side]):
            pixels[row][column] = colour


def _corners(pixels: list[list[str]], colour: str, only_above: bool) -> None:
    arm = len(pixels) // 3
    for y, x in [*((0, n) for n in range(arm)), *((n, 0) for n in range(arm))]:
        for row in [pixels[y]] if only_above else [pixels[y], pixels[-1 - y]]:
            row[x] = row[-1 - x] = colour


def _pips(pixels: list[list[str]], number: int, colour: str) -> None:
    """As on a die, in place of a number."""
    size = max(1, len(pixels) // 6)
    spots = [(0, 0), (-1, -1), (1, 1), (-1, 1), (1, -1), (0, -1), (0, 1), (-1, 0), (1, 0)]
    for down, right in spots[1 - number % 2 :][:number]:
        top, left = (len(pixels) - size) // 2 + down * size, (len(pixels[0]) - size) // 2 + right * size
        for y, x in product(range(size), repeat=2):
            pixels[top + y][left + x] = colour


def _label_ink(figure: Figure, cell: Size) -> str:
    """A hollow sprite has its label on the floor."""
    if figure.accent:
        return f"{figure.accent}.text/{figure.accent}.body"
    sprite = _figure_pixels(figure._replace(shrink=0), cell)
    hollow = figure.is_a_ghost or not sprite[cell.height // 2 * 2][len(sprite[0]) // 2]
    return f"{figure.hue}.body/floor" if hollow else f"{figure.hue}.text/{figure.hue}.body"


def _text(picture: CellPicture, cell: Size) -> dict[tuple[int, int], Span]:
    """By row and column. The top figure's label is in the middle, and what it covers keeps a corner."""
    text: dict[tuple[int, int], Span] = {}
    middle, last = cell.height // 2, cell.height - 1

    def write(words: str, ink: str, spots: Iterable[tuple[int, int]]) -> None:
        for y, x in spots:
            places = [(y, x + n) for n in range(len(words))]
            if not any(place in text for place in places):
                text.update({place: (letter, f"{ink}/bold") for place, letter in zip(places, words, strict=True)})
                return

    def centre(words: str) -> int:
        return (cell.width - len(words)) // 2

    if picture.countdown:
        words, ink = picture.countdown
        row = last if picture.terrain.colour == "deadly" else 0 if picture.figures else middle
        # In a corner, so that a small sprite under it stays in sight.
        write(words, ink, [(row, 0 if row == 0 and cell.height <= 3 else centre(words))])
    moving = [figure for figure in picture.figures if figure.is_loose and figure.shift != (0, 0)]
    for depth, figure in enumerate(reversed(moving or picture.figures)):
        words, (down, right) = figure.label, figure.shift
        spots = [(middle + round(down / 2), centre(words) + right)] if depth == 0 or moving else []
        spots += [] if moving else [(y, x) for y in (last, 0) for x in (cell.width - len(words), 0)]
        hue = figure.accent or figure.hue
        ink = _label_ink(figure, cell) if depth == 0 else f"{hue}.text/{hue}.body"
        write(words, ink, spots)
    if picture.word and not picture.figures:
        words, ink = picture.word
        words *= 2 if picture.terrain.kind == "wall" and cell.width % 2 == 0 else 1  # so that it is in the middle
        write(words, ink, [(middle, centre(words))])
    for y in range(cell.height) if picture.has_the_cursor and _has_brackets(cell, wordless=False) else ():
        for x, bracket in zip((0, cell.width - 1), "[]", strict=True):
            write(bracket, "bright/floor", [(y, x)])
    return text
