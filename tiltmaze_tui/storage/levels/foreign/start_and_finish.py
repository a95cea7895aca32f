"""Placing the start and the finish of a maze that has several goals, or only gaps in its border."""

from ....engine.grid import FINISH, FLOOR, OPEN, START, Grid, Place, beside
from ....engine.inputs import STEPS, Input
from ....engine.search import cheapest_first, rings_around
from ....english import counted
from ...text import InputError
from ..grid_text import MARK_THE_ENDS, NO_ENDS, Rows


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


def _gaps(rows: Rows) -> list[Place] | None:
    """The first cell of each gap in the border, in reading order. None if the border is mostly open."""
    grid = Grid(rows)
    border = {(row, column) for row in (1, grid.height) for column in range(1, grid.width + 1)}
    border |= {(row, column) for row in range(1, grid.height + 1) for column in (1, grid.width)}
    opening = {place for place in border if grid.at(place) == FLOOR}
    if 2 * len(opening) >= len(border):
        return None
    gaps, unseen = [], set(opening)
    while unseen:
        gaps.append(min(unseen))
        for ring in rings_around(gaps[-1:], lambda place: opening.intersection(beside(place, key) for key in STEPS)):
            unseen.difference_update(ring)
    return gaps


def gaps_as_ends(rows: Rows) -> Rows:
    """The one that comes first in reading is the start."""
    gaps = _gaps(rows)
    if gaps is None or len(gaps) != 2:
        why = (
            "" if gaps is None else f", and its border has {counted(len(gaps), 'gap') if gaps else 'no gaps'}, not two"
        )
        raise InputError(f"{NO_ENDS}{why}; {MARK_THE_ENDS}")
    return _with(rows, dict(zip(gaps, (START, FINISH), strict=True)))


def gap_as_start(rows: Rows) -> Rows:
    gaps = _gaps(rows) or []
    return _with(rows, {gaps[0]: START}) if len(gaps) == 1 else rows
