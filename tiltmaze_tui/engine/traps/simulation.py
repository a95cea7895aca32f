"""One tick of a room: the ball moves first, and then the traps do."""

from typing import TYPE_CHECKING, NamedTuple

from rpds import HashTrieSet

from ..grid import Place
from ..inputs import Input
from ..level import Level
from ..observations import FINISHED, MOVED, Kind, Observation, Obstacle, Status
from .ball import Ball, Blocked, move
from .timing import BEAT
from .world import World

if TYPE_CHECKING:
    from .room import Room


class Death(NamedTuple):
    trap: int
    walked_in: bool


class RoomState(NamedTuple):
    room: "Room"
    world: World
    ball: Ball
    failures: "HashTrieSet[tuple[int, Input, Obstacle]]"
    ticks: int = 0
    moves: int = 0
    last_failure: Obstacle | None = None
    status: Status = "playing"
    death: Death | None = None

    @property
    def level(self) -> Level:
        return self.room.level

    @property
    def place(self) -> Place:
        return self.room.grid.place(self.ball.cell)


def start(room: "Room") -> RoomState:
    return RoomState(room, room.opening, Ball(room.start), HashTrieSet())


def turn(key: Input) -> tuple[Input, ...]:
    """The ticks of one turn: the key, and then the rest of its beat."""
    return (key,) + (Input.NOTHING,) * (BEAT - 1)


def tick(state: RoomState, key: Input) -> tuple[RoomState, tuple[Observation, ...]]:
    if state.status != "playing":
        return state, ()
    ball, blocked = move(state.room.grid, state.world.ground, state.ball, key)
    moved = ball.cell != state.ball.cell
    state = state._replace(ball=ball, ticks=state.ticks + 1)
    state, observed = _fail(state, blocked) if blocked else _arrive(state) if moved else (state, ())
    if state.status == "playing":
        world, struck = state.room.elapse(state.world, ball.cell, 1)
        state = state._replace(world=world)
        if ball.cell in struck:
            state = state._replace(status="dead", death=Death(struck[ball.cell], walked_in=False))
    return state, (*observed, Observation(Kind.DEATH)) if state.death else observed


def _fail(state: RoomState, blocked: Blocked) -> tuple[RoomState, tuple[Observation, ...]]:
    signature = (state.ball.cell, blocked.key, blocked.obstacle)
    kind = Kind.REPEATED_CONTACT if signature in state.failures else Kind.CONTACT
    state = state._replace(failures=state.failures.insert(signature), last_failure=blocked.obstacle)
    return state, (Observation(kind, blocked.obstacle),)


def _arrive(state: RoomState) -> tuple[RoomState, tuple[Observation, ...]]:
    state = state._replace(moves=state.moves + 1)
    if (killer := state.room.killer_of_arrival(state.world, state.ball.cell)) is not None:
        return state._replace(status="dead", death=Death(killer, walked_in=True)), MOVED
    if state.ball.cell == state.room.finish:
        return state._replace(status="completed"), FINISHED
    return state, MOVED
