"""The window that a level needs. `check` holds every room to this, and the screen promises to show it whole."""

from typing import NamedTuple

from ..engine.grid import Grid
from ..engine.level import MAZE_RULES, ROOM_RULES, GameName


class Size(NamedTuple):
    width: int
    height: int


SMALLEST_WINDOW = Size(40, 20)
STANDARD_WINDOW = Size(80, 24)
ROOM_CELL = Size(3, 1)


# The columns and rows that frame, status, pad and sentence take from a window, one above another or side by side.
_STACKED_MARGIN, WIDE_MARGIN = Size(2, 12), Size(32, 6)
SMALLEST_WIDE_WINDOW = Size(72, 24)


def holds(window: Size, needed: Size) -> bool:
    return window.width >= needed.width and window.height >= needed.height


def window_with_margin(grid: Grid, margin: Size, least: Size) -> Size:
    return Size(
        max(least.width, grid.width * ROOM_CELL.width + margin.width),
        max(least.height, grid.height * ROOM_CELL.height + margin.height),
    )


def window_needed(game: GameName, grid: Grid, window: Size) -> Size:
    """A room never scrolls, lest a warning be off screen."""
    if game == MAZE_RULES:
        return SMALLEST_WINDOW
    wide = window_with_margin(grid, WIDE_MARGIN, SMALLEST_WIDE_WINDOW)
    return wide if holds(window, wide) else window_with_margin(grid, _STACKED_MARGIN, SMALLEST_WINDOW)


def room_fits(grid: Grid, window: Size) -> bool:
    return holds(window, window_needed(ROOM_RULES, grid, window))
