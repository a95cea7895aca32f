"""What a level's pieces add to a room as it is made ready."""

from itertools import product

from ..grid import Grid
from ..inputs import STEPS
from ..level import Level
from ..pieces import PIECES, piece_named
from ..pieces.loose import LoosePiece
from ..world.device import Device
from ..world.things import Thing


def with_one_way_rules(level: Level) -> Grid:
    grid, no_entry, no_exit = level.grid, set(), set()
    for placed, key in product(level.pieces, STEPS):
        piece = piece_named(placed.kind)
        moves = {(grid.cell(place), grid.offset(key)) for place in placed.at}
        if not piece.lets_in(placed, key.word):
            no_entry |= moves
        if not piece.lets_out(placed, key.word):
            no_exit |= moves
    return Grid(grid.rows, frozenset(no_entry), frozenset(no_exit)) if no_entry or no_exit else grid


def piece_devices(level: Level, grid: Grid) -> tuple[Device, ...]:
    """They are numbered after the traps."""
    devices: list[Device] = []
    for kind, piece in PIECES.items():
        for number, placed in enumerate(level.pieces_of(kind), 1):
            if device := piece.device(len(level.traps) + len(devices), number, placed, grid):
                devices.append(device)
    return tuple(devices)


def loose_things(level: Level) -> tuple[Thing, ...]:
    """Each where it starts."""
    return tuple(
        Thing(f"{kind}-{number}", kind, (place,), loose=True)
        for kind, piece in PIECES.items()
        if isinstance(piece, LoosePiece)
        for number, place in enumerate(level.places_of(kind), 1)
    )
