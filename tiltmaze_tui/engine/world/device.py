"""The base of everything that acts in a room by itself: each trap, and a gate."""

from collections.abc import Iterable
from typing import ClassVar

from ..grid import Grid, Place
from .state import WAKE, Cells, MutableWorld, Timer, World
from .things import Thing


def soonest(timers: list[Timer]) -> int | None:
    return timers[0].left if timers else None


class Device:
    """Anything that acts in a room. It keeps its changing state in the world, never in itself.

    In each tick the ball and the loose pieces move, then the timers that are due call `wake` or `fire`, and then every
    device is asked to `sense`. Undo and the searches copy only the world, so what it must remember is one hashable
    value in `world.memos[self.index]`, which begins as None. It senses by `world.ball`, `.ground` and `.pressed`.
    """

    switch_kind: ClassVar[str]  # the piece that works it, if it has switches

    def __init__(self, index: int, id: str, grid: Grid, at: Iterable[Place], switches: Iterable[Place]) -> None:
        """`index` is its place in `world.memos`. A cell is an index into the ground, and a place a row and column."""
        self.index, self.id, self.grid = index, id, grid
        self.at = tuple(map(grid.cell, at))
        self.switches = tuple(map(grid.cell, switches))  # the cells of its trigger, or its plates

    def report(self, world: World) -> Thing | None:
        """Itself as it is now, or None once it is gone for good."""
        raise NotImplementedError

    def spent(self, world: World) -> bool:
        """Whether no switch can work it again."""
        return False

    def places(self, cells: Iterable[int]) -> tuple[Place, ...]:
        return tuple(map(self.grid.place, cells))

    def lay(self, world: MutableWorld, cell: int, letter: str) -> None:
        """Change the ground, such as to SHUT_GATE, to HOLE, or back to the letter in `grid.flat`.

        If `begin` blocks a distant cell, the game's sentences name this device as the cause.
        """
        world.lay(cell, letter, self.index)

    def watched(self) -> Iterable[int]:
        """Every cell where the ball's presence can matter to this device. A search hides it from any other."""
        return ()

    def watching(self, world: World) -> Iterable[int]:
        """Those of them where the ball or a hazard can matter in the coming beat."""
        return self.watched()

    def begin(self, world: MutableWorld) -> None:
        """Set up the room's opening state."""

    def sense(self, world: MutableWorld) -> None:
        """React to how things stand. Quiet ticks are skipped, so a second call must change nothing."""

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        """A sleep has ended."""

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        """A warning has run out. Only here may a cell turn lethal, and only one of `cells`."""

    def sleep(self, world: MutableWorld, duration: int, cells: Cells = ()) -> None:
        """Have `wake` called with these cells after so many ticks."""
        if duration > 0:
            world.timers.append(Timer(duration, WAKE, self.index, cells))
        else:
            self.wake(world, cells)
