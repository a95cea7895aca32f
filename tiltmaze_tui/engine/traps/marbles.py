"""Loose marbles, which roll one cell with every tilt."""

from functools import lru_cache
from typing import NamedTuple

from ..grid import FLOOR, HOLE, START
from .world import LOOSE, Cells

GONE = 0  # a cell of the rim


class Roll(NamedTuple):
    ground: str
    paths: dict[int, int]  # from and to, for each marble that moved. One that reached a hole has plugged it


def loose_cells(ground: str) -> list[int]:
    cells, cell = [], -1
    while (cell := ground.find(LOOSE, cell + 1)) >= 0:
        cells.append(cell)
    return cells


@lru_cache(maxsize=8192)
def roll(ground: str, offset: int, stops: Cells, start: int) -> Roll:
    """The front one goes first. `stops` are cells of open floor that no marble can enter just now."""
    letters, paths = list(ground), {}
    for cell in loose_cells(ground)[:: -1 if offset > 0 else 1]:
        ahead = cell + offset
        if letters[ahead] in (FLOOR, START, HOLE) and ahead not in stops:
            letters[cell] = START if cell == start else FLOOR
            letters[ahead] = FLOOR if letters[ahead] == HOLE else LOOSE
            paths[cell] = ahead
    return Roll("".join(letters), paths)
