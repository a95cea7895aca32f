"""One tick of a room: the ball and the marbles move first, and then the traps do."""

from typing import TYPE_CHECKING, NamedTuple

from rpds import HashTrieSet

from ..grid import Place
from ..inputs import Input
from ..level import Level
from ..observations import FINISHED, MOVED, Kind, Observation, Obstacle, Status
from .ball import Ball, Blocked
from .marbles import GONE
from .timing import BEAT
from .world import LOOSE, Cells, World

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
    marbles: Cells = ()  # where each is, in the level's order. The world does not tell them apart

    @property
    def level(self) -> Level:
        return self.room.level

    @property
    def place(self) -> Place:
        return self.room.grid.place(self.ball.cell)


def start(room: "Room") -> RoomState:
    return RoomState(
        room, room.opening, Ball(room.start), HashTrieSet(), marbles=tuple(map(room.grid.cell, room.level.marbles))
    )


def turn(key: Input) -> tuple[Input, ...]:
    """The ticks of one turn: the key, and then the rest of its beat."""
    return (key,) + (Input.NOTHING,) * (BEAT - 1)


def play_turn(state: RoomState, key: Input) -> RoomState:
    for byte in turn(key):
        state = tick(state, byte)[0]
    return state


def tick(state: RoomState, key: Input) -> tuple[RoomState, tuple[Observation, ...]]:
    if state.status != "playing":
        return state, ()
    world, ball, blocked, rolled = state.room.act(state.world, state.ball, key)
    state = state._replace(world=world, ball=ball, ticks=state.ticks + 1)
    state, observed = _fail(state, blocked) if blocked else _arrive(state) if ball.has_just_moved else (state, ())
    if state.status == "playing":
        world, struck = state.room.elapse(state.world, ball.cell, 1)
        state = state._replace(world=world)
        if ball.cell in struck:
            state = state._replace(status="dead", death=Death(struck[ball.cell], walked_in=False))
    if state.marbles:
        cells = (rolled.get(cell, cell) for cell in state.marbles) if rolled else state.marbles
        state = state._replace(marbles=tuple(cell if state.world.ground[cell] == LOOSE else GONE for cell in cells))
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
