"""A grid typed in an editor, pasted from a chat or saved by a spreadsheet."""

import csv
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...analysis.maze_solver import shortest_route
from ...engine.grid import FINISH, FLOOR, LETTERS, MAX_SIDE, START, Grid
from ..text import FENCE, InputError, printable

SEPARATOR_LINE = re.compile(r'"?sep=')  # Excel's note of what stands between cells
TYPOGRAPHY = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\u200b": "", "\u2026": "..."})
_NOT_A_LETTER = re.compile(f"[^{re.escape(LETTERS + LETTERS.lower())} ]")
_DELIMITERS = "\t,;|"
_MOST_LINES = 5 * MAX_SIDE


class NumberedLine(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()


Rows = tuple[str, ...]
Mend = Callable[[Rows], Rows]


def read_grid(text: str, first_line: int = 1, mend: Mend = tuple) -> tuple[str, Grid]:
    """The title above the grid, if any, and the grid. `mend` may place its start and finish."""
    title, delimiter, lines = _find_grid(text, first_line)
    return title, _from_sheet(lines, mend) if delimiter else _grid(_typed_rows(lines), mend)


def text_around_grid(text: str) -> tuple[list[str], str, list[str]]:
    """The lines above a grid, what separates its cells, and the lines below it."""
    _, delimiter, lines = _find_grid(text, 1)
    rows, whole = [line.number for line in lines if line.text], text.rstrip("\n").split("\n")
    return whole[: rows[0] - 1], delimiter or "", whole[rows[-1] :]


def _find_grid(text: str, first_line: int) -> tuple[str, str | None, list[NumberedLine]]:
    raw = FENCE.sub("", text).translate(TYPOGRAPHY).rstrip("\n").split("\n", _MOST_LINES)
    if len(raw) > _MOST_LINES and raw[-1].strip():
        raise InputError(f"the grid has more than the limit of {MAX_SIDE} rows")
    lines = [
        NumberedLine(number, line) for number, line in enumerate(raw, first_line) if not SEPARATOR_LINE.match(line)
    ]
    delimiter = _delimiter(lines)
    title, lines = _without_prose([_as_cells(line, delimiter) for line in lines])
    if all(line.blank for line in lines):
        raise InputError("there is no grid; a row is made of the letters S E # O and . alone, in a sheet one to a cell")
    return title, delimiter, lines


def _cells(line: str, delimiter: str) -> list[str]:
    if line.count(delimiter) > 2 * MAX_SIDE:
        raise InputError(f"the grid has more than the limit of {MAX_SIDE} columns")
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
    except csv.Error:
        return [line]


def _delimiter(lines: list[NumberedLine]) -> str | None:
    """The separator of a sheet that has one letter to a cell."""
    filled = [line.text for line in lines if line.text.strip(_DELIMITERS + ' "')]
    sample = filled[:20] + filled[20:][-20:]
    for delimiter in _DELIMITERS:
        rows = [_cells(text, delimiter) for text in sample if delimiter in text]
        lettered = sum(all(len(cell) <= 1 for cell in cells) or _is_mostly_a_row(cells) for cells in rows)
        packed = sum(_is_whole_row(list(filter(None, cells))) for cells in rows)
        if lettered > packed and lettered >= min(2, len(sample) // 2):
            return delimiter
    return None


def _is_whole_row(cells: list[str]) -> bool:
    return len(cells) == 1 and len(cells[0]) > 1 and not _NOT_A_LETTER.search(cells[0])


def _is_mostly_a_row(cells: list[str]) -> bool:
    """As one with a remark beside it is."""
    letters = sum(len(cell) == 1 and not _NOT_A_LETTER.search(cell) for cell in cells)
    return letters > 2 * sum(len(cell) > 1 for cell in cells)


def _as_cells(line: NumberedLine, delimiter: str | None) -> NumberedLine:
    """The line with one character to a cell, and a space for an empty one."""
    if delimiter is None:
        # A sheet with a whole row to a cell adds quotes and trailing separators.
        text = line.text.rstrip(",;\t") if line.text.rstrip().endswith((",", ";")) else line.text
        return NumberedLine(line.number, re.sub(r'^\s*"(.*)"\s*$', r"\1", text).expandtabs(4))
    cells = _cells(line.text, delimiter) if delimiter in line.text or not line.blank else []
    if delimiter == "|" and line.text.strip().startswith("|"):
        cells = [] if re.fullmatch(r"[|:\- ]*-[|:\- ]*", line.text) else cells[1:-1]
    wide = [(column, cell) for column, cell in enumerate(cells, 1) if len(cell) > 1]
    if wide and len(wide) * 2 < sum(map(bool, cells)) and (_is_mostly_a_row(cells) or not _is_prose("".join(cells))):
        raise InputError(f"row {line.number}, column {wide[0][0]} holds more than one letter")
    return NumberedLine(line.number, "".join(cell or " " for cell in cells))


def _is_prose(text: str) -> bool:
    return 2 * len(_NOT_A_LETTER.findall(text[:4000])) > len(text[:4000].replace(" ", ""))


def _without_prose(lines: list[NumberedLine]) -> tuple[str, list[NumberedLine]]:
    """Drop titles above the grid and notes below it. A row with a typing error is neither."""
    filled = [index for index, line in enumerate(lines) if not line.blank]
    double_spaced = len(filled) > 2 and all(b - a == 2 for a, b in pairwise(filled))
    titles: list[str] = []
    first, last = 0, len(lines)
    for index in filled:
        text = lines[index].text
        set_apart = index + 1 < len(lines) and lines[index + 1].blank and not double_spaced
        # With a gap under every line, only its length tells a title from a mistyped row.
        odd_one = double_spaced and len(text.strip()) != len(lines[filled[-1]].text.strip())
        if not _NOT_A_LETTER.search(text) or not (set_apart or odd_one or _is_prose(text)):
            break
        titles.append(printable(text).strip("#=-* "))
        first = index + 1
        if first < len(lines) and lines[first].blank:
            first += 1
    for index in reversed(filled):
        if index <= first or not _is_prose(lines[index].text):
            break
        last = index - lines[index - 1].blank
    return next(filter(None, titles), ""), lines[first:last]


def _typed_rows(lines: list[NumberedLine]) -> list[NumberedLine]:
    rows = [line for line in lines if not line.blank]
    dotted = any(FLOOR in row.text for row in rows)
    stripped = [NumberedLine(row.number, row.text.strip()) for row in rows]
    if dotted and len({len(row.text) for row in stripped}) == 1:
        rows = stripped
    else:
        indent = min(len(row.text) - len(row.text.lstrip()) for row in rows)
        width = max(len(row.text.rstrip()) for row in rows)
        if not dotted:
            # Where floor is written as spaces, a line of nothing but spaces is a row too.
            inside = [line for line in lines if rows[0].number <= line.number <= rows[-1].number]
            rows = [line for line in inside if not line.blank or len(line.text) >= width]
        rows = [NumberedLine(row.number, (row.text.rstrip() if dotted else row.text)[indent:width]) for row in rows]
    if all(not row.text[1::2].strip() for row in rows):
        rows = [NumberedLine(row.number, row.text[::2]) for row in rows]
    return rows


def _from_sheet(lines: list[NumberedLine], mend: Mend) -> Grid:
    """Empty cells are floor, but empty rows and columns around the maze may be just the sheet's margin."""
    rows = [line for line in lines if line.text]
    filled = [row for row in rows if not row.blank]
    left = min(len(row.text) - len(row.text.lstrip()) for row in filled)
    right = max(len(row.text.rstrip()) for row in filled)
    if any(FLOOR in row.text for row in rows):
        return _grid([NumberedLine(row.number, row.text[left:right]) for row in filled], mend)
    inside = [row for row in rows if filled[0].number <= row.number <= filled[-1].number]
    trimmed = _grid([NumberedLine(row.number, row.text[left:right].ljust(right - left)) for row in inside], mend)
    width = max(len(row.text) for row in filled)
    if (len(rows), width) != (trimmed.height, trimmed.width):
        whole = _grid([NumberedLine(row.number, row.text[:width].ljust(width)) for row in rows], mend)
        if len(shortest_route(whole) or ()) != len(shortest_route(trimmed) or ()):
            margin = [f"line {row.number}" for row in rows if row not in inside] or [f"column {1 if left else width}"]
            raise InputError(
                f"{margin[0]} is empty, and as floor it would change the route; fill it with . or delete it"
            )
    return trimmed


def _grid(lines: list[NumberedLine], mend: Mend) -> Grid:
    widths = [len(line.text) for line in lines]
    if len(lines) > MAX_SIDE or max(widths) > MAX_SIDE:
        raise InputError(f"the grid is {max(widths)} by {len(lines)} cells; the limit is {MAX_SIDE} by {MAX_SIDE}")
    for line in lines:
        if wrong := _NOT_A_LETTER.search(line.text):
            place = f"line {line.number}, column {wrong.start() + 1}"
            if wrong.group() == "0":
                raise InputError(f"{place} is the digit 0; a hole is the letter O")
            raise InputError(f"{place} is an unknown letter, {wrong.group()!r}; use S E # O and .")
    usual = max(dict.fromkeys(widths), key=widths.count)
    for line in lines:
        if len(line.text) != usual:
            raise InputError(f"line {line.number} has {len(line.text)} cells, the others {usual}")
    rows = mend(tuple(line.text.upper().replace(" ", FLOOR) for line in lines))
    for letter, name, names in ((START, "start", "starts"), (FINISH, "finish", "finishes")):
        count = sum(row.count(letter) for row in rows)
        if not count:
            raise InputError(f"there is no {name}; mark one with {letter}")
        if count > 1:
            places = (
                f"line {line.number}, column {found.start() + 1}"
                for line, row in zip(lines, rows, strict=True)
                for found in re.finditer(letter, row)
            )
            raise InputError(f"there are {'two' if count == 2 else count} {names}: {next(places)} and {next(places)}")
    return Grid(rows)
