"""The ramp, which can be crossed only the way that it points."""

from collections.abc import Iterator, Mapping, Sequence

from ..grid import Place
from ..inputs import STEPS
from ..placements import Placement, placement
from ..world.things import PixelArt, Thing
from .piece import LegendText, Piece, PieceKey, Wording

_SPRITE = PixelArt(
    """
    dddddddd  dddddd  lbb.
    lbb.....  lbb...  .lbb
    .lbbb...  .lbbb.  .lbb
    ..lbbbb.  .lbbb.  lbb.
    ..lbbbb.  lbb...
    .lbbb...  dddddd
    lbb.....
    dddddddd
    """,
    "stone",
    turns=True,
)


class Ramp(Piece):
    kind = "ramp"
    behaviour = "can be crossed only the way that it points"
    faces = ("RAMP", "R")
    sprite = _SPRITE
    sound = "rattle"
    file_key = "ramp"
    keys = (PieceKey("direction", "direction"),)
    makes_a_puzzle = True
    map_letters = "^v<>"
    brush_key = "R"
    full_rules = "A ramp can be entered and left only the way that it points. Whatever is on it ignores other tilts."

    def lets_in(self, placed: Placement, direction: str) -> bool:
        return bool(direction == placed.option("direction"))

    def lets_out(self, placed: Placement, direction: str) -> bool:
        return self.lets_in(placed, direction)

    def from_map(self, places: Mapping[str, tuple[Place, ...]]) -> Iterator[Placement]:
        directions = dict(zip(self.map_letters, (key.word for key in STEPS), strict=True))
        ramps = [(place, letter) for letter in self.map_letters for place in places[letter]]
        for place, letter in sorted(ramps):
            yield placement(self.kind, (place,), direction=directions[letter])

    def on_map(self, placements: Sequence[Placement], before: Mapping[Place, str]) -> dict[Place, str]:
        letters = dict(zip((key.word for key in STEPS), self.map_letters, strict=True))
        return {place: letters[placed.option("direction")] for placed in placements for place in placed.at}

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        yield LegendText("one way only", f"ramp: {self.behaviour}")
