"""A level made ready to run, and the passing of time in it."""

import copy
from collections.abc import Container
from functools import lru_cache
from typing import NamedTuple

from ..inputs import JUMPS, MOVES, STEPS, Input
from ..level import Level
from ..pieces import piece_named
from ..traps import TRAPS
from ..world.device import Device
from ..world.state import COOL, FIRE, LOOSE, MutableWorld, Timer, World
from .ball import Ball, Blocked, move
from .setup import loose_things, piece_devices, with_the_rules_of_its_pieces
from .tilt import movers_of, tilt

_SMALL = 1000  # cells


class MoveResult(NamedTuple):
    """What a key does in its tick, before the traps act."""

    world: World
    ball: Ball
    blocked: Blocked | None = None
    rolled: dict[int, int] | None = None  # for a tilt among loose pieces: from and to, of those that moved
    sunk: frozenset[int] = frozenset()  # where those came from that have plugged a hole


class Room:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.grid = grid = with_the_rules_of_its_pieces(level)
        self.start, self.finish = grid.cell(grid.start), grid.cell(grid.finish)
        self.is_small = len(grid.flat) < _SMALL  # so its worlds can be kept by the thousand
        self.traps = tuple(TRAPS[spec.kind](index, spec, grid) for index, spec in enumerate(level.traps))
        kinds = piece_devices(level, grid)
        self.piece_devices, self.device_kinds = tuple(kinds), frozenset(kinds.values())
        self.devices: tuple[Device, ...] = self.traps + self.piece_devices
        self._sensing, self._numbed = self.devices, frozenset[int]()
        self._hash = hash(level)  # every tick looks the room up in a cache
        # Only on these cells does the ball change what a thing reports.
        self.switches = frozenset(cell for device in self.devices for cell in device.switches)
        watches = [device.watched() for device in self.devices]
        everywhere = next((cells for cells in watches if isinstance(cells, range)), None)
        self.watched: Container[int] = everywhere or frozenset[int]().union(*watches)
        self._rollers = {trap.index for trap in self.traps if trap.traits.roams and not trap.traits.follows}
        self.loose = loose_things(level)
        self.loose_letters = dict(zip(dict.fromkeys(thing.kind for thing in self.loose), LOOSE, strict=False))
        self._movers = {key: movers_of(self.loose_letters, key, grid) for key in STEPS}
        changing = self._opening_world()
        self.opening = changing.freeze()
        self.shut_from_afar = {cell: device for cell, device in changing.laid if cell not in self.devices[device].at}

    def _opening_world(self) -> MutableWorld:
        ground = list(self.grid.flat)
        for placed in self.level.pieces:
            if letter := self.loose_letters.get(placed.kind, piece_named(placed.kind).ground_letter):
                for place in placed.at:
                    ground[self.grid.cell(place)] = letter
        memos = (None,) * len(self.devices)
        changing = MutableWorld(World("".join(ground), (), frozenset(), memos, self.level.jumps), self.start)
        for device in self.devices:
            device.begin(changing)
        for device in self.piece_devices:
            device.sense(changing)  # the ball may start on a plate
        return changing

    def __eq__(self, other: object) -> bool:
        """A level may have been made ready twice."""
        return isinstance(other, Room) and (self.level, self._numbed) == (other.level, other._numbed)

    def __hash__(self) -> int:
        return self._hash

    @staticmethod
    @lru_cache(maxsize=64)
    def of(level: Level) -> "Room":
        return Room(level)

    def numbed(self, devices: Container[int]) -> "Room":
        """The same room, in which these devices sense nothing and so begin nothing."""
        numb = copy.copy(self)
        numb._sensing = tuple(device for device in self.devices if device.index not in devices)
        numb._numbed = frozenset(device.index for device in self.devices if device.index in devices)
        return numb

    def act(self, world: World, ball: Ball, key: Input) -> MoveResult:
        wanted = Input.NOTHING if ball.rest else ball.wanted(key)
        if wanted in STEPS and self.loose:
            return self._tilt(world, ball, wanted)
        if wanted in JUMPS and world.jumps == 0:
            return MoveResult(world, Ball(ball.cell))
        after, blocked = move(self.grid, world.ground, ball, key)
        if wanted in JUMPS and world.jumps and not blocked:
            world = world._replace(jumps=world.jumps - 1)
        return MoveResult(world, after, blocked)

    def _tilt(self, world: World, ball: Ball, key: Input) -> MoveResult:
        stops = tuple(sorted(cell for cell, trap in world.hot if trap in self._rollers))
        ground, after, blocked, paths, sunk = tilt(self.grid, world.ground, ball.cell, key, self._movers[key], stops)
        return MoveResult(World(ground, world.timers, world.hot, world.memos, world.jumps), after, blocked, paths, sunk)

    def choices(self, world: World, cell: int) -> dict[Input, MoveResult]:
        """Each move that a resting ball can make."""
        ball = Ball(cell)
        actions = ((key, self.act(world, ball, key)) for key in (STEPS if world.jumps == 0 else MOVES))
        return {key: action for key, action in actions if not action.blocked}

    def killer_of_arrival(self, world: World, cell: int) -> int | None:
        """The trap that kills a ball as it lands. The finish wins, whatever is on it."""
        return None if cell == self.finish else world.killer_at(cell)

    def elapse(self, world: World, ball: int, duration: int) -> tuple[World, dict[int, int]]:
        """Let ticks pass with the ball at rest. Also gives the first trap to be lethal on each cell."""
        changing = MutableWorld(world, ball)
        struck: dict[int, int] = {}
        span = 1
        while duration:
            before = changing.ground
            self.advance(changing, span)
            if changing.hot:
                struck = dict(sorted(changing.hot, reverse=True)) | struck
            duration -= span
            # Until a timer runs out, or the ground has shifted, further ticks are all alike.
            soonest = min(changing.timers).left if changing.timers else duration
            span = 1 if changing.ground != before else min(duration, soonest)
        return changing.freeze(), struck

    def advance(self, changing: MutableWorld, span: int) -> None:
        """Play ticks of which all but the last are quiet."""
        changing.timers = [Timer(left - span, action, device, cells) for left, action, device, cells in changing.timers]
        while changing.timers and (due := min(changing.timers))[0] == 0:
            changing.timers.remove(due)
            self._run(changing, due)
        self._sense(changing)

    def _run(self, changing: MutableWorld, timer: Timer) -> None:
        _, action, device, cells = timer
        if action == COOL:
            changing.hot.difference_update((cell, device) for cell in cells)
        elif action == FIRE:
            self.devices[device].fire(changing, cells)
        else:
            self.devices[device].wake(changing, cells)

    def _sense(self, changing: MutableWorld) -> None:
        # A saw or boulder that drops out of the room lets go of whatever it was pressing.
        hazards = -1
        while hazards != len(changing.hot):
            hazards = len(changing.hot)
            for device in self._sensing:
                device.sense(changing)

    def lasting(self, world: World) -> object:
        """What time alone does not undo: the ground, what devices remember, and the hazards that stay put."""
        return world.ground, world.memos, world.jumps, self.standing_hazards(world)

    def standing_hazards(self, world: World) -> frozenset[tuple[int, int]]:
        passing = {(cell, timer.device) for timer in world.timers if timer.action == COOL for cell in timer.cells}
        return frozenset((cell, trap) for cell, trap in world.hot - passing if not self.traps[trap].traits.roams)

    def fresh_warnings(self, world: World) -> list[Timer]:
        """The warnings that began in the last tick."""
        return [timer for timer in world.warnings() if timer.left == self.traps[timer.device].warning]
