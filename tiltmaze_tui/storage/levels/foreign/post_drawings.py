"""Drawings of posts and walls, such as +--+--+, with rooms of any width and height."""

import re
from itertools import pairwise
from math import gcd

from ....engine.grid import FLOOR, WALL
from ...text import InputError

_POST_LINE = re.compile(r"(?P<post>[+o.*•])(?=.*(?P=post))(?:[-—─_= ]|(?P=post))*")
_UPRIGHTS, _BARS = "|│:!", "-—─_="


def is_drawn_with_posts(lines: list[str]) -> bool:
    posts = [line for line in lines if _POST_LINE.fullmatch(line.strip())]
    return len(posts) > 1 and any(bar in line for line in posts for bar in _BARS)


def as_cells(lines: list[str]) -> list[str]:
    """A post, a wall and a room are a cell each. Letters in rooms are kept, and so is what is above and below."""
    marks = [index for index, line in enumerate(lines) if _POST_LINE.fullmatch(line.strip())]
    post = lines[marks[0]].strip()[0]
    found = {at for index in marks for at, letter in enumerate(lines[index]) if letter == post}
    left = min(found)
    if (pitch := gcd(*(at - left for at in found))) < 2:
        raise InputError(f"line {_uneven(lines, marks, post)}: its posts are out of line with the others")
    columns, rows = range(left, max(found) + 1, pitch), []
    for top, bottom in pairwise([*marks, marks[-1]]):
        rows.append(_between_posts(lines[top], columns))
        if inside := [(number, line) for number, line in enumerate(lines[top + 1 : bottom], top + 2) if line]:
            rows.append(_rooms(inside, columns))
        elif top != bottom:
            raise InputError(f"line {bottom + 1} is a row of posts, and so is the line before it")
    return [*lines[: marks[0]], *rows, *[""] * (marks[-1] + 1 - marks[0] - len(rows)), *lines[marks[-1] + 1 :]]


def _uneven(lines: list[str], marks: list[int], post: str) -> int:
    first = lines[marks[0]]
    strays = (i for i in marks if any(x == post and first[at : at + 1] != post for at, x in enumerate(lines[i])))
    return next(strays, marks[0]) + 1


def _between_posts(line: str, columns: range) -> str:
    spans = (line[first + 1 : last] for first, last in pairwise(columns))
    return WALL + "".join((WALL if any(bar in span for bar in _BARS) else FLOOR) + WALL for span in spans)


def _rooms(lines: list[tuple[int, str]], columns: range) -> str:
    cells = [FLOOR] * (2 * len(columns) - 1)
    for number, line in lines:
        for at, letter in enumerate(line):
            column, within = divmod(at - columns.start, columns.step)
            if letter.isspace():
                continue
            if at not in range(columns.start, columns[-1] + 1) or (within and letter in _UPRIGHTS):
                raise InputError(f"line {number}, column {at + 1}: {letter!r} is out of line with the posts")
            if letter in _UPRIGHTS or letter.isalpha():
                cells[2 * column + bool(within)] = WALL if letter in _UPRIGHTS else letter.upper()
    return "".join(cells)
