"""A place in the game as it is stored: the `source` of a row, and the `series` of a record.

Each form that any release has stored is read here, so that the rest of the game knows one.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from ...records.places import Daily, EndlessStage, GamePlace, PackLevel

DAILY_PREFIX = "daily/"

# Before release 2.0.0, some dailies were a maze, part 1, and then a puzzle, part 2.
_DAILY = re.compile(r"daily/(\d{4}-\d\d-\d\d)/([123])", re.ASCII)
_MAZE_PART, _WHOLE_DAY = "1", "3"
_ENDLESS = re.compile(r"endless(-puzzles(?:-3)?)?/(\d+)/(\d+)", re.ASCII)
_MERGED_PACKS = {"puzzles-2": "puzzles"}


def pack_now(name: str) -> str:
    """The shipped pack that has taken in the rooms of the one so named, or else that name."""
    return _MERGED_PACKS.get(name, name)


def names_ever_of(packs: Sequence[str]) -> list[str]:
    return [*packs, *(former for former, now in _MERGED_PACKS.items() if now in packs)]


def series_of(place: GamePlace) -> str:
    match place:
        case Daily(day):
            return f"daily/{day}/{_WHOLE_DAY}"
        case EndlessStage(kind, seed, number):
            return f"{'endless' if kind == 'mazes' else 'endless-puzzles'}/{seed}/{number}"
    return ""


def source_of(place: GamePlace) -> str:
    return place.source if isinstance(place, PackLevel) else series_of(place)


def is_a_series(text: str) -> bool:
    return bool(_DAILY.fullmatch(text) or _ENDLESS.fullmatch(text))


def day_of(source: str) -> date | None:
    """Also of the maze that once came before a day's puzzle."""
    with suppress(ValueError):
        if found := _DAILY.fullmatch(source):
            return date.fromisoformat(found[1])
    return None


def place_of(source: str) -> GamePlace:
    """A daily's maze is now just a maze on its own."""
    if found := _ENDLESS.fullmatch(source):
        return EndlessStage("puzzles" if found[1] else "mazes", int(found[2]), int(found[3]))
    if found := _DAILY.fullmatch(source):
        day = day_of(source)
        return Daily(day) if day and found[2] != _MAZE_PART else PackLevel()
    return PackLevel(pack_now(source))
