"""Where a hint says that the ball and the pieces should go."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.world.things import Thing
from .snapshot import View


class Ghost(NamedTuple):
    place: Place
    piece: Thing | None = None  # or the ball

    def is_reached_in(self, view: View) -> bool:
        if self.piece is None:
            return view.ball == self.place
        return (now := view.thing(self.piece.id)) is not None and now.cells == (self.place,)


def ghosts_of(goal: View) -> tuple[Ghost, ...]:
    return (*(Ghost(piece.cells[0], piece) for piece in goal.loose), Ghost(goal.ball))


def still_to_reach(ghosts: Sequence[Ghost], view: View) -> tuple[Ghost, ...]:
    return tuple(ghost for ghost in ghosts if not ghost.is_reached_in(view))
