"""Where the board, the panes and the pad go in a window, and how large a cell can be."""

from typing import Literal, NamedTuple

from ...engine.grid import Grid
from ...engine.level import ROOMS, GameName
from ...view.window_size import ROOM_CELL, SMALLEST_WIDE_WINDOW, WIDE_MARGIN, Size, holds, window_with_margin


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


# Largest first. A maze's cells are never too narrow for the word BALL.
_MAZE_CELLS = ((20, 9), (16, 7), (12, 5), (8, 3), (6, 3), (6, 2), (4, 2), (6, 1), (4, 1))
_ROOM_CELLS = ((12, 5), (10, 4), (9, 4), (8, 3), (7, 3), (6, 3), (6, 2), (5, 2), (4, 2), ROOM_CELL)
_FRAME = 2
_LEGEND_FROM = Size(78, 24)
_PAD_ROWS_IN_A_MAZE = 6
_STATUS_ROWS = 7
_PAD_ROW_WIDTH = 58


def fit(game: GameName, grid: Grid, space: Size) -> tuple[Size, Size]:
    """The largest cell that lets the whole level into a space, and how many cells are then shown."""
    sizes = [Size(*size) for size in (_ROOM_CELLS if game == ROOMS else _MAZE_CELLS)]
    cell = next((s for s in sizes if holds(space, Size(grid.width * s.width, grid.height * s.height))), sizes[-1])
    columns, rows = min(grid.width, space.width // cell.width), min(grid.height, space.height // cell.height)
    return cell, Size(max(1, columns), max(1, rows))


def _framed(game: GameName, grid: Grid, space: Size) -> Size:
    cell, shown = fit(game, grid, space)
    return Size(shown.width * cell.width + _FRAME, shown.height * cell.height + _FRAME)


def _centred(size: Size, within: Box) -> Box:
    return Box(within.x + (within.width - size.width) // 2, within.y + (within.height - size.height) // 2, *size)


def arrange(game: GameName, grid: Grid, window: Size) -> Arrangement:
    if game == ROOMS and (arrangement := _with_legend(grid, window)):
        return arrangement
    width, height = window
    if holds(
        window, window_with_margin(grid, WIDE_MARGIN, SMALLEST_WIDE_WINDOW) if game == ROOMS else SMALLEST_WIDE_WINDOW
    ):
        space = Size(width - WIDE_MARGIN.width, height - WIDE_MARGIN.height)
        size = _framed(game, grid, space)
        board = _centred(size, Box(0, 1, width - 30, height - 4))
        side = _centred(Size(29, 18), Box(board.x + size.width + 1, 1, 29, height - 4))
        status, pad = side._replace(height=9), side._replace(y=side.y + 9, height=9)
        return Arrangement("wide", space, board, status, pad, Box(0, height - 3, width, 3))
    pad_rows, left = 3 if game == ROOMS else _PAD_ROWS_IN_A_MAZE, max(0, width - 40) // 2
    pad = Box(left, height - 4 - pad_rows, 40, pad_rows)
    space = Size(width - _FRAME, pad.y - 3 - _FRAME)
    board = _centred(_framed(game, grid, space), Box(0, 0, width, pad.y - 3))
    return Arrangement("stacked", space, board, Box(left, pad.y - 3, 40, 3), pad, Box(0, height - 4, width, 4))


def _with_legend(grid: Grid, window: Size) -> Arrangement | None:
    width, height = window
    least_side, pad_rows = (18 if width < 110 else 30), (1 if height < 34 else 3)
    space = Size(width - least_side - _FRAME, height - 4 - pad_rows - _FRAME)
    if not holds(window, _LEGEND_FROM) or not holds(space, window_with_margin(grid, Size(0, 0), Size(0, 0))):
        return None
    size = _framed(ROOMS, grid, space)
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
