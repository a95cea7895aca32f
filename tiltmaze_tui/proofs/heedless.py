"""What happens to a ball that takes the shortest way and heeds nothing."""

from collections import deque
from functools import reduce

from ..engine.inputs import MOVES, STEPS, Route
from ..engine.level import Level
from ..engine.traps.ball import landings
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState, play_turn, start


def shortest_walk(room: Room, ground: str) -> Route | None:
    """By steps if there is such a way, else by steps and jumps."""
    for keys in (STEPS, MOVES):
        routes: dict[int, Route] = {room.start: []}
        queue = deque([room.start])
        while queue:
            cell = queue.popleft()
            if cell == room.finish:
                return routes[cell]
            for key, target in landings(room.grid, ground, cell).items():
                if key in keys and target not in routes:
                    routes[target] = [*routes[cell], key]
                    queue.append(target)
    return None


def play_by_turns(room: Room, route: Route) -> RoomState:
    return reduce(play_turn, route, start(room))


def heedless_walk_succeeds(level: Level) -> bool:
    """Both ways that a player might find are tried: by the bare map, and by the room as it opens."""
    room = Room.of(level)
    routes = (shortest_walk(room, ground) for ground in (room.grid.flat, room.opening.ground))
    return any(route and play_by_turns(room, route).status == "completed" for route in routes)
