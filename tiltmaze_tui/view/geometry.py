"""How much of a board a window holds. The stylesheets leave it this much room, and a test holds that."""

from typing import NamedTuple

from ..engine.grid import Grid


class Size(NamedTuple):
    width: int
    height: int


SMALLEST_WINDOW = Size(40, 20)
STANDARD_WINDOW = Size(80, 24)
ROOM_CELL = Size(3, 1)

# The columns and rows that frame, status, pad and sentence take from a window.
_AROUND_STACKED = Size(2, 12)
_AROUND_SIDE_BY_SIDE = Size(32, 6)
_SIDE_BY_SIDE_FROM = Size(72, 24)


def window_needed(grid: Grid, side_by_side: bool) -> Size:
    """The smallest window that shows a whole room. A room never scrolls, lest a warning be off screen."""
    around, least = (_AROUND_SIDE_BY_SIDE, _SIDE_BY_SIDE_FROM) if side_by_side else (_AROUND_STACKED, SMALLEST_WINDOW)
    return Size(
        max(least.width, grid.width * ROOM_CELL.width + around.width),
        max(least.height, grid.height * ROOM_CELL.height + around.height),
    )


def holds(window: Size, needed: Size) -> bool:
    return window.width >= needed.width and window.height >= needed.height


def is_wide(window: Size) -> bool:
    return holds(window, _SIDE_BY_SIDE_FROM)


def room_fits(grid: Grid, window: Size) -> bool:
    return any(holds(window, window_needed(grid, side_by_side)) for side_by_side in (True, False))


def board_space(window: Size, side_by_side: bool) -> Size:
    around = _AROUND_SIDE_BY_SIDE if side_by_side else _AROUND_STACKED
    return Size(window.width - around.width, window.height - around.height)
