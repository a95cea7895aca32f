"""The puck, which slides until something stops it."""

from ..world.things import PixelArt
from .loose import LoosePiece

_SPRITE = PixelArt(
    """
    ........  ......  ....
    .llllll.  .llll.  llll
    llllllll  llllll  bbbb
    bllllllb  bbbbbb  dddd
    bbbbbbbb  bbbbbb
    bbbbbbbb  .dddd.
    .dddddd.
    ........
    """,
    "puck",
)


class Puck(LoosePiece):
    kind = "puck"
    behaviour = "slides with a tilt until something stops it"
    gist = "slides to a stop"
    faces = ("PUCK", "$")
    sprite = _SPRITE
    sound = "slide"
    file_key = "pucks"
    map_letters = "$"
    brush_key = "$"
    full_rules = "A puck slides with every tilt until something stops it. It presses only the cell on which it stops."
    slides = True
