"""Gates: what makes a plate worth pressing. A gate never kills, so it waits for its cells to clear."""

from collections.abc import Iterable

from ..grid import FLOOR, Grid
from ..level import Gate
from .device import Device
from .timing import ticks
from .world import RUBBLE, SHUT_GATE, Scene


class GateDevice(Device):
    def __init__(self, index: int, spec: Gate, grid: Grid) -> None:
        super().__init__(index)
        self.at = tuple(map(grid.cell, spec.at))
        self.plates = tuple(map(grid.cell, spec.plates))
        self.spec = spec

    def watched(self) -> Iterable[int]:
        return self.at + self.plates

    def begin(self, scene: Scene) -> None:
        self._swing(scene, SHUT_GATE, None)

    def sense(self, scene: Scene) -> None:
        state = scene.memos[self.index]
        if all(scene.ground[plate] == RUBBLE or scene.pressed((plate,), self.index) for plate in self.plates):
            scene.cancel(self.index)
            self._swing(scene, FLOOR, "held")
        elif state is not None and self.spec.open_ms is not None:
            if state == "held":
                scene.memos[self.index] = "closing"
                self.sleep(scene, ticks(self.spec.open_ms))
            if not scene.busy(self.index) and not scene.pressed(self.at, self.index):
                self._swing(scene, SHUT_GATE, None)

    def _swing(self, scene: Scene, letter: str, state: str | None) -> None:
        scene.memos[self.index] = state
        for cell in self.at:
            if scene.ground[cell] in (FLOOR, SHUT_GATE):
                scene.lay(cell, letter)
