"""The status pane."""

from ...english import counted
from ...view.art.scene import Row, Span
from ...view.snapshot import Scorecard, View
from ...view.speech.status import status_fields
from .painted_rows import PaintedRows


class StatusPane(PaintedRows):
    def show(self, view: View, card: Scorecard) -> None:
        """In Classic every fact matters. Elsewhere the moves lead, and the rest are quiet."""
        place, moves, failures, last, level, score, _ = status_fields(view, card)
        if view.strict:
            failing = "bad" if view.failures else "text"
            left = [(level, "accent"), (place, "text"), (moves, "text"), (last, failing)]
            right = [(score, "accent"), (card.best, "quiet"), (failures, failing)]
        else:
            left = [(f"{moves}, par {card.par}" if card.par else moves, "accent")]
            left += [(text, "quiet") for text in (place, level or failures, last)]
            right = [(card.best, "text"), (score, "quiet"), (failures if level else "", "quiet")]
        right.append((counted(view.jumps, "jump") if view.jumps else "", "strong"))
        if is_narrow := self.size.height > len(left):
            left.insert(-1, right.pop(2 if level or view.strict else 1))
        self.set_rows(_in_two_columns(left, right, self.size.width - 1, margin="" if is_narrow else " "))


def _in_two_columns(left: list[Span], right: list[Span], width: int, margin: str) -> list[Row]:
    """Each on the right goes beside its own row, or else beside the first that has room for it."""
    beside: dict[int, Span] = {}
    for own, (text, ink) in enumerate(right):
        free = [y for y in (own, *range(len(left))) if y not in beside]
        rows = (y for gap in (2, 1) for y in free if len(left[y][0] + text + margin) + gap <= width)
        if text and (y := next(rows, None)) is not None:
            beside[y] = text, ink
    pairs = ((fact, beside.get(y, ("", fact[1]))) for y, fact in enumerate(left))
    return [
        ((f" {text}", f"{ink}@panel"), ((other + margin).rjust(width - len(text)), f"{other_ink}@panel"))
        for (text, ink), (other, other_ink) in pairs
    ]
