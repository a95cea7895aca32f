"""The drawn board as an image, for programs that have no terminal."""

from functools import lru_cache
from typing import NamedTuple

from ...snapshot import View
from ...window_size import Size
from ..scene import Scene, characters_of
from .board import draw_pixels
from .cell import HALF_BLOCK
from .colours import COLOURS
from .frame import framed

_CELL = Size(8, 4)
_SCALE = 4  # an image's pixels to the side of one of the board's, which leaves room for a letter in each character
_GLYPHS = {  # three pixels wide and five high: a digit for each row, whose bits are its pixels
    "0": "75557", "1": "26227", "2": "71747", "3": "71717", "4": "55711", "5": "74717", "6": "74757", "7": "71122",
    "8": "75757", "9": "75717", "a": "25755", "b": "65656", "c": "34443", "d": "65556", "e": "74647", "f": "74644",
    "g": "34553", "h": "55755", "j": "11152", "k": "55655", "l": "44447", "m": "57755", "n": "65555", "o": "25552",
    "p": "65644", "q": "25563", "r": "65655", "s": "34216", "t": "72222", "u": "55557", "w": "55775", "x": "05250",
    "y": "55222", "z": "71247", "<": "12421", ">": "42124", "^": "25000", "v": "00052", "#": "57575", "*": "52725",
}  # fmt: skip


class RgbImage(NamedTuple):
    width: int
    height: int
    data: bytes  # red, green and blue, row by row


def board_image(view: View, theme: str = "dark") -> RgbImage:
    width = view.ground.width * _CELL.width
    lines = framed(draw_pixels(Scene.whole(view, _CELL)), width, view.material)
    blocks = [[_block(letter, ink, theme) for letter, ink in characters_of(line)] for line in lines]
    data = b"".join(block[y] for line in blocks for y in range(2 * _SCALE) for block in line)
    return RgbImage((width + 2) * _SCALE, len(lines) * 2 * _SCALE, data)


@lru_cache(maxsize=1024)
def _block(letter: str, inks: str, theme: str) -> list[bytes]:
    """The rows of one character."""
    ink, paper = (bytes.fromhex(COLOURS[theme][name][1:]) for name in inks.split("/")[:2])
    if letter == HALF_BLOCK:
        return [paper * _SCALE] * _SCALE + [ink * _SCALE] * _SCALE
    rows = ("0" + _GLYPHS.get(letter.lower(), "")).ljust(2 * _SCALE, "0")
    return [b"".join(ink if int(row) & bit else paper for bit in (4, 2, 1, 0)) for row in rows]
