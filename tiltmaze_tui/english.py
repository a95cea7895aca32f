"""Small helpers for writing English: plurals, lists and places."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

RowAndColumn = tuple[int, int]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def with_spaces(*parts: str) -> str:
    """The parts that are not empty, with a space between each two."""
    return " ".join(part for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_letters_spoken(text: str) -> str:
    """A speech engine reads the A of "gate A opens" as the article, unless a pause follows it."""
    return re.sub(r"(?<=[a-z] )A(?= [a-z])", "A,", text)


def where(place: RowAndColumn) -> str:
    return f"row {place[0]}, column {place[1]}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def spans(places: Iterable[RowAndColumn]) -> str:
    """Cells as straight runs, such as "row 2, columns 3 to 6 and row 4, column 1"."""
    return " and ".join(f"{_range('row', *rows)}, {_range('column', *columns)}" for rows, columns in _lines(places))


def short_spans(places: Iterable[RowAndColumn]) -> list[str]:
    """The same for the eye, such as r2c3-6."""
    return [
        "".join(
            f"{axis}{first}" + (f"-{last}" if first != last else "")
            for axis, (first, last) in zip("rc", line, strict=True)
        )
        for line in _lines(places)
    ]


def short_place(place: RowAndColumn) -> str:
    return f"R{place[0]}C{place[1]}"


def short_places(places: Iterable[RowAndColumn]) -> str:
    """The same for the ear, such as "R2C3 to R2C6 and R4C1"."""
    ends = (dict.fromkeys(zip(rows, columns, strict=True)) for rows, columns in _lines(places))
    return listed([" to ".join(map(short_place, line)) for line in ends])


def in_sentences(text: str) -> list[str]:
    """Each with the space or the line end that follows it."""
    return re.findall(r".+?(?:[.?!](?: +|$)|$)\n*", text, re.MULTILINE)


def _lines(places: Iterable[RowAndColumn]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last row, and column, of each straight run."""
    cells = sorted(set(places))
    by_row, by_column = _runs(cells), _runs(sorted((column, row) for row, column in cells))
    if len(by_column) < len(by_row):
        return [((first, last), (line, line)) for line, first, last in by_column]
    return [((line, line), (first, last)) for line, first, last in by_row]


def _runs(cells: list[RowAndColumn]) -> list[tuple[int, int, int]]:
    grouped = groupby(enumerate(cells), lambda item: (item[1][0], item[1][1] - item[0]))
    runs = [[cell for _, cell in run] for _, run in grouped]
    return [(run[0][0], run[0][1], run[-1][1]) for run in runs]


def _range(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"
