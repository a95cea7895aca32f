"""Numbers and places, in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from ...engine.grid import Place
from ...engine.inputs import Input
from ...engine.traps.timing import BEAT, beats, ticks

COMPASS = {"up": "north", "down": "south", "left": "west", "right": "east"}


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def jumps_left(jumps: int) -> str:
    return f"{counted(jumps, 'jump')} to spare" if jumps else "no jumps"


def sentence(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def where(place: Place) -> str:
    return f"row {place[0]}, column {place[1]}"


def distance(origin: Place, place: Place) -> int:
    return abs(place[0] - origin[0]) + abs(place[1] - origin[1])


def nearest(origin: Place, places: Iterable[Place]) -> Place:
    return min(places, key=lambda place: (distance(origin, place), place))


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


class Manner(NamedTuple):
    """How a player likes to be told. A number always follows its direction: "4 left" means something else aloud."""

    live: bool = False
    brief: bool = False
    compass: bool = False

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


def spans(places: Iterable[Place]) -> str:
    """Cells as straight runs, such as "row 2, columns 3 to 6 and row 4, column 1"."""
    return " and ".join(f"{_range('row', *rows)}, {_range('column', *columns)}" for rows, columns in _lines(places))


def short_spans(places: Iterable[Place]) -> list[str]:
    """The same for the eye, such as r2c3-6."""
    return [
        "".join(f"{axis}{first}" + f"-{last}" * (first != last) for axis, (first, last) in zip("rc", line, strict=True))
        for line in _lines(places)
    ]


def _lines(places: Iterable[Place]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The first and last row, and column, of each straight run."""
    cells = sorted(set(places))
    by_row, by_column = _runs(cells), _runs(sorted((column, row) for row, column in cells))
    if len(by_column) < len(by_row):
        return [((first, last), (line, line)) for line, first, last in by_column]
    return [((line, line), (first, last)) for line, first, last in by_row]


def _runs(cells: list[Place]) -> list[tuple[int, int, int]]:
    grouped = groupby(enumerate(cells), lambda item: (item[1][0], item[1][1] - item[0]))
    runs = [[cell for _, cell in run] for _, run in grouped]
    return [(run[0][0], run[0][1], run[-1][1]) for run in runs]


def _range(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"


def duration(milliseconds: int | None) -> str:
    """Cut, not rounded, to a tenth of a second."""
    if milliseconds is None:
        return "unknown"
    minutes, tenths = divmod(milliseconds // 100, 600)
    return sentence(f"{minutes} min" if minutes else "", f"{tenths // 10}.{tenths % 10} s")


def percent(part: int, whole: int) -> str:
    """Rounded half up to a whole percent."""
    return f"{(200 * part + whole) // (2 * whole)}%" if whole else "none"
