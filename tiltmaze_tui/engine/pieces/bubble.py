"""The bubble, which moves against the tilt, as in a spirit level."""

from ..world.things import PixelArt
from .loose import LoosePiece

_SPRITE = PixelArt(
    """
    ..bbbb..  .bbbb.  .lb.
    .b....b.  bl...b  l..b
    b.l....b  b....b  b..d
    bl.....b  b....d  .bd.
    b......d  b....d
    b......d  .bddd.
    .b....d.
    ..dddd..
    """,
    "bubble",
)
_OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


class Bubble(LoosePiece):
    kind = "bubble"
    behaviour = "moves one cell against every tilt"
    gist = "goes against a tilt"
    faces = ("BUBBLE", "BUBL", "%")
    sprite = _SPRITE
    sound = "fizz"
    file_key = "bubbles"
    map_letters = "%"
    brush_key = "%"
    full_rules = "A bubble moves one cell against every tilt, after everything else has moved."

    def heading(self, tilt: str) -> str:
        return _OPPOSITE[tilt]
