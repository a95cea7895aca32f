"""Pieces that roll when the board is tilted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..grid import FLOOR, HOLE, START, Grid, Place
from ..placements import Placement, Trap
from ..traps import TRAPS
from ..world.state import LOOSE, Cells, loose_cells
from ..world.things import Thing
from .piece import Narrator, Piece, PieceLetters

GONE = 0  # the cell of a piece that has left the room; it is on the rim
MOST_OF_A_KIND = 9
_LARGEST_ROOM = 1000  # cells


class LoosePiece(Piece):
    """It rolls one cell a tilt, presses switches and plugs holes. To a trap it is a wall."""

    ground_letter = LOOSE[0]  # a room with several kinds gives each its own

    def heading(self, tilt: str) -> str | None:
        """The direction in which a tilt rolls it, or None if that tilt leaves it still."""
        return tilt

    def forbidden_places(self, traps: Sequence[Trap], blocked: set[Place]) -> set[Place]:
        rolling = {place for trap in traps if TRAPS[trap.kind].traits.roams for place in trap.at}
        return rolling | blocked

    def fault(self, placements: Sequence[Placement], grid: Grid) -> str:
        if len(placements) > MOST_OF_A_KIND or grid.width * grid.height > _LARGEST_ROOM:
            return f"{self.file_key} need a room of at most {_LARGEST_ROOM} cells, and it may have {MOST_OF_A_KIND}"
        return ""

    def things(self, placements: Sequence[Placement], grid: Grid, ground: str) -> Iterator[Thing]:
        return iter(())  # the ground does not tell them apart, so `RoomState.loose` follows each

    def name(self, thing: Thing) -> str:
        return f"{self.kind} {number_of(thing)}"

    def status(self, thing: Thing, narrator: Narrator) -> str:
        under = [other for other in narrator.things_at(thing.cells[0]) if other is not thing]
        return f"On {narrator.name(under[0])}." if under else ""

    def letters(self, thing: Thing) -> PieceLetters:
        return PieceLetters(self.faces, "marble", ends="()", text=number_of(thing))


def number_of(thing: Thing) -> str:
    return thing.id.rpartition("-")[2]


class Roll(NamedTuple):
    ground: str
    paths: dict[int, int]  # from and to, for each piece that moved. One that reached a hole has plugged it


@lru_cache(maxsize=8192)
def roll(grid: Grid, ground: str, letters: str, offset: int, stops: Cells) -> Roll:
    """Roll the pieces with these letters one cell, the front one first. They cannot enter `stops`."""
    cells, paths = list(ground), {}
    rolling = [cell for cell in loose_cells(ground) if ground[cell] in letters]
    for cell in sorted(rolling, reverse=offset > 0):
        ahead = cell + offset
        is_free = cells[ahead] in (FLOOR, START, HOLE) and ahead not in stops
        if is_free and grid.refusing_cell(cell, ahead, offset) is None:
            cells[ahead] = FLOOR if cells[ahead] == HOLE else cells[cell]
            cells[cell] = START if grid.flat[cell] == START else FLOOR
            paths[cell] = ahead
    return Roll("".join(cells), paths)
