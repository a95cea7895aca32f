"""What comes back for a command."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..view.cues import Cue
from ..view.events import Event
from .commands import Show
from .courses import Course

if TYPE_CHECKING:
    from .hosting import Entry

Tone = Literal["text", "good", "bad"]


class Said(NamedTuple):
    text: str
    tone: Tone = "text"
    banner: str = ""  # a few words of celebration, for front ends with room for them
    picked: str | None = None  # the thing that it is about, for front ends that can light it


class Cleared(NamedTuple):
    """Asks for the page, if there is one, that follows this room."""

    course: Course


class Ranking(NamedTuple):
    """Asks for the page of a host's table."""

    day: date
    entries: "Sequence[Entry]"


class Reply(NamedTuple):
    said: Said | None = None
    page: Show | Cleared | Ranking | None = None
    events: Sequence[Event] = ()
    sounds: Sequence[Cue] = ()
    remark: str = ""  # about a choice on a page that stays open
    redraw: bool = True


def says(text: str, tone: Tone = "text") -> Reply:
    return Reply(Said(text, tone))
