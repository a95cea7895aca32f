"""Directions, distances and times, in the words that the player has chosen."""

from collections.abc import Iterable
from typing import NamedTuple

from ...engine.grid import Place
from ...engine.inputs import Input
from ...engine.world.timing import BEAT, beats, ticks
from ...english import counted, short_place, short_places, spans, where, with_spaces

COMPASS = {"up": "north", "down": "south", "left": "west", "right": "east"}


def jumps_left(jumps: int) -> str:
    return f"{counted(jumps, 'jump')} to spare" if jumps else "no jumps"


def distance(origin: Place, place: Place) -> int:
    return abs(place[0] - origin[0]) + abs(place[1] - origin[1])


def nearest(origin: Place, places: Iterable[Place]) -> Place:
    return min(places, key=lambda place: (distance(origin, place), place))


class SpeechOptions(NamedTuple):
    """How a player likes to be told. A number always follows its direction: "4 left" means something else aloud."""

    live: bool = False
    brief: bool = False
    compass: bool = False
    sees_the_board: bool = False  # and so is not told what it shows at a glance
    short_places: bool = False  # for a listener in a room, where a turn has several

    def place(self, place: Place) -> str:
        return short_place(place) if self.short_places else where(place)

    def places(self, places: Iterable[Place]) -> str:
        return short_places(places) if self.short_places else spans(places)

    def way(self, words: str) -> str:
        """Of a direction, or of a move such as "jump up"."""
        return " ".join(COMPASS.get(word, word) for word in words.split()) if self.compass else words

    def ways(self, keys: Iterable[Input]) -> str:
        return ", ".join("here" if key is Input.WAIT else self.way(key.word) for key in keys)

    def offset(self, origin: Place, place: Place) -> str:
        """Such as "here" or "up 2, right 1"."""
        down, right = place[0] - origin[0], place[1] - origin[1]
        legs = [("down" if down > 0 else "up", abs(down)), ("right" if right > 0 else "left", abs(right))]
        return ", ".join(f"{self.way(way)} {count}" for way, count in legs if count) or "here"

    def due(self, milliseconds: int) -> str:
        """A time that is running, as the board counts it."""
        return counted(beats(milliseconds), "beat" if self.live else "turn")

    def span(self, milliseconds: int, phases: Iterable[int] = (0,)) -> str:
        """A time that has yet to begin, as the board will first count it. It begins so many ticks into a turn."""
        if self.live:
            return f"{milliseconds} ms"
        *fewer, most = sorted({(ticks(milliseconds) + phase % BEAT) // BEAT for phase in phases})
        return f"{fewer[0]} or {most} turns" if fewer else counted(most, "turn")


def duration(milliseconds: int | None) -> str:
    """Cut, not rounded, to a tenth of a second."""
    if milliseconds is None:
        return "unknown"
    minutes, tenths = divmod(milliseconds // 100, 600)
    return with_spaces(f"{minutes} min" if minutes else "", f"{tenths // 10}.{tenths % 10} s")


def percent(part: int, whole: int) -> str:
    """Rounded half up to a whole percent."""
    return f"{(200 * part + whole) // (2 * whole)}%" if whole else "none"
