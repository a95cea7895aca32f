"""A run on a playlist, with its saving, its journeys and its sentences. Mazes need no more than this."""

import re
from collections.abc import Callable

from ...analysis.maze_solver import solution_of
from ...engine.classic import MazeState
from ...engine.grid import EDGE, beside
from ...engine.inputs import Input
from ...engine.level import MAZES
from ...engine.observations import Observation, ObservationKind
from ...english import capital, counted, sentence
from ...storage.levels.packs import SHIPPED
from ...storage.runs.place_text import source_of
from ...storage.runs.run_store import StoreFault
from ...storage.runs.unsaved_runs import UnsavedRun
from ...view.events import Event, EventKind
from ...view.snapshot import Scorecard, View, view_of
from ...view.speech.status import heading
from ...view.speech.things import pieces_in_brief
from ...view.speech.turn import junction, turn
from ...view.speech.words import SpeechOptions
from ..context import GameContext
from ..levels.daily import is_finished
from ..levels.par import par
from ..levels.playlists import Playlist
from ..modes import Mode, Playing
from ..reply import Announcement
from ..travel.journeys import CorridorJourney, Journey
from .board_queries import BoardQueries
from .par_search import ParSearch
from .run import Run

_DRAWN_MOVE_MS = 50  # of a journey, where it can be watched


