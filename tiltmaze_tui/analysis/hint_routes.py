"""The way on from where the ball is."""

from ..engine.inputs import Route
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState
from ..engine.world.state import World
from .room_search import RoomSearch

_EFFORT = 200_000_000


class HintRoutes:
    """A player who follows the hints stays on one route, which is searched for once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._routes: dict[tuple[World, int], Route] = {}

    def route(self, state: RoomState) -> Route | None:
        """None if there is no way. Raises OutOfBudget."""
        search = RoomSearch(self._room, effort=_EFFORT)
        if state.status != "playing" or (node := search.at_rest(state)) is None:
            return None
        origin = search.world_of(node), node.ball
        if origin not in self._routes:
            route = search.solve(node) or []
            for index, key in enumerate(route):
                self._routes[search.world_of(node), node.ball] = route[index:]
                node = next(outcome.node for outcome in search.outcomes(node) if outcome.key is key)
        return self._routes.get(origin)
