"""Traps that stay where they are: in the floor, or over it."""

from collections.abc import Iterable

from ..grid import FLOOR, HOLE
from ..world.device import soonest
from ..world.state import RUBBLE, WAKE, Cells, MutableWorld, World
from ..world.things import ThingNumbers, TrapArt, TrapState, TrapTraits, TrapWords
from ..world.timing import BEAT, TICK_MS, ticks
from . import sprites
from .trap_device import RearmingTrap, TrapDevice


class Spikes(TrapDevice):
    traits = TrapTraits(
        "spikes",
        mark="glint",
        sound="snick",
        art=TrapArt(
            ("i i i i", "iii", "i"),
            "rise and drop",
            sprites.SPIKES,
            ("AAAAAAA", "AAAAA", "AAAA", "A"),
            sprites.RAISED_SPIKES,
        ),
        words=TrapWords(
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

    def set_off(self, world: MutableWorld) -> None:
        self.sleep(world, ticks(self.spec.offset_ms))

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        self.warn(world, self.at)
        self.sleep(world, max(self.period, self.warning + self.strike))


class Crumble(TrapDevice):
    traits = TrapTraits(
        "crumble",
        mark="crack",
        sound="crackle",
        art=TrapArt(("CRUMBLE", "%%%", "%"), "falls if trod", sprites.CRUMBLE),
        words=TrapWords(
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
        falling = (cell for timer in world.timers_of(self.index) for cell in timer.cells)
        return sorted({*world.memos[self.index], *falling})

    def begin(self, world: MutableWorld) -> None:
        world.memos[self.index] = self.at

    def sense(self, world: MutableWorld) -> None:
        whole = world.memos[self.index]
        if world.pressed(whole, self.index):
            cracked = [cell for cell in whole if world.pressed((cell,), self.index)]
            world.memos[self.index] = tuple(cell for cell in whole if cell not in cracked)
            self.warn(world, cracked)

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        for cell in cells:
            self.lay(world, cell, HOLE)
        self.burn(world, cells)


class Trapdoor(RearmingTrap):
    traits = TrapTraits(
        "trapdoor",
        mark="crack",
        sound="creak",
        art=TrapArt(("TRAPDOOR", "[___]", "[__]", "["), "opens, shuts", sprites.TRAPDOOR),
        words=TrapWords(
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

    def numbers(self) -> ThingNumbers:
        return ThingNumbers(self.spec.warning_ms, self.open_for * TICK_MS)

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        opened = tuple(cell for cell in cells if world.ground[cell] != HOLE)
        for cell in opened:
            self.lay(world, cell, HOLE)
        self.burn(world, opened)
        self.sleep(world, self.open_for, opened)

    def wake(self, world: MutableWorld, cells: Cells) -> None:
        for cell in cells:
            if world.ground[cell] == HOLE:
                self.lay(world, cell, FLOOR)


class Rockfall(TrapDevice):
    traits = TrapTraits(
        "rockfall",
        mark="dust",
        sound="patter",
        art=TrapArt(("ROCKFALL", "ROCK", "R"), "drops a rock", sprites.ROCKFALL, ("CRASH", "BANG", "X")),
        words=TrapWords(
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

    def fire(self, world: MutableWorld, cells: Cells) -> None:
        for cell in cells:
            self.lay(world, cell, FLOOR if world.ground[cell] == HOLE else RUBBLE)
        self.burn(world, cells)
