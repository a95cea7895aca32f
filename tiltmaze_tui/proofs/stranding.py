"""Noticing that a room can no longer be finished, a few states at a time so that no key waits."""

from collections.abc import Generator

from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from .budget import OutOfBudget
from .explorer import Explorer

STATE_BUDGET = 6000
_EFFORT = 40_000_000
_EFFORT_FOR_A_STATE = 5000  # so that a slice is short even where a state is large
_CELLS_FOR_A_STATE = 8  # measuring so many takes about as long
_EARNED_A_TURN = 0.25  # states, once a room's allowance is spent


class Lookout:
    """What the searches of one room have learnt. It outlasts a restart and an undo."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.allowance: float = STATE_BUDGET  # states, for a front end that cannot search between commands
        self._explorer: Explorer | None = None

    def explorer(self) -> Explorer:
        if self._explorer is None or self._explorer.size > STATE_BUDGET or self._explorer.effort_left < _EFFORT // 2:
            self._explorer = Explorer(self.room, STATE_BUDGET, _EFFORT)
        return self._explorer


class StrandWatch:
    def __init__(self, lookout: Lookout, known_to_be_open: RoomState | None = None) -> None:
        self.stranded = False
        self.lookout = lookout
        self._layout = known_to_be_open and known_to_be_open.room.lasting(known_to_be_open.world)
        self._situations: set[object] = set()
        self._search: tuple[Explorer, Generator[None, None, bool]] | None = None

    @property
    def searching(self) -> bool:
        return self._search is not None

    def look(self, state: RoomState, states: int) -> None:
        """Searches anew whenever the layout has changed. A ball that was stranded earlier still is."""
        self._begin(state, _CELLS_FOR_A_STATE)
        if self._go_on(states):
            self._begin(state, _CELLS_FOR_A_STATE)  # if the search has ended, the layout may have changed meanwhile

    def spend_allowance(self, state: RoomState) -> None:
        """In place of `look`, once a turn, where nothing can be done between turns."""
        lookout = self.lookout
        lookout.allowance = min(lookout.allowance + _EARNED_A_TURN, STATE_BUDGET)
        if lookout.allowance >= 1:
            self._begin(state, len(state.world.ground))
            lookout.allowance -= self._go_on(int(lookout.allowance))

    def give_up(self) -> None:
        self._search = None

    def _begin(self, state: RoomState, cells_at_a_time: int) -> None:
        if state.status != "playing" or self.stranded:
            self._search = None
        elif self._search is None and (now := state.room.lasting(state.world)) != self._layout:
            self._layout = now
            # A door that opens and shuts for ever must not set off the same search for ever.
            if (now, state.ball.cell) not in self._situations:
                self._situations.add((now, state.ball.cell))
                self._search = (explorer := self.lookout.explorer()), _strands(explorer, state, cells_at_a_time)

    def _go_on(self, states: int) -> int:
        """Gives how many states were searched."""
        if self._search is None:
            return 0
        (explorer, search), searched = self._search, 0
        until = explorer.effort_left - states * _EFFORT_FOR_A_STATE
        try:
            while searched < states and explorer.effort_left >= until:
                searched += 1
                next(search)
        except StopIteration as done:
            self._search, self.stranded = None, done.value
        return searched


def _strands(explorer: Explorer, state: RoomState, cells_at_a_time: int) -> Generator[None, None, bool]:
    """Whether the ball, in no danger for now, can never finish. A search that is too long says no."""
    origin = explorer.at_rest(state)
    try:
        if origin is None or explorer.is_known_to_finish(origin):
            return False
        while not explorer.measure(cells_at_a_time):
            yield
        # Getting clear cannot be searched in slices, so it comes last, when its states are known.
        return not (yield from explorer.can_finish(origin)) and explorer.can_get_clear(state)
    except OutOfBudget:
        return False
