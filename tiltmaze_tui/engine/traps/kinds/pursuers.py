"""Traps that come after the ball."""

from collections.abc import Iterable

from ...grid import FLOOR, START
from ..device import TrapDevice
from ..things import Art, Figures, Traits, Words
from ..timing import BEAT, TICK_MS, ticks
from ..world import Cells, Scene, World

_FURTHEST = 2000  # cells of a flood's reach that are worked out; more than a window shows


class Flood(TrapDevice):
    traits = Traits(
        "flood",
        mark="ripple",
        sound="gurgle",
        art=Art(("FLOOD", "FLD", "F"), "spreads", (".-.-.-.", ".-.-.", ".-.-", "F"), wet=True),
        words=Words(
            behaviour="spreads a cell at a time; walls, rubble, gates and holes hold it back",
            set_off="frees",
            strikes="spreads",
            warned="The floor rippled for {} before the flood came.",
            hazard="the flood",
            marked="the flood's path",
        ),
        needs=("at",),
        takes=("trigger", "period_ms"),
    )

    def usual_period(self) -> int:
        return 2 * BEAT

    def least_values(self) -> dict[str, int]:
        return {"period_ms": self.spec.warning_ms}

    def gone(self, world: World) -> bool:
        return False  # a spring that is blocked flows again once it is cleared

    def cells(self, world: World) -> Iterable[int]:
        return world.burning(self.index) or self.at

    def reach(self, world: World) -> Iterable[int]:
        reached, edge = set[int](), set(self.cells(world))
        while len(reached) < _FURTHEST and (edge := {c for c in edge - reached if world.ground[c] in FLOOR + START}):
            reached |= edge
            edge = {cell + offset for cell in edge for offset in self.around}
        return sorted(reached)

    def sense(self, scene: Scene) -> None:
        super().sense(scene)
        if scene.memos[self.index] and not scene.busy(self.index) and (shore := self._shore(scene)):
            self.warn(scene, shore)
            self.sleep(scene, self.period)

    def set_off(self, scene: Scene) -> None:
        """Nothing to do: `sense` spreads the water, so that it flows again when a dam breaks."""

    def fire(self, scene: Scene, cells: Cells) -> None:
        self.burn(scene, (cell for cell in self._shore(scene) if cell in cells), None)

    def _shore(self, scene: Scene) -> list[int]:
        water = {cell for cell in scene.burning(self.index) if scene.ground[cell] in FLOOR + START}
        reached = {cell + offset for cell in water for offset in self.around}.union(self.at)
        return sorted(cell for cell in reached - water if scene.ground[cell] in FLOOR + START)


class Echo(TrapDevice):
    traits = Traits(
        "echo",
        mark="footprint",
        sound="footsteps",
        art=Art(("ECHO", "G"), "follows you"),
        words=Words(
            behaviour="follows in your steps, and is heavy enough for a plate",
            set_off="wakes",
            strikes="follows",
            warned="The footprint lay for {} before your echo trod on it.",
            hazard="your echo",
            marked="your echo's path",
        ),
        needs=(),
        takes=("trigger", "delay_ms"),
        roams=True,
        follows=True,
    )

    @property
    def delay(self) -> int:
        return max(self.warning, ticks(self.spec.delay_ms, 4 * BEAT))

    def cells(self, world: World) -> Iterable[int]:
        return world.burning(self.index)

    def reach(self, world: World) -> Iterable[int]:
        return sorted({cell for timer in world.timers_of(self.index) for cell in timer[3]})

    def least_values(self) -> dict[str, int]:
        return {"delay_ms": self.spec.warning_ms}

    def figures(self) -> Figures:
        return Figures(self.spec.warning_ms, delay_ms=self.delay * TICK_MS)

    def rhythm(self) -> tuple[int, int]:
        return self.delay - self.warning, BEAT

    def watching(self, world: World) -> Iterable[int]:
        return self.watched()

    def watched(self) -> Iterable[int]:
        return range(len(self.grid.flat))

    def set_off(self, scene: Scene) -> None:
        self.wake(scene, ())

    def wake(self, scene: Scene, cells: Cells) -> None:
        if cells:
            self.warn(scene, cells)
            return
        # The ball rests a beat on every cell, so looking once a beat misses none.
        self.sleep(scene, self.delay - self.warning, (scene.ball,))
        self.sleep(scene, BEAT)
