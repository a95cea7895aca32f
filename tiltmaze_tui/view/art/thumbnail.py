"""A room at its start, at a pixel or a character for each cell, for the map."""

from functools import lru_cache
from itertools import product

from ...engine.grid import FINISH, FLOOR, HOLE, START, WALL, Place
from ...engine.level import Level
from ...engine.pieces import piece_named
from ...engine.pieces.loose import LoosePiece
from ..window_size import Size
from .pixels.cell import half_block
from .pixels.materials import row_in
from .scene import Row, joined

Dot = tuple[str, str]  # a cell's letter, and its colour

_GROUND: dict[str, Dot] = {
    WALL: ("#", "wall"),
    FLOOR: (".", "floor"),
    HOLE: ("O", "pit"),
    START: ("@", "ball.body"),
    FINISH: ("E", "finish.body"),
}
_TRAP, _SWITCH = ("!", "mark"), ("_", "link0.dark")


def _dots_of_things(level: Level) -> dict[Place, Dot]:
    dots = {place: _TRAP for trap in level.traps for place in trap.at}
    for placed in sorted(level.pieces, key=lambda placed: isinstance(piece_named(placed.kind), LoosePiece)):
        piece = piece_named(placed.kind)
        switches = [key.name for key in piece.keys if key.form == "switches"]
        dots |= {place: _SWITCH for name in switches for place in placed.option(name)}
        dots |= dict.fromkeys(placed.at, (piece.faces[-1], f"{'link0' if switches else piece.sprite.hue}.body"))
    return dots | {level.grid.start: _GROUND[START]}


@lru_cache(maxsize=256)
def thumbnail(level: Level, most: Size, is_doubled: bool, drawn: bool) -> list[Row]:
    """With `is_doubled` a cell is two characters wide. Where cells must share a dot, the most telling has it."""
    grid, things = level.grid, _dots_of_things(level)
    scale, dots_to_a_line = 1 + is_doubled, 2 if drawn else 1
    columns = min(scale * grid.width, most.width)
    rows = min((scale if drawn else 1) * grid.height, dots_to_a_line * most.height)

    def dot(x: int, y: int) -> Dot:
        places = list(product(_cells_of(y, rows, grid.height), _cells_of(x, columns, grid.width)))
        place = next((at for wanted in ((grid.start, grid.finish), things) for at in places if at in wanted), places[0])
        return things.get(place) or _GROUND[grid.at(place)]

    dots = [[dot(x, y) for x in range(columns)] for y in range(rows)]
    if not drawn:
        return [(("".join(_letters(row, is_doubled)), "text"),) for row in dots]
    colours = [*([colour for _, colour in row] for row in dots), ["wall"] * columns]
    lines = (joined(map(half_block, upper, lower)) for upper, lower in zip(colours[::2], colours[1::2], strict=False))
    return [row_in(level.material, line) for line in lines]


def _cells_of(dot: int, dots: int, cells: int) -> range:
    """The numbers of the rows or the columns that a dot stands for."""
    first = dot * cells // dots
    return range(1 + first, 1 + max(first + 1, (dot + 1) * cells // dots))


def _letters(row: list[Dot], is_doubled: bool) -> list[str]:
    """Only a wall fills both characters of its cell."""
    return [" " if is_doubled and x % 2 and letter != WALL else letter for x, (letter, _) in enumerate(row)]
