"""Traps that roll. A scout runs one warning's length ahead of each and marks the way that it will take."""

from collections.abc import Iterable
from itertools import takewhile

from ...grid import FLOOR, HOLE, OPEN
from ..device import TrapDevice
from ..things import Art, Traits, Words
from ..timing import BEAT
from ..world import COOL, FIRE, RUBBLE, SOLID, WAKE, Cells, Scene, World, ray


class Boulder(TrapDevice):
    traits = Traits(
        "boulder",
        mark="lane",
        sound="rumble",
        art=Art(("BOULDER", "BLDR", "B"), "rolls, kills"),
        words=Words(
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

    def begin(self, scene: Scene) -> None:
        self.lay(scene, self.at[0], RUBBLE)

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
        moving = any(timer[1] != COOL for timer in world.timers_of(self.index))
        return self.heading if moving or self.armed(world) else 0

    def set_off(self, scene: Scene) -> None:
        if scene.ground[self.at[0]] == RUBBLE:  # a mine may have broken it up
            self.wake(scene, self.at)

    def wake(self, scene: Scene, cells: Cells) -> None:
        ahead = cells[0] + self.heading
        if scene.ground[ahead] in SOLID:
            self._settle_if_done(scene)
            return
        self.warn(scene, (ahead,))
        if scene.ground[ahead] != HOLE:
            self.sleep(scene, self.period, (ahead,))

    def fire(self, scene: Scene, cells: Cells) -> None:
        (cell,) = cells
        leaving = scene.memos[self.index] != "rolling"
        if scene.ground[cell] in SOLID or (leaving and scene.ground[self.at[0]] != RUBBLE):
            scene.cancel(self.index)
            self._settle_if_done(scene)
            return
        if leaving:
            self.lay(scene, self.at[0], FLOOR)
            scene.memos[self.index] = "rolling"
        scene.quench(self.index)
        if scene.ground[cell] == HOLE:
            self._plug(scene, cell)
            return
        self.burn(scene, cells, None)
        if not scene.busy(self.index):
            self.wake(scene, cells)  # what stopped the scout may be gone by now

    def sense(self, scene: Scene) -> None:
        super().sense(scene)
        for cell in scene.burning(self.index):
            if scene.ground[cell] == HOLE:
                self._plug(scene, cell)

    def _plug(self, scene: Scene, cell: int) -> None:
        self.lay(scene, cell, FLOOR)
        scene.cancel(self.index)
        scene.quench(self.index)

    def _settle_if_done(self, scene: Scene) -> None:
        if not scene.busy(self.index):
            for cell in scene.burning(self.index):
                if scene.ground[cell] != HOLE:
                    self.lay(scene, cell, RUBBLE)
                    self.burn(scene, (cell,))


class Saw(TrapDevice):
    traits = Traits(
        "saw",
        mark="teeth",
        sound="hum",
        art=Art(("SAW", "S"), "patrols"),
        words=Words(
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
            return marks[0][3][0] - body
        heading = next((timer[3][1] for timer in world.timers_of(self.index, WAKE)), self.heading)
        return heading if world.ground[body + heading] in OPEN else -heading

    def begin(self, scene: Scene) -> None:
        self.burn(scene, self.at, None)

    def set_off(self, scene: Scene) -> None:
        self._scout_from_body(scene, self.heading)

    def sense(self, scene: Scene) -> None:
        super().sense(scene)
        for cell, owner in scene.hot:
            if owner == self.index and scene.ground[cell] not in OPEN:
                self._lose(scene)
                break

    def wake(self, scene: Scene, cells: Cells) -> None:
        scout, heading = cells
        if scene.ground[scout + heading] not in OPEN:
            heading = -heading
        if scene.ground[scout + heading] in OPEN:
            scout += heading
            self.warn(scene, (scout,))
        self.sleep(scene, self.period, (scout, heading))

    def fire(self, scene: Scene, cells: Cells) -> None:
        (cell,) = cells
        if scene.ground[cell] == HOLE:
            self._lose(scene)
        elif scene.ground[cell] in SOLID:
            scene.cancel(self.index)
            self._scout_from_body(scene, self.heading)
        else:
            scene.quench(self.index)
            self.burn(scene, cells, None)

    def _scout_from_body(self, scene: Scene, heading: int) -> None:
        for body in scene.burning(self.index):
            self.wake(scene, (body, heading))

    def _lose(self, scene: Scene) -> None:
        scene.memos[self.index] = True
        scene.cancel(self.index)
        scene.quench(self.index)
