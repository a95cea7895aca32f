"""Finding out whether the ball is stranded: alive, but with no way left to the finish."""

import math
from threading import Lock

from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState
from .budget import OutOfBudget
from .room_search import RoomSearch

STATE_BUDGET = 6000
_EFFORT = 40_000_000


class DeadEndCache:
    """What the searches of one room have learnt. It outlasts a restart and an undo."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.allowance: float = STATE_BUDGET  # states that may still be searched for a player who waits for each
        self._search = RoomSearch(room, STATE_BUDGET, _EFFORT)
        self._lock = Lock()  # a search that was cancelled may not have stopped yet

    def is_stranded(self, state: RoomState, on_allowance: bool) -> bool | None:
        """False also for a room too large to tell, or a ball about to die. None if the allowance ran out first."""
        with self._lock:
            if self._search.size > STATE_BUDGET or self._search.effort_left < _EFFORT // 2:
                self._search = RoomSearch(self.room, STATE_BUDGET, _EFFORT)
            search = self._search
            search.states_searched, search.most_states_searched = 0, self.allowance if on_allowance else math.inf
            try:
                origin = search.at_rest(state)
                return origin is not None and not search.can_finish(origin) and search.can_get_clear(state)
            except OutOfBudget:
                return None if search.states_searched > search.most_states_searched else False
            finally:
                if on_allowance:
                    self.allowance = max(0, self.allowance - search.states_searched)
