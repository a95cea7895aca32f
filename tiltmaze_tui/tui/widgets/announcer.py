"""The sentence about what just happened, and the row of keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from textual import events
from textual.message import Message

from ...game.reply import Announcement
from ..text_fitting import fitted, wrap
from .painted_rows import PaintedRows, Row

Hint = tuple[str, str, str]  # key, word, command


class Announcer(PaintedRows):
    """What just happened, over a row of keys that can also be clicked. A long sentence takes that row too."""

    @dataclass
    class HintPressed(Message):
        command: str

    def __init__(self) -> None:
        super().__init__("announcer")
        self.overflows = False
        self._targets: list[tuple[range, int, str]] = []

    def show(
        self,
        said: Announcement,
        hints: Sequence[Hint],
        captions: str = "",
        more: str = "",
        games: Sequence[Hint] = (),
        at_first: bool = False,
        hints_stay: bool = False,
    ) -> None:
        """`at_first`, games that have no row of their own take the place of all but two hints.

        With `hints_stay`, neither a long sentence nor the captions take the first hint's place.
        """
        width, height = self.size
        if not width or not height:
            return
        indent = " " * max(0, (width - 76) // 2)
        lines = wrap(said.text, width - 2 * len(indent))
        most = max(1, height - hints_stay)
        self.overflows = len(lines) > most
        if self.overflows:
            lines[most - 1 :] = [fitted(f"{lines[most - 1]} {lines[most]}", width - 2 * len(indent) - len(more)) + more]
        rows: list[Row] = [((indent + line, said.tone),) for line in lines] + [()] * (height - len(lines))
        self._targets = []
        fitting = {command for _, command in _laid_out(tuple(games), "", indent, width)[1]}
        parts = [part for fits in (True, False) if (part := [game for game in games if (game[2] in fitting) == fits])]
        shown = parts[: max(0, height - 1 - len(lines))]
        for y, part in enumerate(shown, height - 1 - len(shown)):
            rows[y] = self._hint_row(part, "", indent, width, y)
        if at_first and len(parts) == 2 == len(shown) + 1:
            hints = [*hints[:2], *parts[1]]
        if hints_stay and not _laid_out(tuple(hints[:1]), captions, indent, width)[1]:
            captions = ""
        if len(lines) < height:
            rows[-1] = self._hint_row(hints, captions, indent, width, height - 1)
        self.set_rows(rows)

    def _hint_row(self, hints: Sequence[Hint], captions: str, indent: str, width: int, y: int) -> Row:
        row, spans = _laid_out(tuple(hints), captions, indent, width)
        self._targets += [(span, y, command) for span, command in spans]
        return row

    def on_mouse_down(self, event: events.MouseDown) -> None:
        otherwise = "repeat" if self.overflows or not self._targets else None
        command = next((command for span, y, command in self._targets if event.x in span and event.y == y), otherwise)
        if command and event.button == 1:
            event.stop()
            self.post_message(self.HintPressed(command))


@lru_cache(maxsize=8)  # the same two rows follow almost every move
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
