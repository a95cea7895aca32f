"""What every kind of trap has in common."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar

from ..grid import Grid
from ..inputs import BY_WORD, STEPS
from ..placements import Trap
from ..world.device import Device, soonest
from ..world.state import COOL, FIRE, WAKE, Cells, MutableWorld, Timer, World
from ..world.things import Thing, ThingNumbers, TrapState, TrapTraits
from ..world.timing import BEAT, TICK_MS, ticks


class TrapDevice(Device):
    """A trap that lies still until its trigger is pressed, or starts with the room if it has none."""

    traits: ClassVar[TrapTraits]
    switch_kind = "trigger"

    def __init__(self, index: int, spec: Trap, grid: Grid) -> None:
        super().__init__(index, f"{spec.kind}-{index + 1}", grid, spec.at, spec.trigger)
        self.heading = grid.offset(BY_WORD[spec.direction]) if spec.direction else 0
        self.neighbours = (-grid.stride, grid.stride, -1, 1)
        self.warning = ticks(spec.warning_ms)
        self.strike = ticks(spec.strike_ms, BEAT)
        self.spec = spec

    def watched(self) -> Iterable[int]:
        return self.switches

    def watching(self, world: World) -> Iterable[int]:
        return () if self.spent(world) else self.watched()

    def report(self, world: World) -> Thing | None:
        if self.gone(world):
            return None
        heading, due = self.facing(world), self.due(world)
        return Thing(
            self.id,
            self.traits.kind,
            self.places(self.cells(world)),
            self.state(world),
            direction=next((key.word for key in STEPS if self.grid.offset(key) == heading), None),
            reach=self.places(self.reach(world)),
            changes_in_ms=None if due is None else due * TICK_MS,
            numbers=self._numbers,
            traits=self.traits,
        )

    def armed(self, world: World) -> bool:
        """Whether it is waiting to be set off."""
        return world.memos[self.index] is None and not self._starts_with_the_room()

    def _starts_with_the_room(self) -> bool:
        return not self.switches and "trigger" in self.traits.takes

    def spent(self, world: World) -> bool:
        return world.memos[self.index] is not None

    def gone(self, world: World) -> bool:
        return self.spent(world) and not world.timers_of(self.index) and not world.burning(self.index)

    def state(self, world: World) -> TrapState:
        if self.armed(world):
            return "armed"
        return "active" if world.burning(self.index) else "warning" if world.timers_of(self.index, FIRE) else "resting"

    def cells(self, world: World) -> Iterable[int]:
        return self.at

    def reach(self, world: World) -> Iterable[int]:
        return self.cells(world)

    def facing(self, world: World) -> int:
        return self.heading

    def due(self, world: World) -> int | None:
        """Ticks to the next change that a player would notice."""
        if world.memos[self.index] is None and self._starts_with_the_room():
            return 1 + ticks(self.spec.offset_ms)
        timers = world.timers_of(self.index)
        return soonest([timer for timer in timers if timer.action != WAKE] or timers)

    def least_values(self) -> dict[str, int]:
        """By key, the milliseconds to which a smaller value is raised."""
        return {}

    def numbers(self) -> ThingNumbers:
        lasts_ms = self.strike * TICK_MS if "strike_ms" in self.traits.takes else None
        return ThingNumbers(
            self.spec.warning_ms, lasts_ms, step_ms=self.period * TICK_MS if self.traits.roams else None
        )

    def usual_period(self) -> int:
        """Ticks from each warning to the next, of a trap that goes on by itself."""
        return 0

    @cached_property
    def period(self) -> int:
        return ticks(self.spec.period_ms, self.usual_period())

    def rhythm(self) -> tuple[int, int]:
        """Ticks from being set off to its first warning, and its period as it plays."""
        return ticks(self.spec.offset_ms), max(self.period, ticks(self.least_values().get("period_ms")))

    @cached_property
    def _numbers(self) -> ThingNumbers:
        first, period = self.rhythm()
        return self.numbers()._replace(phases=tuple(sorted({(first + n * period) % BEAT for n in range(BEAT)})))

    def sense(self, world: MutableWorld) -> None:
        if world.memos[self.index] is None and (not self.switches or world.pressed(self.switches, self.index)):
            world.memos[self.index] = True
            self.set_off(world)

    def set_off(self, world: MutableWorld) -> None:
        self.warn(world, self.at)

    def warn(self, world: MutableWorld, cells: Iterable[int]) -> None:
        world.timers.append(Timer(self.warning, FIRE, self.index, tuple(cells)))

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        self.burn(world, cells, self.strike)

    def burn(self, world: MutableWorld, cells: Iterable[int], duration: int | None = BEAT) -> None:
        """Make cells lethal, with None for good. No strike is shorter than a beat, so a turn shows it."""
        cells = tuple(cells)
        world.hot.update((cell, self.index) for cell in cells)
        if duration is not None:
            world.timers.append(Timer(duration, COOL, self.index, cells))


class RearmingTrap(TrapDevice):
    """A trap that its trigger sets off again and again."""

    def armed(self, world: World) -> bool:
        return not world.timers_of(self.index)

    def watching(self, world: World) -> Iterable[int]:
        busy = any(timer.device == self.index and timer.left > BEAT for timer in world.timers)
        return () if busy else self.watched()

    def sense(self, world: MutableWorld) -> None:
        if world.pressed(self.switches, self.index) and not world.busy(self.index):
            self.set_off(world)
