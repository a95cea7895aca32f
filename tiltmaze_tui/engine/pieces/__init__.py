"""The register of pieces: everything in a room that is not a trap. docs/development.md shows how to add one."""

from .bubble import Bubble
from .gate import Gate
from .marble import Marble
from .piece import Piece
from .plate import Plate
from .puck import Puck
from .ramp import Ramp
from .rubble import Rubble
from .trigger import Trigger

PIECES: dict[str, Piece] = {
    piece.kind: piece for piece in (Rubble(), Marble(), Bubble(), Puck(), Ramp(), Gate(), Plate(), Trigger())
}


def piece_named(kind: str) -> Piece:
    if kind not in PIECES:
        raise LookupError(f"{kind!r} is not a registered piece; add it to PIECES in {__name__}")
    return PIECES[kind]
