"""Placing the start and the finish of a maze that has several goals, or only gaps in its border."""

from ....engine.grid import FINISH, FLOOR, OPEN, START, Grid, Place, beside
from ....engine.inputs import STEPS, Input
from ....engine.search import cheapest_first
from ...text import InputError
from ..grid_text import Rows


def _with(rows: Rows, letters: dict[Place, str]) -> Rows:
    changed = list(rows)
    for (row, column), letter in letters.items():
        changed[row - 1] = changed[row - 1][: column - 1] + letter + changed[row - 1][column:]
    return tuple(changed)


def nearest_goal(rows: Rows) -> Rows:
    """Of several finishes, the one with the shortest way to it."""
    grid = Grid(rows)
    if grid.flat.count(FINISH) < 2 or grid.flat.count(START) != 1:
        return rows

    def steps(place: Place) -> list[tuple[Input, Place, int]]:
        return [(key, other, 1) for key in STEPS if grid.at(other := beside(place, key)) in OPEN]

    goals = (reached.cell for reached in cheapest_first(grid.start, steps) if grid.at(reached.cell) == FINISH)
    return _with(tuple(row.replace(FINISH, FLOOR) for row in rows), {next(goals, grid.finish): FINISH})


def gaps_as_ends(rows: Rows) -> Rows:
    """The one that comes first in reading is the start. A wide gap is entered at its first cell."""
    grid = Grid(rows)
    border = {(row, column) for row in (1, grid.height) for column in range(1, grid.width + 1)}
    border |= {(row, column) for row in range(1, grid.height + 1) for column in (1, grid.width)}
    opening, gaps = {place for place in border if grid.at(place) == FLOOR}, []
    while opening:
        gaps.append(min(opening))
        gap = {gaps[-1]}
        while gap:
            opening -= gap
            gap = opening.intersection(beside(place, key) for place in gap for key in STEPS)
    closed = 2 * sum(grid.at(place) == FLOOR for place in border) < len(border)
    if len(gaps) != 2 or not closed:
        why = f", and its border has {len(gaps) or 'no'} gap{'s' if len(gaps) != 1 else ''}, not two" if closed else ""
        raise InputError(f"there is no start and no finish{why}; mark the start with S and the finish with E")
    return _with(rows, dict(zip(gaps, (START, FINISH), strict=True)))
