"""What the editor can paint with: pieces first, then the ground, and then the traps, if they are unfolded."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.grid import FINISH, FLOOR, HOLE, START, WALL
from ..engine.level import Level
from ..engine.pieces import PIECES
from ..engine.traps import TRAPS
from ..view.snapshot import View

GROUNDS = {"wall": WALL, "floor": FLOOR, "hole": HOLE, "start": START, "finish": FINISH}
FOLDED_TRAPS = "traps"


class Brush(NamedTuple):
    kind: str  # of a ground, a piece or a trap
    variant: str = ""  # one of its piece's `variants`
    works: tuple[str, int] | None = None  # of a switch: the kind that it works, and which of those in the level

    @property
    def options(self) -> Mapping[str, object]:
        return PIECES[self.kind].variants[self.variant] if self.variant else {}

    @property
    def is_a_switch(self) -> bool:
        return any(piece.switch_kind == self.kind for piece in PIECES.values())


def brushes(level: Level, shows_traps: bool) -> list[Brush]:
    """There is a plate for each gate, or one that only asks for a gate while there is none."""
    first, last = list[Brush](), list[Brush]()
    for piece in sorted((piece for piece in PIECES.values() if piece.file_key), key=lambda piece: piece.switch_kind):
        own = [Brush(piece.kind, variant) for variant in ("", *piece.variants)]
        if piece.switch_kind:
            worked = [(piece.kind, index) for index in range(len(level.pieces_of(piece.kind)))]
            own += [Brush(piece.switch_kind, works=each) for each in worked] or [Brush(piece.switch_kind)]
        (first if piece.makes_a_puzzle or piece.switch_kind else last).extend(own)
    return [*first, *map(Brush, GROUNDS), *last, *map(Brush, TRAPS if shows_traps else [FOLDED_TRAPS])]


def letter_of(brush: Brush, view: View) -> str:
    """That which a switch shares with what it works."""
    worked = view.thing(f"{brush.works[0]}-{brush.works[1] + 1}") if brush.works else None
    return worked.label or "" if worked else ""


def name_of(brush: Brush, letter: str) -> str:
    return " ".join(filter(None, (brush.variant, brush.kind, letter)))


def rule_of(brush: Brush) -> str:
    if brush.kind == FOLDED_TRAPS:
        return "Press Enter to unfold them."
    if brush.kind in TRAPS:
        return f"{TRAPS[brush.kind].traits.words.behaviour.capitalize()}."
    if brush.kind not in PIECES or brush.is_a_switch:
        return ""
    return f"It {PIECES[brush.kind].behaviour}" + (f", and must be {brush.variant}." if brush.variant else ".")
