"""A row, a column or the whole board in words: what is on it, each with its numbers. Walls go unsaid."""

from collections.abc import Iterable
from itertools import groupby

from ...engine.grid import Grid, Place
from ...english import counted, listed, with_spaces
from ..snapshot import View
from .cells import READ_AT_ONCE, role
from .words import SpeechOptions


def read_row(view: View, row: int, speech: SpeechOptions) -> str:
    if not 1 <= row <= view.ground.height:
        column = f"Its key, pressed again, reads column {row}." if 1 <= row <= min(9, view.ground.width) else ""
        return with_spaces(f"There is no row {row}: the board has {counted(view.ground.height, 'row')}.", column)
    columns = _around(view.ball[1], view.ground.width)
    part = f", columns {columns[0]} to {columns[-1]}" if len(columns) < view.ground.width else ""
    return f"Row {row}{part}: {_line(view, {column: (row, column) for column in columns}, speech)}."


def read_column(view: View, column: int, speech: SpeechOptions) -> str:
    if not 1 <= column <= view.ground.width:
        return f"There is no column {column}: the board has {counted(view.ground.width, 'column')}."
    rows = _around(view.ball[0], view.ground.height)
    part = f", rows {rows[0]} to {rows[-1]}" if len(rows) < view.ground.height else ""
    return f"Column {column}{part}: {_line(view, {row: (row, column) for row in rows}, speech)}."


def size(grid: Grid) -> str:
    return f"{counted(grid.height, 'row')}, {counted(grid.width, 'column')}."


def read_board(view: View, speech: SpeechOptions) -> list[str]:
    rows = (read_row(view, row, speech) for row in _around(view.ball[0], view.ground.height))
    return [f"{size(view.ground)} What is not named is wall.", *rows]


def _around(centre: int, length: int) -> range:
    first = max(1, min(centre - READ_AT_ONCE // 2, length - READ_AT_ONCE + 1))
    return range(first, min(length, first + READ_AT_ONCE - 1) + 1)


def _line(view: View, places: dict[int, Place], speech: SpeechOptions) -> str:
    numbers: dict[str, list[int]] = {}
    for number, place in places.items():
        what = role(view, place, speech)
        numbers.setdefault("floor" if what == "start" and view.forecasts is not None else what, []).append(number)
    numbers.pop("wall", None)
    return "; ".join(f"{what} at {_runs(some)}" for what, some in numbers.items()) or "all wall"


def _runs(numbers: Iterable[int]) -> str:
    """Such as "1, 2 and 4 to 7"."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return listed(parts)
