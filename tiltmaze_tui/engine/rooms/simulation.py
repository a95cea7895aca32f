"""One tick of a room: the ball and the loose pieces move first, and then the traps do."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rpds import HashTrieSet

from ..grid import EDGE, WALL, Place
from ..inputs import Input
from ..level import Level
from ..observations import FINISHED, MOVED, Observation, ObservationKind, Obstacle, Status
from ..pieces.loose import GONE
from ..world.state import LOOSE, Cells, World
from ..world.timing import BEAT
from .ball import Ball
from .room import Room

_STRETCH = 300  # ticks that `idle` plays at a time
_LONGEST_CYCLE = 10_000  # stretches


class Death(NamedTuple):
    trap: int
    walked_in: bool


class RoomState(NamedTuple):
    room: Room
    world: World
    ball: Ball
    failures: "HashTrieSet[tuple[int, Input, Obstacle]]"
    ticks: int = 0
    moves: int = 0
    last_failure: Obstacle | None = None
    status: Status = "playing"
    death: Death | None = None
    loose: Cells = ()  # the cell of each of the room's loose pieces, which the world does not tell apart
    hit_a_piece: bool = False  # at the last failure, which the rules count as a wall

    @property
    def level(self) -> Level:
        return self.room.level

    @property
    def place(self) -> Place:
        return self.room.grid.place(self.ball.cell)


def start(room: Room) -> RoomState:
    loose = tuple(room.grid.cell(thing.cells[0]) for thing in room.loose)
    return RoomState(room, room.opening, Ball(room.start), HashTrieSet(), loose=loose)


def turn(key: Input) -> tuple[Input, ...]:
    """The ticks of one turn: the key, and then the rest of its beat."""
    return (key,) + (Input.NOTHING,) * (BEAT - 1)


def play_turn(state: RoomState, key: Input) -> RoomState:
    end, state = state.ticks + BEAT, tick(state, key)[0]
    state = idle(state, BEAT - 1)
    while state.status == "playing" and state.ticks < end:
        state = tick(state, Input.NOTHING)[0]
    return state


def tick(state: RoomState, key: Input) -> tuple[RoomState, tuple[Observation, ...]]:
    room, world, ball, failures, ticks, moves, last_failure, status, death, loose, hit_a_piece = state
    if status != "playing":
        return state, ()
    world, ball, blocked, rolled, sunk = room.act(world, ball, key)
    observed: tuple[Observation, ...] = ()
    if blocked:
        signature, last_failure = (ball.cell, blocked.key, blocked.obstacle), blocked.obstacle
        observed = (
            Observation(
                ObservationKind.REPEATED_CONTACT if signature in failures else ObservationKind.CONTACT, last_failure
            ),
        )
        failures = failures.insert(signature)
        hit_a_piece = last_failure == "wall" and room.grid.flat[blocked.cell] not in (WALL, EDGE)
    elif ball.has_just_moved:
        moves, observed = moves + 1, MOVED
        if (killer := room.killer_of_arrival(world, ball.cell)) is not None:
            death = Death(killer, walked_in=True)
        elif ball.cell == room.finish:
            status, observed = "completed", FINISHED
    if status == "playing" and not death:
        world, struck = _elapse(room, world, ball.cell, 1)
        death = Death(struck[ball.cell], walked_in=False) if ball.cell in struck else None
    if death:
        status, observed = "dead", (*observed, Observation(ObservationKind.DEATH))
    if loose:
        moved = [GONE if cell in sunk else rolled.get(cell, cell) for cell in loose] if rolled else loose
        loose = _still_there(moved, world)
    after = RoomState(room, world, ball, failures, ticks + 1, moves, last_failure, status, death, loose, hit_a_piece)
    return after, observed


def idle(state: RoomState, ticks: int) -> RoomState:
    """After so many ticks without a key, or fewer: it stops short of a stretch in which the ball dies.

    A room that repeats itself is not played through, so ten hours cost no more than its cycle does.
    """
    room, world, ball = state.room, state.world, state.ball
    if not ticks or state.status != "playing" or ball.waiting is not Input.NOTHING:
        return state
    left, met = ticks, dict[World, int]()
    while left:
        if left > _STRETCH and len(met) < _LONGEST_CYCLE and (cycle := met.setdefault(world, left) - left):
            left, met = left % cycle, {}
        later, struck = _elapse(room, world, ball.cell, span := min(left, _STRETCH))
        if ball.cell in struck:
            break
        world, left = later, left - span
    rested = Ball(ball.cell, max(0, ball.rest - ticks + left))
    passed = state.ticks + ticks - left
    return state._replace(world=world, ball=rested, ticks=passed, loose=_still_there(state.loose, world))


def _still_there(loose: Sequence[int], world: World) -> Cells:
    return tuple([cell if world.ground[cell] in LOOSE else GONE for cell in loose])


def _elapse(room: Room, world: World, ball: int, ticks: int) -> tuple[World, dict[int, int]]:
    """Play comes back to the same moments again and again, so those of a small room are remembered."""
    return _remembered(room, world, ball, ticks) if room.is_small else room.elapse(world, ball, ticks)


@lru_cache(maxsize=8192)
def _remembered(room: Room, world: World, ball: int, ticks: int) -> tuple[World, dict[int, int]]:
    return room.elapse(world, ball, ticks)
