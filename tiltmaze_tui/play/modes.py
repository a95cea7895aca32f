"""What the game is doing. It is in one mode at a time, which decides what a tilt means."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from ..engine.grid import Place
from ..engine.inputs import Input
from ..view.frame import Scorecard, View
from .commands import GameCommand
from .reply import Reply

if TYPE_CHECKING:
    from .errand import Errand
    from .playback import Playback


class Playing:
    """A tilt moves the ball."""


class Cheering(NamedTuple):
    """The cleared room stays in sight for a moment. The next is open already, and any command is for that."""

    view: View
    card: Scorecard
    lines: tuple[str, ...]
    until_ms: float


class Aiming(NamedTuple):
    """The next tilt gives a direction to a jump, say."""

    command: Callable[[Input], GameCommand]


class Reviewing(NamedTuple):
    """A tilt moves the cursor."""

    cursor: Place


class Paused(NamedTuple):
    """A tilt does nothing."""

    then: Playing | Aiming


class Watching(NamedTuple):
    """A tilt steps the replay, or sets its speed."""

    playback: "Playback"


class Working(NamedTuple):
    """A search runs aside. A tilt ends one for a hint, and waits for one that is to open a level."""

    errand: "Errand[Any]"
    then: Callable[[Any], Reply]
    doing: str
    for_a_hint: bool = False


Mode = Playing | Cheering | Aiming | Reviewing | Paused | Watching | Working
