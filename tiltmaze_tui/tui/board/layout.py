"""Where the board, the panes and the pad go in a window, and how large a cell can be."""

from typing import Literal, NamedTuple

from ...engine.grid import Grid
from ...engine.level import MAZE_RULES, ROOM_RULES, GameName
from ...view.window_size import (
    ROOM_CELL,
    SMALLEST_WIDE_WINDOW,
    SMALLEST_WINDOW,
    WIDE_MARGIN,
    Size,
    holds,
    window_with_margin,
)


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class BoardFit(NamedTuple):
    cell: Size
    shown: Size  # in cells
    drawn: bool  # and not in letters

    @property
    def framed(self) -> Size:
        return Size(self.shown.width * self.cell.width + _FRAME, self.shown.height * self.cell.height + _FRAME)


class Arrangement(NamedTuple):
    """`wide` has the panes beside the board, and `stacked` under it. `tall` is wide, with room for larger buttons."""

    name: Literal["wide", "tall", "stacked"]
    fit: BoardFit
    board: Box
    status: Box
    pad: Box
    announcer: Box
    title: Box | None = None
    legend: Box | None = None


def _sizes(*pairs: tuple[int, int]) -> list[Size]:
    return [Size(*pair) for pair in pairs]


# Largest first. A maze's cells are never too narrow for the word BALL.
_LETTER_CELLS = {
    MAZE_RULES: _sizes((20, 9), (16, 7), (12, 5), (8, 3), (6, 3), (6, 2), (4, 2), (6, 1), (4, 1)),
    ROOM_RULES: _sizes((12, 5), (10, 4), (9, 4), (8, 3), (7, 3), (6, 3), (6, 2), (5, 2), (4, 2), ROOM_CELL),
}
_DRAWN_CELLS = {
    MAZE_RULES: _sizes((16, 8), (12, 6), (8, 4), (8, 3), (6, 3), (6, 2)),
    ROOM_RULES: _sizes((16, 8), (12, 6), (8, 4), (6, 3), (4, 2)),
}
_FRAME = 2
_SIDE_WIDTH, _STATUS_ROWS, _PAD_WIDTH, _STACKED_PAD_WIDTH = 29, 5, 26, 17
_LEAST_ANNOUNCER = Size(50, 4)  # beside the panes; under them it is the window's width, and may be a row lower
_TALL_FROM, _FOR_A_LONG_LEGEND = 32, 40  # rows


