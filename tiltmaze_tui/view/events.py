"""What a tick changed, and which thing did it: the one source for sentences, sounds and JSON."""

from enum import StrEnum
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.inputs import Input
from ..engine.world.things import Thing


class EventKind(StrEnum):
    """These are the JSON's values, and so never change."""

    STEPPED = "stepped"
    JUMPED = "jumped"
    BLOCKED = "blocked"
    STAYED = "stayed"
    ROLLED = "rolled"
    STUCK = "stuck"
    PRESSED = "pressed"
    RELEASED = "released"
    WARNED = "warned"
    STRUCK = "struck"
    HOLE_OPENED = "hole opened"
    HOLE_FILLED = "hole filled"
    RUBBLE_LEFT = "rubble left"
    RUBBLE_CLEARED = "rubble cleared"
    CALMED = "calmed"
    GONE = "gone"
    OPENED = "opened"
    CLOSING = "closing"
    SHUT = "shut"
    DIED = "died"
    FINISHED = "finished"


class Event(NamedTuple):
    kind: EventKind
    thing: Thing | None  # None for what the ball did by itself
    cells: tuple[Place, ...]
    key: Input = Input.NOTHING  # of a move
    first: bool = False  # the thing lay still until now
