"""Noticing that a room can no longer be finished, a few states at a time so that no key waits."""

from collections.abc import Generator

from ..engine.traps.simulation import RoomState
from .budget import OutOfBudget
from .explorer import Explorer

STATE_BUDGET = 6000
_EFFORT = 40_000_000
_EFFORT_FOR_A_STATE = 5000  # so that a slice is short even where a state is large


class StrandWatch:
    def __init__(self, known_to_be_open: RoomState | None = None) -> None:
        self.stranded = False
        self._layout = known_to_be_open and known_to_be_open.room.lasting(known_to_be_open.world)
        self._explorer: Explorer | None = None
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
        if self._search is None and (now := state.room.lasting(state.world)) != self._layout:
            self._layout = now
            # A door that opens and shuts for ever must not set off the same search for ever.
            if (now, state.ball.cell) not in self._situations:
                self._situations.add((now, state.ball.cell))
                if (
                    self._explorer is None
                    or self._explorer.size > STATE_BUDGET
                    or self._explorer.effort_left < _EFFORT // 2
                ):
                    self._explorer = Explorer(state.room, STATE_BUDGET, _EFFORT)
                self._search = _strands(self._explorer, state)
        if self._search is not None and self._explorer is not None:
            until = self._explorer.effort_left - states * _EFFORT_FOR_A_STATE
            try:
                for _ in range(states):
                    next(self._search)
                    if self._explorer.effort_left < until:
                        break
            except StopIteration as done:
                self._search, self.stranded = None, done.value


def _strands(explorer: Explorer, state: RoomState) -> Generator[None, None, bool]:
    """Whether the ball, in no danger for now, can never finish. A search that is too long says no."""
    origin = explorer.at_rest(state)
    try:
        if origin is None or not explorer.can_get_clear(state):
            return False
        return not (yield from explorer.can_finish(origin))
    except OutOfBudget:
        return False
