"""The ground of a level. Rows and columns count from 1."""

from dataclasses import dataclass
from functools import cached_property

from .inputs import HEADING, Input

Place = tuple[int, int]

START, FINISH, WALL, HOLE, FLOOR = "S", "E", "#", "O", "."
EDGE = " "
OPEN = FLOOR + START + FINISH
LETTERS = OPEN + WALL + HOLE
MAX_SIDE = 1000


def beside(place: Place, key: Input, cells: int = 1) -> Place:
    down, right = HEADING[key]
    return place[0] + down * cells, place[1] + right * cells


@dataclass(frozen=True)
class Grid:
    rows: tuple[str, ...]
    # Cells that cannot be entered, or left, in one direction: each is a cell and the offset of a step.
    no_entry: frozenset[tuple[int, int]] = frozenset()
    no_exit: frozenset[tuple[int, int]] = frozenset()
    # Cells that send the ball on: each is a cell, and the cell where a ball that moves onto it lands.
    sends_on: frozenset[tuple[int, int]] = frozenset()

    @cached_property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def width(self) -> int:
        return len(self.rows[0])

    def at(self, place: Place) -> str:
        row, column = place
        if 1 <= row <= self.height and 1 <= column <= self.width:
            return self.rows[row - 1][column - 1]
        return EDGE

    @cached_property
    def start(self) -> Place:
        return self.place(self.flat.index(START))

    @cached_property
    def finish(self) -> Place:
        return self.place(self.flat.index(FINISH))

    @cached_property
    def stride(self) -> int:
        return self.width + 2

    @cached_property
    def flat(self) -> str:
        """All rows in one string inside a rim of EDGE, so that searches need no bounds check."""
        rim = EDGE * self.stride
        return rim + "".join(EDGE + row + EDGE for row in self.rows) + rim

    def cell(self, place: Place) -> int:
        """The index of a place in `flat`."""
        return place[0] * self.stride + place[1]

    def place(self, cell: int) -> Place:
        return divmod(cell, self.stride)

    def offset(self, key: Input) -> int:
        down, right = HEADING[key]
        return down * self.stride + right

    @cached_property
    def far_ends(self) -> dict[int, int]:
        return dict(self.sends_on)

    @property
    def has_one_way_moves(self) -> bool:
        return bool(self.no_entry or self.no_exit or self.sends_on)

    def refusing_cell(self, origin: int, target: int, offset: int) -> int | None:
        """The one of two cells that does not allow a move between them in this direction, if either."""
        if (origin, offset) in self.no_exit:
            return origin
        return target if (target, offset) in self.no_entry else None
