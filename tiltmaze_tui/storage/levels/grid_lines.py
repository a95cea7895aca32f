"""Which lines of a text are a grid's rows, and what stands between their cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from ...engine.grid import LETTERS, MAX_SIDE
from ..text import FENCE, InputError

GROUND_SIGNS = LETTERS + LETTERS.lower()
SEPARATOR_LINE = re.compile(r'"?sep=')  # Excel's note of what stands between cells
TYPOGRAPHY = str.maketrans({"\xa0": " ", "\u202f": " ", "\u3000": " ", "\u200b": "", "\u2026": "..."})
_DELIMITERS = "\t,;|"
_MOST_LINES = 5 * MAX_SIDE
_SAMPLE = 4000  # characters of a line, by which it is judged
_UNDERLINE = re.compile(r"[-=_~]+")
_WORD = re.compile(r"([^\W\d_])(?!\1)([a-z])(?!\1|\2)[a-z]")  # three different letters
_CAPITALISED_WORD = re.compile(r"[A-Z][a-z]{2}")
_COLUMN_NAMES = (ascii_uppercase, "".join(map(str, range(1, 100))))


class NumberedLine(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip()


class GridLines(NamedTuple):
    """Each has one character to a cell, and a space for an empty cell of a sheet."""

    rows: list[NumberedLine]
    delimiter: str  # of a sheet
    above: tuple[NumberedLine, ...] = ()  # the lines that are left out
    below: tuple[NumberedLine, ...] = ()


def every_line(text: str, signs: str, first_line: int = 1) -> GridLines:
    """`signs` are the characters that a cell may hold."""
    raw = FENCE.sub("", text).translate(TYPOGRAPHY).rstrip("\n").split("\n", _MOST_LINES)
    if len(raw) > _MOST_LINES and raw[-1].strip():
        raise InputError(f"the grid has more than the limit of {MAX_SIDE} rows")
    lines = [
        NumberedLine(number, line) for number, line in enumerate(raw, first_line) if not SEPARATOR_LINE.match(line)
    ]
    delimiter = _delimiter(lines, signs)
    return GridLines([_as_cells(line, delimiter, signs) for line in lines], delimiter)


def _cells(line: str, delimiter: str) -> list[str]:
    if line.count(delimiter) > 2 * MAX_SIDE:
        raise InputError(f"the grid has more than the limit of {MAX_SIDE} columns")
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
    except csv.Error:
        return [line]


def _delimiter(lines: list[NumberedLine], signs: str) -> str:
    """The separator of a sheet that has one letter to a cell."""
    filled = [line.text for line in lines if line.text.strip(_DELIMITERS + ' "')]
    sample = filled[:20] + filled[20:][-20:]
    for delimiter in _DELIMITERS:
        rows = [_cells(text, delimiter) for text in sample if delimiter in text]
        lettered = sum(all(len(cell) <= 1 for cell in cells) or _is_mostly_a_row(cells, signs) for cells in rows)
        packed = sum(_is_whole_row(list(filter(None, cells)), signs) for cells in rows)
        if lettered > packed and lettered >= min(2, len(sample) // 2):
            return delimiter
    return ""


def _is_whole_row(cells: list[str], signs: str) -> bool:
    return len(cells) == 1 and len(cells[0]) > 1 and set(cells[0]) <= {*signs, " "}


def _is_mostly_a_row(cells: list[str], signs: str) -> bool:
    """As one with a remark beside it is."""
    letters = sum(len(cell) == 1 and cell in signs for cell in cells)
    return letters > 0 and letters + cells.count("") > 2 * sum(len(cell) > 1 for cell in cells)


def _as_cells(line: NumberedLine, delimiter: str, signs: str) -> NumberedLine:
    if not delimiter:
        # A sheet with a whole row to a cell adds quotes and trailing separators.
        text = line.text.rstrip(",;\t") if line.text.rstrip().endswith((",", ";")) else line.text
        return NumberedLine(line.number, re.sub(r'^\s*"(.*)"\s*$', r"\1", text).expandtabs(4))
    cells = _cells(line.text, delimiter) if delimiter in line.text or not line.blank else []
    if delimiter == "|" and line.text.strip().startswith("|"):
        cells = [] if re.fullmatch(r"[|:\- ]*-[|:\- ]*", line.text) else cells[1:-1]
    wide = [(column, cell) for column, cell in enumerate(cells, 1) if len(cell) > 1]
    is_mostly_letters = len(wide) * 2 < sum(map(bool, cells)) and not _is_mostly_words("".join(cells), signs)
    if wide and (_is_mostly_a_row(cells, signs) or is_mostly_letters):
        raise InputError(f"row {line.number}, column {wide[0][0]} holds more than one letter")
    return NumberedLine(line.number, "".join(cell or " " for cell in cells))


def _is_mostly_words(text: str, signs: str) -> bool:
    """The letters of gates and plates are common in words, and so count as those."""
    cells = text[:_SAMPLE].replace(" ", "")
    of_a_map = sum(cell in GROUND_SIGNS or (cell in signs and not cell.isalpha()) for cell in cells)
    return 2 * of_a_map < len(cells)


def without_prose(grid: GridLines, signs: str) -> GridLines:
    """With the titles above the rows and the notes below them set aside."""
    lines = grid.rows
    filled = [index for index, line in enumerate(lines) if not line.blank]
    is_double_spaced = len(filled) > 2 and all(b - a == 2 for a, b in pairwise(filled))
    width = _usual_width([lines[index].text.strip() for index in filled], signs)

    def prose_among(indexes: Iterable[int], inwards: int) -> list[int]:
        found = []
        for index in indexes:
            beside = lines[index + inwards : index + inwards + 1]
            text = lines[index].text.strip()
            # With a gap under every line, only its length sets one apart.
            is_set_apart = len(text) != width if is_double_spaced else any(line.blank for line in beside)
            if not (_is_prose(text, signs, width, is_set_apart) or _names_the_columns(text, grid, index)):
                break
            found.append(index)
        return found

    above = prose_among(filled, 1)
    below = prose_among(reversed(filled[len(above) + 1 :]), -1)[::-1]
    first, last = above[-1] + 1 if above else 0, below[0] if below else len(lines)
    # The blank line that sets prose apart is no row of spaces.
    first += bool(above) and any(line.blank for line in lines[first : first + 1])
    last -= bool(below) and lines[last - 1].blank
    return GridLines(
        lines[first:last], grid.delimiter, tuple(lines[at] for at in above), tuple(lines[at] for at in below)
    )


def _usual_width(texts: list[str], signs: str) -> int:
    """A line of nothing but signs is surely a row, and counts for more than the others."""
    votes = Counter[int]()
    for text in texts:
        votes[len(text)] += 3 if set(text) <= {*signs, " "} else 1
    return max(votes, key=votes.__getitem__, default=0)


def _is_prose(text: str, signs: str, width: int, is_set_apart: bool) -> bool:
    """A row with a typing error, or one cell short, differs from the others in one way. Prose differs in several."""
    strange = set(text[:_SAMPLE]) - {*signs, " "}
    if not strange and (set(text) <= set(GROUND_SIGNS) or not _CAPITALISED_WORD.search(text)):
        return False
    if _UNDERLINE.fullmatch(text):
        return True
    if len(text) == width and not is_set_apart and not _WORD.search(text[:_SAMPLE]):
        return False
    differences = (abs(len(text) - width) > 1, _is_mostly_words(text, signs), len(strange) > 1, is_set_apart)
    return sum(differences) > 1


def _names_the_columns(text: str, grid: GridLines, index: int) -> bool:
    """A, B, C or 1, 2, 3 above a sheet. Letters are gates only if there is a plate for the first."""
    is_in_order = len(text) > 1 and any(names.startswith(text) for names in _COLUMN_NAMES)
    return bool(grid.delimiter) and is_in_order and not any("a" in line.text for line in grid.rows[index:])
