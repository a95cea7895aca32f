"""How a kind of ground, piece or trap looks by itself, for the editor's brushes."""

from ...engine.pieces import PIECES
from ...engine.traps import TRAPS
from ...engine.world.things import Thing, ThingNumbers
from .pixels.cell import CellPicture, Figure
from .pixels.figures import figure_of
from .pixels.ground import Terrain
from .pixels.sprites import BALL, BURST, FINISH_FLAG

_FLOOR = Terrain("floor")
_OTHERS = {
    "wall": ("#", CellPicture(Terrain("wall"))),
    "floor": (".", CellPicture(Terrain("floor", "other_floor"))),
    "hole": ("O", CellPicture(Terrain("hole"))),
    "start": ("@", CellPicture(_FLOOR, (Figure(BALL, BALL.hue),))),
    "finish": ("E", CellPicture(_FLOOR, (Figure(FINISH_FLAG, FINISH_FLAG.hue),))),
    "traps": ("+", CellPicture(_FLOOR, (Figure(BURST, BURST.hue),))),
}


def picture_of(kind: str, letter: str = "", is_held: bool = False) -> tuple[str, CellPicture]:
    """Its sign in the letters style, and its picture. `letter` is that of its link."""
    if kind in _OTHERS:
        return _OTHERS[kind]
    if kind in TRAPS:
        art = TRAPS[kind].traits.art
        return art.face[-1], CellPicture(_FLOOR, (Figure(art.pixels, art.pixels.hue, "right"),))
    piece, numbers = PIECES[kind], ThingNumbers(lasts_ms=0 if is_held else None)
    thing = Thing(kind, kind, (), label=letter or None, numbers=numbers)
    figure = figure_of(thing if piece.pixels(thing) is piece.sprite else thing._replace(label=letter or "a"))
    return piece.letters(thing).faces[-1], CellPicture(_FLOOR, (figure._replace(label=letter, direction="right"),))
