"""What every trap kind has in common."""

from collections.abc import Iterable
from functools import cached_property
from typing import ClassVar

from ..grid import Grid, Place
from ..inputs import BY_WORD, STEPS
from ..level import Trap
from .things import TRIGGER, Figures, Thing, Traits, TrapState
from .timing import BEAT, TICK_MS, ticks
from .world import COOL, FIRE, WAKE, Cells, Scene, Timer, World


def soonest(timers: list[Timer]) -> int | None:
    return timers[0][0] if timers else None


class Device:
    """Anything that acts in a room. It keeps its changing state in the scene, never in itself."""

    switch_kind: ClassVar[str]

    def __init__(self, index: int, id: str, grid: Grid, at: Iterable[Place], switches: Iterable[Place]) -> None:
        self.index, self.id, self.grid = index, id, grid
        self.at = tuple(map(grid.cell, at))
        self.switches = tuple(map(grid.cell, switches))  # the cells of its trigger, or its plates

    def report(self, world: World) -> Thing | None:
        """Itself as it is now, or None once it is gone for good."""
        raise NotImplementedError

    def places(self, cells: Iterable[int]) -> tuple[Place, ...]:
        return tuple(map(self.grid.place, cells))

    def lay(self, scene: Scene, cell: int, letter: str) -> None:
        scene.lay(cell, letter, self.index)

    def watched(self) -> Iterable[int]:
        """Every cell where the ball's presence can matter to this device."""
        return ()

    def watching(self, world: World) -> Iterable[int]:
        """Those of them where the ball or a hazard can matter in the coming beat."""
        return self.watched()

    def begin(self, scene: Scene) -> None:
        """Set up the room's opening state."""

    def sense(self, scene: Scene) -> None:
        """React to how things stand. Quiet ticks are skipped, so a second call must change nothing."""

    def wake(self, scene: Scene, cells: Cells) -> None:
        """A sleep has ended."""

    def fire(self, scene: Scene, cells: Cells) -> None:
        """A warning has run out. Only here may a cell turn lethal, and only one of `cells`."""

    def sleep(self, scene: Scene, duration: int, cells: Cells = ()) -> None:
        if duration > 0:
            scene.timers.append((duration, WAKE, self.index, cells))
        else:
            self.wake(scene, cells)


class TrapDevice(Device):
    """A trap that lies still until its trigger is pressed, or starts with the room if it has none."""

    traits: ClassVar[Traits]
    switch_kind = TRIGGER

    def __init__(self, index: int, spec: Trap, grid: Grid) -> None:
        super().__init__(index, f"{spec.kind}-{index + 1}", grid, spec.at, spec.trigger)
        self.heading = grid.offset(BY_WORD[spec.direction]) if spec.direction else 0
        self.around = (-grid.stride, grid.stride, -1, 1)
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
            figures=self._figures,
            traits=self.traits,
        )

    def armed(self, world: World) -> bool:
        """Whether it is waiting to be set off."""
        return world.memos[self.index] is None and not self._starts_with_the_room()

    def _starts_with_the_room(self) -> bool:
        return not self.switches and "trigger" in self.traits.takes

    def spent(self, world: World) -> bool:
        """Whether nothing can set it off again."""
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
        return soonest([timer for timer in timers if timer[1] != WAKE] or timers)

    def least_values(self) -> dict[str, int]:
        """By key, the milliseconds to which a smaller value is raised."""
        return {}

    def figures(self) -> Figures:
        return Figures(self.spec.warning_ms, self.strike * TICK_MS if "strike_ms" in self.traits.takes else None)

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
    def _figures(self) -> Figures:
        first, period = self.rhythm()
        return self.figures()._replace(phases=tuple(sorted({(first + n * period) % BEAT for n in range(BEAT)})))

    def sense(self, scene: Scene) -> None:
        if scene.memos[self.index] is None and (not self.switches or scene.pressed(self.switches, self.index)):
            scene.memos[self.index] = True
            self.set_off(scene)

    def set_off(self, scene: Scene) -> None:
        self.warn(scene, self.at)

    def warn(self, scene: Scene, cells: Iterable[int]) -> None:
        scene.timers.append((self.warning, FIRE, self.index, tuple(cells)))

    def fire(self, scene: Scene, cells: Cells) -> None:
        self.burn(scene, cells, self.strike)

    def burn(self, scene: Scene, cells: Iterable[int], duration: int | None = BEAT) -> None:
        """Make cells lethal, with None for good. No strike is shorter than a beat, so a turn shows it."""
        cells = tuple(cells)
        scene.hot.update((cell, self.index) for cell in cells)
        if duration is not None:
            scene.timers.append((duration, COOL, self.index, cells))


class Rearming(TrapDevice):
    """A trap that its trigger sets off again and again."""

    def armed(self, world: World) -> bool:
        return not world.timers_of(self.index)

    def watching(self, world: World) -> Iterable[int]:
        busy = any(timer[2] == self.index and timer[0] > BEAT for timer in world.timers)
        return () if busy else self.watched()

    def sense(self, scene: Scene) -> None:
        if scene.pressed(self.switches, self.index) and not scene.busy(self.index):
            self.set_off(scene)
