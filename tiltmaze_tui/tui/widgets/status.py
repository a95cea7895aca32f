"""The status pane."""

from ...english import counted
from ...view.art.scene import Span
from ...view.snapshot import Scorecard, View
from ...view.speech.status import status_fields
from .painted_rows import PaintedRows


class StatusPane(PaintedRows):
    def show(self, view: View, card: Scorecard) -> None:
        """It leads with what matters in this game. The last few facts go at the right, where there is room."""
        place, moves, failures, last, level, score, _ = status_fields(view, card)
        failing = "bad" if view.failures and view.strict else "text" if view.strict else "quiet"
        of_failures = [(failures, failing), (last, failing)]
        if card.par:
            left = [(f"{moves}, par {card.par}", "accent"), (level, "text"), (place, "text"), *of_failures]
        else:
            left = [(level, "accent"), *of_failures, (place, "text"), (moves, "text")]
        jumps = counted(view.jumps, "jump") if view.jumps else ""
        right: dict[int, Span] = {}
        for text, ink in ((score, "text"), (jumps, "strong"), (card.best, "quiet")):
            roomy = (y for y, (own, _) in enumerate(left) if y not in right and len(own + text) < self.size.width)
            if text and (y := next(roomy, None)) is not None:
                right[y] = text.rjust(self.size.width - len(left[y][0])), ink
        self.set_rows([(field, right[y]) if y in right else (field,) for y, field in enumerate(left)])
