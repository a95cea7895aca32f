"""What a command comes to. The controller carries it out."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from ..pages.page_commands import GamePage
from ..view.events import Event
from ..view.sound_cues import SoundCue
from .modes import Mode
from .narration.announcement import Announcement, Mood


class Work(NamedTuple):
    """Something slow that the player waits for. It runs as a task, and `then` is given its result."""

    label: str  # such as "Looking for a hint"
    do: Callable[[], Any]
    then: "Callable[[Any], Reply]"
    key: Hashable = None  # of a task that may be running already
    preface: str = ""  # said before the label
    yields_to_a_move: bool = False  # a move cancels it, where other work makes the move wait
    opens_a_level: bool = False


class Reply(NamedTuple):
    said: Announcement | None = None
    mode: Mode | None = None  # to enter
    page: Callable[[], GamePage] | None = None  # to open
    is_unasked: bool = False  # the page follows a clear
    work: Work | None = None
    events: Sequence[Event] = ()
    sounds: Sequence[SoundCue] = ()
    remark: str = ""  # about a choice on a page that stays open


def says(text: str, tone: Mood = "text", mode: Mode | None = None) -> Reply:
    return Reply(Announcement(text, tone), mode)
