"""The rows of a grid that was typed in an editor, pasted from a chat or saved by a spreadsheet."""

import re
import shlex
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...analysis.maze_solver import shortest_route
from ...engine.grid import FINISH, FLOOR, LETTERS, MAX_SIDE, START, WALL, Grid
from ..text import InputError
from .grid_lines import GROUND_SIGNS, GridLines, NumberedLine, every_line, without_prose

CONVERT = "tiltmaze convert FILE"
NO_ENDS, MARK_THE_ENDS = "there is no start and no finish", "mark the start with S and the finish with E"

Rows = tuple[str, ...]
Mend = Callable[[Rows], Rows]

_AS_STORED = str.maketrans(LETTERS.lower() + " ", LETTERS + FLOOR)


class BareGrid(NamedTuple):
    rows: Rows
    lines: GridLines


def read_map(text: str, signs: str, first_line: int) -> Rows:
    """Of a pack, in which every line is a row. `signs` are the characters that a cell may hold."""
    return _RowReader(signs, tuple, is_bare=False).rows(every_line(text, signs, first_line))


def read_grid(text: str, signs: str = GROUND_SIGNS, mend: Mend = tuple, trims_spaces: bool = True) -> BareGrid:
    """A grid on its own, which may have prose round it. `mend` may place its start and finish."""
    lines = without_prose(every_line(text, signs), signs)
    return BareGrid(_RowReader(signs, mend, is_bare=True).rows(lines, trims_spaces), lines)


class _RowReader(NamedTuple):
    signs: str
    mend: Mend
    is_bare: bool  # so `convert` can be told its signs

    def rows(self, lines: GridLines, trims_spaces: bool = True) -> Rows:
        if all(line.blank for line in lines.rows):
            raise InputError(
                "there is no grid; a row is made of letters such as S E # O and ., in a sheet one to a cell"
            )
        if lines.delimiter:
            return self._from_sheet(lines.rows)
        return self._checked(_typed_rows(lines.rows) if trims_spaces else [line for line in lines.rows if line.text])

    def _from_sheet(self, lines: list[NumberedLine]) -> Rows:
        """Empty cells are floor, but empty rows and columns around the maze may be just the sheet's margin."""
        rows = [line for line in lines if line.text]
        filled = [row for row in rows if not row.blank]
        left = min(len(row.text) - len(row.text.lstrip()) for row in filled)
        right = max(len(row.text.rstrip()) for row in filled)
        if any(FLOOR in row.text for row in rows):
            return self._checked([NumberedLine(row.number, row.text[left:right]) for row in filled])

        inside = [row for row in rows if filled[0].number <= row.number <= filled[-1].number]
        trimmed = self._checked([NumberedLine(row.number, row.text[left:right].ljust(right - left)) for row in inside])
        width = max(len(row.text) for row in filled)
        if (len(rows), width) != (len(trimmed), len(trimmed[0])):
            whole = self._checked([NumberedLine(row.number, row.text[:width].ljust(width)) for row in rows])
            if _steps_through(whole) != _steps_through(trimmed):
                margin = [f"line {row.number}" for row in rows if row not in inside] or [
                    f"column {1 if left else width}"
                ]
                raise InputError(
                    f"{margin[0]} is empty, and as floor it would change the route; fill it with . or delete it"
                )
        return trimmed

    def _checked(self, lines: list[NumberedLine]) -> Rows:
        widths = [len(line.text) for line in lines]
        if len(lines) > MAX_SIDE or max(widths) > MAX_SIDE:
            raise InputError(f"the grid is {max(widths)} by {len(lines)} cells; the limit is {MAX_SIDE} by {MAX_SIDE}")
        unknown = re.compile(f"[^{re.escape(self.signs)} ]")
        for line in lines:
            if wrong := unknown.search(line.text):
                place = f"line {line.number}, column {wrong.start() + 1}"
                raise InputError(self._unknown_sign(place, wrong[0], "".join(each.text for each in lines)))
        usual = max(dict.fromkeys(widths), key=widths.count)
        for line in lines:
            if len(line.text) != usual:
                raise InputError(f"line {line.number} has {len(line.text)} cells, the others {usual}")
        rows = self.mend(tuple(line.text.translate(_AS_STORED) for line in lines))
        _require_one_of_each_end(rows, lines)
        return rows

    def _unknown_sign(self, place: str, sign: str, cells: str) -> str:
        fault = f"{place} is an unknown letter, {sign!r}"
        fault = f"{place} is the digit 0; a hole is the letter O" if sign == "0" else fault
        if not self.is_bare:
            return fault if sign == "0" else f"{fault}; use S E # O . or a piece's letter"
        counts = Counter(cells.translate(_AS_STORED))
        flags = _flags_for([each for each in counts if each not in self.signs], counts)
        if 1 not in counts.values():
            return f"{NO_ENDS}, and {fault}; {MARK_THE_ENDS}, and say what the rest is, as in: `{CONVERT} {flags}`"
        return f"{fault}; mend it, or say what it stands for, as in: `{CONVERT} {flags}`"


def _flags_for(strange: list[str], counts: Counter[str]) -> str:
    """Only an example for the user to correct: each sign stands for something that the grid lacks."""
    ends = [role for letter, role in ((START, "start"), (FINISH, "finish")) if not counts[letter]]
    grounds = [role for letter, role in ((WALL, "wall"), (FLOOR, "floor")) if not counts[letter]]
    signs: dict[str, str] = {}
    for sign in strange[:8]:
        lacking = ends if counts[sign] == 1 and ends else grounds
        role = lacking.pop(0) if lacking else "hole" if sign == "0" else "wall"
        signs[role] = signs.get(role, "") + sign
    return " ".join(f"--{role} {shlex.quote(text)}" for role, text in signs.items())


def _steps_through(rows: Rows) -> int:
    """A piece counts as floor."""
    return len(shortest_route(Grid(tuple(re.sub(f"[^{re.escape(LETTERS)}]", FLOOR, row) for row in rows))) or ())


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


def _require_one_of_each_end(rows: Rows, lines: list[NumberedLine]) -> None:
    if not any(START in row or FINISH in row for row in rows):
        raise InputError(f"{NO_ENDS}; {MARK_THE_ENDS}")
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
