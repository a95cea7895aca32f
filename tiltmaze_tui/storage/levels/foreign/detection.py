"""Telling which form a maze is in, from the characters that it uses."""

import ast
import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

from ....analysis.maze_solver import shortest_route
from ....engine.grid import FINISH, FLOOR, HOLE, START, WALL, Grid
from ...text import FENCE, InputError
from ..grid_lines import SEPARATOR_LINE, TYPOGRAPHY, GridLines
from ..grid_text import CONVERT, BareGrid, Mend, Rows, read_grid
from .post_drawings import as_cells, is_drawn_with_posts
from .signs import MEANINGS, Signs
from .start_and_finish import gap_as_start, gaps_as_ends, nearest_goal

_WALLS = "#█▓▒■⬛X"
_ENDS = ("SE", "SG", "AB", "SF")
_KNOWN = set(_WALLS + "".join(_ENDS) + "HOP.01░⬜")
_FLOORS = ".░⬜"
_BETWEEN_CELLS = set(" \t,;|\"'[]")
_SIZE_LINE = re.compile(r"\s*\d{1,4}([ ,x\t]+\d{1,4})?\s*")
_LONGEST_LIST = 2**17  # characters; a syntax tree is far larger than its text
_JSON_KEYS = ("maze", "grid", "rows", "map")


class Reading(NamedTuple):
    rows: Rows
    lines: GridLines
    how: str  # empty if it is in our own letters


def read_foreign(text: str, given: Signs, trims_spaces: bool) -> Reading | None:
    """None if it is in no form that is known. Raises InputError if it is in one, but is faulty or in doubt.

    The signs that were `given` are in our letters already.
    """
    text = FENCE.sub("", text).translate(TYPOGRAPHY)
    lines, forms = text.expandtabs(4).split("\n") if "|" in text else text.split("\n"), []
    if rows := _json_rows(text):
        lines, forms = rows, ["JSON rows"]
    if is_drawn_with_posts(lines):
        lines, forms = as_cells(lines), [*forms, "a drawing of posts and walls, where a wall is a cell too"]
    border = _sign_of_the_border(lines)
    is_row = [_is_a_row(line, border) and not SEPARATOR_LINE.match(line) for line in lines]
    _refuse_places_in_numbers(lines)
    if (size_line := _size_line(lines)) is not None:
        is_row[size_line] = False
    used = Counter(letter for line, row in zip(lines, is_row, strict=True) if row for letter in line.upper())
    letters = _letters(used, border, given)
    if letters is None:
        return None
    ends = {own for foreign, own in letters.items() if used[foreign]} & {START, FINISH}
    mend: Mend = tuple
    mended = ""
    if not ends:
        mend, mended = gaps_as_ends, "the border's two gaps the start and the finish"
    elif START not in ends:
        mend, mended = gap_as_start, "the border's one gap the start"
    elif used["G"] > 1:
        mend, mended = nearest_goal, "the nearest G counts"

    def read_with(letters: dict[str, str]) -> Reading:
        told = [f"{foreign} {MEANINGS[own]}" for foreign, own in letters.items() if used[foreign] and foreign != own]
        how = "; ".join(filter(None, [*forms, ", ".join(filter(None, [*told, mended]))]))
        return Reading(*_read(lines, is_row, letters, mend, trims_spaces), how)

    if letters.keys() >= {"0", "1"}:
        return _either_way_round(letters, read_with)
    if not forms and not mended and all(foreign == own or not used[foreign] for foreign, own in letters.items()):
        return None  # it is in our own letters, and what is wrong with it has been said
    return read_with(letters)


def has_a_border_of_one_sign(rows: list[str]) -> bool:
    """Other than our wall, which it does not have."""
    return bool(_sign_of_the_border(rows)) and not any(WALL in row for row in rows)


def _sign_of_the_border(lines: list[str]) -> str:
    """That with which most lines begin and end, if it could be a wall."""
    ends = Counter(end for line in map(str.strip, lines) if len(line) > 2 for end in (line[0], line[-1]))
    sign, times = max(ends.items(), key=itemgetter(1), default=("", 0))
    is_a_sign = not sign.isalnum() and sign not in _BETWEEN_CELLS and sign not in _FLOORS
    return sign if is_a_sign and times > 3 and 2 * times > ends.total() else ""


def _refuse_places_in_numbers(lines: list[str]) -> None:
    """Programs differ in whether rows or columns come first, and in counting from 0 or from 1."""
    filled = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    header = list(takewhile(lambda numbered: re.fullmatch(r"\s*\d{1,4}[ ,\t]+\d{1,4}\s*", numbered[1]), filled))
    below = "".join(line for _, line in filled[len(header) :]).upper()
    if len(header) > 1 and below and not any(set(pair) <= set(below) for pair in _ENDS):
        raise InputError(
            f"lines {header[0][0]} to {header[-1][0]} hold numbers, which are not read as places; delete them, "
            "write walls as #, and mark the start with S and the finish with E"
        )


def _size_line(lines: list[str]) -> int | None:
    """The index of a line above the rows that only gives their size. It could pass for a row of 0 and 1."""
    filled = [index for index, line in enumerate(lines) if line.strip()]
    if len(filled) < 2 or not _SIZE_LINE.fullmatch(first := lines[filled[0]]):
        return None
    return filled[0] if len(first.rstrip()) + 1 < len(lines[filled[1]].rstrip()) else None


