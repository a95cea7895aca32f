"""Pieces that roll when the board is tilted."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import ClassVar

from ..grid import Grid, Place
from ..placements import Placement, Trap
from ..traps import TRAPS
from ..world.state import LOOSE
from ..world.things import Thing
from .piece import LegendText, Piece, PieceLetters, Wording

GONE = 0  # the cell of a piece that has left the room; it is on the rim
MOST_OF_A_KIND = 9
_LARGEST_ROOM = 1000  # cells


class LoosePiece(Piece):
    """It moves when the board is tilted, presses switches and plugs holes. To a trap it is a wall."""

    makes_a_puzzle = True
    ground_letter = LOOSE[0]  # a room with several kinds gives each its own
    gist: ClassVar[str] = ""  # its rule in about 20 characters, for the legend
    slides: ClassVar[bool] = False  # on and on, and not just one cell
    clash_in_a_file = "{place} is taken by another piece, or by a trap that rolls"
    clash_in_the_editor = "it cannot lie on a gate, on another piece, or on a trap that rolls"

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

    def from_map(self, places: Mapping[str, tuple[Place, ...]]) -> Iterator[Placement]:
        return islice(super().from_map(places), MOST_OF_A_KIND + 1)  # one too many is enough for `fault`

    def things(self, placements: Sequence[Placement], grid: Grid, ground: str) -> Iterator[Thing]:
        return iter(())  # the ground does not tell them apart, so `RoomState.loose` follows each

    def name(self, thing: Thing) -> str:
        return f"{self.kind} {thing.number}" if thing.number else self.kind

    def status(self, thing: Thing, wording: Wording) -> str:
        under = [other for other in wording.things_at(thing.cells[0]) if other is not thing]
        return f"On {wording.name(under[0])}." if under else ""

    def letters(self, thing: Thing) -> PieceLetters:
        ends = "()" if self.faces[-1] == "*" else self.faces[-1] * 2
        return PieceLetters(self.faces, "marble", ends=ends, text=str(thing.number or ""))

    def guide(self, thing: Thing, wording: Wording) -> str:
        return ""  # `full_rules` covers them all

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        sample = "1".join(self.letters(thing).ends) if thing.number else ""
        yield LegendText(self.gist or self.behaviour, f"{self.kind}: {self.behaviour}", sample)
