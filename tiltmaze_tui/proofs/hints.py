"""The way on from where the ball is."""

from ..engine.inputs import Route
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from ..engine.traps.world import World
from .explorer import Explorer

_EFFORT = 200_000_000


class Guide:
    """A player who follows the hints stays on one route, which is searched for once."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._routes: dict[tuple[World, int], Route] = {}

    def route(self, state: RoomState) -> Route | None:
        """None if there is no way. Raises OutOfBudget."""
        explorer = Explorer(self._room, effort=_EFFORT)
        if state.status != "playing" or (node := explorer.at_rest(state)) is None:
            return None
        origin = explorer.world_of(node), node[1]
        if origin not in self._routes:
            route = explorer.solve(node) or []
            for index, key in enumerate(route):
                self._routes[explorer.world_of(node), node[1]] = route[index:]
                node = next(outcome.node for outcome in explorer.outcomes(node) if outcome.key is key)
        return self._routes.get(origin)
