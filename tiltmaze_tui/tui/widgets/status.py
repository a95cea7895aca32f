"""The title bar, the status pane and the announcement line."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len

from ...game.reply import Announcement
from ...view.art.legend import LegendEntry, legend, sample_column
from ...view.snapshot import Scorecard, View
from ...view.speech.status import jumps_field, status_fields
from ...view.window_size import Size
from .painted_rows import PaintedRows, Row, fitted, wrap

Hint = tuple[str, str, str]  # key, word, command
_ROOMY = 28  # columns


class TitleBar(PaintedRows):
    def show(self, left: str, right: str, banner: str = "") -> None:
        width = self.size.width
        if banner:
            self.set_rows([((fitted(f"* * *   {banner.upper()}   * * *".center(width), width), "finish"),)])
            return
        right = f" {right} " if cell_len(right) + 2 <= width * 3 // 4 else fitted(f" {right}", width * 3 // 4)
        self.set_rows([((fitted(f" {left}", max(0, width - cell_len(right))) + right, "bar"),)])


class StatusPane(PaintedRows):
    def show(self, view: View, card: Scorecard, compact: bool) -> None:
        place, moves, failures, last, level, score, best = status_fields(view, card)
        failing = "bad" if view.failures and view.strict else "text"
        jumps = jumps_field(view)
        if compact:
            groups = [[(place, "strong"), (moves, "text")], [(failures, failing), (last, failing)]]
            if jumps:
                groups[1].append((jumps.removesuffix(" to spare"), "strong"))
            groups.append([(level, "text"), (score, "accent"), (best, "quiet")])
            if sum(len(text) + 1 for text, _ in groups[2]) > self.size.width:
                groups[0].append(groups[2].pop(1))
            self.set_rows([self._spread(group) for group in groups])
        else:
            fields = [(level, "strong"), (score, "accent"), (best, "quiet"), (place, "text"), (moves, "text")]
            fields += [(failures, failing), (last, failing)]
            if jumps and self.size.height > len(fields):
                fields.insert(5, (jumps, "strong"))
            elif jumps:
                fields[4] = f"{moves}, {jumps.lower()}", "text"
            self.set_rows([(field,) for field in fields])

    def _spread(self, fields: list[tuple[str, str]]) -> Row:
        """The first at the left edge, and the last at the right."""
        spare = self.size.width - sum(len(text) for text, _ in fields)
        gap, odd = divmod(max(spare, len(fields) - 1), len(fields) - 1)
        return (
            fields[0],
            *((" " * (gap + (n == 0) * odd) + text, ink) for n, (text, ink) in enumerate(fields[1:])),
        )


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

    def key_at(self, y: int) -> "LegendEntry | None":
        return self._keys[y] if 0 <= y < len(self._keys) else None


class Announcer(PaintedRows):
    """What just happened, over a row of keys that can also be clicked. A long sentence takes that row too."""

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

    def command_at(self, x: int, y: int) -> str | None:
        otherwise = "repeat" if self.overflows or not self._targets else None
        return next((command for span, row, command in self._targets if x in span and y == row), otherwise)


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
