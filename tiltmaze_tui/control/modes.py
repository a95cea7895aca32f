"""What the game is doing. It is in one mode at a time, which decides what a tilt means."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..engine.grid import Place
from ..engine.inputs import Input
from ..game.input.commands import DirectedCommand
from ..game.tasks import Task
from ..view.snapshot import Scorecard, View
from .playback import Playback


class Playing:
    """A tilt moves the ball."""


@dataclass(frozen=True)
class ShowingClear:
    """The cleared room stays in sight for a moment. The next is open already, and any command is for that."""

    run_id: str
    view: View
    card: Scorecard
    stars: int
    standing: str  # its moves against par
    until_ms: float


@dataclass(frozen=True)
class ChoosingDirection:
    """The next tilt gives a direction to a jump, say."""

    command: Callable[[Input], DirectedCommand]
    cursor: Place | None = None  # of a review, which then goes on


@dataclass(frozen=True)
class MovingCursor:
    """A tilt moves the cursor."""

    cursor: Place


@dataclass(frozen=True)
class Paused:
    """A tilt does nothing."""

    then: Playing | ChoosingDirection


@dataclass(frozen=True)
class WatchingReplay:
    """A tilt steps the replay, or sets its speed."""

    playback: Playback


@dataclass(frozen=True)
class WaitingForTask:
    """A tilt cancels the search for a hint, and waits for a task that is to open a level."""

    task: Task[Any]
    opens_a_level: bool


Mode = Playing | ShowingClear | ChoosingDirection | MovingCursor | Paused | WatchingReplay | WaitingForTask


def cursor_of(mode: Mode) -> Place | None:
    """The review cursor, if a review is going on."""
    return mode.cursor if isinstance(mode, MovingCursor | ChoosingDirection) else None
