"""Numbers and places, in words."""

from collections.abc import Iterable
from itertools import groupby

from ...engine.grid import Place


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def sentence(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def where(place: Place) -> str:
    return f"row {place[0]}, column {place[1]}"


def relative(origin: Place, place: Place) -> str:
    """Such as "here", "left" or "2 up and 1 right"."""
    down, right = place[0] - origin[0], place[1] - origin[1]
    legs = [(abs(down), "down" if down > 0 else "up"), (abs(right), "right" if right > 0 else "left")]
    if abs(down) + abs(right) == 1:
        return max(legs)[1]
    return " and ".join(f"{count} {way}" for count, way in legs if count) or "here"


def spans(places: Iterable[Place]) -> str:
    """Cells as straight runs, such as "row 2, columns 3 to 6 and row 4, column 1"."""
    cells = sorted(set(places))
    by_row, by_column = _runs(cells), _runs(sorted((column, row) for row, column in cells))
    if len(by_column) < len(by_row):
        return " and ".join(f"{_range('row', first, last)}, column {line}" for line, first, last in by_column)
    return " and ".join(f"row {line}, {_range('column', first, last)}" for line, first, last in by_row)


def _runs(cells: list[Place]) -> list[tuple[int, int, int]]:
    grouped = groupby(enumerate(cells), lambda item: (item[1][0], item[1][1] - item[0]))
    runs = [[cell for _, cell in run] for _, run in grouped]
    return [(run[0][0], run[0][1], run[-1][1]) for run in runs]


def _range(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"


def duration(milliseconds: int | None) -> str:
    """Cut, not rounded, to a tenth of a second."""
    if milliseconds is None:
        return "unknown"
    minutes, tenths = divmod(milliseconds // 100, 600)
    return sentence(f"{minutes} min" if minutes else "", f"{tenths // 10}.{tenths % 10} s")


def percent(part: int, whole: int) -> str:
    """Rounded half up to a whole percent."""
    return f"{(200 * part + whole) // (2 * whole)}%" if whole else "none"
