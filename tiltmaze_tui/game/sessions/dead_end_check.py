"""The check for a stranded ball. It runs beside play, shows once it is slow, and can be cancelled."""

from functools import partial

from ...analysis.dead_ends import STATE_BUDGET, DeadEndCache
from ...engine.rooms.simulation import RoomState
from ..context import GameContext
from ..tasks import Task

SHOWN_AFTER_MS = 400  # nobody waits for it, and a notice that came and went at once would only flash
_WAIT_IN_A_TURN_S = 0.01  # so that most turns bring their own verdict
_EARNED_A_TURN = 0.25  # states of allowance


def _layout_of(state: RoomState) -> object:
    """What must change for the ball to become stranded. Where a move may have no way back, any move can do it."""
    grid = state.room.grid
    return state.room.lasting(state.world), state.ball.cell if grid.has_one_way_moves else None


class DeadEndCheck:
    """Where tasks run at once, a room has an allowance of states, so that a bot's long run stays quick."""

    def __init__(self, cache: DeadEndCache, context: GameContext, known_to_be_open: RoomState | None) -> None:
        self.stranded = False
        self.held = False  # with the rest of the game, so that no verdict is said behind a page
        self._cache, self._context = cache, context
        self._layout = known_to_be_open and _layout_of(known_to_be_open)
        self._checked: set[object] = set()
        self._task: Task[bool | None] | None = None
        self._began_at = 0.0
        self._slow = False
        self._cancelled_at: int | None = None  # the count of moves
        self._allowance_needed = 0.0  # after it has run out, before the next try
        self._counts_doom = False

    def anew(self) -> "DeadEndCheck":
        """For after an undo or a redo."""
        self.stop()
        return DeadEndCheck(self._cache, self._context, None)

    @property
    def running(self) -> bool:
        return self._task is not None and not self.held

    @property
    def showing(self) -> bool:
        return self._slow and self.running

    def after_a_turn(self, state: RoomState) -> None:
        self._cache.allowance = min(self._cache.allowance + _EARNED_A_TURN, STATE_BUDGET)
        self.update(state, min(_WAIT_IN_A_TURN_S, self._context.tasks.patience_s or 0))

    def after_a_leap(self, state: RoomState, is_known_to_be_lost: bool = False) -> None:
        """To a moment that no turn has just led to. A ball that was stranded then may be about to die as well."""
        self._layout, self.stranded, self._counts_doom = None, is_known_to_be_lost, True
        self.after_a_turn(state)
        self._counts_doom = False

    def update(self, state: RoomState, wait_s: float = 0) -> None:
        """Take a search's verdict, and begin another if the layout has changed. A ball that was stranded still is."""
        if state.status != "playing":
            self.stop()
            return
        self._take_verdict()
        if self._task is None and not self.stranded and state.moves != self._cancelled_at:
            self._begin(state, wait_s)
        if self._task is None:
            self._slow = False
        elif self._context.clock.ms() - self._began_at >= SHOWN_AFTER_MS:
            self._slow = True

    def _begin(self, state: RoomState, wait_s: float) -> None:
        tasks, allowance = self._context.tasks, self._cache.allowance
        layout, is_wanted = _layout_of(state), self._context.settings["stranded"] or not self._context.capabilities.keys
        if not is_wanted or layout == self._layout or allowance < self._allowance_needed:
            return
        self._layout, situation = layout, (layout, state.ball.cell)
        if situation in self._checked:
            return  # a door that opens and shuts for ever must not set off the same search for ever
        self._checked.add(situation)
        self._began_at, self._allowance_needed = self._context.clock.ms(), 0
        self._task = tasks.start(
            "Checking", partial(self._cache.is_stranded, state, tasks.runs_at_once, self._counts_doom)
        )
        if self._task.is_done(wait_s) and self._task.result() is None:
            self._checked.remove(situation)
            self._layout, self._allowance_needed = None, min(2 * allowance + 1, STATE_BUDGET)
        self._take_verdict()

    def _take_verdict(self) -> None:
        if self._task is not None and self._task.is_done():
            self.stranded, self._task = bool(self._task.result()), None

    def cancel(self, state: RoomState) -> None:
        """No other begins until the ball has moved, however the room changes meanwhile."""
        self.stop()
        self._cancelled_at = state.moves

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task, self._slow = None, False
