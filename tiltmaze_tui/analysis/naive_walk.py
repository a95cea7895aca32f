"""What happens to a ball that takes the shortest way and heeds nothing."""

from collections.abc import Sequence
from functools import partial, reduce

from ..engine.inputs import MOVES, STEPS, Input, Route
from ..engine.level import Level
from ..engine.rooms.ball import landings
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState, play_turn, start
from ..engine.search import cheapest_first


def shortest_walk(room: Room, ground: str) -> Route | None:
    """By steps if there is such a way, else by steps and jumps."""

    def moves(keys: Sequence[Input], cell: int) -> list[tuple[Input, int, int]]:
        return [(key, target, 1) for key, target in landings(room.grid, ground, cell, keys).items()]

    for keys in (STEPS, MOVES):
        for reached in cheapest_first(room.start, partial(moves, keys)):
            if reached.cell == room.finish:
                return reached.route()
    return None


def play_by_turns(room: Room, route: Route) -> RoomState:
    return reduce(play_turn, route, start(room))


def naive_walk_succeeds(level: Level) -> bool:
    """Both ways that a player might find are tried: by the bare map, and by the room as it opens."""
    room = Room.of(level)
    routes = (shortest_walk(room, ground) for ground in (room.grid.flat, room.opening.ground))
    return any(route and play_by_turns(room, route).status == "completed" for route in routes)
