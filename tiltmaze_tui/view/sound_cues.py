"""Which sound an event makes, and where. Each has its words too, so none needs to be heard."""

from collections.abc import Iterable
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.pieces import piece_named
from .events import Event, EventKind
from .snapshot import View
from .speech.words import nearest

FURTHEST = 3
_OF_THE_BALL = {
    EventKind.STEPPED: "step",
    EventKind.JUMPED: "step",
    EventKind.BLOCKED: "bump",
    EventKind.STUCK: "clack",
    EventKind.DIED: "death",
    EventKind.FINISHED: "clear",
    EventKind.OPENED: "gate",
    EventKind.SHUT: "gate",
}


class SoundCue(NamedTuple):
    sound: str
    right: int = 0  # from -FURTHEST to FURTHEST, and 0 in the ball's own column
    up: int = 0


def _step(cells: int) -> int:
    """1 cell, 2 or 3, or more."""
    return min(FURTHEST, abs(cells).bit_length()) * (1 if cells > 0 else -1)


def placed(sound: str, ball: Place, cells: Iterable[Place]) -> SoundCue:
    row, column = nearest(ball, cells)
    return SoundCue(sound, _step(column - ball[1]), _step(ball[0] - row))


def beacon(ball: Place, cells: Iterable[Place]) -> list[SoundCue]:
    """A note for the ball, and then one for the place, so that its pitch has something to be higher than."""
    return [SoundCue("home"), placed("beacon", ball, cells)]


def cues_of(view: View, events: Iterable[Event]) -> list[SoundCue]:
    cues, ball = [], view.ball
    for kind, thing, cells, _, _ in events:
        if kind is EventKind.WARNED and thing and thing.traits:
            cues.append(placed(thing.traits.sound, ball, cells))
        elif (
            kind in (EventKind.PRESSED, EventKind.RELEASED)
            and thing
            and (kind is EventKind.PRESSED or thing.state == "up")
        ):
            cues.append(placed("plate", ball, cells))
        elif kind is EventKind.GONE and thing and thing.loose:
            cues.append(placed("drop", ball, cells))
        elif kind in (EventKind.STEPPED, EventKind.JUMPED, EventKind.FINISHED):
            underfoot = (piece_named(other.kind).sound for other in view.things_at(ball) if not other.traits)
            cues.append(SoundCue(next(filter(None, underfoot), _OF_THE_BALL[kind])))
        elif kind is EventKind.ROLLED and thing:
            cues.append(placed(piece_named(thing.kind).sound or "roll", ball, cells))
        elif kind in _OF_THE_BALL:
            cues.append(placed(_OF_THE_BALL[kind], ball, cells))
    return list(dict.fromkeys(cues))
