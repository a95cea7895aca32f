"""What every trap kind has in common."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from ..grid import FLOOR, Grid
from ..inputs import BY_WORD
from ..level import Trap
from .timing import BEAT, ticks
from .world import COOL, FIRE, WAKE, Cells, Scene


class Traits(NamedTuple):
    """How a kind is written, drawn, heard and spoken of."""

    kind: str
    mark: str
    sound: str
    symbol: str  # drawn where it lies in wait
    behaviour: str
    warned: str  # with the warning time in the braces
    hazard: str  # as in "You walked into ..."
    needs: tuple[str, ...]
    takes: tuple[str, ...] = ()
    at_rest: str = ""  # its name while it lies in wait, where the kind alone would mislead
    lethal_symbol: str = "XXX"
    single: bool = False  # `at` is one cell
    stands_on: str = FLOOR  # the map letters allowed under `at`
    fills_holes: bool = False
    solid: bool = False  # it blocks the way while it lies in wait


class Device:
    """Anything that acts in a room. It keeps its changing state in the scene, never in itself."""

    def __init__(self, index: int) -> None:
        self.index = index

    def watched(self) -> Iterable[int]:
        """Every cell where the ball's presence can matter to this device."""
        return ()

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

    def __init__(self, index: int, spec: Trap, grid: Grid) -> None:
        super().__init__(index)
        self.grid = grid
        self.at = tuple(map(grid.cell, spec.at))
        self.trigger = tuple(map(grid.cell, spec.trigger))
        self.heading = grid.offset(BY_WORD[spec.direction]) if spec.direction else 0
        self.around = (-grid.stride, grid.stride, -1, 1)
        self.warning = ticks(spec.warning_ms)
        self.strike = ticks(spec.strike_ms, BEAT)
        self.spec = spec

    def watched(self) -> Iterable[int]:
        return self.trigger

    def resting_cells(self, memo: object) -> Iterable[int]:
        """Where the trap can be seen lying in wait."""
        return self.at if memo is None else ()

    def armed(self, memo: object) -> bool:
        """Whether its trigger can still do anything."""
        return memo is None

    def sense(self, scene: Scene) -> None:
        if scene.memos[self.index] is None and (not self.trigger or scene.pressed(self.trigger, self.index)):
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

    def resting_cells(self, memo: object) -> Iterable[int]:
        return self.at

    def sense(self, scene: Scene) -> None:
        if scene.pressed(self.trigger, self.index) and not scene.busy(self.index):
            self.set_off(scene)
