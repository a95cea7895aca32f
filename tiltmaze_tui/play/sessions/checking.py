"""The check for a stranded ball, as a player meets it: between keys, shown once it is slow, and cancellable."""

from ...engine.traps.simulation import RoomState
from ...proofs.stranding import Lookout, StrandWatch
from ..clock import Clock

SHOWN_AFTER_MS = 400  # nobody waits for it, and a notice that came and went at once would only flash
_SLICE = 8  # states searched between keys
_TURN_SLICE = 150  # before a turn is answered, so that most turns bring their own verdict


class Check:
    def __init__(self, lookout: Lookout, clock: Clock, between_keys: bool, known_to_be_open: RoomState | None) -> None:
        self.held = False  # with the rest of the game, so that no verdict is said behind a page
        self._clock, self._between_keys = clock, between_keys
        self._watch = StrandWatch(lookout, known_to_be_open)
        self._began_at: float | None = None
        self._slow = False
        self._cancelled_at: int | None = None  # the count of moves

    def anew(self) -> "Check":
        """For after an undo or a redo."""
        return Check(self._watch.lookout, self._clock, self._between_keys, None)

    @property
    def stranded(self) -> bool:
        return self._watch.stranded

    @property
    def due(self) -> bool:
        """Whether `go_on` has work to do."""
        return self._between_keys and self._watch.searching and not self.held

    @property
    def showing(self) -> bool:
        return self._slow and self.due

    def after_a_turn(self, state: RoomState) -> None:
        if self._between_keys:
            self.go_on(state, _TURN_SLICE)
        else:
            self._watch.spend_allowance(state)

    def go_on(self, state: RoomState, states: int = _SLICE) -> None:
        if state.moves == self._cancelled_at:
            return
        self._watch.look(state, states)
        now = self._clock.ms()
        if not self._watch.searching:
            self._began_at = None
        elif self._began_at is None:
            self._began_at = now
        self._slow = self._began_at is not None and now - self._began_at >= SHOWN_AFTER_MS

    def cancel(self, state: RoomState) -> None:
        """No other begins until the ball has moved, however the room changes meanwhile."""
        self._watch.give_up()
        self._began_at, self._slow, self._cancelled_at = None, False, state.moves
