"""What a level's pieces add to a room as it is made ready."""

from itertools import product

from ..grid import Grid
from ..inputs import STEPS
from ..level import Level
from ..pieces import PIECES, piece_named
from ..pieces.loose import LoosePiece
from ..world.device import Device
from ..world.things import Thing


def with_the_rules_of_its_pieces(level: Level) -> Grid:
    grid, no_entry, no_exit = level.grid, set(), set()
    for placed, key in product(level.pieces, STEPS):
        piece = piece_named(placed.kind)
        moves = {(grid.cell(place), grid.offset(key)) for place in placed.at}
        if not piece.lets_in(placed, key.word):
            no_entry |= moves
        if not piece.lets_out(placed, key.word):
            no_exit |= moves
    sends_on = {
        (grid.cell(place), grid.cell(far_end))
        for kind, piece in PIECES.items()
        for place, far_end in piece.far_ends(level.pieces_of(kind)).items()
    }
    ruled = Grid(grid.rows, frozenset(no_entry), frozenset(no_exit), frozenset(sends_on))
    return ruled if ruled.has_one_way_moves else grid


def piece_devices(level: Level, grid: Grid) -> dict[Device, str]:
    """Each with the kind of its piece. They are numbered after the traps."""
    devices: dict[Device, str] = {}
    for kind, piece in PIECES.items():
        for number, placed in enumerate(level.pieces_of(kind), 1):
            if device := piece.device(len(level.traps) + len(devices), number, placed, grid):
                devices[device] = kind
    return devices


def loose_things(level: Level) -> tuple[Thing, ...]:
    """Each where it starts. One that is alone of its kind needs no number."""
    return tuple(
        Thing(f"{kind}-{number}", kind, (place,), loose=True, number=number if level.places_of(kind)[1:] else None)
        for kind, piece in PIECES.items()
        if isinstance(piece, LoosePiece)
        for number, place in enumerate(level.places_of(kind), 1)
    )
