"""The board: as large as the window allows, and scrolling with the ball where a maze is larger still."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from textual import events
from textual.content import Content
from textual.geometry import Offset

from ...engine.grid import Place
from ...engine.level import ROOMS
from ...view.art.letters import room_cells
from ...view.art.letters.maze_cells import Sprite, maze_sprite
from ...view.art.letters.room_cells import changed_places
from ...view.snapshot import View
from ...view.window_size import Size
from ..board.layout import fit
from .painted_rows import PaintedRows, Row
from .pointer import TargetPointedAt, TargetPressed

_SCROLL_MARGIN = 2


class BoardOverlays(NamedTuple):
    """What is drawn over a view."""

    picked: str | None = None
    ring: tuple[Place, ...] = ()
    card: tuple[str, ...] = ()
    footnote: str = ""


_NO_EXTRAS = BoardOverlays()


class Board(PaintedRows, can_focus=True):
    def __init__(self) -> None:
        super().__init__("board")
        self.cell = self._shown = Size(1, 1)
        self._corner: Place = (1, 1)
        self._titles = ("", "")
        self._drawn: tuple[object, View, Place | None] | None = None
        self._sprite_at: Callable[[Place], Sprite] = lambda place: ()
        self._sprites: list[list[Sprite]] = []

    def fit(self, view: View, room: Size) -> None:
        """Take the largest cells that let the whole level into `room`, the frame left aside."""
        self.cell, self._shown = cell, _ = fit(view.game, view.ground, room)
        self.styles.width = self._shown.width * cell.width + 2
        self.styles.height = self._shown.height * cell.height + 2

    def show(self, view: View, cursor: Place | None, title: str, extras: BoardOverlays = _NO_EXTRAS) -> None:
        lit = None
        if view.game == ROOMS:
            lit = room_cells.highlight_of(view, view.thing(extras.picked))
            self._sprite_at = lambda place: room_cells.room_sprite(view, place, self.cell, lit)
            footnote = extras.footnote or room_cells.left_out(view, self.cell)
        else:
            self._sprite_at, footnote = lambda place: maze_sprite(view, place, self.cell), ""
        self._follow(view, cursor or view.ball)
        top, left = self._corner
        rows, columns = range(top, top + self._shown.height), range(left, left + self._shown.width)
        frame = (view.game, view.ground, self.cell, rows, columns, lit)
        if (changed := self._changed_places(frame, view, cursor)) is None:
            self._sprites = [[self._sprite((row, column), cursor) for column in columns] for row in rows]
        else:
            for row, column in changed:
                if row in rows and column in columns:
                    self._sprites[row - top][column - left] = self._sprite((row, column), cursor)
        self._drawn = frame, view, cursor
        lines = [tuple(chain.from_iterable(parts)) for sprites in self._sprites for parts in zip(*sprites, strict=True)]
        lines = self._ringed(lines, extras.ring) if extras.ring else lines
        self.set_rows(_carded(lines, extras.card) if extras.card else lines)
        hidden = (top > 1, rows[-1] < view.ground.height, left > 1, columns[-1] < view.ground.width)
        more = " ".join(arrow for arrow, is_hidden in zip("^v<>", hidden, strict=True) if is_hidden)
        if self._titles != (titles := (title, f"more {more}" if more else footnote)):
            self._titles = titles
            self.border_title, self.border_subtitle = map(Content, titles)

    def _changed_places(self, frame: object, view: View, cursor: Place | None) -> set[Place] | None:
        """The cells to draw again, where that is known."""
        if self._drawn is None:
            return None
        last_frame, last, last_cursor = self._drawn
        if frame != last_frame or cursor or last_cursor:
            return None
        if view.game == ROOMS:
            return changed_places(last, view)
        return {last.ball, view.ball} if last.trail is view.trail_before or last.trail is view.trail else None

    def _sprite(self, place: Place, cursor: Place | None) -> Sprite:
        sprite = self._sprite_at(place)
        if place != cursor:
            return sprite
        texts = ["".join(text for text, _ in line) for line in sprite]
        # The brackets take the place of blanks and patterns, but never of a letter or a count.
        return tuple(
            ((text if (text[0] + text[-1]).strip(" #&x*.") else f"[{text[1:-1]}]", "cursor"),) for text in texts
        )

    def _follow(self, view: View, place: Place) -> None:
        """In jumps, so that most moves repaint two cells and not the whole board."""
        corner = []
        sizes = (view.ground.height, view.ground.width)
        for first, at, shown, size in zip(self._corner, place, self._shown[::-1], sizes, strict=True):
            margin = min(_SCROLL_MARGIN, (shown - 1) // 3)
            if not first + margin <= at < first + shown - margin:
                first = at - shown // 2
            corner.append(max(1, min(first, size - shown + 1)))
        self._corner = corner[0], corner[1]

    def _top_left(self, place: Place) -> Offset:
        return Offset((place[1] - self._corner[1]) * self.cell.width, (place[0] - self._corner[0]) * self.cell.height)

    def _ringed(self, lines: list[Row], ring: tuple[Place, ...]) -> list[Row]:
        """A ring just outside the cells, drawn over the edges of their neighbours."""
        letters = [[(letter, ink) for text, ink in line for letter in text] for line in lines]
        width, height = self.cell
        inside = {(x + dx, y + dy) for x, y in map(self._top_left, ring) for dx in range(width) for dy in range(height)}
        for x, y in inside:
            for (at_x, at_y), shape in (
                ((x, y - 1), "-"),
                ((x, y + 1), "-"),
                ((x - 1, y), "("),
                ((x + 1, y), ")"),
            ):
                if (
                    (at_x, at_y) not in inside
                    and 0 <= at_y < len(letters)
                    and 0 <= at_x < len(letters[0])
                    and letters[at_y][at_x][1] not in ("ball", "hazard", "mark")
                ):
                    letters[at_y][at_x] = shape, "accent"
        return [tuple(line) for line in letters]

    def screen_offset_of(self, place: Place) -> Offset:
        middle = Offset((self.cell.width - 1) // 2, (self.cell.height - 1) // 2)
        return self.content_region.offset + self._top_left(place) + middle

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if place := self._place_under(event):
            event.stop()
            self.post_message(TargetPressed(place, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self.post_message(TargetPointedAt(self._place_under(event), event.button))

    def _place_under(self, event: events.MouseEvent) -> Place | None:
        if not self.content_region.contains_point(event.screen_offset):
            return None
        x, y = event.screen_offset - self.content_region.offset
        return self._corner[0] + y // self.cell.height, self._corner[1] + x // self.cell.width


def _carded(lines: list[Row], card: tuple[str, ...]) -> list[Row]:
    """A few words over the middle of the board, if it has room for them."""
    letters = [[(letter, ink) for text, ink in line for letter in text] for line in lines]
    texts = ["", *card, ""] if len(lines) > len(card) + 4 else card
    width = min(len(letters[0]), max(map(len, card)) + 6)
    if width >= max(map(len, card)) and len(lines) >= len(card):
        left = (len(letters[0]) - width) // 2
        for y, text in enumerate(texts, (len(lines) - len(texts)) // 2):
            letters[y][left : left + width] = [(letter, "finish") for letter in text.center(width)]
    return [tuple(line) for line in letters]
