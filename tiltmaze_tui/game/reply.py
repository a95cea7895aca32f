"""What comes back for a command."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from ..engine.grid import Place
from ..view.events import Event
from ..view.sound_cues import SoundCue
from .host_interface import LeaderboardEntry
from .input.commands import ShowDailyResult, ShowPage
from .levels.playlists import Playlist

Mood = Literal["text", "good", "bad"]


class Announcement(NamedTuple):
    text: str
    tone: Mood = "text"
    banner: str = ""  # a few words of celebration, for front ends with room for them
    picked: str | None = None  # the thing that it is about, for front ends that can light it
    ring: tuple[Place, ...] = ()  # the cells that a hint says to reach


class RoomCleared(NamedTuple):
    """Asks for the page, if there is one, that follows this room."""

    playlist: Playlist


class Leaderboard(NamedTuple):
    """Asks for the page of a host's table."""

    day: date
    entries: Sequence[LeaderboardEntry]


class Reply(NamedTuple):
    said: Announcement | None = None
    page: ShowPage | ShowDailyResult | RoomCleared | Leaderboard | None = None
    events: Sequence[Event] = ()
    sounds: Sequence[SoundCue] = ()
    remark: str = ""  # about a choice on a page that stays open
    redraw: bool = True


def says(text: str, tone: Mood = "text") -> Reply:
    return Reply(Announcement(text, tone))
