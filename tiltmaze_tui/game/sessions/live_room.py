"""An attempt at a room in real time."""

from ...engine.inputs import JUMPS, MOVES, Input
from ...engine.world.timing import BEAT, TICK_MS
from ...view.events import Event
from ..clock import TickCounter
from ..context import GameContext
from ..levels.playlists import Playlist
from ..tasks import POLL_MS
from ..travel.journeys import Journey, WaitUntilChange
from .outcomes import Notice, Outcome, Refusal, TimePassed
from .room import AFTERMATH_MS, RoomSession
from .run import Run

_STALL = 3  # a call this many ticks late is a stall, not a late timer
_LONGEST_IDLE = 5 * 60_000 // TICK_MS  # so that a record grows only while somebody plays


class LiveRoomSession(RoomSession):
    live = True

    def __init__(
        self, playlist: Playlist, run: Run, context: GameContext, taken_up: bool, hints_given: set[object]
    ) -> None:
        super().__init__(playlist, run, context, taken_up, hints_given)
        self._counter: TickCounter | None = None  # None while play waits for a key
        self._keys: list[Input] = []
        self._idle_ticks = 0

    @property
    def running(self) -> bool:
        return self._counter is not None and self.state.status == "playing"

    def hold(self, held: bool) -> None:
        if held:
            self._counter, self._keys, self.journey = None, [], None
        super().hold(held or not self.running)
        self.check.held = held  # it goes on while the room only waits for its first key

    def go_on(self) -> None:
        if self.run.begun:
            self._start_ticking()

    def _start_ticking(self) -> None:
        if self._counter is None:
            self._counter, self._idle_ticks = TickCounter(self.context.clock, self.run.conditions.speed), 0

    def move(self, key: Input, repeat: bool = False) -> Outcome | None:
        if self.state.status == "dead":
            since = self.context.clock.ms() - self._died_at
            if not repeat and key in MOVES and self.late_ticks is None and since < AFTERMATH_MS:
                self.late_ticks = 1 + int(
                    since / TickCounter(self.context.clock, self.run.conditions.speed).interval_ms
                )
        if self.state.status != "playing":
            outcome = super().move(key, repeat)
            return None if repeat and self.state.status == "dead" else outcome
        if key in JUMPS and not self.can_jump:
            return Refusal.NO_JUMPS
        self._last_key, self.journey = key, None
        if self.running or not repeat:
            self._start_ticking()
            # Two keys can arrive within one tick. The first is played, and the newest waits.
            self._keys[1:] = [key]
        return None

    def set_out(self, journey: Journey) -> Outcome | None:
        """The clock makes the moves, a beat each. Time passes by itself, so waiting only sets it going."""
        outcome = self.move(Input.WAIT)
        self.journey = journey if self.running and not isinstance(journey, WaitUntilChange) else None
        return outcome

    def _next_key(self) -> Input:
        if self._keys:
            return self._keys.pop(0)
        if self.journey and not self.state.ball.rest:
            if key := self.journey.next(self.view()):
                self.journey.inputs += 1
                return key
            self.journey = None
        return Input.NOTHING

    def ms_until_due(self) -> float | None:
        if self._counter is not None and self.running:
            due_ms = self._counter.ms_to_next(self._ticks_to_next_change())
            return min(due_ms, POLL_MS) if self._check_is_due else due_ms
        return super().ms_until_due() if self.replay_at is not None or self._check_is_due else None

    def _ticks_to_next_change(self) -> int:
        """Quiet ticks are played in one go when a count next changes, which spares an idle game's processor."""
        state = self.state
        busy = self._keys or self.journey or state.ball.waiting is not Input.NOTHING
        if busy or self._shifted:
            return 1
        timers = state.world.timers
        return min([BEAT, *((timer.left - 1) % BEAT + 1 if self._is_drawn(timer) else timer.left for timer in timers)])

    def advance_clock(self) -> Outcome | None:
        passed = self.finish_pending_moves()
        if isinstance(passed, TimePassed):
            return TimePassed(passed.events, self._take_stranding())
        return passed or self._news_of_the_check()

    def finish_pending_moves(self) -> Outcome | None:
        """Play the ticks that the clock has counted since the last call."""
        counter = self._counter
        if counter is None or not self.running or counter.owed() <= 0:
            return None
        stalled = counter.owed() >= self._ticks_to_next_change() + _STALL
        events: list[Event] = []
        while self.running and counter.owed() > 0 and (self._keys or self._idle_ticks < _LONGEST_IDLE):
            if not (self._keys or self.journey or stalled):
                quiet = self._skip_quiet(min(counter.owed() - 1, _LONGEST_IDLE - self._idle_ticks - 1))
                self._idle_ticks += counter.take(quiet)
            counter.take()
            key = self._next_key()
            self._idle_ticks = self._idle_ticks + 1 if key is Input.NOTHING else 0
            events += self._tick(key)
            if stalled and self.state.world.warnings():
                # The player could neither see nor answer a warning during the stall, so it keeps its time.
                counter.forgive()
        if self._idle_ticks >= _LONGEST_IDLE and self.running:
            self.hold(True)
            self.save()
            return Notice.TIME_STOPPED
        self.check.update(self.state)
        self.save()
        return TimePassed(events) if events else None
