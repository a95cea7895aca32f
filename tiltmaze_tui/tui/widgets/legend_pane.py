"""The legend beside the board: one column of pictures, each with its name and its rule."""

from collections.abc import Collection, Sequence

from textual import events

from ...view.art.legend import LegendEntry, merged
from ...view.art.pixels.cell import cell_sprite
from ...view.art.scene import Row
from ...view.window_size import Size
from ..board.layout import BoardFit
from ..text_fitting import fitted, wrap
from .announcer import Announcer
from .painted_rows import PaintedRows
from .pointer import TargetPointedAt, TargetPressed

_ART = (Size(8, 4), Size(6, 3), Size(4, 2))  # largest first
Line = tuple[Row, LegendEntry | None]


class LegendPane(PaintedRows):
    def __init__(self) -> None:
        super().__init__("legend")
        self._lines: list[Line] = []
        self._drawn: object = None

    def show(
        self,
        entries: Sequence[LegendEntry],
        extras: Sequence[LegendEntry],
        is_new: Collection[str],
        fit: BoardFit,
        picked: str | None,
        more_key: str,
    ) -> None:
        """`extras` go in if there is room. If even `entries` do not, those whose names are new come first."""
        if self._drawn == (drawn := (entries, extras, is_new, self.size, fit, picked, more_key)):
            return
        self._drawn, (width, height) = drawn, self.size
        if fit.drawn:
            entries = merged(entries, lambda entry: (entry.name, entry.gist))
        arts = [art for art in _ART if art.height <= max(2, fit.cell.height)] if fit.drawn else [None]
        from_best_to_worst = [
            *(([*entries, *extras], art, 1) for art in arts if fit.drawn),
            *((entries, arts[-1], gap) for gap in ((1,) if fit.drawn else (1, 0))),  # pictures never touch
        ]
        columns = (_column(some, art, gap, width, picked) for some, art, gap in from_best_to_worst)
        if (lines := next((lines for lines in columns if len(lines) <= height), None)) is None:
            gap = 1 if fit.drawn else 0
            shown = max(0, height - 1 + gap) // (arts[-1].height + gap if arts[-1] else 1)
            first = sorted(entries, key=lambda entry: entry.name not in is_new)[:shown]
            more: Row = (more_key, "accent"), (f" for {len(entries) - shown} more", "quiet")
            lines = _column(first, arts[-1], gap, width, picked)
            lines += [*[((), None)] * (gap and len(lines) + 1 < height), (more, None)]
        self._lines = lines
        self.set_rows([row for row, _ in lines] + [()] * (height - len(lines)))

    def _entry_under(self, event: events.MouseEvent) -> LegendEntry | None:
        return self._lines[event.y][1] if 0 <= event.y < len(self._lines) else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        entry = self._entry_under(event)
        if entry and entry.thing:
            event.stop()
            self.post_message(TargetPressed(entry.thing, event.button))
        elif entry and entry.command:
            event.stop()
            self.post_message(Announcer.HintPressed(entry.command))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        event.stop()
        entry = self._entry_under(event)
        self.post_message(TargetPointedAt(entry.thing if entry else None, event.button))


def _column(entries: Sequence[LegendEntry], art: Size | None, gap: int, width: int, picked: str | None) -> list[Line]:
    """With no `art`, in the letters style."""
    lines: list[Line] = []
    samples = max((len(entry.sample[0]) for entry in entries), default=0)
    for number, entry in enumerate(entries):
        ink = "cursor" if picked and entry.thing == picked else "accent" if entry.command else "text"
        rows = [_in_letters(entry, ink, samples, width)] if art is None else _with_art(entry, ink, art, width)
        lines += [((), None)] * (gap if number else 0) + [(row, entry) for row in rows]
    return lines


def _in_letters(entry: LegendEntry, ink: str, samples: int, width: int) -> Row:
    room, named = width - samples - 1, f"{entry.title}: {entry.gist}"
    text = (
        named if entry.gist and len(named) <= room else entry.title if entry.command or not entry.gist else entry.gist
    )
    return entry.sample, (" " * (samples + 1 - len(entry.sample[0])), "text"), (fitted(text, room).rstrip(), ink)


def _with_art(entry: LegendEntry, ink: str, art: Size, width: int) -> list[Row]:
    gist = wrap(entry.gist, width - art.width - 1) if art.height > 2 else [entry.gist]
    words = [("", "text")] * ((art.height - 2) // 2) + [(entry.title, ink), *((line, "quiet") for line in gist[:2])]
    words += [("", "text")] * (art.height - len(words))
    return [
        (*pixels, (" ", "text"), (fitted(text, width - art.width - 1).rstrip(), ink))
        for pixels, (text, ink) in zip(cell_sprite(entry.picture, art), words, strict=True)
    ]
