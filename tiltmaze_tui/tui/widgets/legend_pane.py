"""The legend beside the board."""

from itertools import zip_longest

from rich.cells import cell_len
from textual import events

from ...engine.level import ROOM_RULES
from ...view.art.legend import LegendEntry, ball_and_finish, legend, merged
from ...view.art.pixels.cell import cell_sprite
from ...view.art.scene import Row, Span
from ...view.snapshot import View
from ...view.window_size import Size
from ..board.layout import BoardFit
from ..text_fitting import fitted, wrap
from .painted_rows import PaintedRows
from .pointer import TargetPointedAt, TargetPressed

_SMALLEST_ART = Size(4, 2)
_LARGER_ART = (Size(8, 4), Size(6, 3))
# With no row to spare between pictures, they take two columns in turn. These are the spaces left and right of them.
_IN_TURN = ((0, 5), (4, 1))
Placed = tuple[Row, list[tuple[int, str | None]]]  # a row, and the thing that is named from each of some columns on


class LegendPane(PaintedRows):
    def __init__(self) -> None:
        super().__init__("legend")
        self._lines: list[Placed] = []
        self._drawn: object = None

    def show(self, view: View, fit: BoardFit, picked: str | None, more_key: str) -> None:
        """What does not fit is a key away."""
        width, height = self.size
        entries = legend(view, fit.cell, widest=6) if view.game == ROOM_RULES else []
        if self._drawn == (drawn := (entries, self.size, fit, picked, more_key)):
            return
        self._drawn = drawn
        if fit.drawn and entries:
            lines = _with_art(entries, ball_and_finish(view), Size(width, height), fit.cell, picked)
        else:
            lines = _in_letters(entries, width, picked)
        if len(lines) > height:
            whole_entries = (height - 1) // 2 * 2 if fit.drawn else height - 1
            lines[max(0, whole_entries) :] = [(((more_key, "accent"), (" for more", "quiet")), [])]
        self._lines = lines
        self.set_rows([row for row, _ in lines] + [()] * (height - len(lines)))

    def _thing_under(self, event: events.MouseEvent) -> str | None:
        things = self._lines[event.y][1] if 0 <= event.y < len(self._lines) else []
        return next((thing for x, thing in reversed(things) if x <= event.x), None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if thing := self._thing_under(event):
            event.stop()
            self.post_message(TargetPressed(thing, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self.post_message(TargetPointedAt(self._thing_under(event), event.button))


def _ink(entry: LegendEntry, picked: str | None) -> str:
    return "cursor" if picked and entry.thing == picked else "text"


def _in_letters(entries: list[LegendEntry], width: int, picked: str | None) -> list[Placed]:
    column = 1 + max((len(entry.sample[0]) for entry in entries), default=0)
    lines: list[Placed] = []
    for entry in entries:
        named = f"{entry.title}: {entry.gist}"
        text = entry.title if not entry.gist else named if column + len(named) <= width else entry.gist
        gap = " " * (column - len(entry.sample[0])), "text"
        lines.append(
            ((entry.sample, gap, (fitted(text, width - column).rstrip(), _ink(entry, picked))), [(0, entry.thing)])
        )
    return lines


def _with_art(
    entries: list[LegendEntry], extras: list[LegendEntry], pane: Size, cell: Size, picked: str | None
) -> list[Placed]:
    """One under another where they fit, with art as near the board's size as it can be. Else two abreast, by name."""
    kinds = merged(entries, lambda entry: (entry.name, entry.needs_its_gist and entry.gist))
    entries = merged(entries, lambda entry: (entry.name, entry.gist))
    half = (pane.width + 1) // 2

    def whole(entry: LegendEntry, art: Size, margins: tuple[int, int] = (0, 1)) -> list[Placed]:
        return _entry(entry, art, [(entry.title, _ink(entry, picked)), (entry.gist, "quiet")], pane.width, margins)

    def short(entry: LegendEntry) -> list[Placed]:
        words = wrap(entry.title, half - _SMALLEST_ART.width - 2)
        return _entry(entry, _SMALLEST_ART, [(word, _ink(entry, picked)) for word in words], half)

    def abreast(some: list[LegendEntry]) -> list[list[Placed]]:
        blocks = []
        for left, right in zip_longest(some[::2], some[1::2]):
            second: list[Placed] = short(right) if right else [((), [(0, None)])] * _SMALLEST_ART.height
            lines: list[Placed] = []
            for (row, things), (beside_it, ((_, thing),)) in zip(short(left), second, strict=True):
                lines.append(((*row, *beside_it), [*things, (half, thing)]))
            blocks.append(lines)
        return blocks

    sizes = [*(size for size in _LARGER_ART if size.height <= cell.height), _SMALLEST_ART]
    listed = [[whole(entry, art) for entry in entries] for art in sizes]
    explained = [whole(entry, _SMALLEST_ART) for entry in kinds if entry.needs_its_gist]
    by_name = abreast([entry for entry in kinds if not entry.needs_its_gist]) + explained
    from_best_to_worst = [
        *(_stacked(blocks + abreast(extras), gap=1) for blocks in listed),
        _stacked(listed[-1], gap=1),
        _stacked([whole(entry, _SMALLEST_ART, _IN_TURN[number % 2]) for number, entry in enumerate(entries)], gap=0),
        _stacked(by_name, gap=1),
        _stacked(by_name, gap=0),
    ]
    return next((lines for lines in from_best_to_worst if len(lines) <= pane.height), from_best_to_worst[-1])


def _stacked(blocks: list[list[Placed]], gap: int) -> list[Placed]:
    blank: list[Placed] = [((), [])] * gap
    return [line for block in blocks for line in (*blank, *block)][gap:]


def _entry(
    entry: LegendEntry, art: Size, words: list[Span], width: int, margins: tuple[int, int] = (0, 1)
) -> list[Placed]:
    (left, right), room = margins, width - art.width - sum(margins)
    texts = [("", "text")] * ((art.height - 2) // 2) + words + [("", "text")] * art.height
    lines: list[Placed] = []
    for pixels, (text, ink) in zip(cell_sprite(entry.picture, art), texts, strict=False):
        text = fitted(text, room).rstrip()
        gap = " " * (room - cell_len(text)), "text"
        lines.append((((" " * left, "text"), *pixels, (" " * right, "text"), (text, ink), gap), [(0, entry.thing)]))
    return lines
