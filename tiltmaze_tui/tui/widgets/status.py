"""The status pane."""

from ...view.snapshot import Scorecard, View
from ...view.speech.status import jumps_field, status_fields
from .painted_rows import PaintedRows, Row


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
