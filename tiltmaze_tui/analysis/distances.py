"""How far each cell is from the finish."""

from collections import defaultdict
from collections.abc import Sequence

from ..engine.grid import OPEN, Grid
from ..engine.inputs import MOVES, Input
from ..engine.rooms.ball import landings
from ..engine.search import rings_around
from .budget import raise_if_cancelled


def moves_to_finish(grid: Grid, ground: str, keys: Sequence[Input] = MOVES) -> dict[int, int]:
    """For each cell from which the ground lets the ball get there.

    A move may be one-way, or land far off, so the ways into each cell are learnt by trying every move.
    """
    origins: dict[int, list[int]] = defaultdict(list)
    for cell in (cell for cell, letter in enumerate(ground) if letter in OPEN):
        raise_if_cancelled()
        for landing in landings(grid, ground, cell, keys).values():
            origins[landing].append(cell)

    def backwards(cell: int) -> list[int]:
        raise_if_cancelled()
        return origins[cell]

    return {
        cell: moves for moves, ring in enumerate(rings_around([grid.cell(grid.finish)], backwards)) for cell in ring
    }
