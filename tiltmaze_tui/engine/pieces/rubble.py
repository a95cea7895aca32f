"""Rubble: a wall that a blast clears. Traps leave it too, so it is read from the ground."""

import re
from collections.abc import Iterator, Sequence

from ..grid import WALL, Grid
from ..placements import Placement
from ..world.state import RUBBLE
from ..world.things import PixelArt, Thing
from .piece import LegendText, Piece, PieceLetters, Wording

_SPRITE = PixelArt(
    """
    ...ll...  ..ll..  .ll.
    ..lbbd..  .lbbd.  lbkl
    .lkbdkl.  lkbdkl  bklb
    lbblkbbd  bblkbb  kbbd
    bbdbbkdd  bkbbkd
    kkkbdklb  kbbdbd
    lbblkbbb
    bbdbbdbd
    """,
    "stone",
)


class Rubble(Piece):
    kind = "rubble"
    behaviour = "is a wall that a blast can clear"
    faces = ("&&&&&&&", "&&&&&", "&&&&", "&&&", "&")
    sprite = _SPRITE
    file_key = "rubble"
    stands_on = WALL
    map_letters = "&"
    is_told_in_patches = True
    pack_format = 1
    ground_letter = RUBBLE
    brush_key = "&"
    in_the_overview = False
    sample = "&&&"

    def things(self, placements: Sequence[Placement], grid: Grid, ground: str) -> Iterator[Thing]:
        for found in re.finditer(RUBBLE, ground):
            row, column = grid.place(found.start())
            yield Thing(f"{self.kind}-{row}-{column}", self.kind, ((row, column),))

    def without_each(self, placements: Sequence[Placement]) -> Iterator[tuple[str, list[Placement]]]:
        return iter(())  # it is part of the map

    def status(self, thing: Thing, wording: Wording) -> str:
        return "Blocks the way."

    def guide(self, thing: Thing, wording: Wording) -> str:
        return ""

    def letters(self, thing: Thing) -> PieceLetters:
        return PieceLetters(self.faces, "rubble", repeats=True)

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        yield LegendText("blocks the way", "rubble: a wall that a blast clears", self.sample)
