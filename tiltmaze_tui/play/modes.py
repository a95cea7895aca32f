"""What the game is doing. It is in one mode at a time, which decides what a tilt means."""

from typing import NamedTuple

from ..engine.grid import Place
from .playback import Playback


class Playing:
    """A tilt moves the ball."""


class Aiming:
    """The next tilt is a jump."""


class Reviewing(NamedTuple):
    """A tilt moves the cursor."""

    cursor: Place


class Paused(NamedTuple):
    """A tilt does nothing."""

    then: Playing | Aiming


class Watching(NamedTuple):
    """A tilt steps the replay, or sets its speed."""

    playback: Playback


Mode = Playing | Aiming | Reviewing | Paused | Watching
