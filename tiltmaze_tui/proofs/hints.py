"""The way on from where the ball is."""

from threading import Lock

from ..engine.inputs import Input, Route
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from .explorer import Explorer, Node


class Guide:
    """A player who follows the hints stays on one route, which is searched for once."""

    def __init__(self, room: Room) -> None:
        self._explorer = Explorer(room)
        self._routes: dict[Node, list[Input]] = {}
        self._lock = Lock()  # a search that was cancelled may not have stopped yet

    def route(self, state: RoomState) -> Route | None:
        """None if there is no way. Raises OutOfBudget."""
        with self._lock:
            return self._route(state)

    def _route(self, state: RoomState) -> Route | None:
        explorer = self._explorer
        origin = node = explorer.at_rest(state) if state.status == "playing" else None
        if node is not None and node not in self._routes:
            route = explorer.solve(node) or []
            for index, key in enumerate(route):
                self._routes[node] = route[index:]
                node = next(outcome.node for outcome in explorer.outcomes(node) if outcome.key is key)
        return None if origin is None else self._routes.get(origin)
