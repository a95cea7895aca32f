"""A file that holds just a grid, in our letters or in another program's."""

import re
from contextlib import suppress

from ...analysis.maze_solver import shortest_route
from ...engine.grid import FINISH, FLOOR, HOLE, START, Grid
from ...engine.level import FailurePolicy, Level, Pack
from ...english import listed
from ..text import InputError, printable
from .foreign.detection import Reading, has_a_border_of_one_sign, read_foreign
from .foreign.signs import Signs, in_our_letters
from .grid_lines import GridLines
from .grid_text import CONVERT, read_grid
from .level_tables import check_pieces
from .map_letters import ground_and_pieces, letters_in, map_signs

# A drawing whose posts are the letter o could pass for a sheet with holes in it, and would be another maze.
_POSTS_LIKE_HOLES = r"(?m)^ *o[o -]*-o *\n(?: *\|.*\n)+ *o[o -]*o *\n *\|"
_MOST_NAMED = 3  # lines that are left out


def read_bare_grid(text: str, default_title: str, signs: Signs) -> Pack:
    reading = _with_a_way(text, signs)
    grid, pieces = ground_and_pieces(reading.rows)
    name = _title(reading.lines) or default_title
    level = Level(name or "Level 1", grid, pieces=tuple(pieces))
    check_pieces(level)
    failures: FailurePolicy = "count" if reading.how else "deadlock"
    return Pack(name, (level,), failures, read_as=reading.how, left_out=_left_out(reading.lines))


def _with_a_way(text: str, signs: Signs) -> Reading:
    """The likeliest reading, unless it has no way through and another has. A guess that leaves none is named."""
    reading = _read(text, signs)
    if letters_in(reading.rows) or _has_a_way(reading):
        return reading
    others = [(signs, False)]
    if not signs.hole and not any(FLOOR in row for row in reading.rows):
        others.append((signs._replace(floor=signs.floor + HOLE), True))
    for other_signs, trims_spaces in others:
        with suppress(InputError):
            if _has_a_way(other := _read(text, other_signs, trims_spaces)):
                return other
    if not reading.how:
        return reading
    example = " --floor O" if not signs.hole and any(HOLE in row for row in reading.rows) else " --wall X --floor Y"
    doubt = f"so read it has no way through, and if that is wrong, say what its signs are, as in: `{CONVERT}{example}`"
    return reading._replace(how=f"{reading.how}; {doubt}")


def _has_a_way(reading: Reading) -> bool:
    return shortest_route(Grid(reading.rows)) is not None


def _read(text: str, signs: Signs, trims_spaces: bool = True) -> Reading:
    ours = in_our_letters(text, signs)
    reading = _read_our_letters_first(ours, signs, trims_spaces)
    told = [reading.how, signs.in_words(), "" if trims_spaces else "every space floor"]
    return reading._replace(how=", ".join(filter(None, told)))


def _read_our_letters_first(text: str, signs: Signs, trims_spaces: bool) -> Reading:
    """But a border of * or % is another program's wall, and not a ring of pieces."""
    try:
        rows, lines = read_grid(text, map_signs(), trims_spaces=trims_spaces)
        if re.search(_POSTS_LIKE_HOLES, text):
            raise InputError("its posts are out of line")
    except InputError as fault:
        if _is_meant_as_a_room(text) or (foreign := read_foreign(text, signs, trims_spaces)) is None:
            raise fault from None
        return foreign
    if letters_in(rows) and not _is_meant_as_a_room(text):
        return read_foreign(text, signs, trims_spaces) or Reading(rows, lines, "")
    return Reading(rows, lines, "")


def _is_meant_as_a_room(text: str) -> bool:
    """A row has a plate or a piece's sign in it, and the grid has our start and finish."""
    rows = [line for line in text.split("\n") if set(line) <= {*map_signs(), *' \t,;|"'}]
    has_a_piece = any(not letter.isupper() for letter in letters_in(rows).values())
    has_our_ends = all(end in "".join(rows).upper() for end in (START, FINISH))
    return has_a_piece and has_our_ends and not has_a_border_of_one_sign(rows)


def _title(lines: GridLines) -> str:
    titles = (printable(line.text).strip("#=-* ") for line in lines.above)
    return next((title for title in titles if not re.fullmatch(r"[\d\sx,]*", title)), "")


def _left_out(lines: GridLines) -> str:
    prose = [*lines.above, *lines.below]
    named = [f'line {line.number} ("{printable(line.text)[:30]}")' for line in prose[:_MOST_NAMED]]
    return listed([*named, f"{len(prose) - _MOST_NAMED} more"] if prose[_MOST_NAMED:] else named)
