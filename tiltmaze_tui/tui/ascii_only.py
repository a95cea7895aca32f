"""For terminals that can show only ASCII."""

import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_AS_ASCII = str.maketrans("├┤┬┴─│┌┐└┘═║╔╗╚╝▁▂▃▄▅▆▇█…·▀", "++++-|++++=|++++__..--^#~. ")


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(as_ascii(segment.text), segment.style)
            for segment in segments
        ]


def as_ascii(text: str) -> str:
    """Each character keeps its width, so that nothing shifts."""
    letters = []
    for character in text.translate(_AS_ASCII):
        base, width = unicodedata.normalize("NFD", character)[0], cell_len(character)
        letters.append(character if character.isascii() else base if base.isascii() and width == 1 else "?" * width)
    return "".join(letters)
