"""Traps that come after the ball."""

from collections.abc import Iterable

from ..grid import FLOOR, START
from ..search import rings_around
from ..world.state import Cells, MutableWorld, World
from ..world.things import ThingNumbers, TrapArt, TrapTraits, TrapWords
from ..world.timing import BEAT, TICK_MS, ticks
from . import sprites
from .trap_device import TrapDevice

_FURTHEST = 2000  # cells of a flood's reach that are worked out; more than a window shows


class Flood(TrapDevice):
    traits = TrapTraits(
        "flood",
        mark="ripple",
        sound="gurgle",
        art=TrapArt(
            ("FLOOD", "FLD", "F"), "spreads", sprites.SPRING, (".-.-.-.", ".-.-.", ".-.-", "F"), sprites.WATER, wet=True
        ),
        words=TrapWords(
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
        def floor_among(cells: Iterable[int]) -> list[int]:
            return [cell for cell in cells if world.ground[cell] in FLOOR + START]

        reached: list[int] = []
        springs = floor_among(self.cells(world))
        for ring in rings_around(springs, lambda cell: floor_among(cell + by for by in self.neighbours)):
            reached += ring
            if len(reached) >= _FURTHEST:
                break
        return sorted(reached)

    def sense(self, world: MutableWorld) -> None:
        super().sense(world)
        if world.memos[self.index] and not world.busy(self.index) and (shore := self._shore(world)):
            self.warn(world, shore)
            self.sleep(world, self.period)

    def set_off(self, world: MutableWorld) -> None:
        """Nothing to do: `sense` spreads the water, so that it flows again when a dam breaks."""

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        self.burn(world, (cell for cell in self._shore(world) if cell in cells), None)

    def _shore(self, world: MutableWorld) -> list[int]:
        water = {cell for cell in world.burning(self.index) if world.ground[cell] in FLOOR + START}
        reached = {cell + offset for cell in water for offset in self.neighbours}.union(self.at)
        return sorted(cell for cell in reached - water if world.ground[cell] in FLOOR + START)


class Echo(TrapDevice):
    traits = TrapTraits(
        "echo",
        mark="footprint",
        sound="footsteps",
        art=TrapArt(("ECHO", "G"), "follows you", sprites.ECHO),
        words=TrapWords(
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
        return sorted({cell for timer in world.timers_of(self.index) for cell in timer.cells})

    def least_values(self) -> dict[str, int]:
        return {"delay_ms": self.spec.warning_ms}

    def numbers(self) -> ThingNumbers:
        return ThingNumbers(self.spec.warning_ms, delay_ms=self.delay * TICK_MS)

    def rhythm(self) -> tuple[int, int]:
        return self.delay - self.warning, BEAT

    def watching(self, world: World) -> Iterable[int]:
        return self.watched()

    def watched(self) -> Iterable[int]:
        return range(len(self.grid.flat))

    def set_off(self, world: MutableWorld) -> None:
        self.wake(world, ())

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        if cells:
            self.warn(world, cells)
            return
        # The ball rests a beat on every cell, so looking once a beat misses none.
        self.sleep(world, self.delay - self.warning, (world.ball,))
        self.sleep(world, BEAT)
