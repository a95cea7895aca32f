"""The day's puzzle, beside the choices of the home screen."""

from textual import events

from ...view.art.pixels.board import draw_pixels
from ...view.art.pixels.frame import framed
from ...view.art.scene import Scene
from ...view.snapshot import View
from ...view.window_size import Size
from .board import engraved
from .choices import Chosen
from .painted_rows import PaintedRows

_CELL = Size(4, 2)


class DailyPicture(PaintedRows):
    def __init__(self, view: View, caption: str, choice: int) -> None:
        """A click on it picks that choice."""
        super().__init__("daily")
        self._choice, width = choice, view.ground.width * _CELL.width
        first, *rest = framed(draw_pixels(Scene.whole(view, _CELL)), width, view.material)
        self.rows = [engraved(first, caption, view.material), *rest]
        self.styles.width, self.styles.height = width + 2, len(self.rows)

    def on_click(self, event: events.Click) -> None:
        event.stop()
        self.post_message(Chosen(self._choice))
