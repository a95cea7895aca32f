"""Whether a page is a dialog over the board or fills the window, and how much room its parts get."""

from itertools import accumulate
from typing import Any, Literal, NamedTuple

from rich.cells import cell_len

from ..pages.page import (
    Bars,
    Block,
    CopyableText,
    Heading,
    Page,
    RewardPicture,
    RoomTile,
    StarsWon,
    Summit,
    Table,
    TitlePicture,
    Trophy,
)
from ..view.window_size import Size
from .text_fitting import wrap

_NARROWEST_DIALOG, _TEXT_IN_A_DIALOG, _WIDEST_DIALOG, _WIDEST_PAGE = 30, 48, 60, 76  # inside
_WIDEST_TILES, _WIDEST_MAP = 78, 125  # the second has room for six whole names
_AROUND_A_DIALOG = Size(8, 4)  # a margin, the border, and padding
_AROUND_A_PAGE = Size(7, 3)  # margins and a scrollbar; the title bar, a margin and the row of keys
_LEAST_AROUND_A_DIALOG = Size(4, 3)
_LARGE_WINDOW = Size(100, 32)
_PICTURE_ROWS = {StarsWon: (5, 3), Trophy: (6,), Summit: (8,)}  # largest first


class PageLayout(NamedTuple):
    manner: Literal["dialog", "framed", "sheet", "home"]  # a long page is framed in a large window, and else a sheet
    inside: Size  # the most that its text and choices can have
    picture_rows: int = 0  # for its stars or its trophy. 0 leaves them out
    is_padded: bool = True

    @property
    def lies_on_the_board(self) -> bool:
        return self.manner in ("dialog", "framed")


def lay_out(page: Page[Any], window: Size, must_be_bare: bool, remark_rows: int) -> PageLayout:
    margins = _AROUND_A_PAGE.width if window.width > 60 else 3
    # Tiles have no scrollbar, and centre themselves.
    margins, widest = (2, _WIDEST_TILES) if page.tiles else (margins, _WIDEST_PAGE)
    sheet = Size(
        max(4, min(widest, window.width - margins)), window.height - _AROUND_A_PAGE.height - max(1, remark_rows)
    )
    if any(isinstance(block, TitlePicture) for block in page.blocks):
        return PageLayout("home", Size(min(_WIDEST_PAGE, window.width - 2), window.height - 1 - remark_rows))
    long_page = PageLayout("sheet", sheet)
    if not must_be_bare and window.width >= _LARGE_WINDOW.width and window.height >= _LARGE_WINDOW.height:
        has_rooms = any(isinstance(tile, RoomTile) for tile in page.tiles)
        width = min(_WIDEST_MAP, window.width - _AROUND_A_DIALOG.width) if has_rooms else sheet.width
        long_page = PageLayout("framed", Size(width, sheet.height - _AROUND_A_DIALOG.height))
    if must_be_bare or page.tiles or page.columns:
        return long_page
    pictures = next((_PICTURE_ROWS[type(block)] for block in page.blocks if isinstance(block, RewardPicture)), ())
    for rows in (*pictures, 0):
        for around in (_AROUND_A_DIALOG, _LEAST_AROUND_A_DIALOG):
            is_padded = around is _AROUND_A_DIALOG
            room = Size(window.width - around.width, window.height - around.height - remark_rows - is_padded)
            inside = Size(min(room.width, _wanted_width(page)), room.height)
            is_wide_enough = (
                inside.width >= _NARROWEST_DIALOG + 6 or not is_padded or inside.width == _wanted_width(page)
            )
            if (
                is_wide_enough
                and inside.width >= _NARROWEST_DIALOG
                and _height(page, inside.width) + rows <= room.height
            ):
                return PageLayout("dialog", inside, rows, is_padded)
    return long_page


def rows_of_whole_paragraphs(page: Page[Any], width: int, most: int) -> int:
    """Text that is cut off above the choices reads as complete, so it ends with a paragraph if one ends near there."""
    ends = [end - 1 for end in accumulate(_height_of(block, width) for block in page.blocks)]
    near = [int(end) for end in ends if most * 2 / 3 <= end <= most]
    return near[-1] if near and ends[-1] > most else most


def _wanted_width(page: Page[Any]) -> int:
    labels = (cell_len(" ".join([choice.label, *choice.cells])) + 6 for choice in page.choices)
    text = _TEXT_IN_A_DIALOG if page.blocks and not page.is_a_result else 38 if page.blocks else _NARROWEST_DIALOG
    return min(_WIDEST_DIALOG, max(text, cell_len(page.title) + 4, cell_len(page.footer) + 4, *labels))


def _height(page: Page[Any], width: int) -> float:
    """With the blank lines that styles/pages.tcss puts between its parts."""
    choices = sum(len(wrap(" ".join([choice.label, *choice.cells]), width - 3)) for choice in page.choices)
    blocks = sum(_height_of(block, width) for block in page.blocks)
    ends_in_a_heading = bool(page.blocks) and isinstance(page.blocks[-1], Heading)
    return blocks + ends_in_a_heading + (choices + bool(page.question) or -1)


def _height_of(block: Block, width: int) -> float:
    match block:
        case str():
            return len(wrap(block, width)) + 1
        case Heading(text):
            return len(wrap(text, width))
        case CopyableText(text) if all(cell_len(word) <= width for word in text.split()):
            return len(wrap(text, width)) + 1
        case Bars(bars):
            return len(bars) + 1
        case Table(headers, rows) if len(headers) == 2 and all(cell_len("".join(row)) + 6 <= width for row in rows):
            return len(rows) + any(headers) + 1
        case StarsWon() | Trophy() | Summit():
            return 0
    return float("inf")
