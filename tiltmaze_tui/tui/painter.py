"""Changed characters, as the fewest bytes that put them on a terminal.

Textual would wait for three messages and a timer, and then send each changed line from its widget's left
edge, which more than doubles both the delay and the bytes of a move.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress, groupby, repeat
from operator import itemgetter, ne

from rich.cells import cell_len

from ..view.board.sprites import Run

_CHEAPER_TO_REPEAT = 4  # characters, than to send the cursor past them


@lru_cache(maxsize=256)  # a row is wanted again when it is replaced
def _cells(row: tuple[Run, ...], width: int) -> Sequence[Run]:
    """One for each column. The second column of a wide character has no text."""
    cells: list[Run] = []
    for text, ink in row:
        if text.isascii():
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


class Painter:
    def __init__(self) -> None:
        self._pending: dict[tuple[int, int], Run] = {}

    def __bool__(self) -> bool:
        return bool(self._pending)

    def change(self, x: int, y: int, width: int, old: Sequence[Run], new: Sequence[Run]) -> None:
        before, after = _cells(tuple(old), width), _cells(tuple(new), width)
        # Terminals disagree on the width of some characters, so a row with any is written whole.
        whole = not all(text.isascii() for text, _ in (*old, *new))
        pending, last = self._pending, -1
        for column in range(width) if whole else compress(range(width), map(ne, before, after)):
            if last >= 0 and 1 < column - last <= _CHEAPER_TO_REPEAT:
                gap = after[last:column]
                if all(ink == after[column][1] for _, ink in gap):
                    pending.update(((y, x + n), after[n]) for n in range(last + 1, column))
            pending[y, x + column], last = after[column], column

    def flush(self, pen: Callable[[str], str]) -> str:
        """All of one ink together, since choosing an ink costs more than moving the cursor."""
        pending, self._pending = self._pending, {}
        parts, in_hand, at = [], "", (-1, -1)
        changes = sorted((ink, place, text) for place, (text, ink) in pending.items())
        for ink, in_this_ink in groupby(changes, itemgetter(0)):
            if pen(ink) != in_hand:
                parts.append(in_hand := pen(ink))
            for _, (y, x), text in in_this_ink:
                if (y, x) != at:
                    parts.append(f"\x1b[{x - at[1]}C" if y == at[0] and x > at[1] else f"\x1b[{y + 1};{x + 1}H")
                parts.append(text)
                at = y, x + 1
        return "".join(parts) + "\x1b[m"
