"""The marble, which rolls with every tilt."""

from collections.abc import Iterator

from ..world.things import PixelArt, Thing
from .loose import LoosePiece
from .piece import LegendText, Narrator

_SPRITE = PixelArt(
    """
    ..bbbb..  .bbbb.  .lb.
    .blbbbb.  blbbbb  lbbb
    bllbbbbb  bbbbbb  bbbd
    bbbbbbbb  bbbbbd  .bd.
    bbbbbbbd  bbbbdd
    bbbbbbdd  .bddd.
    .bbbbdd.
    ..dddd..
    """,
    "marble",
)


class Marble(LoosePiece):
    kind = "marble"
    behaviour = "rolls a cell with every tilt, and plugs a hole"
    faces = ("MARBLE", "MRBL", "*")
    sprite = _SPRITE
    file_key = "marbles"
    brush_key = "*"
    clash_in_a_file = "marbles: {place} is taken by a gate, or by a trap that rolls"
    clash_in_the_editor = "a marble cannot lie on a gate, or on a trap that rolls"
    when_picked = "Rolls with every tilt."
    full_rules = (
        "Marbles roll one cell with every tilt, also when the ball is stopped. Walls, shut gates, the finish, the ball "
        "and each other stop them. They press plates, and plug holes, which only stop the ball."
    )
    sample = "(1)"

    def guide(self, thing: Thing, narrator: Narrator) -> str:
        return ""  # `full_rules` covers them all

    def legend(self, thing: Thing, narrator: Narrator) -> Iterator[LegendText]:
        yield LegendText("rolls with each tilt", "a marble: rolls a cell with every tilt", self.sample)
