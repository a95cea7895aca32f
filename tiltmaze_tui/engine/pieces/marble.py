"""The marble, which rolls with every tilt."""

from ..world.things import PixelArt
from .loose import LoosePiece

_SPRITE = PixelArt(
    """
    ..bbbb..  .bbbb.  .bl.
    .bbbblb.  bbblbb  blld
    bbbbllbb  bbllbd  llbd
    bbblllbd  bllbbd  .dd.
    bblllbbd  blbbdd
    bllbbbdd  .bddd.
    .lbbbdd.
    ..dddd..
    """,
    "marble",
)


class Marble(LoosePiece):
    kind = "marble"
    behaviour = "rolls one cell with every tilt"
    gist = "rolls with a tilt"
    faces = ("MARBLE", "MRBL", "*")
    sprite = _SPRITE
    sound = "roll"
    file_key = "marbles"
    map_letters = "*"
    pack_format = 2
    brush_key = "*"
    full_rules = "A marble rolls one cell with every tilt, also when the ball is stopped."
