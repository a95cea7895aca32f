"""A run on a playlist: an input goes in, and its outcome and events come out. Mazes need no more than this."""

from collections.abc import Callable

from ...analysis.maze_solver import solution_of
from ...engine.classic import MazeState
from ...engine.grid import EDGE, beside
from ...engine.inputs import Input
from ...engine.level import MAZE_RULES
from ...engine.observations import Observation, ObservationKind
from ...storage.runs.place_text import source_of
from ...storage.runs.run_store import StoreFault
from ...storage.runs.unsaved_runs import UnsavedRun
from ...view.events import Event, EventKind
from ...view.snapshot import Scorecard, View, view_of
from ..context import GameContext
from ..levels.daily import name_of
from ..levels.playlists import Playlist
from ..travel.journeys import Journey
from .hints import Hint, MoveHint
from .outcomes import HintGiven, JourneyEnded, MazeBump, Notice, Outcome, Refusal, Retraced
from .par_search import ParSearch
from .run import Run

_DRAWN_MOVE_MS = 50  # of a journey, where it can be watched
_CHANGES = {ObservationKind.MOVE: EventKind.STEPPED, ObservationKind.FINISH: EventKind.FINISHED}


class Session:
    live = False

    def __init__(
        self, playlist: Playlist, run: Run, context: GameContext, taken_up: bool, hints_given: set[object]
    ) -> None:
        self.playlist, self.run, self.context = playlist, run, context
        self.was_taken_up, self.hints_given = taken_up, hints_given
        self.journey: Journey | None = None
        self._next_move_at = 0.0
        self._events: list[Event] = []
        self._best_for = ""
        self._best = 0
        self._viewed: tuple[object, View] | None = None
        self._away = taken_up  # time away from the game ends with the next input
        self.par = ParSearch(run.conditions.game, playlist.level, context.tasks)
        if context.capabilities.keys:  # a pipe would wait for it, so there it is found only when it is told
            self.look_for_par()

    @property
    def running(self) -> bool:
        """Whether time is passing by itself."""
        return False

    def view(self) -> View:
        state, pace = self.run.state, self.run.conditions.pace
        if self._viewed is None or self._viewed[0] is not state or self._viewed[1].pace != pace:
            self._viewed = state, view_of(state, pace)
        return self._viewed[1]

    def card(self) -> Scorecard:
        state, playlist, counter = self.run.state, self.playlist, self.run.counter
        return Scorecard(
            self.run.conditions.game,
            name_of(playlist.day) if playlist.day else state.level.world or playlist.pack.title,
            self._level_name(),
            *playlist.position(state.level_index + 1 if isinstance(state, MazeState) else playlist.number),
            playlist.carried_score + (0 if playlist.is_counted else counter.score),
            self._best_text(),
            playlist.carried_levels + (0 if playlist.is_counted else sum(log.completed for log in counter.logs)),
            playlist.is_endless,
            self.par.moves,
        )

    def _level_name(self) -> str:
        """The daily of a past day is named by its date."""
        day, level = self.playlist.day, self.run.state.level
        if day is None or day == self.context.clock.today():
            return level.name
        return f"Puzzle of {day}"

    def look_for_par(self) -> None:
        """Classic's mazes are played for points, and show none."""
        if not self.par.is_over and (self.run.conditions.game != MAZE_RULES or self.playlist.is_endless):
            self.par.start()

    def _best_text(self) -> str:
        if self.run.conditions.game == MAZE_RULES and self.playlist.is_endless:
            return ""
        conditions = self.run.conditions
        if conditions.conditions_hash != self._best_for:
            try:
                self._best = self._stored_best()
            except StoreFault:
                return "Best unknown"
            self._best_for = conditions.conditions_hash
        return f"Best {best}" if (best := self._with_this_run(self._best)) else ""

    def _stored_best(self) -> int:
        return self.context.store.best_score(self.run.conditions.conditions_hash, self.run.id)

    def _with_this_run(self, best: int) -> int:
        return max(best, self.run.counter.score)

    def take_events(self) -> list[Event]:
        """What has changed since this was last asked."""
        events, self._events = self._events, []
        return events

    def _note(self, events: list[Event]) -> None:
        self._events += events
        if self.journey:
            self.journey.note(events)

    def save(self, resumable: bool = True) -> None:
        if self.run.begun:
            resumable = resumable and self.context.capabilities.keys and self.run.state.status == "playing"
            self.context.store.saver.offer(UnsavedRun(self.run.record(), source_of(self.playlist.place), resumable))

    def leave(self, resumable: bool) -> None:
        self.par.stop()
        # An ended run was saved as it ended, and saving it again would move its end.
        if self.run.state.status == "playing":
            self.run.count_time(False)
            self.save(resumable)

    def hold(self, held: bool) -> None:
        """Stop or restart time, for a pause, a menu and the like."""
        self.run.count_time(not held and not self._away)

    def go_on(self) -> None:
        """After a pause."""

    def feed(self, key: Input) -> tuple[Observation, ...]:
        self._away = False
        observed = self.run.feed(key)
        self.save()
        return observed

    def move(self, key: Input, repeat: bool = False) -> Outcome | None:
        """`repeat` is set for a key that is being held. None where there is no outcome yet."""
        before = self.run.state
        if before.status != "playing":
            return Refusal.RUN_IS_OVER
        if not self.run.accepts(key):
            return Refusal.ONLY_TILTS
        observed, target = self.feed(key)[-1], beside(before.place, key)
        change = _CHANGES.get(observed.kind, EventKind.BLOCKED)
        self._note([Event(change, None, (target,), key)])
        if change is EventKind.BLOCKED:
            obstacle = "edge" if before.level.grid.at(target) == EDGE else observed.obstacle or ""
            return MazeBump(key, obstacle, observed.kind is ObservationKind.REPEATED_CONTACT)
        return Notice.MAZE_STEPPED if change is EventKind.STEPPED else Notice.MAZE_FINISHED

    def set_out(self, journey: Journey) -> Outcome | None:
        if self.run.state.status != "playing":
            return Refusal.RUN_IS_OVER
        self.journey = journey
        return self._travel_on() if self.context.capabilities.draws else self.finish_pending_moves()

    def finish_pending_moves(self) -> Outcome | None:
        """Before a command is obeyed, so that how fast a journey is drawn changes nothing."""
        outcome = None
        while self.journey:
            outcome = self._travel_on()
        return outcome

    def _travel_on(self) -> Outcome | None:
        """One input. There is an outcome only at the journey's end."""
        journey = self.journey
        assert journey is not None
        if key := journey.next(self.view()):
            journey.inputs += 1
            self._next_move_at = self.context.clock.ms() + _DRAWN_MOVE_MS
            outcome = self._travel(key)
            if not any(event.kind in (EventKind.FINISHED, EventKind.DIED) for event in journey.events[-2:]):
                return None
        else:
            outcome = JourneyEnded(journey, self._take_stranding())
        self.journey = None
        return outcome

    def _travel(self, key: Input) -> Outcome | None:
        return self.move(key)

    def _take_stranding(self) -> bool:
        """True once, when the finish has gone out of reach."""
        return False

    def ms_until_due(self) -> float | None:
        """When `advance_clock` is next needed."""
        return max(0.0, self._next_move_at - self.context.clock.ms()) if self.journey else None

    def advance_clock(self) -> Outcome | None:
        return self._travel_on() if self.journey and self._next_move_at <= self.context.clock.ms() else None

    def drawn_state(self) -> object:
        """Equal for two moments that are drawn alike."""
        return self.run.state.place, self.run.state.moves

    @property
    def undoes(self) -> bool:
        return self.run.conditions.practice

    def hint_search(self) -> Callable[[], Hint | None]:
        """It changes nothing, and so can run as a task. It gives None if there is no way."""
        state = self.run.state

        def search() -> Hint | None:
            key = solution_of(state.level.grid).first_step(state.place) if state.status == "playing" else None
            return MoveHint(key, (state.level.version, state.place)) if key else None

        return search

    def take_hint(self, hint: Hint | None) -> HintGiven | Refusal:
        if self.run.state.status == "completed":
            return Refusal.RUN_IS_OVER
        if hint is None:
            return Refusal.NO_WAY_REMAINS
        was_hinted = self.run.conditions.hinted
        if self.run.accepts(Input.HINT) and not (was_hinted and hint in self.hints_given):
            self.hints_given.add(hint)
            self.feed(Input.HINT)
        return HintGiven(hint, is_the_first=self.run.conditions.hinted and not was_hinted)

    def retrace(self, key: Input) -> Retraced | Refusal:
        """Undo or redo."""
        if not self.undoes:
            return Refusal.UNDO_NEEDS_PRACTICE if key is Input.UNDO else Refusal.REDO_NEEDS_PRACTICE
        if not self.run.accepts(key):
            return Refusal.NOTHING_TO_UNDO if key is Input.UNDO else Refusal.NOTHING_TO_REDO
        before = self.view()
        self.feed(key)
        return Retraced(key, before)
