"""How the ball steps and jumps over the ground. Play, the searches and the sentences all use this."""

from collections.abc import Iterable
from typing import NamedTuple

from ..grid import HOLE, OPEN, Grid
from ..inputs import JUMPS, MOVES, Input
from ..observations import Obstacle
from ..world.state import BARRIERS, SOLID
from ..world.timing import BEAT


class Ball(NamedTuple):
    cell: int
    rest: int = 0  # ticks that must pass before it can move
    waiting: Input = Input.NOTHING  # the one early key

    def wanted(self, key: Input) -> Input:
        return self.waiting if key is Input.NOTHING else key

    @property
    def has_just_moved(self) -> bool:
        return self.rest == BEAT - 1


class Blocked(NamedTuple):
    key: Input
    obstacle: Obstacle
    cell: int


def move(grid: Grid, ground: str, ball: Ball, key: Input) -> tuple[Ball, Blocked | None]:
    """The ball one tick later, and what stopped it if anything did."""
    key = ball.wanted(key)
    if ball.rest:
        return Ball(ball.cell, ball.rest - 1, key), None
    if key not in MOVES:
        return Ball(ball.cell), None
    offset = grid.offset(key)
    target = ball.cell + offset
    if key in JUMPS and ground[target] not in BARRIERS:
        target += offset
    if ground[target] in SOLID or ground[target] == HOLE:
        return Ball(ball.cell), Blocked(key, "hole" if ground[target] == HOLE else "wall", target)
    if (refusing := grid.refusing_cell(ball.cell, target, offset)) is not None:
        return Ball(ball.cell), Blocked(key, "wall", refusing)
    if grid.sends_on and ground[target := grid.far_ends.get(target, target)] not in OPEN:
        return Ball(ball.cell), Blocked(key, "hole" if ground[target] == HOLE else "wall", target)
    return Ball(target, BEAT - 1), None


def landings(grid: Grid, ground: str, cell: int, keys: Iterable[Input] = MOVES) -> dict[Input, int]:
    """Each step and jump that the ground allows a resting ball, and where it lands."""
    tried = ((key, *move(grid, ground, Ball(cell), key)) for key in keys)
    return {key: ball.cell for key, ball, blocked in tried if blocked is None}
