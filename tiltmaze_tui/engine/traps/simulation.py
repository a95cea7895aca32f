"""One tick of a room: the ball moves first, and then the traps do."""

from typing import NamedTuple

from rpds import HashTrieSet

from ..events import FINISHED, MOVED, Event, Kind, Obstacle, Status
from ..grid import Place
from ..inputs import MOVES, Input
from ..level import Level
from .room import Room
from .timing import BEAT
from .world import World


class Death(NamedTuple):
    trap: int
    walked_in: bool


class RoomState(NamedTuple):
    room: Room
    world: World
    cell: int
    failures: "HashTrieSet[tuple[int, Input, Obstacle]]"
    ticks: int = 0
    rest: int = 0  # ticks that must pass before the ball can move
    waiting: Input = Input.NOTHING  # the one early key
    moves: int = 0
    last_failure: Obstacle | None = None
    status: Status = "playing"
    death: Death | None = None

    @property
    def level(self) -> Level:
        return self.room.level

    @property
    def ball(self) -> Place:
        return self.room.grid.place(self.cell)


def start(room: Room) -> RoomState:
    return RoomState(room, room.opening, room.start, HashTrieSet())


def turn(key: Input) -> tuple[Input, ...]:
    """The ticks of one turn: the key, and then the rest of its beat."""
    return (key,) + (Input.NOTHING,) * (BEAT - 1)


def tick(state: RoomState, key: Input) -> tuple[RoomState, tuple[Event, ...]]:
    if state.status != "playing":
        return state, ()
    wanted = state.waiting if key is Input.NOTHING else key
    events: tuple[Event, ...] = ()
    if state.rest:
        state = state._replace(ticks=state.ticks + 1, rest=state.rest - 1, waiting=wanted)
    else:
        state = state._replace(ticks=state.ticks + 1, waiting=Input.NOTHING)
        if wanted in MOVES:
            state, events = _move(state, wanted)
    if state.status == "playing":
        world, struck = state.room.elapse(state.world, state.cell, 1)
        state = state._replace(world=world)
        if state.cell in struck:
            state = state._replace(status="dead", death=Death(struck[state.cell], walked_in=False))
    return state, (*events, Event(Kind.DEATH)) if state.death else events


def _move(state: RoomState, key: Input) -> tuple[RoomState, tuple[Event, ...]]:
    landing = state.room.landing(state.world.ground, state.cell, key)
    if not isinstance(landing, int):
        signature = (state.cell, key, landing)
        kind = Kind.REPEATED_CONTACT if signature in state.failures else Kind.CONTACT
        return state._replace(failures=state.failures.insert(signature), last_failure=landing), (Event(kind, landing),)
    state = state._replace(cell=landing, rest=BEAT - 1, moves=state.moves + 1)
    if landing == state.room.finish:
        return state._replace(status="completed"), FINISHED
    killer = state.world.killer_at(landing)
    if killer is not None:
        state = state._replace(status="dead", death=Death(killer, walked_in=True))
    return state, MOVED
