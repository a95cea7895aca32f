"""An attempt at a room, by turns. `live_room` adds the clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, takewhile
from operator import eq
from typing import cast

from ...analysis.dead_ends import WayBack, way_back
from ...analysis.deaths import DeathAnalysis, analyse_death
from ...analysis.hint_routes import HintRoutes
from ...engine.grid import HOLE
from ...engine.inputs import JUMPS, Input
from ...engine.observations import Observation
from ...engine.rooms.simulation import RoomState
from ...engine.world.state import WAKE, Timer
from ...engine.world.timing import BEAT, TICK_MS, beats
from ...records.record import kept_turns
from ...records.stars import stars
from ...view.events import Event
from ...view.ghosts import Ghost, still_to_reach
from ...view.tick_events import events_of
from ..clock import HeldKeys
from ..context import GameContext
from ..levels.playlists import Playlist
from ..tasks import POLL_MS
from ..travel.journeys import Journey, WaitUntilChange
from .dead_end_check import DeadEndCheck
from .hints import STEPS_BEFORE_THE_MOVE, Hint, IdeaHint, PositionHint, WaypointHint, room_hint
from .outcomes import BackAtBookmark, HintGiven, Notice, Outcome, Refusal, Retraced, Rewound, TimePassed
from .run import Run
from .session import Session

AFTERMATH_MS = 400  # the fatal frame stays this long, and a late key still counts as the reaction


class RoomSession(Session):
    def __init__(
        self, playlist: Playlist, run: Run, context: GameContext, taken_up: bool, hints_given: set[object]
    ) -> None:
        super().__init__(playlist, run, context, taken_up, hints_given)
        self.death_analysis: DeathAnalysis | None = None
        self.late_ticks: int | None = None  # after a death, when the key came that was to escape it
        self.replay_at: float | None = None  # when the death replay is due
        self.check = DeadEndCheck(context.dead_end_cache(self.state.room), context, self.state)
        if taken_up:
            self.check.after_a_leap(self.state)
        if run.hints:
            hints_given.add(IdeaHint())
        self._reported_stranded = self._reported_slow_check = False
        self._last_key = Input.NOTHING
        self._hint_routes = HintRoutes(self.state.room)
        self._hint_step = run.hints if taken_up else 0
        self._ghosts: tuple[Ghost, ...] = ()
        self._died_at = 0.0
        self._shifted = True  # the room or its ground is new, which a trap may answer in the next tick

    @property
    def state(self) -> RoomState:
        return cast(RoomState, self.run.counter.timeline.state)

    @property
    def stranded(self) -> bool:
        return self.check.stranded

    @property
    def undoes(self) -> bool:
        return super().undoes or (not self.live and self.context.capabilities.undoes)

    def _stored_best(self) -> int:
        return self.context.progress.totals_in(self.state.level).fewest_moves or 0

    def _with_this_run(self, best: int) -> int:
        is_a_best = self.state.status == "completed" and not self.run.conditions.hinted
        return min(filter(None, [best, self.state.moves if is_a_best else 0]), default=0)

    def move(self, key: Input, repeat: bool = False) -> Outcome | None:
        if self.state.status != "playing":
            if repeat and key in JUMPS:
                self.jump_is_held()
            return Refusal.RUN_IS_OVER
        if key in JUMPS and not self.can_jump:
            return Refusal.NO_JUMPS  # which costs no turn
        events = self._tick(key) + self._finish_the_turn()
        self.check.after_a_turn(self.state)
        self.save()
        return TimePassed(events, not self.journey and self._take_stranding())

    @property
    def can_jump(self) -> bool:
        return self.state.world.jumps != 0

    def one_tick(self) -> Outcome:
        """So that a pipe can show what happens off the beat. The run is then a live one."""
        if self.state.status == "playing":
            self.run.conditions = replace(self.run.conditions, pace="live")
        events = self._tick(Input.NOTHING)
        self.save()
        return TimePassed(events, self._take_stranding())

    def _finish_the_turn(self) -> list[Event]:
        """After its first tick."""
        end, events = self.state.ticks + BEAT - 1, []
        while self.state.status == "playing" and self._skip_quiet(left := end - self.state.ticks) < left:
            events += self._tick(Input.NOTHING)
        return events

    def _skip_quiet(self, most: int) -> int:
        """Play in one go the ticks before the next that can have an event, and give how many."""
        state = self.state
        if self._shifted or state.ball.waiting is not Input.NOTHING:
            return 0
        if quiet := min(most, state.world.timers[0].left - 1 if state.world.timers else most):
            self.run.pass_quietly(quiet)
        return self.state.ticks - state.ticks

    def _tick(self, key: Input) -> list[Event]:
        before = self.state
        if before.status != "playing":
            return []
        self._away = False
        if not self.live and key is not Input.NOTHING:
            self._last_key = key
        self.run.feed(key)
        self._shifted = self.state.world.ground != before.world.ground
        self._note(events := events_of(before, key, self.state))
        if self.state.status == "dead":
            self._died()
        return events

    def _take_stranding(self) -> bool:
        is_news = self.stranded and not self._reported_stranded and self.state.status == "playing"
        self._reported_stranded |= is_news
        return is_news

    def set_out(self, journey: Journey) -> Outcome | None:
        state = self.state
        if isinstance(journey, WaitUntilChange) and state.status == "playing":
            world = state.room.elapse(state.world, state.ball.cell, 1)[0]
            if world == state.world and not world.timers:
                return Refusal.NOTHING_WILL_CHANGE
        return super().set_out(journey)

    def _travel(self, key: Input) -> Outcome | None:
        assert self.journey is not None
        self.move(key)
        return TimePassed(self.journey.events)

    def ms_until_due(self) -> float | None:
        if not self.context.capabilities.keys:
            return None
        if self.replay_at is not None:
            return max(0.0, self.replay_at - self.context.clock.ms())
        return POLL_MS if self._check_is_due and not self.journey else super().ms_until_due()

    def advance_clock(self) -> Outcome | None:
        return super().advance_clock() if self.journey else self._news_of_the_check()

    @property
    def _check_is_due(self) -> bool:
        """It is running, or has an end that is yet to be reported."""
        has_news = self._reported_slow_check or self.stranded != self._reported_stranded
        return self.check.running or (has_news and not self.check.held and self.state.status == "playing")

    def _news_of_the_check(self) -> Notice | None:
        if not self._check_is_due:
            return None
        self.check.update(self.state)
        was_slow, self._reported_slow_check = self._reported_slow_check, self.check.showing
        if self._take_stranding():
            return Notice.FOUND_STRANDED
        if was_slow == self._reported_slow_check or self.stranded:
            return None
        return Notice.CHECK_IS_OVER if was_slow else Notice.CHECK_IS_SLOW

    def cancel_check(self) -> None:
        self.check.cancel(self.state)
        self._reported_slow_check = False

    def leave(self, resumable: bool) -> None:
        self.check.stop()
        super().leave(resumable)

    def hold(self, held: bool) -> None:
        self.check.held = held
        super().hold(held)

    def drawn_state(self) -> object:
        world = self.state.world
        counts = [timer._replace(left=beats(timer.left * TICK_MS)) for timer in world.timers if self._is_drawn(timer)]
        return self.state.ball.cell, world.ground, world.memos, world.hot, world.jumps, sorted(counts)

    def _is_drawn(self, timer: Timer) -> bool:
        """A trap's sleep has no count on the board, unless it is the time for which a hole stays open."""
        _, action, device, cells = timer
        state = self.state
        return (
            action != WAKE or device >= len(state.room.traps) or (bool(cells) and state.world.ground[cells[0]] == HOLE)
        )

    def _died(self) -> None:
        self.death_analysis = analyse_death(*self.run.lately(), self.run.conditions.pace == "live")
        self._died_at, self.late_ticks = self.context.clock.ms(), None
        if self.context.capabilities.draws and self.context.settings["death_replay"]:
            # A jump that is being held may not have begun to repeat yet.
            self.replay_at = self._died_at + (HeldKeys.FIRST_REPEAT_MS if self._last_key in JUMPS else AFTERMATH_MS)

    def jump_is_held(self) -> None:
        self.replay_at = None

    @property
    def stars(self) -> int:
        """Of a cleared room."""
        return stars(self.state.moves, self.par.moves, self.run.conditions.hinted)

    def hint_search(self) -> Callable[[], Hint | None]:
        """It may raise OutOfBudget."""
        step, state = self._hint_step, self.state
        return lambda: room_hint(step, state, route) if (route := self._hint_routes.route(state)) else None

    def take_hint(self, hint: Hint | None) -> HintGiven | Refusal:
        self.hold(True)  # live play waits while the hint is read
        given = super().take_hint(hint)
        self.hold(False)
        if isinstance(given, Refusal):
            return given
        is_a_target = isinstance(hint, PositionHint | WaypointHint)
        self._ghosts = hint.ghosts if isinstance(hint, PositionHint | WaypointHint) else self._ghosts
        self._hint_step = STEPS_BEFORE_THE_MOVE if is_a_target else self._hint_step + 1
        return replace(given, has_more=self._hint_step <= STEPS_BEFORE_THE_MOVE)

    @property
    def ghosts(self) -> tuple[Ghost, ...]:
        """Of the position that a hint gave, until all of it is reached."""
        left = still_to_reach(self._ghosts, self.view())
        self._ghosts = self._ghosts if left else ()
        return left if self.state.level.is_puzzle and self.state.status == "playing" else ()

    def rewind_search(self) -> Callable[[], WayBack]:
        """It can run as a task."""
        timeline = self.run.counter.timeline
        states = cast(Iterator[RoomState], chain([timeline.state], timeline.past))
        return partial(way_back, self.state.room, states)

    def rewind(self, found: WayBack) -> Outcome:
        if not self.undoes:
            return self.retrace(Input.UNDO)
        before = self.view()
        for _ in range(found.undos):
            self._retrace(Input.UNDO)
        if found.undos and found.can_finish is False:
            self.check.after_a_leap(self.state)
        return Rewound(found.undos, before, found.can_finish)

    def retrace(self, key: Input) -> Retraced | Refusal:
        was_lost, retraced = self.stranded, self._retrace(key)
        if isinstance(retraced, Refusal):
            return retraced
        self.check.after_a_leap(self.state, is_known_to_be_lost=was_lost and key is Input.REDO)
        return replace(retraced, is_newly_stranded=self._take_stranding())

    def _retrace(self, key: Input) -> Retraced | Refusal:
        if key is Input.UNDO and self.undoes and self.state.ticks and self.state.status != "completed":
            self.run.allow_undo()
        if self.run.accepts(key):
            self.hold(True)
            self._forget_the_moment()
        retraced = super().retrace(key)
        self.hold(False)
        return retraced

    def _forget_the_moment(self) -> None:
        self.check, self.replay_at, self._shifted = self.check.anew(), None, True
        self._reported_stranded = self._reported_slow_check = False

    @property
    def takes_a_bookmark(self) -> bool:
        return self.run.conditions.pace == "turns" and self.undoes and self.state.status != "completed"

    def set_bookmark(self) -> Outcome:
        if self.state.status != "playing":
            return Refusal.RUN_IS_OVER
        if not self.takes_a_bookmark:
            return Refusal.NO_BOOKMARKS_HERE
        if not (turns := kept_turns(self.run.inputs)):
            return Refusal.NOTHING_TO_BOOKMARK
        self.run.bookmark = turns
        self.save()
        return Notice.BOOKMARK_SET

    def go_to_bookmark(self) -> Outcome:
        """By undoing and playing turns, so that the run is still only its inputs."""
        if not (self.takes_a_bookmark and self.run.bookmark):
            return Refusal.NO_BOOKMARK
        before, now, wanted = self.view(), kept_turns(self.run.inputs), self.run.bookmark
        shared = sum(takewhile(bool, map(eq, now, wanted)))
        for _ in now[shared:]:
            self._retrace(Input.UNDO)
        for key in wanted[shared:]:
            self._tick(Input(key))
            self._finish_the_turn()
        self.take_events()
        self.save()
        self._forget_the_moment()
        self.check.after_a_leap(self.state)
        return BackAtBookmark(before, self._take_stranding())

    def feed(self, key: Input) -> tuple[Observation, ...]:
        observed = super().feed(key)
        if key is Input.REDO and self.state.status == "dead":
            self._died()
        return observed
