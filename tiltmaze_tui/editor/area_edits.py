"""Edits of many cells at once: of a rectangle, of a row or a column, and of the whole room."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ..engine.grid import FINISH, FLOOR, MAX_SIDE, START, Grid, Place
from ..engine.level import Level
from ..engine.placements import Placement, Trap
from ..engine.traps import TRAPS
from ..engine.turning import turned
from ..english import counted, listed
from ..storage.levels.level_tables import MOST_DEVICES
from ..storage.text import InputError
from . import edits

Destination = Callable[[Place], Place | None]  # where a cell's things go. None takes them away


class Area(NamedTuple):
    rows: range
    columns: range

    @classmethod
    def between(cls, corner: Place, other: Place) -> "Area":
        (top, bottom), (left, right) = (sorted(pair) for pair in zip(corner, other, strict=True))
        return cls(range(top, bottom + 1), range(left, right + 1))

    @property
    def corner(self) -> Place:
        return self.rows[0], self.columns[0]

    def at(self, corner: Place) -> "Area":
        return Area.between(corner, (corner[0] + len(self.rows) - 1, corner[1] + len(self.columns) - 1))

    def cells(self) -> Iterator[Place]:
        return product(self.rows, self.columns)

    def holds(self, place: Place) -> bool:
        return place[0] in self.rows and place[1] in self.columns


def _all_parts(level: Level) -> list[edits.Part]:
    return [*level.traps, *level.pieces]


def _sent(places: tuple[Place, ...], to: Destination) -> tuple[Place, ...]:
    return tuple(sorted({new for place in places if (new := to(place))}))


def _part_sent(part: edits.Part, to: Destination) -> edits.Part:
    return edits.with_switches(part._replace(at=_sent(part.at, to)), _sent(edits.switches(part), to))


def _with_parts(level: Level, rows: list[str], every_part: list[edits.Part]) -> Level:
    """What a map can hold as letters goes in reading order, and so stays in the map."""
    if not all(letter in "".join(rows) for letter in (START, FINISH)):
        raise InputError("that would cut off the start or the finish; move it first")
    if sum(isinstance(part, Trap) or bool(edits.switches(part)) for part in every_part) > MOST_DEVICES:
        raise InputError(f"a room may have at most {MOST_DEVICES} traps and gates")
    pieces = [part for part in every_part if isinstance(part, Placement) and part.at]
    pieces.sort(key=lambda placed: () if edits.takes_switches(placed) else placed.at)
    traps = tuple(part for part in every_part if isinstance(part, Trap) and (part.at or part.trigger))
    return edits.tidied(replace(level, grid=Grid(tuple(rows)), traps=traps, pieces=tuple(pieces)))


def _with_all_sent(level: Level, rows: list[str], to: Destination) -> Level:
    return _with_parts(level, rows, [_part_sent(part, to) for part in _all_parts(level)])


def _painted(rows: tuple[str, ...] | list[str], letters: dict[Place, str]) -> list[str]:
    cells = [list(row) for row in rows]
    for (row, column), letter in letters.items():
        cells[row - 1][column - 1] = letter
    return ["".join(row) for row in cells]


def filled(level: Level, area: Area, letter: str) -> Level:
    """With one ground, and nothing on it. The start and the finish stay."""
    letters = {place: letter for place in area.cells() if level.grid.at(place) not in (START, FINISH)}
    return _with_all_sent(level, _painted(level.rows, letters), lambda place: None if place in letters else place)


def _targets(level: Level, area: Area, corner: Place) -> dict[Place, Place]:
    target = area.at(corner)
    if target.rows[-1] > level.grid.height or target.columns[-1] > level.grid.width:
        raise InputError("it would reach past the edge of the room")
    return dict(zip(area.cells(), target.cells(), strict=True))


def moved(level: Level, area: Area, corner: Place) -> Level:
    """It leaves floor behind, and takes the place of all that was where it goes."""
    targets, covered = _targets(level, area, corner), area.at(corner)
    letters = dict.fromkeys(targets, FLOOR) | {new: level.grid.at(old) for old, new in targets.items()}
    return _with_all_sent(
        level, _painted(level.rows, letters), lambda place: targets.get(place, None if covered.holds(place) else place)
    )


def copied(level: Level, area: Area, corner: Place) -> Level:
    """The start and the finish are copied as floor, and are not covered."""
    targets = {
        old: new for old, new in _targets(level, area, corner).items() if level.grid.at(new) not in (START, FINISH)
    }
    letters = {new: level.grid.at(old).replace(START, FLOOR).replace(FINISH, FLOOR) for old, new in targets.items()}
    kept, copies = list[edits.Part](), list[edits.Part]()
    for part in _all_parts(level):
        own, copy = _part_sent(part, lambda place: None if place in letters else place), _part_sent(part, targets.get)
        if copy.at:  # with the switches of the original, unless it has brought its own
            copies.append(copy if edits.switches(copy) else edits.with_switches(copy, edits.switches(own)))
        else:
            own = edits.with_switches(own, tuple(sorted((*edits.switches(own), *edits.switches(copy)))))
        kept.append(own)
    return _with_parts(level, _painted(level.rows, letters), kept + copies)


def with_side_changed(level: Level, side: str, by: int) -> Level:
    """With a row or a column of floor added on that side, or for -1 with the one there removed."""
    line, last = ("row", level.grid.height) if side in ("top", "bottom") else ("column", level.grid.width)
    return with_line_changed(level, line, 1 if side in ("top", "left") else last + (by > 0), by)


def with_line_changed(level: Level, line: str, number: int, by: int) -> Level:
    """With a "row" or a "column" of floor put in to have that number, or for -1 with that one removed."""
    before, after = slice(number - 1), slice(number - (by > 0), None)
    if line == "row":
        rows = [*level.rows[before], *[FLOOR * level.grid.width] * by, *level.rows[after]]
    else:
        rows = [row[before] + FLOOR * by + row[after] for row in level.rows]
    if rows and max(len(rows), len(rows[0])) > MAX_SIDE:
        raise InputError(f"the limit is {MAX_SIDE} by {MAX_SIDE} cells")

    def to(place: Place) -> Place | None:
        row, column = place
        own = row if line == "row" else column
        if own == number and by < 0:
            return None
        shift = by * (own >= number)
        return (row + shift, column) if line == "row" else (row, column + shift)

    return _with_all_sent(level, rows, to)


def turned_whole(level: Level, way: int) -> Level:
    """`way` is as in `turned`."""
    whole = turned(level, way)
    return _with_all_sent(whole, list(whole.rows), lambda place: place)


def what_is_lost(before: Level, after: Level) -> str:
    """Such as "2 marbles and 1 plate". Empty if nothing is."""
    return _in_words(_inventory(before) - _inventory(after))


def what_it_holds(level: Level, area: Area) -> str:
    """The same, of its pieces and traps."""
    return _in_words(+_inventory(level, area))


def _in_words(inventory: Counter[str]) -> str:
    return listed([counted(number, kind.removesuffix("s")) for kind, number in inventory.items()])


def _inventory(level: Level, area: Area | None = None) -> Counter[str]:
    """Of the area, or else of the room. The start stands in for a switch that has gone, and so counts as none."""

    def within(places: tuple[Place, ...]) -> list[Place]:
        return [place for place in places if area is None or area.holds(place)]

    found = Counter[str]()
    for part in _all_parts(level):
        cells = len(within(part.at)) if part.at else int(area is None)
        found[part.kind] += min(1, cells) if isinstance(part, Trap) and TRAPS[part.kind].traits.single else cells
        switches = [place for place in within(edits.switches(part)) if place != level.grid.start]
        found["trigger" if isinstance(part, Trap) else "plate"] += len(switches)
    return found