class Session:
    live = False

    def __init__(self, playlist: Playlist, run: Run, context: GameContext, taken_up: bool = False) -> None:
        self.playlist, self.run, self.context = playlist, run, context
        self.mode: Mode = Playing()
        self.queries = BoardQueries()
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

    @property
    def speech(self) -> SpeechOptions:
        return self.context.speech(self.live)

    def view(self) -> View:
        state, pace = self.run.state, self.run.conditions.pace
        if self._viewed is None or self._viewed[0] is not state or self._viewed[1].pace != pace:
            self._viewed = state, view_of(state, pace)
        return self._viewed[1]

    def card(self) -> Scorecard:
        state, playlist, counter = self.run.state, self.playlist, self.run.counter
        return Scorecard(
            self.run.conditions.game,
            state.level.world or playlist.pack.title,
            self._level_name(),
            *playlist.position(state.level_index + 1 if isinstance(state, MazeState) else playlist.number),
            playlist.carried_score + counter.score,
            self._best_text(),
            playlist.carried_levels + sum(log.completed for log in counter.logs),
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
        if not self.par.is_over and (self.run.conditions.game != MAZES or self.playlist.is_endless):
            self.par.start()

    def _best_text(self) -> str:
        if self.run.conditions.game == MAZES and self.playlist.is_endless:
            return ""
        conditions = self.run.conditions
        if conditions.comparison_key != self._best_for:
            try:
                self._best = self._stored_best()
            except StoreFault:
                return "Best unknown"
            self._best_for = conditions.comparison_key
        return f"Best {self._with_this_run(self._best)}"

    def _stored_best(self) -> int:
        return self.context.store.best_score(self.run.conditions.comparison_key, self.run.id)

    def _with_this_run(self, best: int) -> int | str:
        return max(best, self.run.counter.score)

    def take_events(self) -> list[Event]:
        """What has changed since this was last asked."""
        events, self._events = self._events, []
        return events

    def _note(self, events: list[Event]) -> None:
        self._events += events
        if self.journey:
            self.journey.note(events)

    def situation(self) -> str:
        return turn(self.view(), (), self.speech) if self.run.state.status == "playing" else self.ended().text

    def opening(self) -> str:
        return sentence(self.introduction(), self.situation() if self.context.by_ear else "")

    def so_far(self) -> str:
        """The opening of a run that is taken up. A drawn status pane says the rest."""
        card = self.card()
        counts = f"Score {card.score}. Moves {self.run.state.moves}."
        return sentence(
            heading(card),
            self._newer_daily(),
            sentence(counts, "Live." if self.live else "", self.situation()) if self.context.by_ear else "",
        )

    def introduction(self) -> str:
        """In a level's own words, {wait} and {jump} name the player's keys, and {show X} is for the eye only."""
        intro = re.sub(r"\{(wait|jump)\}", lambda found: self.context.how_to(found[1]), self.run.state.level.intro)
        intro = re.sub(r" ?\{show ([^}]*)\}", r" \1" if self.context.capabilities.draws else "", intro)
        if not intro and self.playlist.source not in SHIPPED and self.card().number == 1:
            intro = pieces_in_brief(self.view())
        return sentence(heading(self.card()), intro, self._newer_daily())

    def _newer_daily(self) -> str:
        day, context = self.playlist.day, self.context
        today = context.clock.today()
        if day is None or day >= today or is_finished(context.store, today):
            return ""
        return f"A new daily is waiting. {context.how_to('daily')} for it."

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

    def move(self, key: Input, repeat: bool = False) -> Announcement | None:
        """None where there is nothing to say yet."""
        before = self.run.state
        if before.status != "playing":
            return self.ended()
        if not self.run.accepts(key):
            return Announcement("A maze has no jumping or waiting: only tilts.")
        observed, target = self.feed(key)[-1], beside(before.place, key)
        change = {ObservationKind.MOVE: EventKind.STEPPED, ObservationKind.FINISH: EventKind.FINISHED}.get(
            observed.kind, EventKind.BLOCKED
        )
        self._note([Event(change, None, (target,), key)])
        if change is EventKind.STEPPED:
            return Announcement(self.situation())
        if change is EventKind.BLOCKED:
            obstacle = "edge" if before.level.grid.at(target) == EDGE else observed.obstacle or ""
            return self._failure(observed, f"{capital(obstacle)} {self.speech.way(key.word)}.")
        if self.run.state.status == "completed":
            return self.ended()
        card = self.card()
        done = f"Level {card.number - 1} finished"
        return Announcement(sentence(f"{done}. Score {card.score}.", self.opening()), "good", done)

    def set_out(self, journey: Journey) -> Announcement | None:
        if self.run.state.status != "playing":
            return self.ended()
        self.journey = journey
        return self._travel_on() if self.context.capabilities.draws else self.hurry()

    def hurry(self) -> Announcement | None:
        """Make the rest of a journey at once, so that how fast it is drawn changes nothing."""
        said = None
        while self.journey:
            said = self._travel_on()
        return said

    def catch_up(self) -> Announcement | None:
        """What the clock owes before a command is obeyed."""
        return self.hurry()

    def _travel_on(self) -> Announcement | None:
        """One input, and at the journey's end what there is to say of it all."""
        journey = self.journey
        assert journey is not None
        if key := journey.next(self.view()):
            journey.inputs += 1
            self._next_move_at = self.context.clock.ms() + _DRAWN_MOVE_MS
            said = self._travel(key)
            if not any(event.kind in (EventKind.FINISHED, EventKind.DIED) for event in journey.events[-2:]):
                return None
        else:
            said = self._arrival(journey)
        self.journey = None
        return said

    def _travel(self, key: Input) -> Announcement | None:
        return self.move(key)

    def _arrival(self, journey: Journey) -> Announcement:
        if not journey.inputs:
            return Announcement(f"That way is shut. {self.situation()}")
        if isinstance(journey, CorridorJourney):
            return Announcement(f"{counted(journey.inputs, 'move')}. {junction(self.view(), self.speech)}")
        return Announcement(f"{counted(journey.inputs, 'move')}. {self.situation()}")

    def ms_to_pump(self) -> float | None:
        """When `pump` is next needed."""
        return max(0.0, self._next_move_at - self.context.clock.ms()) if self.journey else None

    def pump(self) -> Announcement | None:
        return self._travel_on() if self.journey and self._next_move_at <= self.context.clock.ms() else None

    def looks(self) -> object:
        """Equal for two moments that are drawn alike."""
        return self.run.state.place, self.run.state.moves

    def _failure(self, contact: Observation, what: str) -> Announcement:
        view = self.view()
        if view.status == "deadlocked":
            return Announcement(sentence(what, self.ended().text), "bad")
        if not view.strict:
            return Announcement(what, "bad")
        cost = (
            "The same failure again costs nothing."
            if contact.kind is ObservationKind.REPEATED_CONTACT
            else "One failure."
        )
        return Announcement(
            sentence(what, "" if self.speech.brief else cost, "Another, different one ends the run."), "bad"
        )

    @property
    def undoes(self) -> bool:
        return self.run.conditions.practice

    def ways_on(self) -> str:
        undo = f"{self.context.how_to('undo')} to undo." if self.undoes else ""
        return sentence(undo, f"{self.context.how_to('restart')} to restart.")

    def ended(self) -> Announcement:
        card, how_to = self.card(), self.context.how_to
        if self.run.state.status != "completed":
            return Announcement(f"Deadlocked by a second failure. {self.ways_on()}", "bad")
        onward = f"{how_to('next puzzle')} for the puzzles, with marbles." if self.playlist.source == "classic" else ""
        done = f"Completed: {counted(card.completed, 'level')}. Score {card.score}."
        return Announcement(
            sentence(done, onward, f"{how_to('results')} for results."), "good", f"Completed: {card.score} points"
        )

    def cleared(self) -> Announcement:
        """For a completed run that another follows at once."""
        moves = counted(self.run.state.moves, "move")
        return Announcement(
            f"Finished in {moves}, par {par(MAZES, self.playlist.level)}.", "good", f"Finished in {moves}"
        )

    def hint_search(self) -> Callable[[], Announcement | None]:
        """It changes nothing, and so can run as a task. It gives None if there is no way."""
        state, speech = self.run.state, self.speech

        def search() -> Announcement | None:
            key = solution_of(state.level.grid).first_step(state.place) if state.status == "playing" else None
            return Announcement(f"Hint: {speech.way(key.word)}.") if key else None

        return search

    def take_hint(self, hint: Announcement | None) -> Announcement:
        if self.run.state.status == "completed":
            return self.ended()
        if hint is None:
            return Announcement(sentence("No way to the finish remains.", self.ways_on()), "bad")
        first = not self.run.conditions.hinted
        if self.run.accepts(Input.HINT):
            self.feed(Input.HINT)
        cost = "This run now counts as assisted." if first and self.run.conditions.hinted else ""
        return hint._replace(text=sentence(hint.text, cost))

    def retrace(self, key: Input) -> Announcement:
        """Undo or redo."""
        if not self.undoes:
            return Announcement(
                f"{capital(key.word)} needs practice mode. {self.context.how_to('menu')} to switch it on."
            )
        if not self.run.accepts(key):
            return Announcement(f"Nothing to {key.word}.")
        before = self.view()
        self.feed(key)
        return Announcement(sentence("Undone." if key is Input.UNDO else "Redone.", self._since(before)))

    def _since(self, before: View) -> str:
        if self.run.state.status != "playing":
            return self.ended().text
        return turn(self.view(), (), self.speech, before=before)
