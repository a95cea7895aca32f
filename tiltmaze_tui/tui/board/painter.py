"""Changed characters, as the fewest bytes that put them on a terminal.

Textual would wait for three messages and a timer, and then send each changed line from its widget's left
edge, which more than doubles both the delay and the bytes of a move.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, repeat, takewhile
from operator import eq, itemgetter, ne

from rich.cells import cell_len

from ...view.art.pixels.cell import HALF_BLOCK
from ...view.art.scene import Span

_CHEAPER_TO_REPEAT = 4  # characters, than to send the cursor past them
_COLOUR = r"(?:5;\d+|2;\d+;\d+;\d+)"
_PEN = re.compile(rf"\x1b\[(?P<manner>(?:\d;)+)(?P<ink>38;{_COLOUR});(?P<paper>48;{_COLOUR})m")
_TEXT = itemgetter(0)

ChangedSpan = tuple[str, int, int, str]  # an ink, its first column, the one after its last, and its text


def _is_one_column_each(text: str) -> bool:
    return text.replace(HALF_BLOCK, "").isascii()


def _cells(row: tuple[Span, ...], width: int) -> Sequence[Span]:
    """One for each column. The second column of a wide character has no text."""
    cells: list[Span] = []
    for text, ink in row:
        if _is_one_column_each(text):
            cells += zip(text, repeat(ink))
            continue
        for letter in text:
            if columns := cell_len(letter):
                cells += [(letter, ink), ("", ink)][:columns]
            elif cells:
                cells[-1] = cells[-1][0] + letter, ink
    if len(cells) > width and not cells[width][0]:
        cells[width - 1] = " ", cells[width][1]
    return cells[:width] + [(" ", "text")] * (width - len(cells))


@lru_cache(maxsize=2048)  # the same few sprites replace one another
def _spans(old: tuple[Span, ...], new: tuple[Span, ...], width: int, whole: bool) -> Sequence[ChangedSpan]:
    before, after = _cells(old, width), _cells(new, width)
    starts: dict[int, int] = {}  # of each span, by its last column
    last = 0
    for column in range(width) if whole else compress(range(width), map(ne, before, after)):
        near = bool(starts) and column - last <= _CHEAPER_TO_REPEAT
        joins = near and all(ink == after[column][1] for _, ink in after[last:column])
        starts[column], last = starts.pop(last) if joins else column, column
    return [(after[first][1], first, end + 1, _text(after[first : end + 1])) for end, first in starts.items()]


def _text(row: Sequence[Span]) -> str:
    return "".join(map(_TEXT, row))


def _alike(old: Iterable[Span], new: Iterable[Span]) -> int:
    """How many runs two rows begin with that are the same."""
    return sum(takewhile(bool, map(eq, old, new)))


@lru_cache(maxsize=1024)
def _change_of_pen(old: str, new: str) -> str:
    """Only the colour that differs, where two pens are alike in all else."""
    before, after = _PEN.fullmatch(old), _PEN.fullmatch(new)
    if not (before and after and before["manner"] == after["manner"]):
        return new
    return f"\x1b[{';'.join(after[part] for part in ('ink', 'paper') if before[part] != after[part])}m"


class Painter:
    def __init__(self) -> None:
        # Spans are sent out of order, so a row that changes again begins a new batch.
        self._batches: list[dict[tuple[int, int], list[tuple[str, int, int, int, str]]]] = []

    def __bool__(self) -> bool:
        return bool(self._batches)

    def change(self, x: int, y: int, width: int, old: Sequence[Span], new: Sequence[Span]) -> None:
        before, after, left = _text(old), _text(new), x
        # Terminals disagree on the width of some characters, so a row with any is written whole.
        whole = not _is_one_column_each(before + after)
        if not whole:
            first = _alike(old, new)
            last = _alike(reversed(old[first:]), reversed(new[first:])) if len(before) == len(after) else 0
            x += len(_text(old[:first]))
            old, new = old[first : len(old) - last], new[first : len(new) - last]
            width = min(width + left - x, max(len(_text(old)), len(_text(new))))
        if not self._batches or (left, y) in self._batches[-1]:
            self._batches.append({})
        spans = _spans(tuple(old), tuple(new), max(0, width), whole)
        self._batches[-1][left, y] = [(ink, y, x + start, x + end, text) for ink, start, end, text in spans]

    def flush(self, pen: Callable[[str], str]) -> str:
        """All of one ink together, since choosing an ink costs more than moving the cursor."""
        batches, self._batches = self._batches, []
        parts, in_hand, at = [], "", (-1, -1)
        for batch in batches:
            for ink, y, x, end, text in sorted(chain.from_iterable(batch.values())):
                if (wanted := pen(ink)) != in_hand:
                    parts.append(_change_of_pen(in_hand, wanted))
                    in_hand = wanted
                if (y, x) != at:
                    parts.append(f"\x1b[{x - at[1]}C" if y == at[0] and x > at[1] else f"\x1b[{y + 1};{x + 1}H")
                parts.append(text)
                at = y, end
        return "".join(parts) + "\x1b[m"
