"""Which sound an event makes, and where. Each has its words too, so none needs to be heard."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.traps.things import MARBLE, PLATE
from .events import Change, Event
from .speech.words import nearest

FURTHEST = 3
_OF_THE_BALL = {
    Change.STEPPED: "step",
    Change.JUMPED: "step",
    Change.BLOCKED: "bump",
    Change.ROLLED: "roll",
    Change.STUCK: "clack",
    Change.DIED: "death",
    Change.FINISHED: "clear",
    Change.OPENED: "gate",
    Change.SHUT: "gate",
}


class Cue(NamedTuple):
    sound: str
    right: int = 0  # from -FURTHEST to FURTHEST, and 0 in the ball's own column
    up: int = 0


def _step(cells: int) -> int:
    """1 cell, 2 or 3, or more."""
    return min(FURTHEST, abs(cells).bit_length()) * (1 if cells > 0 else -1)


def placed(sound: str, ball: Place, cells: Iterable[Place]) -> Cue:
    row, column = nearest(ball, cells)
    return Cue(sound, _step(column - ball[1]), _step(ball[0] - row))


def beacon(ball: Place, cells: Iterable[Place]) -> list[Cue]:
    """A note for the ball, and then one for the place, so that its pitch has something to be higher than."""
    return [Cue("home"), placed("beacon", ball, cells)]


def cues_of(ball: Place, events: Iterable[Event]) -> list[Cue]:
    cues = []
    for kind, thing, cells, _, _ in events:
        if kind is Change.WARNED and thing and thing.traits:
            cues.append(placed(thing.traits.sound, ball, cells))
        elif kind in (Change.PRESSED, Change.RELEASED) and thing and (kind is Change.PRESSED or thing.kind == PLATE):
            cues.append(placed("plate", ball, cells))
        elif kind is Change.GONE and thing and thing.kind == MARBLE:
            cues.append(placed("drop", ball, cells))
        elif kind in (Change.STEPPED, Change.JUMPED, Change.FINISHED):
            cues.append(Cue(_OF_THE_BALL[kind]))
        elif kind in _OF_THE_BALL:
            cues.append(placed(_OF_THE_BALL[kind], ball, cells))
    return list(dict.fromkeys(cues))
