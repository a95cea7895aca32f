"""A run on a course, with its saving and its sentences. Mazes need no more than this."""

import re

from ..engine.classic import MazeState
from ..engine.grid import EDGE, beside
from ..engine.inputs import Input
from ..engine.observations import Kind, Observation
from ..proofs.maze_solver import signposts
from ..storage.runs.saver import Draft
from ..view.events import Event
from ..view.frame import Scorecard, View, view_of
from ..view.speech import sentences
from ..view.speech.words import capital, counted, sentence
from .courses import Course, par
from .reply import Said
from .run import Run
from .surroundings import Surroundings


class Session:
    def __init__(self, course: Course, run: Run, around: Surroundings, taken_up: bool = False) -> None:
        self.course, self.run, self.around = course, run, around
        self._best_for = ""
        self._best = 0
        self._away = taken_up  # time away from the game ends with the next input

    def view(self) -> View:
        return view_of(self.run.state, self.run.conditions.pace)

    def card(self) -> Scorecard:
        state, course, observer = self.run.state, self.course, self.run.observer
        return Scorecard(
            self.run.conditions.game,
            state.level.world or course.pack.title,
            state.level.name,
            *course.position(state.level_index + 1 if isinstance(state, MazeState) else course.number),
            course.carried_score + observer.score,
            self._best_text(),
            course.carried_levels + sum(log.completed for log in observer.logs),
        )

    def take_events(self) -> list[Event]:
        """What has changed since this was last asked. A maze has no things, and so none."""
        return []

    def _best_text(self) -> str:
        if self.course.series:
            return f"Par {par('classic', self.course.level)}"
        likeness = self.run.conditions.likeness
        if likeness != self._best_for:
            self._best_for, self._best = likeness, self.around.archive.best_score(likeness, self.run.id)
        return f"Best {max(self._best, self.run.observer.score)}"

    def situation(self) -> str:
        return sentences.position(self.view(), self.around.brief)

    def opening(self) -> str:
        return sentence(self.introduction(), self.situation())

    def so_far(self) -> str:
        """The opening of a run that is taken up."""
        card, live = self.card(), self.run.conditions.pace == "live"
        counts = f"Score {card.score}. Moves {self.run.state.moves}."
        return sentence(sentences.heading(card), counts, "Live." * live, self.situation())

    def introduction(self) -> str:
        """In a level's own words, {wait} and {jump} name the player's keys, and {show X} is for the eye only."""
        intro = re.sub(r"\{(wait|jump)\}", lambda found: self.around.how_to(found[1]), self.run.state.level.intro)
        intro = re.sub(r" ?\{show ([^}]*)\}", r" \1" if self.around.front.draws else "", intro)
        return sentence(sentences.heading(self.card()), intro)

    def save(self, resumable: bool = True) -> None:
        if self.run.begun:
            resumable = resumable and self.around.front.keys and self.run.state.status == "playing"
            self.around.archive.saver.offer(Draft(self.run.record(), self.course.source, resumable))

    def leave(self, resumable: bool) -> None:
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
        events = self.run.feed(key)
        self.save()
        return events

    def move(self, key: Input, repeat: bool = False) -> Said | None:
        """None where there is nothing to say yet."""
        before = self.run.state
        if before.status != "playing":
            return self.ended()
        if not self.run.accepts(key):
            return Said("A maze has no jumping or waiting: only tilts.")
        event = self.feed(key)[-1]
        if event.kind is Kind.MOVE:
            return Said(self.situation())
        if event.kind is not Kind.FINISH:
            edge = before.level.grid.at(beside(before.place, key)) == EDGE
            return self._failure(event, f"{'Edge' if edge else capital(event.obstacle or '')} {key.word}.")
        if self.run.state.status == "completed":
            return self.ended()
        card = self.card()
        done = f"Level {card.number - 1} finished. Score {card.score}."
        return Said(sentence(done, self.opening()), "good", f"Level {card.number - 1} finished")

    def _failure(self, event: Observation, what: str) -> Said:
        view = view_of(self.run.state)
        if view.status == "deadlocked":
            return Said(sentence(what, self.ended().text), "bad")
        if not view.strict:
            return Said(what, "bad")
        cost = "The same failure again costs nothing." if event.kind is Kind.REPEATED_CONTACT else "One failure."
        return Said(sentence(what, "" if self.around.brief else cost, "Another, different one ends the run."), "bad")

    def ways_on(self) -> str:
        undo = f"{self.around.how_to('undo')} to undo." if self.run.accepts(Input.UNDO) else ""
        return sentence(undo, f"{self.around.how_to('restart')} to restart.")

    def ended(self) -> Said:
        card, how_to = self.card(), self.around.how_to
        if self.run.state.status != "completed":
            return Said(f"Deadlocked by a second failure. {self.ways_on()}", "bad")
        traps = f"{how_to('campaign')} for the trap campaign." if self.course.source == "classic" else ""
        done = f"Completed: {counted(card.completed, 'level')}. Score {card.score}."
        return Said(
            sentence(done, f"{how_to('results')} for results.", traps),
            "good",
            f"Completed: {card.score} points",
        )

    def cleared(self) -> Said:
        """For a completed run that another follows at once."""
        moves = counted(self.run.state.moves, "move")
        return Said(f"Finished in {moves}, par {par('classic', self.course.level)}.", "good", f"Finished in {moves}")

    def hint(self) -> Said:
        state = self.run.state
        key = signposts(state.level.grid).first_step(state.place) if state.status == "playing" else None
        return self._hinted(key)

    def _hinted(self, key: Input | None) -> Said:
        if self.run.state.status == "completed":
            return self.ended()
        first = not self.run.conditions.hinted
        if self.run.accepts(Input.HINT):
            self.feed(Input.HINT)
        cost = "This run now counts as assisted." if first and self.run.conditions.hinted else ""
        if key is None:
            return Said(sentence("No way to the finish is left.", cost, self.ways_on()), "bad")
        return Said(sentence(f"Hint: {key.word}.", cost))

    def retrace(self, key: Input) -> Said:
        """Undo or redo."""
        if not self.run.conditions.practice:
            return Said(f"{capital(key.word)} needs practice mode. {self.around.how_to('menu')} to switch it on.")
        if not self.run.accepts(key):
            return Said(f"Nothing to {key.word}.")
        self.feed(key)
        done = "Undone." if key is Input.UNDO else "Redone."
        return Said(sentence(done, self.situation() if self.run.state.status == "playing" else self.ended().text))

    def ms_to_pump(self) -> float | None:
        """When `pump` is next needed. In a maze, never."""
        return None

    def pump(self) -> Said | None:
        return None
