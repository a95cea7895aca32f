"""The board: as large as the window allows, and scrolling with the ball where a maze is larger still."""

from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Offset, Region

from ...engine.grid import Place
from ...engine.level import ROOM_RULES
from ...view.art.letters.board import draw_letters, letters_card
from ...view.art.letters.room_cells import left_out
from ...view.art.pixels.board import draw_pixels
from ...view.art.pixels.frame import drawn_card, framed
from ...view.art.pixels.materials import ink_in
from ...view.art.scene import BoardStyle, Motion, Row, Scene, overlaid
from ...view.ghosts import Ghost
from ...view.snapshot import View
from ...view.stops import Stop
from ...view.ways import WayPart
from ...view.window_size import Size
from ..board.layout import BoardFit
from ..text_fitting import fitted
from .painted_rows import PaintedRows
from .pointer import TargetPointedAt, TargetPressed

_SCROLL_MARGIN = 2


class BoardOverlays(NamedTuple):
    """What is drawn over a view."""

    title: str = ""
    footnote: str = ""
    cursor: Place | None = None
    picked: str | None = None
    ring: tuple[Place, ...] = ()
    ghosts: tuple[Ghost, ...] = ()
    stops: tuple[Stop, ...] = ()
    clear: tuple[int, str] | None = None  # of a cleared room: its stars, and its moves against par
    selected: Collection[Place] = ()
    ways: Mapping[Place, Sequence[WayPart]] = MappingProxyType({})
    is_empty: bool = False  # another level is on its way


class Board(PaintedRows, can_focus=True):
    """The drawn style paints its own frame. In letters the frame is the widget's border."""

    def __init__(self, wordless: bool = False) -> None:
        super().__init__("board")
        self._wordless = wordless
        self.fit = BoardFit(Size(1, 1), Size(1, 1), drawn=False)
        self._corner: Place = (1, 1)
        self._titles = ("", "")

    def take_fit(self, fit: BoardFit) -> None:
        self.fit = fit
        self.set_class(not fit.drawn and not self._wordless, "-letters")
        self.styles.width, self.styles.height = fit.framed

    def show(self, view: View, overlays: BoardOverlays, motion: Motion | None = None) -> None:
        cell, shown, drawn = self.fit
        self._follow(view, overlays.cursor or view.ball)
        top, left = self._corner
        rows, columns = range(top, top + shown.height), range(left, left + shown.width)
        style: BoardStyle = draw_pixels if drawn else draw_letters
        scene = Scene(view, cell, rows, columns, overlays.cursor, overlays.picked, overlays.ring, self._wordless)
        lines = style(
            scene._replace(
                ghosts=overlays.ghosts, stops=overlays.stops, ways=overlays.ways, selected=overlays.selected
            ),
            motion,
        )
        if self._wordless:
            self.set_rows(framed(lines, shown.width * cell.width, view.material, wordless=True))
            return
        if overlays.is_empty:
            lines = [((" " * (shown.width * cell.width), "text"),)] * len(lines)
        if overlays.clear and not motion:
            stars, standing = overlays.clear
            lines = overlaid(lines, (drawn_card if drawn else letters_card)(stars, ("CLEARED", standing)))
        if drawn:
            first, *inside, last = framed(lines, shown.width * cell.width, view.material, motion)
            title = f"[ {overlays.title} ]" if self.is_mounted and self.screen.focused is self else overlays.title
            self.set_rows(
                [engraved(first, title, view.material), *inside, engraved(last, overlays.footnote, view.material)]
            )
            return
        self.set_rows(lines)
        hidden = (top > 1, rows[-1] < view.ground.height, left > 1, columns[-1] < view.ground.width)
        more = " ".join(arrow for arrow, is_hidden in zip("^v<>", hidden, strict=True) if is_hidden)
        footnote = overlays.footnote or (left_out(view, cell) if view.game == ROOM_RULES else "")
        if self._titles != (titles := (overlays.title, f"more {more}" if more else footnote)):
            self._titles = titles
            self.border_title, self.border_subtitle = map(Content, titles)

    def _follow(self, view: View, place: Place) -> None:
        """In jumps, so that most moves repaint two cells and not the whole board."""
        corner = []
        sizes = (view.ground.height, view.ground.width)
        for first, at, shown, size in zip(self._corner, place, self.fit.shown[::-1], sizes, strict=True):
            margin = min(_SCROLL_MARGIN, (shown - 1) // 3)
            if not first + margin <= at < first + shown - margin:
                first = at - shown // 2
            corner.append(max(1, min(first, size - shown + 1)))
        self._corner = corner[0], corner[1]

    def _top_left(self, place: Place) -> Offset:
        return Offset(
            (place[1] - self._corner[1]) * self.fit.cell.width, (place[0] - self._corner[0]) * self.fit.cell.height
        )

    @property
    def _cells_region(self) -> Region:
        return self.region.shrink((1, 1, 1, 1))

    def screen_offset_of(self, place: Place) -> Offset:
        middle = Offset((self.fit.cell.width - 1) // 2, (self.fit.cell.height - (0 if self.fit.drawn else 1)) // 2)
        return self._cells_region.offset + self._top_left(place) + middle

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if place := self._place_under(event):
            event.stop()
            self.post_message(TargetPressed(place, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self.post_message(TargetPointedAt(self._place_under(event), event.button))

    def _place_under(self, event: events.MouseEvent) -> Place | None:
        if not self._cells_region.contains_point(event.screen_offset):
            return None
        x, y = event.screen_offset - self._cells_region.offset
        return self._corner[0] + y // self.fit.cell.height, self._corner[1] + x // self.fit.cell.width


def engraved(edge: Row, words: str, material: str) -> Row:
    """The top or the bottom of the frame, with words in the middle of it."""
    ((text, ink),) = edge
    if not words:
        return edge
    width, needed = len(text) - 2, cell_len(words)
    words = f" {words} " if needed + 2 <= width else fitted(words, min(width, needed))
    spare = len(text) - cell_len(words)
    return (
        (text[: spare // 2], ink),
        (words, ink_in(material, "wall_text/wall/bold")),
        (text[: spare - spare // 2], ink),
    )
