"""Traps that stay where they are: in the floor, or over it."""

from collections.abc import Iterable

from ...grid import FLOOR, HOLE
from ..device import Rearming, TrapDevice, soonest
from ..things import Art, Figures, Traits, TrapState, Words
from ..timing import BEAT, TICK_MS, ticks
from ..world import RUBBLE, WAKE, Cells, Scene, World


class Spikes(TrapDevice):
    traits = Traits(
        "spikes",
        mark="glint",
        sound="snick",
        art=Art(("i i i i", "iii", "i"), "spikes rise", ("AAAAAAA", "AAAAA", "AAAA", "A")),
        words=Words(
            behaviour="rise on a fixed cycle",
            set_off="starts",
            strikes="rise",
            warned="The floor glinted for {} before the spikes rose.",
            hazard="the raised spikes",
            marked="the rising spikes",
            calms="drop",
        ),
        needs=("at",),
        takes=("trigger", "strike_ms", "period_ms", "offset_ms"),
    )

    def least_values(self) -> dict[str, int]:
        return {"period_ms": (self.warning + self.strike) * TICK_MS}

    def usual_period(self) -> int:
        whole_beats = -(-(self.warning + self.strike) // BEAT) + 4
        return whole_beats * BEAT

    def set_off(self, scene: Scene) -> None:
        self.sleep(scene, ticks(self.spec.offset_ms))

    def wake(self, scene: Scene, cells: Cells) -> None:
        self.warn(scene, self.at)
        self.sleep(scene, max(self.period, self.warning + self.strike))


class Crumble(TrapDevice):
    traits = Traits(
        "crumble",
        mark="crack",
        sound="crackle",
        art=Art(("CRUMBLE", "%%%", "%"), "falls if trod"),
        words=Words(
            behaviour="floor that falls away for good once stepped on",
            set_off="",
            strikes="falls",
            warned="The floor cracked for {} before it fell away.",
            hazard="the falling floor",
            marked="the cracked floor",
        ),
        needs=("at",),
    )

    def watched(self) -> Iterable[int]:
        return self.at

    def armed(self, world: World) -> bool:
        return not world.timers_of(self.index)

    def watching(self, world: World) -> Iterable[int]:
        whole: Cells = world.memos[self.index]
        return whole

    def spent(self, world: World) -> bool:
        return not world.memos[self.index]

    def cells(self, world: World) -> Iterable[int]:
        falling = (cell for timer in world.timers_of(self.index) for cell in timer[3])
        return sorted({*world.memos[self.index], *falling})

    def begin(self, scene: Scene) -> None:
        scene.memos[self.index] = self.at

    def sense(self, scene: Scene) -> None:
        whole = scene.memos[self.index]
        if scene.pressed(whole, self.index):
            cracked = [cell for cell in whole if scene.pressed((cell,), self.index)]
            scene.memos[self.index] = tuple(cell for cell in whole if cell not in cracked)
            self.warn(scene, cracked)

    def fire(self, scene: Scene, cells: Cells) -> None:
        for cell in cells:
            self.lay(scene, cell, HOLE)
        self.burn(scene, cells)


class Trapdoor(Rearming):
    traits = Traits(
        "trapdoor",
        mark="crack",
        sound="creak",
        art=Art(("TRAPDOOR", "[___]", "[__]", "["), "trapdoor"),
        words=Words(
            behaviour="a trigger opens it, and it closes again",
            set_off="opens",
            strikes="opens",
            warned="The floor cracked for {} before the trapdoor opened.",
            hazard="the opening trapdoor",
            marked="the trapdoor's drop",
            calms="shuts",
        ),
        needs=("at", "trigger"),
        takes=("strike_ms",),
    )

    @property
    def open_for(self) -> int:
        return ticks(self.spec.strike_ms, 5 * BEAT)

    def state(self, world: World) -> TrapState:
        return "active" if world.timers_of(self.index, WAKE) else super().state(world)

    def due(self, world: World) -> int | None:
        return soonest(world.timers_of(self.index, WAKE)) or super().due(world)

    def figures(self) -> Figures:
        return Figures(self.spec.warning_ms, self.open_for * TICK_MS)

    def fire(self, scene: Scene, cells: Cells) -> None:
        opened = tuple(cell for cell in cells if scene.ground[cell] != HOLE)
        for cell in opened:
            self.lay(scene, cell, HOLE)
        self.burn(scene, opened)
        self.sleep(scene, self.open_for, opened)

    def wake(self, scene: Scene, cells: Cells) -> None:
        for cell in cells:
            if scene.ground[cell] == HOLE:
                self.lay(scene, cell, FLOOR)


class Rockfall(TrapDevice):
    traits = Traits(
        "rockfall",
        mark="dust",
        sound="patter",
        art=Art(("ROCKFALL", "ROCK", "R"), "wall or plug", ("CRASH", "BANG", "X")),
        words=Words(
            behaviour="the ceiling drops once, leaving rubble or filling a hole",
            set_off="drops",
            strikes="lands",
            warned="Dust fell for {} before the rockfall did.",
            hazard="the rockfall",
            marked="the rockfall's dust",
        ),
        needs=("at", "trigger"),
        stands_on=FLOOR + HOLE,
        fills_holes=True,
    )

    def fire(self, scene: Scene, cells: Cells) -> None:
        for cell in cells:
            self.lay(scene, cell, FLOOR if scene.ground[cell] == HOLE else RUBBLE)
        self.burn(scene, cells)
