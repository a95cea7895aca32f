"""What an input to a session came to. The narrator puts each into words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from ...engine.inputs import Input
from ...view.events import Event
from ...view.snapshot import View
from ..travel.journeys import Journey
from .hints import Hint


class Refusal(Enum):
    """Why an input changed nothing."""

    RUN_IS_OVER = auto()
    ONLY_TILTS = auto()
    NO_JUMPS = auto()
    NOTHING_WILL_CHANGE = auto()
    NO_WAY_REMAINS = auto()
    UNDO_NEEDS_PRACTICE = auto()
    REDO_NEEDS_PRACTICE = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_BOOKMARKS_HERE = auto()
    NOTHING_TO_BOOKMARK = auto()
    NO_BOOKMARK = auto()


class Notice(Enum):
    MAZE_STEPPED = auto()
    MAZE_FINISHED = auto()
    BOOKMARK_SET = auto()
    FOUND_STRANDED = auto()  # by a check that has outlasted its turn
    CHECK_IS_SLOW = auto()
    CHECK_IS_OVER = auto()
    TIME_STOPPED = auto()  # for want of a key


@dataclass(frozen=True)
class MazeBump:
    key: Input
    obstacle: str
    is_repeated: bool


@dataclass(frozen=True)
class TimePassed:
    """A turn in a room, or some ticks of a live one."""

    events: Sequence[Event]
    is_newly_stranded: bool = False


@dataclass(frozen=True)
class JourneyEnded:
    journey: Journey
    is_newly_stranded: bool = False


@dataclass(frozen=True)
class Retraced:
    """An undo or a redo."""

    key: Input
    before: View
    is_newly_stranded: bool = False


@dataclass(frozen=True)
class Rewound:
    turns: int
    before: View
    can_finish: bool | None  # None if the room is too large to tell


@dataclass(frozen=True)
class BackAtBookmark:
    before: View
    is_newly_stranded: bool


@dataclass(frozen=True)
class HintGiven:
    hint: Hint
    is_the_first: bool  # it has made the run an assisted one
    has_more: bool = False


Outcome = Refusal | Notice | MazeBump | TimePassed | JourneyEnded | Retraced | Rewound | BackAtBookmark | HintGiven
