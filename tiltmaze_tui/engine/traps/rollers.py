"""Traps that roll. A scout runs one warning's length ahead of each and marks the way that it will take."""

from collections.abc import Iterable
from itertools import takewhile

from ..grid import FLOOR, HOLE, OPEN
from ..world.state import COOL, FIRE, RUBBLE, SOLID, WAKE, Cells, MutableWorld, World, ray
from ..world.things import TrapArt, TrapTraits, TrapWords
from ..world.timing import BEAT
from . import sprites
from .trap_device import TrapDevice


class Boulder(TrapDevice):
    traits = TrapTraits(
        "boulder",
        mark="lane",
        sound="rumble",
        art=TrapArt(("BOULDER", "BLDR", "B"), "rolls, kills", sprites.BOULDER),
        words=TrapWords(
            behaviour="rolls until it plugs a hole, or stops as rubble",
            set_off="rolls",
            strikes="rolls",
            warned="The lane showed for {} before the boulder came.",
            hazard="the rolling boulder",
            marked="the boulder's lane",
            heads="rolls",
        ),
        needs=("at", "direction", "trigger"),
        takes=("period_ms",),
        single=True,
        solid=True,
        fills_holes=True,
        roams=True,
    )

    def usual_period(self) -> int:
        return BEAT

    def begin(self, world: MutableWorld) -> None:
        self.lay(world, self.at[0], RUBBLE)

    def cells(self, world: World) -> Iterable[int]:
        if world.memos[self.index] == "rolling":
            return world.burning(self.index)
        return self.at if world.ground[self.at[0]] == RUBBLE else ()

    def gone(self, world: World) -> bool:
        return not self.cells(world) and not world.timers_of(self.index)

    def reach(self, world: World) -> Iterable[int]:
        for body in self.cells(world) if self.facing(world) else ():
            for cell in ray(world.ground, body, self.heading):
                yield cell
                if world.ground[cell] == HOLE:
                    return

    def facing(self, world: World) -> int:
        moving = any(timer.action != COOL for timer in world.timers_of(self.index))
        return self.heading if moving or self.armed(world) else 0

    def set_off(self, world: MutableWorld) -> None:
        if world.ground[self.at[0]] == RUBBLE:  # a mine may have broken it up
            self.wake(world, self.at)

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        ahead = cells[0] + self.heading
        if world.ground[ahead] in SOLID:
            self._settle_if_done(world)
            return
        self.warn(world, (ahead,))
        if world.ground[ahead] != HOLE:
            self.sleep(world, self.period, (ahead,))

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        (cell,) = cells
        leaving = world.memos[self.index] != "rolling"
        if world.ground[cell] in SOLID or (leaving and world.ground[self.at[0]] != RUBBLE):
            world.cancel(self.index)
            self._settle_if_done(world)
            return
        if leaving:
            self.lay(world, self.at[0], FLOOR)
            world.memos[self.index] = "rolling"
        world.quench(self.index)
        if world.ground[cell] == HOLE:
            self._plug(world, cell)
            return
        self.burn(world, cells, None)
        if not world.busy(self.index):
            self.wake(world, cells)  # what stopped the scout may be gone by now

    def sense(self, world: MutableWorld) -> None:
        super().sense(world)
        for cell in world.burning(self.index):
            if world.ground[cell] == HOLE:
                self._plug(world, cell)

    def _plug(self, world: MutableWorld, cell: int) -> None:
        self.lay(world, cell, FLOOR)
        world.cancel(self.index)
        world.quench(self.index)

    def _settle_if_done(self, world: MutableWorld) -> None:
        if not world.busy(self.index):
            for cell in world.burning(self.index):
                if world.ground[cell] != HOLE:
                    self.lay(world, cell, RUBBLE)
                    self.burn(world, (cell,))


class Saw(TrapDevice):
    traits = TrapTraits(
        "saw",
        mark="teeth",
        sound="hum",
        art=TrapArt(("SAW", "S"), "patrols", sprites.SAW),
        words=TrapWords(
            behaviour="patrols, turns at obstacles, and is lost if the floor opens under it",
            set_off="starts",
            strikes="runs",
            warned="Teeth showed for {} before the saw came.",
            hazard="the saw",
            marked="the saw's path",
            heads="runs",
        ),
        needs=("at", "direction"),
        takes=("trigger", "period_ms"),
        single=True,
        roams=True,
    )

    def usual_period(self) -> int:
        return 2 * BEAT

    def cells(self, world: World) -> Iterable[int]:
        return world.burning(self.index)

    def gone(self, world: World) -> bool:
        return not self.cells(world)

    def reach(self, world: World) -> Iterable[int]:
        (body,) = self.cells(world)
        both_ways = (ray(world.ground, body, heading) for heading in (self.heading, -self.heading))
        return sorted(
            [body, *(cell for way in both_ways for cell in takewhile(lambda c: world.ground[c] != HOLE, way))]
        )

    def facing(self, world: World) -> int:
        (body,) = self.cells(world)
        if marks := world.timers_of(self.index, FIRE):
            return marks[0].cells[0] - body
        heading = next((timer.cells[1] for timer in world.timers_of(self.index, WAKE)), self.heading)
        return heading if world.ground[body + heading] in OPEN else -heading

    def begin(self, world: MutableWorld) -> None:
        self.burn(world, self.at, None)

    def set_off(self, world: MutableWorld) -> None:
        self._scout_from_body(world, self.heading)

    def sense(self, world: MutableWorld) -> None:
        super().sense(world)
        for cell, owner in world.hot:
            if owner == self.index and world.ground[cell] not in OPEN:
                self._lose(world)
                break

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        scout, heading = cells
        if world.ground[scout + heading] not in OPEN:
            heading = -heading
        if world.ground[scout + heading] in OPEN:
            scout += heading
            self.warn(world, (scout,))
        self.sleep(world, self.period, (scout, heading))

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        (cell,) = cells
        if world.ground[cell] == HOLE:
            self._lose(world)
        elif world.ground[cell] in SOLID:
            world.cancel(self.index)
            self._scout_from_body(world, self.heading)
        else:
            world.quench(self.index)
            self.burn(world, cells, None)

    def _scout_from_body(self, world: MutableWorld, heading: int) -> None:
        for body in world.burning(self.index):
            self.wake(world, (body, heading))

    def _lose(self, world: MutableWorld) -> None:
        world.memos[self.index] = True
        world.cancel(self.index)
        world.quench(self.index)
