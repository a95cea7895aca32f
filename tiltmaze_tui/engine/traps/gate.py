"""Gates: what makes a plate worth pressing. A gate never kills, so it waits for its cells to clear."""

from collections.abc import Iterable

from ..grid import FLOOR, Grid
from ..level import Gate
from .device import Device, soonest
from .things import GATE, PLATE, Figures, Thing
from .timing import TICK_MS, ticks
from .world import RUBBLE, SHUT_GATE, Scene, World


class GateDevice(Device):
    switch_kind = PLATE

    def __init__(self, index: int, number: int, spec: Gate, grid: Grid) -> None:
        super().__init__(index, f"{GATE}-{number}", grid, spec.at, spec.plates)
        self.spec = spec

    def report(self, world: World) -> Thing:
        due = soonest(world.timers_of(self.index))
        return Thing(
            self.id,
            GATE,
            self.places(self.at),
            "shut" if world.memos[self.index] is None else "open",
            changes_in_ms=due and due * TICK_MS,
            figures=Figures(lasts_ms=self.spec.open_ms),
        )

    def holds_down(self, scene: Scene, plate: int) -> bool:
        return scene.ground[plate] == RUBBLE or scene.pressed((plate,), self.index)

    def watched(self) -> Iterable[int]:
        return self.at + self.switches

    def watching(self, world: World) -> Iterable[int]:
        if self.spec.open_ms is not None:
            return self.watched()
        return self.switches if world.memos[self.index] is None else ()

    def begin(self, scene: Scene) -> None:
        self._swing(scene, SHUT_GATE, None)

    def sense(self, scene: Scene) -> None:
        state = scene.memos[self.index]
        if state is not None and self.spec.open_ms is None:
            return
        if all(self.holds_down(scene, plate) for plate in self.switches):
            scene.cancel(self.index)
            self._swing(scene, FLOOR, "held")
        elif state is not None:
            if state == "held":
                scene.memos[self.index] = "closing"
                self.sleep(scene, ticks(self.spec.open_ms))
            if not scene.busy(self.index) and not scene.pressed(self.at, self.index):
                self._swing(scene, SHUT_GATE, None)

    def _swing(self, scene: Scene, letter: str, state: str | None) -> None:
        scene.memos[self.index] = state
        for cell in self.at:
            if scene.ground[cell] in (FLOOR, SHUT_GATE):
                self.lay(scene, cell, letter)
