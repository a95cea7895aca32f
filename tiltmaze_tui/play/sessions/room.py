"""An attempt at a trap room, by turns. `live` adds the clock."""

from collections.abc import Callable
from functools import cached_property
from typing import cast

from ...engine.grid import HOLE
from ...engine.inputs import JUMPS, Input
from ...engine.observations import Observation
from ...engine.traps.simulation import RoomState
from ...engine.traps.timing import BEAT, TICK_MS, beats
from ...engine.traps.world import WAKE, Timer
from ...proofs.budget import OutOfBudget
from ...proofs.hints import Guide
from ...proofs.inquest import Inquest, hold_inquest
from ...records.standings import stars
from ...storage.text import InputError
from ...view.changes import events_of
from ...view.events import Event
from ...view.speech.death import death
from ...view.speech.turn import danger, turn
from ...view.speech.words import counted, sentence
from ..clock import HeldKeys
from ..courses import Course, par
from ..reply import Said
from ..surroundings import Surroundings
from . import hinting
from .checking import Check
from .run import Run
from .session import Session
from .travel import Journey, Vigil, Walk

AFTERMATH_MS = 400  # the fatal frame stays this long, and a late key still counts as the reaction
_CHECKING = "Checking for a way to the finish... Press escape to cancel."


class RoomSession(Session):
    def __init__(self, course: Course, run: Run, around: Surroundings, taken_up: bool = False) -> None:
        super().__init__(course, run, around, taken_up)
        self.inquest: Inquest | None = None
        self.replay_at: float | None = None  # when the death replay is due
        self.last_turn: list[Event] = []
        lookout = around.lookout_in(self.state.room)
        self.check = Check(lookout, around.clock, around.front.keys, None if taken_up else self.state)
        self._told_stranded = self._told_of_check = False
        self._last_key = Input.NOTHING
        self._guide = Guide(self.state.room)
        self._late_ticks: int | None = None
        self._died_at = 0.0
        self._shifted = True  # the room or its ground is new, which a trap may answer in the next tick

    @property
    def state(self) -> RoomState:
        return cast(RoomState, self.run.observer.timeline.state)

    @property
    def stranded(self) -> bool:
        return self.check.stranded

    @property
    def undoes(self) -> bool:
        return super().undoes or (not self.live and self.around.front.undoes)

    def _best_text(self) -> str:
        if not self._best_for:
            self._best_for = self.run.conditions.course
            self._best = self.course.tally(self.around.archive).fewest_moves or 0
        return f"Best {self._best or 'none'}" + (f", par {self._par}" if self._par else "")

    @cached_property
    def _par(self) -> int | None:
        return par("traps", self.state.level)

    def move(self, key: Input, repeat: bool = False) -> Said | None:
        if self.state.status != "playing":
            if repeat and key in JUMPS:
                self.jump_is_held()
            return self.ended()
        return self.refusal(key) or self._report(self._turn(key))

    def refusal(self, key: Input) -> Said | None:
        """A jump that the room does not allow costs no turn."""
        if key in JUMPS and self.state.world.jumps == 0:
            return Said("No jumps remain." if self.state.level.jumps else "This room allows no jumps.", "bad")
        return None

    def one_tick(self) -> Said:
        """So that a pipe can show what happens off the beat. The run is then a live one."""
        if self.state.status == "playing":
            self.run.conditions = self.run.conditions._replace(pace="live")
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
        if quiet := min(most, state.world.timers[0][0] - 1 if state.world.timers else most):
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

    def _report(self, events: list[Event], travelled: str = "") -> Said:
        self.last_turn = events
        if self.state.status != "playing":
            return self.ended()
        lost = ""
        if self.stranded and not self._told_stranded:
            self._told_stranded, lost = True, f"Stranded: no way to the finish remains. {self.ways_on()}"
        return Said(turn(self.view(), events, self.manner, travelled, lost), "bad" if lost else "text")

    def set_out(self, journey: Journey) -> Said | None:
        state = self.state
        if isinstance(journey, Vigil) and state.status == "playing":
            world = state.room.elapse(state.world, state.ball.cell, 1)[0]
            if world == state.world and not world.timers:
                return Said("Nothing will change until you move.")
        return super().set_out(journey)

    def _travel(self, key: Input) -> Said | None:
        assert self.journey is not None
        self._turn(key)
        return None if self.state.status == "playing" else self._report(self.journey.events)

    def _arrival(self, journey: Journey) -> Said:
        if isinstance(journey, Vigil):
            waited = f"Waited {counted(journey.inputs, 'turn')}." if journey.inputs else "No time to wait."
            return self._report(journey.events, waited)
        if not journey.inputs:
            return self._report([], "Not that way.")
        short = len(journey.route) - journey.inputs if isinstance(journey, Walk) else 0
        cause = journey.interruption and journey.interruption.thing
        why = f" for the {cause.kind}" if cause else ""
        moves = counted(journey.inputs, "move")
        return self._report(journey.events, f"{moves}; paused{why}, {short} to go." if short else f"{moves}.")

    def ms_to_pump(self) -> float | None:
        if not self.around.front.keys:
            return None
        if self.replay_at is not None:
            return max(0.0, self.replay_at - self.around.clock.ms())
        return 0.0 if self._check_is_due and not self.journey else super().ms_to_pump()

    def pump(self) -> Said | None:
        return super().pump() if self.journey else self._check_on()

    @property
    def _check_is_due(self) -> bool:
        """It has states to search, or an end that a listener has yet to hear of."""
        return self.check.due or (self._told_of_check and not self.check.held and self.state.status == "playing")

    def _check_on(self) -> Said | None:
        """A screen shows a slow check by itself. A listener is told as it begins to show, and as it ends."""
        if not self._check_is_due:
            return None
        self.check.go_on(self.state)
        was_told, self._told_of_check = self._told_of_check, self.check.showing and self.around.by_ear
        if self.stranded and not self._told_stranded:
            return self._report([] if self.live else self.last_turn)
        if was_told == self._told_of_check or self.stranded:
            return None
        # Speech may cut the turn's sentence short, so its danger is said again.
        return Said(sentence(danger(self.view(), self.manner), "The check is over." if was_told else _CHECKING))

    def cancel_check(self) -> None:
        self.check.cancel(self.state)
        self._told_of_check = False

    def hold(self, held: bool) -> None:
        self.check.held = held
        super().hold(held)

    def looks(self) -> object:
        world = self.state.world
        counts = [(beats(timer[0] * TICK_MS), *timer[1:]) for timer in world.timers if self._is_drawn(timer)]
        return self.state.ball.cell, world.ground, world.memos, world.hot, world.jumps, sorted(counts)

    def _is_drawn(self, timer: Timer) -> bool:
        """A trap's sleep has no count on the board, unless it is the time for which a hole stays open."""
        _, action, device, cells = timer
        state = self.state
        return (
            action != WAKE or device >= len(state.room.traps) or (bool(cells) and state.world.ground[cells[0]] == HOLE)
        )

    def _died(self) -> None:
        self.inquest = hold_inquest(*self.run.lately(), self.run.conditions.pace == "live")
        self._died_at, self._late_ticks = self.around.clock.ms(), None
        if self.around.front.draws and self.around.settings["death_replay"]:
            # A jump that is being held may not have begun to repeat yet.
            self.replay_at = self._died_at + (HeldKeys.FIRST_REPEAT_MS if self._last_key in JUMPS else AFTERMATH_MS)

    def jump_is_held(self) -> None:
        self.replay_at = None

    def cause_of_death(self) -> str:
        assert self.inquest is not None
        return death(self.inquest.cause(self._late_ticks), self.manner)

    def ended(self) -> Said:
        if self.state.status == "dead":
            return Said(sentence(self.cause_of_death(), self.ways_on()), "bad")
        cleared = self.cleared()
        retry = f"{self.around.how_to('restart')} to retry."
        return cleared._replace(text=sentence(cleared.text, super().ended().text, retry))

    def standing(self) -> tuple[str, int]:
        """Of a cleared room: its moves against par, and its stars."""
        moves, target = self.state.moves, self._par
        return counted(moves, "move") + (f", par {target}" if target else ""), stars(
            moves, target, self.run.conditions.hinted
        )

    def cleared(self) -> Said:
        moves, won = self.standing()
        text = f"{moves}: {counted(won, 'star')}" + ", after a hint" * self.run.conditions.hinted
        return Said(f"Cleared in {text}.", "good", f"Cleared in {text}")

    def hint_search(self) -> Callable[[], Said | None]:
        step, state, view, manner = self.run.hints, self.state, self.view(), self.manner

        def search() -> Said | None:
            try:
                route = self._guide.route(state)
            except OutOfBudget:
                raise InputError("This room has too many possibilities to search for a hint") from None
            return hinting.hint(step, state, view, route, manner) if route else None

        return search

    def take_hint(self, hint: Said | None) -> Said:
        step = self.run.hints
        self.hold(True)  # live play waits while the hint is read
        said = super().take_hint(hint)
        self.hold(False)
        if said.picked:
            self.survey.choose(self.view(), said.picked)
        more = f"{self.around.how_to('hint')} for more." if hint and step < hinting.STEPS_BEFORE_THE_MOVE else ""
        return said._replace(text=sentence(said.text, more))

    def retrace(self, key: Input) -> Said:
        if key is Input.UNDO and self.undoes and self.state.ticks and self.state.status != "completed":
            self.run.allow_undo()
        if self.run.accepts(key):
            self.hold(True)
            self.check, self.replay_at, self.last_turn = self.check.anew(), None, []
            self._told_stranded = self._told_of_check = False
            self._shifted = True
        said = super().retrace(key)
        self.hold(False)
        return said

    def feed(self, key: Input) -> tuple[Observation, ...]:
        observed = super().feed(key)
        if key is Input.REDO and self.state.status == "dead":
            self._died()
        return observed
