"""The sentence about what just happened, and the row of keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from textual import events
from textual.message import Message

from ...control.narration.announcement import Announcement
from ...view.art.scene import Row
from ..text_fitting import fitted, wrap
from .painted_rows import PaintedRows

Hint = tuple[str, str, str]  # key, word, command


class Announcer(PaintedRows):
    """What just happened, over a row of keys that can also be clicked. A long sentence takes that row too."""

    @dataclass
    class HintPressed(Message):
        command: str

    def __init__(self, margin: int = 0) -> None:
        super().__init__("announcer")
        self._margin = margin
        self.overflows = False
        self._targets: list[tuple[range, str]] = []

    @property
    def indent(self) -> str:
        """It keeps the text to a readable width, in the middle."""
        return " " * max(self._margin, (self.size.width - 76) // 2)

    def show(
        self,
        said: Announcement,
        hints: Sequence[Hint],
        captions: str = "",
        more: str = "",
        hints_stay: bool = False,
    ) -> None:
        """With `hints_stay`, neither a long sentence nor the captions take the first hint's place."""
        width, height = self.size
        if not width or not height:
            return
        indent = self.indent
        lines = list(wrap(said.text, width - 2 * len(indent))) if said.text else []
        most = max(1, height - hints_stay)
        self.overflows = len(lines) > most
        if self.overflows:
            lines[most - 1 :] = [fitted(f"{lines[most - 1]} {lines[most]}", width - 2 * len(indent) - len(more)) + more]
        rows: list[Row] = [((indent + line, said.tone),) for line in lines] + [()] * (height - len(lines))
        self._targets = []
        if hints_stay and not _laid_out(tuple(hints[:1]), captions, indent, width)[1]:
            captions = ""
        if len(lines) < height:
            row, spans = _laid_out(tuple(hints), captions, indent, width)
            rows[-1] = row
            self._targets = spans
        self.set_rows(rows)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        on_the_hints = event.y == self.size.height - 1
        otherwise = "repeat" if self.overflows or not self._targets else None
        command = next((command for span, command in self._targets if event.x in span and on_the_hints), otherwise)
        if command and event.button == 1:
            event.stop()
            self.post_message(self.HintPressed(command))


@lru_cache(maxsize=8)  # the same row follows almost every move
def _laid_out(hints: tuple[Hint, ...], captions: str, indent: str, width: int) -> tuple[Row, list[tuple[range, str]]]:
    """The hints that fit in a row, and the columns of each one's command."""
    row, x, spans = [(indent, "text")], len(indent), []
    end = width - len(indent) - len(captions) - (2 if captions else 0)
    for key, word, command in hints:
        length = cell_len(key) + 1 + len(word)
        if key and x + length <= end:
            row += [(key, "accent"), (f" {word}  ", "quiet")]
            spans.append((range(x, x + length), command))
            x += length + 2
    if captions:
        row.append((" " * (end + 2 - x) + captions, "strong"))
    return tuple(row), spans
