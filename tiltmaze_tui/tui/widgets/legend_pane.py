"""The legend beside the board."""

from textual import events

from ...view.art.legend import LegendEntry, legend, sample_column
from ...view.snapshot import View
from ...view.window_size import Size
from ..text_fitting import fitted, wrap
from .painted_rows import PaintedRows, Row
from .pointer import TargetPointedAt, TargetPressed

_ROOMY = 28  # columns


class LegendPane(PaintedRows):
    def __init__(self) -> None:
        super().__init__("legend")
        self._keys: list[LegendEntry] = []
        self._drawn: object = None

    def show(self, view: View, cell: Size, picked: str | None, more_key: str) -> None:
        """A wide pane says more of each. What does not fit is a key away."""

        width, height = self.size
        keys = legend(view, cell) if width >= _ROOMY else legend(view, cell, widest=6)
        if self._drawn == (drawn := (keys, self.size, picked, more_key)):
            return
        self._drawn = drawn
        column = sample_column(keys)
        lines = [(key, n, text) for key in keys for n, text in enumerate(wrap(key.meaning, max(2, width - column)))]
        roomy = len(lines) <= height and width >= _ROOMY
        lines = lines if roomy else [(key, 0, key.gist) for key in keys]
        shown = lines if len(lines) <= height else lines[: max(0, height - 1)]
        rows: list[Row] = []
        for key, number, text in shown:
            sample, ink = key.sample if number == 0 else "", "cursor" if picked and key.thing == picked else "text"
            gap = " " * (column - len(sample) if width >= _ROOMY else 1)
            rows.append(((sample, key.ink), (gap, "text"), (fitted(text, width - len(sample + gap)).rstrip(), ink)))
        if lines != shown:
            rows.append(((more_key, "accent"), (f" for {len(lines) - len(shown)} more", "quiet")))
        self._keys = [key for key, _, _ in shown]
        self.set_rows(rows + [()] * (height - len(rows)))

    def _thing_under(self, event: events.MouseEvent) -> str | None:
        return self._keys[event.y].thing if 0 <= event.y < len(self._keys) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if thing := self._thing_under(event):
            event.stop()
            self.post_message(TargetPressed(thing, event.button))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        self.post_message(TargetPointedAt(self._thing_under(event), event.button))
