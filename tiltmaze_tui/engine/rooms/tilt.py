"""What a tilt does to the ball and the loose pieces.

What goes the tilt's way moves first, the front one first, and the ball is one of these. Those that slide then go on.
What goes another way moves last. So of two things that want one cell, the one that goes with the tilt gets it.
"""

from functools import lru_cache
from typing import NamedTuple

from ..grid import FLOOR, HOLE, START, Grid
from ..inputs import BY_WORD, Input
from ..pieces import piece_named
from ..pieces.loose import LoosePiece
from ..world.state import LOOSE, Cells, loose_cells
from ..world.timing import BEAT
from .ball import Ball, Blocked, move


class Movers(NamedTuple):
    """The ground letters of the kinds that one tilt moves in one direction."""

    offset: int
    letters: str
    sliding: str  # those of them that slide


class Tilted(NamedTuple):
    ground: str
    ball: Ball
    blocked: Blocked | None
    paths: dict[int, int]  # from and to, for each piece that moved
    sunk: frozenset[int]  # where those came from that have plugged a hole


def movers_of(letters: dict[str, str], key: Input, grid: Grid) -> tuple[Movers, ...]:
    """From the letter of each kind. Those that go the tilt's way come first."""
    found = {grid.offset(key): Movers(grid.offset(key), "", "")}
    for kind, letter in letters.items():
        piece = piece_named(kind)
        if isinstance(piece, LoosePiece) and (heading := piece.heading(key.word)):
            offset = grid.offset(BY_WORD[heading])
            _, others, sliding = found.get(offset, Movers(offset, "", ""))
            found[offset] = Movers(offset, others + letter, sliding + letter if piece.slides else sliding)
    return tuple(found.values())


@lru_cache(maxsize=8192)
def tilt(grid: Grid, ground: str, ball: int, key: Input, movers: tuple[Movers, ...], stops: Cells) -> Tilted:
    """No piece can enter `stops`. The tilt is a move if anything moves, also when the ball is stopped."""
    along, *others = movers
    pieces = _Pieces(grid, ground)
    pieces.step(along.letters, along.offset, stops)
    after, blocked = move(grid, pieces.ground, Ball(ball), key)
    if blocked and pieces.ground[ball] in LOOSE:
        # A ball that is stopped stops the pieces behind it.
        pieces = _Pieces(grid, ground)
        pieces.step(along.letters, along.offset, (*stops, ball))
    stops = (*stops, after.cell)
    for offset, letters, sliding in (along._replace(letters=""), *others):
        pieces.step(letters, offset, stops)
        while pieces.step(sliding, offset, stops):
            pass
    if blocked and pieces.paths:
        after, blocked = Ball(ball, BEAT - 1), None
    return Tilted(pieces.ground, after, blocked, pieces.paths, frozenset(pieces.sunk))


class _Pieces:
    """The loose pieces in the course of one tilt."""

    def __init__(self, grid: Grid, ground: str) -> None:
        self.ground, self._grid = ground, grid
        self.paths: dict[int, int] = {}
        self.sunk: set[int] = set()
        self._came_from: dict[int, int] = {}

    def step(self, letters: str, offset: int, stops: Cells) -> bool:
        """Move those with these letters one cell, the front one first. True if any moved."""
        if not letters:
            return False
        cells, grid, has_moved = list(self.ground), self._grid, False
        for cell in sorted((cell for cell in loose_cells(self.ground) if cells[cell] in letters), reverse=offset > 0):
            ahead = cell + offset
            is_free = cells[ahead] in (FLOOR, START, HOLE) and ahead not in stops
            if not is_free or grid.refusing_cell(cell, ahead, offset) is not None:
                continue
            origin = self._came_from.pop(cell, cell)
            self.paths[origin], has_moved = ahead, True
            if cells[ahead] == HOLE:
                cells[ahead] = FLOOR
                self.sunk.add(origin)
            else:
                cells[ahead], self._came_from[ahead] = cells[cell], origin
            cells[cell] = START if grid.flat[cell] == START else FLOOR
        self.ground = "".join(cells)
        return has_moved
