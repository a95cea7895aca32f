"""An attempt at a room, by turns. `live_room` adds the clock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import cast

from ...analysis.budget import OutOfBudget
from ...analysis.dead_ends import WayBack, way_back
from ...analysis.deaths import DeathAnalysis, analyse_death
from ...analysis.hint_routes import HintRoutes
from ...engine.grid import HOLE, Place
from ...engine.inputs import JUMPS, Input
from ...engine.observations import Observation
from ...engine.rooms.simulation import RoomState
from ...engine.world.state import WAKE, Timer
from ...engine.world.timing import BEAT, TICK_MS, beats
from ...english import counted, sentence
from ...records.stars import stars
from ...storage.text import InputError
from ...view.events import Event
from ...view.speech.changes import changes
from ...view.speech.death import death
from ...view.speech.events import in_full
from ...view.speech.overview import why_stranded
from ...view.speech.turn import danger, turn
from ...view.tick_events import events_of
from ..clock import HeldKeys
from ..context import GameContext
from ..levels.playlists import Playlist
from ..levels.progress import room_totals
from ..reply import Announcement
from ..tasks import POLL_MS
from ..travel.journeys import Journey, RouteJourney, WaitUntilChange
from . import room_hints
from .dead_end_check import DeadEndCheck
from .run import Run
from .session import Session

AFTERMATH_MS = 400  # the fatal frame stays this long, and a late key still counts as the reaction
_CHECKING = "Checking for a way to the finish... Press escape to cancel."


class RoomSession(Session):
    def __init__(self, playlist: Playlist, run: Run, context: GameContext, taken_up: bool = False) -> None:
        super().__init__(playlist, run, context, taken_up)
        self.death_analysis: DeathAnalysis | None = None
        self.replay_at: float | None = None  # when the death replay is due
        self.last_turn: list[Event] = []
        self.view_before = self._told_view = self.view()  # as of the last report but one, and as of the last
        self.check = DeadEndCheck(context.dead_end_cache(self.state.room), context, self.state)
        if taken_up:
            self.check.after_a_leap(self.state)
        self._told_stranded = self._told_of_check = False
        self._last_key = Input.NOTHING
        self._hint_routes = HintRoutes(self.state.room)
        self._hint_step = run.hints
        self._hint_ring: tuple[Place, ...] = ()
        self._late_ticks: int | None = None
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
        return room_totals(self.context.store, self.state.level).fewest_moves or 0

    def _with_this_run(self, best: int) -> int | str:
        is_a_best = self.state.status == "completed" and not self.run.conditions.hinted
        return min(filter(None, [best, self.state.moves if is_a_best else 0]), default="none")

    def move(self, key: Input, repeat: bool = False) -> Announcement | None:
        if self.state.status != "playing":
            if repeat and key in JUMPS:
                self.jump_is_held()
            return self.ended()
        return self.refusal(key) or self._report(self._turn(key))

    def refusal(self, key: Input) -> Announcement | None:
        """A jump that the room does not allow costs no turn."""
        if key in JUMPS and self.state.world.jumps == 0:
            return Announcement("No jumps remain." if self.state.level.jumps else "This room allows no jumps.", "bad")
        return None

    def one_tick(self) -> Announcement:
        """So that a pipe can show what happens off the beat. The run is then a live one."""
        if self.state.status == "playing":
            self.run.conditions = replace(self.run.conditions, pace="live")
        events = self._tick(Input.NOTHING)
        self.save()
        return self._report(events)

    def _turn(self, key: Input) -> list[Event]:
        self._last_key = key
        end, events = self.state.ticks + BEAT, self._tick(key)
        while self.state.status == "playing" and self._skip_quiet(left := end - self.state.ticks) < left:
            events += self._tick(Input.NOTHING)
        self.check.after_a_turn(self.state)
        self.save()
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
        self.run.feed(key)
        self._shifted = self.state.world.ground != before.world.ground
        self._note(events := events_of(before, key, self.state))
        if self.state.status == "dead":
            self._died()
        return events

    def _report(self, events: list[Event], travelled: str = "") -> Announcement:
        if self.view() is not self._told_view:
            self.view_before, self._told_view = self._told_view, self.view()
        self.last_turn = events
        if self.state.status != "playing":
            return self.ended()
        lost = self._news_of_stranding()
        before = self.view_before if self.state.room.loose else None
        return Announcement(turn(self.view(), events, self.speech, travelled, lost, before), "bad" if lost else "text")

    def _news_of_stranding(self) -> str:
        if not self.stranded or self._told_stranded or self.state.status != "playing":
            return ""
        self._told_stranded = True
        return sentence("Stranded: no way to the finish remains.", why_stranded(self.view()), self.ways_on())

    def last_turn_in_full(self) -> str:
        """Or what an undo or a redo changed."""
        if self.last_turn or self.view_before is self._told_view:
            return sentence(*in_full(self.view(), self.last_turn)) or "Nothing has changed."
        return sentence(*changes(self.view_before, self.view(), self.speech, tilted=False))

    def set_out(self, journey: Journey) -> Announcement | None:
        state = self.state
        if isinstance(journey, WaitUntilChange) and state.status == "playing":
            world = state.room.elapse(state.world, state.ball.cell, 1)[0]
            if world == state.world and not world.timers:
                return Announcement("Nothing will change until you move.")
        return super().set_out(journey)

    def _travel(self, key: Input) -> Announcement | None:
        assert self.journey is not None
        self._turn(key)
        return None if self.state.status == "playing" else self._report(self.journey.events)

    def _arrival(self, journey: Journey) -> Announcement:
        if isinstance(journey, WaitUntilChange):
            waited = f"Waited {counted(journey.inputs, 'turn')}." if journey.inputs else "No time to wait."
            return self._report(journey.events, waited)
        if not journey.inputs:
            return Announcement(sentence("Not that way.", self.situation()))
        short = len(journey.route) - journey.inputs if isinstance(journey, RouteJourney) else 0
        cause = journey.interruption and journey.interruption.thing
        why = f" for the {cause.kind}" if cause else " before danger"
        moves = counted(journey.inputs, "move")
        return self._report(journey.events, f"{moves}; paused{why}, {short} to go." if short else f"{moves}.")

    def ms_to_pump(self) -> float | None:
        if not self.context.capabilities.keys:
            return None
        if self.replay_at is not None:
            return max(0.0, self.replay_at - self.context.clock.ms())
        return POLL_MS if self._check_is_due and not self.journey else super().ms_to_pump()

    def pump(self) -> Announcement | None:
        return super().pump() if self.journey else self._check_on()

    @property
    def _check_is_due(self) -> bool:
        """It is running, or has an end that the player has yet to hear of."""
        untold = self._told_of_check or self.stranded != self._told_stranded
        return self.check.running or (untold and not self.check.held and self.state.status == "playing")

    def _check_on(self) -> Announcement | None:
        """A screen shows a slow check by itself. A listener is told as it begins to show, and as it ends."""
        if not self._check_is_due:
            return None
        self.check.update(self.state)
        was_told, self._told_of_check = self._told_of_check, self.check.showing and self.context.by_ear
        if self.stranded and not self._told_stranded:
            return self._report([] if self.live else self.last_turn)
        if was_told == self._told_of_check or self.stranded:
            return None
        # Speech may cut the turn's sentence short, so its danger is said again.
        return Announcement(sentence(danger(self.view(), self.speech), "The check is over." if was_told else _CHECKING))

    def cancel_check(self) -> None:
        self.check.cancel(self.state)
        self._told_of_check = False

    def leave(self, resumable: bool) -> None:
        self.check.stop()
        super().leave(resumable)

    def hold(self, held: bool) -> None:
        self.check.held = held
        super().hold(held)

    def looks(self) -> object:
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
        self._died_at, self._late_ticks = self.context.clock.ms(), None
        if self.context.capabilities.draws and self.context.settings["death_replay"]:
            # A jump that is being held may not have begun to repeat yet.
            self.replay_at = self._died_at + (HeldKeys.FIRST_REPEAT_MS if self._last_key in JUMPS else AFTERMATH_MS)

    def jump_is_held(self) -> None:
        self.replay_at = None

    def cause_of_death(self) -> str:
        assert self.death_analysis is not None
        return death(self.death_analysis.cause(self._late_ticks), self.speech)

    def ended(self) -> Announcement:
        if self.state.status == "dead":
            return Announcement(sentence(self.cause_of_death(), self.ways_on()), "bad")
        cleared = self.cleared()
        retry = f"{self.context.how_to('restart')} to retry."
        return cleared._replace(text=sentence(cleared.text, super().ended().text, retry))

    def standing(self) -> tuple[str, int]:
        """Of a cleared room: its moves against par, and its stars."""
        moves, target = self.state.moves, self.par.moves
        return counted(moves, "move") + (f", par {target}" if target else ""), stars(
            moves, target, self.run.conditions.hinted
        )

    def cleared(self) -> Announcement:
        self.look_for_par()
        moves, won = self.standing()
        if not self.par.is_over:
            return Announcement(f"Cleared in {moves}.", "good", f"Cleared in {moves}")
        text = f"{moves}: {counted(won, 'star')}" + (", after a hint" if self.run.conditions.hinted else "")
        return Announcement(f"Cleared in {text}.", "good", f"Cleared in {text}")

    def hint_search(self) -> Callable[[], Announcement | None]:
        step, state, view, speech = self._hint_step, self.state, self.view(), self.speech

        def search() -> Announcement | None:
            try:
                route = self._hint_routes.route(state)
            except OutOfBudget:
                raise InputError("This room has too many possibilities to search for a hint") from None
            return room_hints.hint(step, state, view, route, speech) if route else None

        return search

    def take_hint(self, hint: Announcement | None) -> Announcement:
        if hint:
            self._hint_step = room_hints.STEPS_BEFORE_THE_MOVE if hint.ring else self._hint_step + 1
            self._hint_ring = hint.ring
        self.hold(True)  # live play waits while the hint is read
        said = super().take_hint(hint)
        self.hold(False)
        if said.picked:
            self.queries.choose(self.view(), said.picked)
        has_more = hint and self._hint_step <= room_hints.STEPS_BEFORE_THE_MOVE
        more = f"{self.context.how_to('hint')} for more." if has_more else ""
        return said._replace(text=sentence(said.text, more))

    @property
    def hint_ring(self) -> tuple[Place, ...]:
        """The cells of the position that a hint gave, until it is reached."""
        view = self.view()
        if {view.ball, *(piece.cells[0] for piece in view.loose)}.issuperset(self._hint_ring):
            self._hint_ring = ()
        return self._hint_ring if self.state.level.is_puzzle and view.status == "playing" else ()

    def ways_on(self) -> str:
        if self.stranded and self.undoes and self.state.status == "playing":
            back = self.context.how_to("undo" if self.context.capabilities.keys else "rewind")
            return f"{back} to go back to where there was one. {self.context.how_to('restart')} to restart."
        return super().ways_on()

    def rewind_search(self) -> Callable[[], WayBack]:
        """It can run as a task."""
        timeline = self.run.counter.timeline
        states = cast(Iterator[RoomState], chain([timeline.state], timeline.past))
        return partial(way_back, self.state.room, states)

    def rewind(self, found: WayBack) -> Announcement:
        if not self.undoes:
            return self.retrace(Input.UNDO)
        doubt = {
            True: "",
            False: "This room cannot be finished at all.",
            None: "This room has too many possibilities to tell whether the finish can be reached from here.",
        }[found.can_finish]
        if not found.undos:
            return Announcement(doubt or "The finish can still be reached from here.")
        before = self.view()
        for _ in range(found.undos):
            self._retrace(Input.UNDO)
        self.view_before = before
        if found.can_finish is False:
            self.check.after_a_leap(self.state)
        return Announcement(sentence(f"Undone, {counted(found.undos, 'turn')}.", self._since(before), doubt))

    def retrace(self, key: Input) -> Announcement:
        was, was_lost = self.state, self.stranded
        said = self._retrace(key)
        if self.state is not was:
            self.check.after_a_leap(self.state, is_known_to_be_lost=was_lost and key is Input.REDO)
        lost = self._news_of_stranding()
        return Announcement(sentence(said.text, lost), "bad") if lost else said

    def _retrace(self, key: Input) -> Announcement:
        if key is Input.UNDO and self.undoes and self.state.ticks and self.state.status != "completed":
            self.run.allow_undo()
        if self.run.accepts(key):
            self.hold(True)
            self.check, self.replay_at, self.last_turn = self.check.anew(), None, []
            self._told_stranded = self._told_of_check = False
            self._shifted, self.view_before = True, self.view()
        said = super().retrace(key)
        self._told_view = self.view()
        self.hold(False)
        return said

    def feed(self, key: Input) -> tuple[Observation, ...]:
        observed = super().feed(key)
        if key is Input.REDO and self.state.status == "dead":
            self._died()
        return observed
