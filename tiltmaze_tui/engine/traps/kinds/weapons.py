"""Traps that strike at a distance."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ...grid import FLOOR, OPEN, WALL
from ..device import Rearming, TrapDevice
from ..things import Art, Figures, Traits, Words
from ..timing import BEAT, TICK_MS
from ..world import RUBBLE, Cells, Scene, World, ray


class Dart(Rearming):
    traits = Traits(
        "dart",
        mark="lane",
        sound="click",
        art=Art(("DART", "D"), "shoots a lane", ("SHOT", "X")),
        words=Words(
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

    def set_off(self, scene: Scene) -> None:
        if lane := tuple(ray(scene.ground, self.at[0], self.heading)):
            self.warn(scene, lane)

    def fire(self, scene: Scene, cells: Cells) -> None:
        # Cover may have fallen into the lane during the warning.
        self.burn(scene, ray(scene.ground, self.at[0], self.heading, len(cells)), self.strike)
        self.sleep(scene, self.strike + BEAT)


class Sentry(Rearming):
    traits = Traits(
        "sentry",
        mark="cross-hair",
        sound="beep",
        art=Art(("SENTRY", "SNTRY", "SNTR", "Y"), "sees {range} away", ("SHOT", "X")),
        words=Words(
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

    def figures(self) -> Figures:
        return super().figures()._replace(range=self.range)

    def usual_period(self) -> int:
        return self.warning + self.strike

    def least_values(self) -> dict[str, int]:
        return {"period_ms": (self.warning + self.strike) * TICK_MS}

    def watched(self) -> Iterable[int]:
        return self.sight

    def sense(self, scene: Scene) -> None:
        if scene.ball in self.sight and not scene.busy(self.index):
            self.warn(scene, (scene.ball,))
            self.sleep(scene, self.period)


class Mine(TrapDevice):
    traits = Traits(
        "mine",
        mark="spark",
        sound="crackle",
        art=Art(("MINE", "M"), "blast reach {range}", ("BOOM", "X")),
        words=Words(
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
        return (self.at[0], *(self.at[0] + offset for offset in self.around))

    def reach(self, world: World) -> Iterable[int]:
        return world.burning(self.index) or self._blast(world.ground)

    def figures(self) -> Figures:
        return super().figures()._replace(range=self.spec.reach or 1)

    def watched(self) -> Iterable[int]:
        return self.near

    def sense(self, scene: Scene) -> None:
        if scene.memos[self.index] is None and (scene.ball in self.near or scene.pressed(self.at, self.index)):
            scene.memos[self.index] = True
            self.warn(scene, self._blast(scene.ground))

    def fire(self, scene: Scene, cells: Cells) -> None:
        hit = [cell for cell in self._blast(scene.ground) if cell in cells]
        for cell in hit:
            if scene.ground[cell] == RUBBLE:
                self.lay(scene, cell, self.grid.flat[cell] if self.grid.flat[cell] in OPEN else FLOOR)
        self.burn(scene, hit, self.strike)

    def _blast(self, ground: str) -> Iterator[int]:
        yield self.at[0]
        for heading in self.around:
            yield from ray(ground, self.at[0], heading, self.spec.reach or 1, stops_on=RUBBLE)
