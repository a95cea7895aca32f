"""The map of a pack's rooms. It is a picture, and so is painted as the board is."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.geometry import Offset, Region, Size
from textual.message import Message

from ...engine.inputs import BY_WORD, HEADING
from ...pages.page import MapRoom
from ..terminal_writer import writer_of
from .choices import Chosen
from .map_layout import BOX, lay_out_map
from .painted_rows import PaintedRows

_SIGNPOST_LINES = 2


class RoomMap(PaintedRows):
    @dataclass
    class PointedAt(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self.cursor = self._top = self._width = self._height = 0
        self._rooms: Sequence[MapRoom] = ()
        self._boxes: dict[int, Offset] = {}

    def show(self, rooms: Sequence[MapRoom], width: int) -> None:
        self._rooms, self._width = rooms, width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(lay_out_map(self._rooms, self._width, self.cursor, writer_of(self).appearance.draws)[0])

    def move_to(self, index: int) -> None:
        """It scrolls to keep the cursor in sight."""
        lines, self._boxes = lay_out_map(self._rooms, self._width, index, writer_of(self).appearance.draws)
        y, height = self._boxes[index].y, self.size.height
        self.cursor, self._height = index, len(lines)
        self._top = max(0, min(y - _SIGNPOST_LINES, max(self._top, y + BOX.height - height)))
        shown = lines[self._top : self._top + height]
        if self._top and self._rooms[-1].weekday is not None:
            shown[0] = lines[self._rooms[0].weekday is None]  # a calendar keeps its weekdays in sight
        self.set_rows(shown + [()] * (height - len(shown)))

    @property
    def has_more_below(self) -> bool:
        return self._height > self._top + self.size.height

    @property
    def cursor_offset(self) -> Offset:
        return self._boxes.get(self.cursor, Offset()) - Offset(0, self._top)

    def nearest_room(self, direction: str) -> int:
        down, right = HEADING[BY_WORD[direction]]
        gaps = {index: box - self._boxes[self.cursor] for index, box in self._boxes.items()}
        ahead = [index for index, gap in gaps.items() if gap.y * down > 0 or (gap.y == 0 and gap.x * right > 0)]
        return min(ahead, key=lambda index: (abs(gaps[index].y), abs(gaps[index].x)), default=self.cursor)

    def _room_under(self, event: events.MouseEvent) -> int | None:
        at = event.offset + Offset(0, self._top)
        boxes = reversed(self._boxes.items())  # a calendar's first is lower than a box
        return next((index for index, box in boxes if Region(*box, *BOX).contains_point(at)), None)

    def on_click(self, event: events.Click) -> None:
        if (index := self._room_under(event)) is not None:
            self.post_message(Chosen(index))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (index := self._room_under(event)) is not None and index != self.cursor:
            self.post_message(self.PointedAt(index))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.PointedAt(self.nearest_room("down")))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.PointedAt(self.nearest_room("up")))
