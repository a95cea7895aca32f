"""Noticing that a room can no longer be finished, a few states at a time so that no key waits."""

from collections.abc import Generator

from ..engine.traps.pursuers import Flood
from ..engine.traps.simulation import RoomState
from ..proofs.explorer import Explorer, OutOfBudget, Route

STATE_BUDGET = 6000


def layout(state: RoomState) -> object:
    """What lasts of a room's state: the ground, what its devices remember, and the water."""
    world, traps = state.world, state.room.traps
    return world.ground, world.memos, frozenset(cell for cell, trap in world.hot if isinstance(traps[trap], Flood))


class StrandWatch:
    def __init__(self, known_to_be_open: RoomState | None = None) -> None:
        self.stranded = False
        self._layout = known_to_be_open and layout(known_to_be_open)
        self._situations: set[object] = set()
        self._search: Generator[None, None, bool] | None = None

    @property
    def searching(self) -> bool:
        return self._search is not None

    def look(self, state: RoomState, states: int) -> None:
        """Searches anew whenever the layout has changed. A ball that was stranded earlier still is."""
        if state.status != "playing" or self.stranded:
            self._search = None
            return
        if self._search is None and (now := layout(state)) != self._layout:
            self._layout = now
            # A door that opens and shuts for ever must not set off the same search for ever.
            if (now, state.cell) not in self._situations:
                self._situations.add((now, state.cell))
                self._search = _strands(state)
        if self._search is not None:
            try:
                for _ in range(states):
                    next(self._search)
            except StopIteration as done:
                self._search, self.stranded = None, done.value


def _strands(state: RoomState) -> Generator[None, None, bool]:
    """Whether the ball, in no danger for now, can never finish. A search that is too long says no."""
    explorer = Explorer(state.room, STATE_BUDGET)
    origin = explorer.at_rest(state)
    if origin is None or not explorer.can_get_clear(state):
        return False
    try:
        route: Route | None = yield from explorer.search(origin)
    except OutOfBudget:
        return False
    return route is None
