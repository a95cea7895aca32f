"""Where the board, the panes and the pad go in a window, and how large a cell can be."""

from typing import Literal, NamedTuple

from ...engine.grid import Grid
from ...engine.level import GameName


class Size(NamedTuple):
    width: int
    height: int


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Arrangement(NamedTuple):
    """In `legend` the pad is a row under the board; in `wide` a cross beside it; `stacked` is one column."""

    name: Literal["legend", "wide", "stacked"]
    space: Size  # for the board's cells
    board: Box
    status: Box
    pad: Box
    announcer: Box
    legend: Box | None = None


SMALLEST_WINDOW = Size(40, 20)
STANDARD_WINDOW = Size(80, 24)
ROOM_CELL = Size(3, 1)

# Largest first. A maze's cells are never too narrow for the word BALL.
_MAZE_CELLS = ((20, 9), (16, 7), (12, 5), (8, 3), (6, 3), (6, 2), (4, 2), (6, 1), (4, 1))
_ROOM_CELLS = ((12, 5), (10, 4), (9, 4), (8, 3), (7, 3), (6, 3), (6, 2), (5, 2), (4, 2), ROOM_CELL)
_FRAME = 2
# The columns and rows that frame, status, pad and sentence take from a window, and the least window for each.
_STACKED, _WIDE = Size(2, 12), Size(32, 6)
_WIDE_FROM, _LEGEND_FROM = Size(72, 24), Size(78, 24)
_PAD_ROWS_IN_A_MAZE = 6
_STATUS_ROWS = 7
_PAD_ROW_WIDTH = 58


def holds(window: Size, needed: Size) -> bool:
    return window.width >= needed.width and window.height >= needed.height


def _needed(grid: Grid, around: Size, least: Size) -> Size:
    return Size(
        max(least.width, grid.width * ROOM_CELL.width + around.width),
        max(least.height, grid.height * ROOM_CELL.height + around.height),
    )


def window_needed(game: GameName, grid: Grid, window: Size) -> Size:
    """A room never scrolls, lest a warning be off screen."""
    if game == "classic":
        return SMALLEST_WINDOW
    wide = _needed(grid, _WIDE, _WIDE_FROM)
    return wide if holds(window, wide) else _needed(grid, _STACKED, SMALLEST_WINDOW)


def room_fits(grid: Grid, window: Size) -> bool:
    return holds(window, window_needed("traps", grid, window))


def fit(game: GameName, grid: Grid, space: Size) -> tuple[Size, Size]:
    """The largest cell that lets the whole level into a space, and how many cells are then shown."""
    sizes = [Size(*size) for size in (_ROOM_CELLS if game == "traps" else _MAZE_CELLS)]
    cell = next((s for s in sizes if holds(space, Size(grid.width * s.width, grid.height * s.height))), sizes[-1])
    columns, rows = min(grid.width, space.width // cell.width), min(grid.height, space.height // cell.height)
    return cell, Size(max(1, columns), max(1, rows))


def _framed(game: GameName, grid: Grid, space: Size) -> Size:
    cell, shown = fit(game, grid, space)
    return Size(shown.width * cell.width + _FRAME, shown.height * cell.height + _FRAME)


def _centred(size: Size, within: Box) -> Box:
    return Box(within.x + (within.width - size.width) // 2, within.y + (within.height - size.height) // 2, *size)


def arrange(game: GameName, grid: Grid, window: Size) -> Arrangement:
    if game == "traps" and (arrangement := _with_legend(grid, window)):
        return arrangement
    width, height = window
    if holds(window, _needed(grid, _WIDE, _WIDE_FROM) if game == "traps" else _WIDE_FROM):
        space = Size(width - _WIDE.width, height - _WIDE.height)
        size = _framed(game, grid, space)
        board = _centred(size, Box(0, 1, width - 30, height - 4))
        side = _centred(Size(29, 18), Box(board.x + size.width + 1, 1, 29, height - 4))
        status, pad = side._replace(height=9), side._replace(y=side.y + 9, height=9)
        return Arrangement("wide", space, board, status, pad, Box(0, height - 3, width, 3))
    pad_rows, left = 3 if game == "traps" else _PAD_ROWS_IN_A_MAZE, max(0, width - 40) // 2
    pad = Box(left, height - 4 - pad_rows, 40, pad_rows)
    space = Size(width - _FRAME, pad.y - 3 - _FRAME)
    board = _centred(_framed(game, grid, space), Box(0, 0, width, pad.y - 3))
    return Arrangement("stacked", space, board, Box(left, pad.y - 3, 40, 3), pad, Box(0, height - 4, width, 4))


def _with_legend(grid: Grid, window: Size) -> Arrangement | None:
    width, height = window
    least_side, pad_rows = (18 if width < 110 else 30), (1 if height < 34 else 3)
    space = Size(width - least_side - _FRAME, height - 4 - pad_rows - _FRAME)
    if not holds(window, _LEGEND_FROM) or not holds(space, _needed(grid, Size(0, 0), Size(0, 0))):
        return None
    size = _framed("traps", grid, space)
    stage = max(size.width, _PAD_ROW_WIDTH)
    gap = int(width - stage > least_side)
    side = min(44, width - stage - gap)
    column = min(height - 4, max(size.height + pad_rows, 20))
    whole = _centred(Size(stage + gap + side, column), Box(0, 1, width, height - 4))
    pad_y, x = whole.y + column - pad_rows - (column > size.height + pad_rows + 1), whole.x + stage + gap
    return Arrangement(
        "legend",
        space,
        _centred(size, Box(whole.x, whole.y, stage, pad_y - whole.y)),
        Box(x, whole.y, side, _STATUS_ROWS + 1),  # the last row is a gap, unless jumps are counted
        Box(whole.x + (stage - _PAD_ROW_WIDTH) // 2, pad_y, _PAD_ROW_WIDTH, pad_rows),
        Box(0, height - 3, width, 3),
        Box(x, whole.y + _STATUS_ROWS + 1, side, column - _STATUS_ROWS - 1),
    )
