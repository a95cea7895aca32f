"""A level turned or mirrored, which plays just as it did."""

from dataclasses import replace

from .grid import Grid, Place
from .level import Level
from .pieces import piece_named
from .placements import Placement, Trap

WAYS_TO_TURN = 8  # none to three quarter turns, and then the same of the mirror image

_CLOCKWISE = {"up": "right", "right": "down", "down": "left", "left": "up"}
_MIRRORED = {"up": "up", "right": "left", "down": "down", "left": "right"}


def turned(level: Level, way: int) -> Level:
    """`way` counts from 0, which leaves it as it is."""
    is_mirrored, quarter_turns = divmod(way % WAYS_TO_TURN, 4)
    if is_mirrored:
        level = _Change(level, mirrors=True).level()
    for _ in range(quarter_turns):
        level = _Change(level, mirrors=False).level()
    return level


def turned_place(place: Place, grid: Grid, way: int) -> Place:
    """Where a cell of the grid comes to lie."""
    (row, column), height, width = place, grid.height, grid.width
    is_mirrored, quarter_turns = divmod(way % WAYS_TO_TURN, 4)
    if is_mirrored:
        column = width + 1 - column
    for _ in range(quarter_turns):
        row, column, height, width = column, height + 1 - row, width, height
    return row, column


class _Change:
    """A mirroring from left to right, or else a quarter turn clockwise."""

    def __init__(self, level: Level, mirrors: bool) -> None:
        self._level, self._mirrors = level, mirrors
        self._directions = _MIRRORED if mirrors else _CLOCKWISE

    def level(self) -> Level:
        level = self._level
        rows = level.rows if self._mirrors else ["".join(column) for column in zip(*level.rows, strict=True)]
        return replace(
            level,
            grid=Grid(tuple(row[::-1] for row in rows)),
            traps=tuple(map(self._trap, level.traps)),
            pieces=tuple(map(self._piece, level.pieces)),
        )

    def _places(self, places: tuple[Place, ...]) -> tuple[Place, ...]:
        return tuple(turned_place(place, self._level.grid, 4 if self._mirrors else 1) for place in places)

    def _trap(self, trap: Trap) -> Trap:
        direction = trap.direction and self._directions[trap.direction]
        return trap._replace(at=self._places(trap.at), trigger=self._places(trap.trigger), direction=direction)

    def _piece(self, placed: Placement) -> Placement:
        options: dict[str, object] = {}
        for name, form, _ in piece_named(placed.kind).keys:
            if (value := placed.option(name)) and form == "direction":
                options[name] = self._directions[value]
            elif value and form == "switches":
                options[name] = self._places(value)
        return placed._replace(at=self._places(placed.at)).with_options(**options)


def layout_of(level: Level) -> frozenset[object]:
    """Equal for two levels of which one is the other turned or mirrored, in whatever order they list their pieces."""

    def unordered(each: Level) -> object:
        parts = [(piece.kind, *map(_as_a_set, (piece.at, *dict(piece.options).values()))) for piece in each.pieces]
        return each.rows, frozenset(parts), frozenset(tuple(map(_as_a_set, trap)) for trap in each.traps)

    return frozenset(unordered(turned(level, way)) for way in range(WAYS_TO_TURN))


def _as_a_set(value: object) -> object:
    return frozenset(value) if isinstance(value, tuple) else value
