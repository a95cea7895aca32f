"""A level made ready to run, and the passing of time in it."""

from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from ..inputs import JUMPS, MOVES, STEPS, Input
from ..level import Level
from .ball import Ball, Blocked, move
from .device import Device
from .gate import GateDevice
from .kinds import KINDS
from .marbles import roll
from .timing import BEAT
from .world import COOL, FIRE, LOOSE, RUBBLE, Scene, Timer, World

_SMALL = 1000  # cells


class Action(NamedTuple):
    """What a key does in its tick, before the traps act."""

    world: World
    ball: Ball
    blocked: Blocked | None = None
    rolled: dict[int, int] | None = None  # for a tilt among marbles: from and to, of those that moved


class Room:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.grid = grid = level.grid
        self.is_small = len(grid.flat) < _SMALL  # so its worlds can be kept by the thousand
        self.traps = tuple(KINDS[spec.kind](index, spec, grid) for index, spec in enumerate(level.traps))
        self.gates = tuple(GateDevice(len(self.traps) + n, n + 1, spec, grid) for n, spec in enumerate(level.gates))
        self.devices: tuple[Device, ...] = self.traps + self.gates
        self._sensing: tuple[Device, ...] = self.devices
        self.start, self.finish = grid.cell(grid.start), grid.cell(grid.finish)
        watches = [device.watched() for device in self.devices]
        everywhere = next((cells for cells in watches if isinstance(cells, range)), None)
        self.watched: Container[int] = everywhere or frozenset[int]().union(*watches)

        self._rollers = {trap.index for trap in self.traps if trap.traits.roams and not trap.traits.follows}
        lying = dict.fromkeys(map(grid.cell, level.rubble), RUBBLE) | dict.fromkeys(
            map(grid.cell, level.marbles), LOOSE
        )
        ground = "".join(lying.get(cell, letter) for cell, letter in enumerate(grid.flat)) if lying else grid.flat
        scene = Scene(World(ground, (), frozenset(), (None,) * len(self.devices), level.jumps), self.start)
        for device in self.devices:
            device.begin(scene)
        for gate in self.gates:
            gate.sense(scene)  # the ball may start on a plate
        self.opening = scene.freeze()

    @staticmethod
    @lru_cache(maxsize=64)
    def of(level: Level) -> "Room":
        return Room(level)

    def numbed(self, devices: Container[int]) -> "Room":
        """The same room, in which these devices sense nothing and so begin nothing."""
        numb = object.__new__(Room)
        vars(numb).update(vars(self), _sensing=tuple(d for d in self.devices if d.index not in devices))
        return numb

    def act(self, world: World, ball: Ball, key: Input) -> Action:
        wanted = Input.NOTHING if ball.rest else ball.wanted(key)
        if wanted in STEPS and self.level.marbles:
            return self._tilt(world, ball, wanted)
        if wanted in JUMPS and world.jumps == 0:
            return Action(world, Ball(ball.cell))
        after, blocked = move(self.grid, world.ground, ball, key)
        if wanted in JUMPS and world.jumps and not blocked:
            world = world._replace(jumps=world.jumps - 1)
        return Action(world, after, blocked)

    def _tilt(self, world: World, ball: Ball, key: Input) -> Action:
        """A ball that is stopped stops the marbles behind it. The tilt is still a move if any other rolls."""
        offset = self.grid.offset(key)
        stops = tuple(sorted(cell for cell, trap in world.hot if trap in self._rollers)) if world.hot else ()
        ground, paths = roll(world.ground, offset, stops, self.start)
        after, blocked = move(self.grid, ground, ball, key)
        if blocked and ground[ball.cell] == LOOSE:
            ground, paths = roll(world.ground, offset, (*stops, ball.cell), self.start)
        if blocked and paths:
            after, blocked = Ball(ball.cell, BEAT - 1), None
        return Action(World(ground, *world[1:]), after, blocked, paths)

    def choices(self, world: World, cell: int) -> dict[Input, Action]:
        """Each move that a resting ball can make."""
        ball = Ball(cell)
        actions = ((key, self.act(world, ball, key)) for key in (STEPS if world.jumps == 0 else MOVES))
        return {key: action for key, action in actions if not action.blocked}

    def killer_of_arrival(self, world: World, cell: int) -> int | None:
        """The trap that kills a ball as it lands. The finish wins, whatever is on it."""
        return None if cell == self.finish else world.killer_at(cell)

    def elapse(self, world: World, ball: int, duration: int) -> tuple[World, dict[int, int]]:
        """Let ticks pass with the ball at rest. Also gives the first trap to be lethal on each cell."""
        scene = Scene(world, ball)
        struck: dict[int, int] = {}
        span = 1
        while duration:
            before = scene.ground
            self.advance(scene, span)
            if scene.hot:
                struck = dict(sorted(scene.hot, reverse=True)) | struck
            duration -= span
            # Until a timer runs out, or the ground has shifted, further ticks are all alike.
            soonest = min(scene.timers)[0] if scene.timers else duration
            span = 1 if scene.ground != before else min(duration, soonest)
        return scene.freeze(), struck

    def advance(self, scene: Scene, span: int) -> None:
        """Play ticks of which all but the last are quiet."""
        scene.timers = [(left - span, action, device, cells) for left, action, device, cells in scene.timers]
        while scene.timers and (due := min(scene.timers))[0] == 0:
            scene.timers.remove(due)
            self._run(scene, due)
        self._sense(scene)

    def _run(self, scene: Scene, timer: Timer) -> None:
        _, action, device, cells = timer
        if action == COOL:
            scene.hot.difference_update((cell, device) for cell in cells)
        elif action == FIRE:
            self.devices[device].fire(scene, cells)
        else:
            self.devices[device].wake(scene, cells)

    def _sense(self, scene: Scene) -> None:
        # A saw or boulder that drops out of the room lets go of whatever it was pressing.
        hazards = -1
        while hazards != len(scene.hot):
            hazards = len(scene.hot)
            for device in self._sensing:
                device.sense(scene)

    def lasting(self, world: World) -> object:
        """What time alone does not undo: the ground, what devices remember, and the hazards that stay put."""
        return world.ground, world.memos, world.jumps, self.standing_hazards(world)

    def standing_hazards(self, world: World) -> frozenset[tuple[int, int]]:
        passing = {(cell, timer[2]) for timer in world.timers if timer[1] == COOL for cell in timer[3]}
        return frozenset(hot for hot in world.hot - passing if not self.traps[hot[1]].traits.roams)

    def fresh_warnings(self, world: World) -> list[Timer]:
        """The warnings that began in the last tick."""
        return [timer for timer in world.warnings() if timer[0] == self.traps[timer[2]].warning]
