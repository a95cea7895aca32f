"""Getting changes onto a slow terminal soon, in few bytes, and in characters that it can show."""

import unicodedata
from collections.abc import Iterable

from rich.cells import cell_len
from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

_AS_ASCII = str.maketrans("─│╭╮╰╯┌┐└┘═║╔╗╚╝▁▂▃▄▅▆▇█…·", "-|++++++++=|++++__..--^^~-")


class TightUpdate(ChopsUpdate):
    """Sends only the changed span of a line. Textual's own begins at the widget's left edge."""

    def render_segments(self, console: Console) -> str:
        parts = []
        for y, left, right in self.spans:
            parts.append(f"\x1b[{y + 1};{left + 1}H")
            for end, (start, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is not None and start < right and end > left:
                    parts.append(strip.crop(max(0, left - start), min(end, right) - start).render(console))
        return "".join(parts)


def paint_now(screen: Screen[None], widgets: Iterable[Widget]) -> None:
    """Paint at once what Textual would paint three messages and a timer later."""
    if screen.is_current and not screen._layout_required and not screen.app._batch_count:
        screen._compositor.update_widgets(set(widgets))
        waiting = set(screen._dirty_widgets)
        screen._compositor_refresh()
        screen._dirty_widgets |= waiting


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment(_ascii(segment.text), segment.style) for segment in segments
        ]


def _ascii(text: str) -> str:
    """Each character keeps its width, so that nothing shifts."""
    letters = []
    for character in text.translate(_AS_ASCII):
        base, width = unicodedata.normalize("NFD", character)[0], cell_len(character)
        letters.append(base if base.isascii() and width == 1 else "?" * width)
    return "".join(letters)
