"""Finding out whether the ball is stranded: alive, but with no way left to the finish."""

import math
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState
from .budget import OutOfBudget
from .room_search import RoomSearch

STATE_BUDGET = 6000
_EFFORT = 40_000_000
_EFFORT_GOING_BACK = 200_000_000  # a player has asked for it, and can cancel it


class WayBack(NamedTuple):
    undos: int
    can_finish: bool | None  # from there. None if the room is too large to tell


def way_back(room: Room, newest_first: Iterable[RoomState]) -> WayBack:
    """To the last moment that is not known to be lost, or else to the first."""
    search, undos = RoomSearch(room, effort=_EFFORT_GOING_BACK), 0
    for undos, state in enumerate(newest_first):
        try:
            origin = search.at_rest(state)
            if state.status == "completed" or (origin is not None and search.can_finish(origin)):
                return WayBack(undos, True)
        except OutOfBudget:
            return WayBack(undos, None)
    return WayBack(undos, False)


class DeadEndCache:
    """What the searches of one room have learnt. It outlasts a restart and an undo."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.allowance: float = STATE_BUDGET  # states that may still be searched for a player who waits for each
        self._search = RoomSearch(room, STATE_BUDGET, _EFFORT)
        self._lock = Lock()  # a search that was cancelled may not have stopped yet

    def is_stranded(self, state: RoomState, on_allowance: bool, counts_doom: bool = False) -> bool | None:
        """False also for a room too large to tell. None if the allowance ran out first.

        A ball that is about to die has its warning to heed, and is stranded only with `counts_doom`.
        """
        with self._lock:
            if self._search.size > STATE_BUDGET or self._search.effort_left < _EFFORT // 2:
                self._search = RoomSearch(self.room, STATE_BUDGET, _EFFORT)
            search = self._search
            search.states_searched, search.most_states_searched = 0, self.allowance if on_allowance else math.inf
            try:
                origin = search.at_rest(state)
                is_lost = origin is None or not search.can_finish(origin)
                return is_lost and (counts_doom or search.can_get_clear(state))
            except OutOfBudget:
                return None if search.states_searched > search.most_states_searched else False
            finally:
                if on_allowance:
                    self.allowance = max(0, self.allowance - search.states_searched)
