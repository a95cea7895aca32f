"""Something that the game says."""

from typing import Literal, NamedTuple

from ...view.stops import Stop

Mood = Literal["text", "good", "bad"]


class Announcement(NamedTuple):
    text: str
    tone: Mood = "text"
    banner: str = ""  # a few words of celebration, for front ends with room for them
    picked: str | None = None  # the thing that it is about, for front ends that can light it
    stops: tuple[Stop, ...] = ()  # that it explains
