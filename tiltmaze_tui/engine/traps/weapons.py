"""Traps that strike at a distance."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ..grid import FLOOR, OPEN, WALL
from ..world.state import RUBBLE, Cells, MutableWorld, World, ray
from ..world.things import ThingNumbers, TrapArt, TrapTraits, TrapWords
from ..world.timing import BEAT, TICK_MS
from . import sprites
from .trap_device import RearmingTrap, TrapDevice


class Dart(RearmingTrap):
    traits = TrapTraits(
        "dart",
        mark="lane",
        sound="click",
        art=TrapArt(("DART", "D"), "shoots a lane", sprites.DART, ("SHOT", "X"), sprites.SHOT),
        words=TrapWords(
            behaviour="a trigger fires it down a lane, up to cover",
            set_off="fires",
            strikes="fires",
            warned="The lane showed for {} before the dart flew.",
            hazard="the dart's shot",
            marked="the dart's lane",
            heads="aims",
        ),
        needs=("at", "direction", "trigger"),
        takes=("strike_ms",),
        single=True,
        stands_on=WALL,
    )

    def reach(self, world: World) -> Iterable[int]:
        return ray(world.ground, self.at[0], self.heading)

    def set_off(self, world: MutableWorld) -> None:
        if lane := tuple(ray(world.ground, self.at[0], self.heading)):
            self.warn(world, lane)

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        # Cover may have fallen into the lane during the warning.
        self.burn(world, ray(world.ground, self.at[0], self.heading, len(cells)), self.strike)
        self.sleep(world, self.strike + BEAT)


class Sentry(RearmingTrap):
    traits = TrapTraits(
        "sentry",
        mark="cross-hair",
        sound="beep",
        art=TrapArt(("SENTRY", "SNTRY", "SNTR", "Y"), "sees {range} away", sprites.SENTRY, ("SHOT", "X")),
        words=TrapWords(
            behaviour="marks the cell you are on, and strikes it later",
            set_off="",
            strikes="fires",
            warned="The cross-hair lay for {} before the sentry fired.",
            hazard="the sentry's shot",
            marked="the sentry's cross-hair",
        ),
        needs=("at",),
        takes=("reach", "strike_ms", "period_ms"),
        single=True,
        stands_on=WALL,
    )

    @property
    def range(self) -> int:
        return self.spec.reach or 3

    @cached_property
    def sight(self) -> frozenset[int]:
        row, column = self.spec.at[0]
        rows = range(max(1, row - self.range), min(self.grid.height, row + self.range) + 1)
        columns = range(max(1, column - self.range), min(self.grid.width, column + self.range) + 1)
        return frozenset(self.grid.cell((r, c)) for r in rows for c in columns)

    def reach(self, world: World) -> Iterable[int]:
        return sorted(cell for cell in self.sight if world.ground[cell] in OPEN)

    def numbers(self) -> ThingNumbers:
        return super().numbers()._replace(range=self.range)

    def usual_period(self) -> int:
        return self.warning + self.strike

    def least_values(self) -> dict[str, int]:
        return {"period_ms": (self.warning + self.strike) * TICK_MS}

    def watched(self) -> Iterable[int]:
        return self.sight

    def sense(self, world: MutableWorld) -> None:
        if world.ball in self.sight and not world.busy(self.index):
            self.warn(world, (world.ball,))
            self.sleep(world, self.period)


class Mine(TrapDevice):
    traits = TrapTraits(
        "mine",
        mark="spark",
        sound="crackle",
        art=TrapArt(("MINE", "M"), "blast reach {range}", sprites.MINE, ("BOOM", "X")),
        words=TrapWords(
            behaviour="lit from the next cell, or by another trap; its cross-shaped blast clears rubble",
            set_off="",
            strikes="blows",
            warned="Sparks flew for {} before the mine blew.",
            hazard="the mine's blast",
            marked="the mine's blast",
        ),
        needs=("at",),
        takes=("reach", "strike_ms"),
        single=True,
    )

    @cached_property
    def near(self) -> Cells:
        return (self.at[0], *(self.at[0] + offset for offset in self.neighbours))

    def reach(self, world: World) -> Iterable[int]:
        return world.burning(self.index) or self._blast(world.ground)

    def numbers(self) -> ThingNumbers:
        return super().numbers()._replace(range=self.spec.reach or 1)

    def watched(self) -> Iterable[int]:
        return self.near

    def sense(self, world: MutableWorld) -> None:
        if world.memos[self.index] is None and (world.ball in self.near or world.pressed(self.at, self.index)):
            world.memos[self.index] = True
            self.warn(world, self._blast(world.ground))

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        hit = [cell for cell in self._blast(world.ground) if cell in cells]
        for cell in hit:
            if world.ground[cell] == RUBBLE:
                self.lay(world, cell, self.grid.flat[cell] if self.grid.flat[cell] in OPEN else FLOOR)
        self.burn(world, hit, self.strike)

    def _blast(self, ground: str) -> Iterator[int]:
        yield self.at[0]
        for heading in self.neighbours:
            yield from ray(ground, self.at[0], heading, self.spec.reach or 1, stops_on=RUBBLE)
