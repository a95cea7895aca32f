"""Everything in a room but the ball."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any, NamedTuple

from ..grid import EDGE, FLOOR, HOLE, MAX_SIDE, WALL

# Whatever blocks a cell is a letter of the ground, so traps need not know the pieces.
RUBBLE, SHUT_GATE = "R", "G"
LOOSE = "MNPQTUVW"  # a room gives one of these letters to each kind of loose piece in it
BARRIERS = WALL + EDGE + RUBBLE + SHUT_GATE  # which no jump clears
SOLID = BARRIERS + LOOSE

# What a timer does when it runs out. Those due in one tick run in this order.
COOL, FIRE, WAKE = range(3)

_FIND_LOOSE = re.compile(f"[{LOOSE}]").finditer

Cells = tuple[int, ...]


class Timer(NamedTuple):
    left: int  # ticks
    action: int  # COOL, FIRE or WAKE
    device: int
    cells: Cells


def loose_cells(ground: str) -> list[int]:
    return [found.start() for found in _FIND_LOOSE(ground)]


def ray(ground: str, origin: int, heading: int, reach: int = MAX_SIDE, stops_on: str = "") -> Iterator[int]:
    """The cells from an origin up to cover. Cover named in `stops_on` is itself hit."""
    for distance in range(1, reach + 1):
        cell = origin + heading * distance
        if ground[cell] in SOLID:
            if ground[cell] in stops_on:
                yield cell
            return
        yield cell


class World(NamedTuple):
    """Hashable, and free of absolute time, so that a search knows a situation when it meets it again."""

    ground: str
    timers: tuple[Timer, ...]  # soonest first
    hot: frozenset[tuple[int, int]]  # lethal cell, device
    memos: tuple[Any, ...]  # what each device remembers
    jumps: int | None = None  # that the ball has left, if they are counted

    def killer_at(self, cell: int) -> int | None:
        return min((device for place, device in self.hot if place == cell), default=None)

    def warnings(self) -> list[Timer]:
        return [timer for timer in self.timers if timer.action == FIRE]

    def timers_of(self, device: int, action: int | None = None) -> list[Timer]:
        return [timer for timer in self.timers if timer.device == device and action in (None, timer.action)]

    def without(self, devices: Container[int]) -> "World":
        """Less these devices' timers and hazards."""
        timers = tuple(timer for timer in self.timers if timer.device not in devices)
        return self._replace(
            timers=timers, hot=frozenset((cell, owner) for cell, owner in self.hot if owner not in devices)
        )

    def burning(self, device: int) -> Cells:
        return tuple(sorted(cell for cell, owner in self.hot if owner == device))


class MutableWorld:
    """The world while a tick is being played. Devices change this, and it is then frozen again."""

    __slots__ = ("ball", "ground", "hot", "jumps", "laid", "memos", "timers")

    def __init__(self, world: World, ball: int) -> None:
        self.ball, self.jumps = ball, world.jumps
        self.ground = world.ground
        self.timers = list(world.timers)
        self.hot = set(world.hot)
        self.memos = list(world.memos)
        self.laid: list[tuple[int, int]] = []  # cell and device, for each change to the ground

    def freeze(self) -> World:
        return World(self.ground, tuple(sorted(self.timers)), frozenset(self.hot), tuple(self.memos), self.jumps)

    def lay(self, cell: int, letter: str, device: int) -> None:
        """A hole that opens under a loose piece is plugged by it."""
        letter = FLOOR if letter == HOLE and self.ground[cell] in LOOSE else letter
        self.laid.append((cell, device))
        self.ground = self.ground[:cell] + letter + self.ground[cell + 1 :]

    def busy(self, device: int) -> bool:
        return any(timer.device == device for timer in self.timers)

    def cancel(self, device: int) -> None:
        self.timers = [timer for timer in self.timers if timer.device != device]

    def burning(self, device: int) -> list[int]:
        return [cell for cell, owner in self.hot if owner == device]

    def quench(self, device: int) -> None:
        self.hot = {(cell, owner) for cell, owner in self.hot if owner != device}

    def pressed(self, cells: Iterable[int], device: int) -> bool:
        """Whether the ball, a loose piece or another device's hazard is on one of the cells."""
        if self.ball in cells:
            return True
        for cell in cells:
            if self.ground[cell] in LOOSE:
                return True
        for cell, owner in self.hot:  # noqa: SIM110 - any() doubles the cost of the searches' hottest line
            if cell in cells and owner != device:
                return True
        return False
