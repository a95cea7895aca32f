"""The widget for a page of tiles. It is a picture, and so is painted as the board is."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Size
from textual.message import Message

from ...engine.inputs import BY_WORD, HEADING
from ...pages.page import DayTile, Tile
from ..terminal_writer import writer_of
from ..widgets.choices import Chosen
from ..widgets.painted_rows import PaintedRows
from .calendar import lay_out_calendar
from .tiles import TileLayout
from .world import lay_out_world


class TileMap(PaintedRows):
    @dataclass
    class PointedAt(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self.cursor = self._top = self._width = 0
        self._tiles: Sequence[Tile] = ()
        self._laid_out = TileLayout([], {}, -1)

    def show(self, tiles: Sequence[Tile], width: int) -> None:
        self._tiles, self._width = tiles, width

    def _lay_out(self, cursor: int) -> TileLayout:
        drawn = writer_of(self).appearance.draws
        if days := [tile for tile in self._tiles if isinstance(tile, DayTile)]:
            return lay_out_calendar(days, self._width, cursor, drawn)
        return lay_out_world(self._tiles, self._width, cursor, drawn)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lay_out(0).lines)

    def move_to(self, index: int) -> None:
        """It scrolls to keep the cursor in sight, under the heading."""
        self.cursor, self._laid_out = index, self._lay_out(index)
        (lines, tiles, heading), height = self._laid_out, self.size.height
        self._top = max(0, min(tiles[index].y - 2, max(self._top, tiles[index].bottom - height)))
        shown = lines[self._top : self._top + height]
        if self._top and heading >= 0:
            shown[0] = lines[heading]
        self.set_rows(shown + [()] * (height - len(shown)))

    @property
    def has_more_below(self) -> bool:
        return len(self._laid_out.lines) > self._top + self.size.height

    @property
    def cursor_offset(self) -> Offset:
        tile = self._laid_out.tiles.get(self.cursor)
        return Offset(tile.x, max(tile.y, tile.bottom - 2) - self._top) if tile else Offset()

    def nearest_tile(self, direction: str) -> int:
        """Right and Left go on from the end of one row to the next."""
        (down, right), tiles = HEADING[BY_WORD[direction]], self._lay_out(self.cursor).tiles
        if right:
            return max(0, min(len(tiles) - 1, self.cursor + right))
        here = tiles[self.cursor]
        gaps = {index: (tile.y - here.y, tile.center[0] - here.center[0]) for index, tile in tiles.items()}
        ahead = [index for index, (rows, _) in gaps.items() if rows * down > 0]
        return min(ahead, key=lambda index: tuple(map(abs, gaps[index])), default=self.cursor)

    def _tile_under(self, event: events.MouseEvent) -> int | None:
        is_on_the_heading = self._top and event.y == 0 and self._laid_out.heading >= 0
        at = Offset(event.x, self._laid_out.heading if is_on_the_heading else event.y + self._top)
        return next((index for index, tile in self._laid_out.tiles.items() if tile.contains_point(at)), None)

    def on_click(self, event: events.Click) -> None:
        if (index := self._tile_under(event)) is not None:
            self.post_message(Chosen(index))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := self._tile_under(event)) is not None and index != self.cursor:
            self.post_message(self.PointedAt(index))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.PointedAt(self.nearest_tile("down")))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.PointedAt(self.nearest_tile("up")))