def fit(game: GameName, grid: Grid, space: Size, may_draw: bool) -> BoardFit:
    """The largest cell that lets the whole level into a space. If none does, the smallest, and the level scrolls."""

    def largest(sizes: list[Size]) -> Size | None:
        return next((s for s in sizes if holds(space, Size(grid.width * s.width, grid.height * s.height))), None)

    drawn = largest(_DRAWN_CELLS[game]) if may_draw else None
    cell = drawn or largest(_LETTER_CELLS[game]) or _LETTER_CELLS[game][-1]
    columns, rows = min(grid.width, space.width // cell.width), min(grid.height, space.height // cell.height)
    return BoardFit(cell, Size(max(1, columns), max(1, rows)), drawn is not None)


def _centred(size: Size, within: Box) -> Box:
    return Box(within.x + (within.width - size.width) // 2, within.y + (within.height - size.height) // 2, *size)


def arrange(game: GameName, grid: Grid, window: Size, may_draw: bool) -> Arrangement:
    needed = window_with_margin(grid, WIDE_MARGIN, SMALLEST_WIDE_WINDOW) if game == ROOM_RULES else SMALLEST_WIDE_WINDOW
    return (_side_by_side if holds(window, needed) else _stacked)(game, grid, window, may_draw)


def _side_by_side(game: GameName, grid: Grid, window: Size, may_draw: bool) -> Arrangement:
    """The board over the announcement; beside them the title, the status, the legend and the pad."""
    fitted = fit(game, grid, Size(window.width - WIDE_MARGIN.width, window.height - WIDE_MARGIN.height), may_draw)
    is_tall = window.height >= _TALL_FROM
    left_width = min(window.width - _SIDE_WIDTH - 1, max(fitted.framed.width, _LEAST_ANNOUNCER.width))
    gap = min(3, window.width - _SIDE_WIDTH - left_width)
    height = min(window.height, max(fitted.framed.height + _LEAST_ANNOUNCER.height + 1, _FOR_A_LONG_LEGEND))
    whole = _centred(Size(left_width + gap + _SIDE_WIDTH, height), Box(0, 0, *window))
    board = _centred(fitted.framed, Box(whole.x, whole.y, left_width, height - _LEAST_ANNOUNCER.height))
    bottom = whole.y + height
    below = min(board.y + board.height + 1, bottom - _LEAST_ANNOUNCER.height)
    x, width, pad_rows = whole.x + left_width + gap + 1, _SIDE_WIDTH - 1, 8 if is_tall else 5
    status = Box(x, whole.y + 1, width, _STATUS_ROWS - 1)
    pad = Box(x + 1, bottom - pad_rows - 1, _PAD_WIDTH, pad_rows)
    legend_y = status.y + status.height + 1
    return Arrangement(
        "tall" if is_tall else "wide",
        fitted,
        board,
        status,
        pad,
        Box(whole.x + 1, below, left_width - 1, bottom - below),
        Box(x, whole.y, width, 1),
        Box(x + 1, legend_y, width - 2, pad.y - 1 - legend_y),
    )


def _stacked(game: GameName, grid: Grid, window: Size, may_draw: bool) -> Arrangement:
    """The board, then the status beside the pad, then the announcement."""
    width, height = window
    least_rows = _LEAST_ANNOUNCER.height - 1
    fitted = fit(game, grid, Size(width - _FRAME, height - _STATUS_ROWS - least_rows - _FRAME), may_draw)
    announcer_rows = min(least_rows + 2, height - _STATUS_ROWS - fitted.framed.height)
    panes_y, left = height - announcer_rows - _STATUS_ROWS, (width - SMALLEST_WINDOW.width) // 2
    status = Box(left, panes_y, SMALLEST_WINDOW.width - _STACKED_PAD_WIDTH - 2, _STATUS_ROWS)
    return Arrangement(
        "stacked",
        fitted,
        _centred(fitted.framed, Box(0, 0, width, panes_y)),
        status,
        Box(left + status.width + 1, panes_y, _STACKED_PAD_WIDTH, _STATUS_ROWS),
        Box(1, height - announcer_rows, width - 2, announcer_rows),
    )


class SpokenArrangement(NamedTuple):
    is_wide: bool
    fit: BoardFit
    stage: Box  # all that a board may take, and a row more
    board: Box
    pad: Box
    pane: Box


def arrange_to_be_spoken(grid: Grid, window: Size, may_draw: bool) -> SpokenArrangement:
    """Only the board's box depends on the level. The pane has its rows to itself, since lines are read whole."""
    width, height = window
    is_wide = holds(window, SMALLEST_WIDE_WINDOW)
    pane_rows = max(2, min(10, height // 4))
    above = max(0, height - pane_rows)
    if is_wide:
        stage, pad = Box(0, 0, width - _SIDE_WIDTH, above), Box(width - _PAD_WIDTH - 2, above - 6, _PAD_WIDTH, 5)
    else:
        stage, pad = Box(0, 0, width, max(0, above - 2)), Box(0, max(0, above - 2), width, 2)
    beside_the_margin = stage._replace(x=1, width=stage.width - 1)
    space = Size(beside_the_margin.width - _FRAME, stage.height - _FRAME)
    fitted = fit(ROOM_RULES, grid, space, may_draw)  # with no words, a maze needs no larger cells than a room
    board = _centred(fitted.framed, beside_the_margin)
    return SpokenArrangement(is_wide, fitted, stage, board, pad, Box(0, above, width, pane_rows))