def _json_rows(text: str) -> list[str]:
    """Python's way to write a list is JSON's, but also allows single quotes and a last comma."""
    source = re.sub(r"(?m)^\s*//.*", "", text).strip()
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        try:
            value = json.loads(source)
        except ValueError:
            value = ast.literal_eval(source) if source.startswith("[") and len(source) < _LONGEST_LIST else None
        value = next((value[key] for key in _JSON_KEYS if key in value), None) if isinstance(value, dict) else value
        if isinstance(value, list) and all(isinstance(row, str | list) for row in value):
            return [row if isinstance(row, str) else "".join(map(str, row)) for row in value]
    return []


def _is_a_row(line: str, border: str) -> bool:
    """One with a typing error in it is a row too, lest it be dropped as a title."""
    letters = [letter for letter in line[:4000].upper() if letter not in _BETWEEN_CELLS]
    return bool(letters) and 4 * sum(letter in _KNOWN or letter == border for letter in letters) >= 3 * len(letters)


def _letters(counts: Counter[str], border: str, given: Signs) -> dict[str, str] | None:
    """What each stands for in ours."""
    used = set(counts) - _BETWEEN_CELLS
    if used >= {"S", "G"} and used & {"F", "H"} and not used & set(_WALLS + FLOOR):
        return {"S": START, "G": FINISH, "F": FLOOR, "H": HOLE}
    walls, digits = used & {WALL} if given.wall else used & {*_WALLS, border}, used & set("01")
    other_digit: dict[str, str] = {}
    if len(digits) == 1 and set(given.wall + given.floor) & set("01"):
        other_digit = {digits.pop(): FLOOR if set(given.wall) & set("01") else WALL}
    pairs = [pair for pair in _ENDS if used >= set(pair)] or _other_ends(counts, walls)
    walls -= set("".join(pairs))
    if len(walls) > 1 or (digits and (walls or FLOOR in used)) or not used:
        return None
    if len(pairs) > 1:
        raise InputError(
            f"it has both {' and '.join(pairs[0])}, and {' and '.join(pairs[1])}, so it is in doubt where to start or "
            "finish; keep one S and one E, or say which they are and what the others are, as in: "
            f"`{CONVERT} --start {pairs[0][0]} --finish {pairs[0][1]} --floor {pairs[1].lstrip(pairs[0])}`"
        )
    if not pairs and used & set("ABFGH"):
        return None
    letters = dict(zip(pairs[0] if pairs else _ENDS[0], (START, FINISH), strict=True))
    letters |= dict.fromkeys(walls, WALL) | dict.fromkeys(used & set("░⬜"), FLOOR)
    return letters | other_digit | ({"1": WALL, "0": FLOOR} if digits else {})


def _other_ends(counts: Counter[str], walls: set[str]) -> list[str]:
    """A lone sign is taken for an end only where nothing else could be one."""
    start = next((letter for letter in "SP" if counts[letter] == 1), "")
    finishes = [letter for letter in "EFG" if counts[letter]]
    if start and not finishes and counts["X"] == 1 and len(walls) > 1:
        finishes = ["X"]
    if start == "P" and not finishes and counts[FLOOR] == 1 and counts[" "]:
        finishes = [FLOOR]
    return [(start or START) + finishes[0]] if len(finishes) == 1 else []


def _read(lines: list[str], is_row: list[bool], letters: dict[str, str], mend: Mend, trims_spaces: bool) -> BareGrid:
    """A character that stays unknown keeps its case, so that an error can quote it."""
    known = {HOLE: HOLE} | letters
    table = str.maketrans({sign.lower(): own for sign, own in known.items()} | known)
    rows = {index: line.translate(table) for index, line in enumerate(lines) if is_row[index]}
    if trims_spaces and set("".join(rows.values())) <= {WALL, START, FINISH, HOLE, " "}:
        # Floor is spaces, which editors trim from the end of a line.
        width = max(len(row.rstrip()) for row in rows.values())
        rows = dict(zip(rows, _narrowed([row[:width].ljust(width) for row in rows.values()]), strict=True))
    text = "\n".join(rows.get(index, line) for index, line in enumerate(lines))
    return read_grid(text, mend=mend, trims_spaces=trims_spaces)


def _narrowed(rows: list[str]) -> list[str]:
    """Blocks are often drawn two wide, to look square. Then the sides are twice as thick as the top."""
    indent = min(len(row) - len(row.lstrip()) for row in rows)
    pairs = [[row[at : at + 2] for at in range(indent, len(row), 2)] for row in rows]
    paired = all(pair == WALL * 2 or (len(pair) == 2 and WALL not in pair) for row in pairs for pair in row)
    if not paired or len(rows) < 3 or 2 * pairs[0].count(WALL * 2) <= len(pairs[0]) or set(pairs[1]) == {WALL * 2}:
        return rows
    return ["".join(max(pair) if WALL not in pair else WALL for pair in row) for row in pairs]


def _is_walled_in(rows: Rows) -> bool:
    return set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {WALL}


def _either_way_round(letters: dict[str, str], read_with: Callable[[dict[str, str]], Reading]) -> Reading:
    """Some programs write a wall as 1, and some as 0."""
    readings, fault = [], None
    for wall, floor in ("10", "01"):
        try:
            readings.append(read_with(letters | {wall: WALL, floor: FLOOR}))
        except InputError as error:
            fault = fault or error
    readings = [reading for reading in readings if shortest_route(Grid(reading.rows))]
    readings = [reading for reading in readings if _is_walled_in(reading.rows)] or readings
    if len(readings) == 1:
        return readings[0]
    if fault and not readings:
        raise fault
    raise InputError(f"it is in doubt whether 0 or 1 is a wall; say which, as in: `{CONVERT} --wall 1`")
