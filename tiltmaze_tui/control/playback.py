"""Watching a stored run, or the moments before a death."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..analysis.budget import raise_if_cancelled
from ..analysis.deaths import DeathAnalysis
from ..engine.classic import MazeState
from ..engine.grid import Place
from ..engine.inputs import Input
from ..engine.level import MAZE_RULES, ROOM_RULES
from ..engine.rooms.simulation import RoomState
from ..engine.timeline import State
from ..engine.world.timing import BEAT, TICK_MS
from ..english import capital, with_spaces
from ..game.clock import Clock, TickCounter
from ..records.record import Record, RunCounter
from ..view.snapshot import Pace, Scorecard, View, view_of
from ..view.speech.changes import changes, whole_position
from ..view.speech.danger import danger
from ..view.speech.status import heading
from ..view.speech.turn import position
from ..view.speech.words import SpeechOptions

SPEEDS = (25, 50, 100, 200, 400, 800)
_DEATH_SPEED = 33
_MAZE_STEP_MS = 400
_MOST_FRAMES = 100_000
# An input is a frame, and so is a stretch with no key that is too long to watch, but for its last seconds.
_LONG_IDLING, _ANY_IDLING = re.compile("_{500,}(?=_{250})|."), re.compile("._*")


class ReplayFrame(NamedTuple):
    state: State
    key: Input  # what led to it
    score: int = 0


class Playback:
    """It plays a frame at a time, and steps and speaks a beat at a time."""

    def __init__(
        self, frames: Sequence[ReplayFrame], card: Scorecard, pace: Pace, clock: Clock, ring: tuple[Place, ...] = ()
    ) -> None:
        self._frames, self._card, self._pace, self._clock = frames, card, pace, clock
        self.speech = SpeechOptions(live=pace == "live")
        self.ring = ring  # round the mark that a dead player missed
        self.of_death = bool(ring)
        self._stops = [index for index, frame in enumerate(frames) if index in (0, len(frames) - 1) or _is_stop(frame)]
        self._index = self._stop = 0
        self._described: View | None = None
        self.speed = _DEATH_SPEED if ring else 100
        self._counter: TickCounter | None = None

    @classmethod
    def of_record(cls, record: Record, clock: Clock) -> "Playback":
        conditions = record.conditions
        counter = RunCounter(conditions)
        frames = [ReplayFrame(counter.timeline.state, Input.NOTHING)]
        passed_over = _ANY_IDLING if len(record.inputs) > _MOST_FRAMES else _LONG_IDLING
        for inputs in passed_over.findall(record.inputs):
            raise_if_cancelled()
            counter.replay(inputs)
            frames.append(ReplayFrame(counter.timeline.state, Input(inputs[0]), counter.score))
        title, levels = f"Replay of {conditions.pack.title}", len(conditions.pack.levels)
        card = Scorecard(conditions.game, title, "", 1, levels, 0, f"Final {record.score}")
        return cls(frames, card, conditions.pace, clock)

    @classmethod
    def of_death_analysis(cls, death_analysis: DeathAnalysis, card: Scorecard, pace: Pace, clock: Clock) -> "Playback":
        states = [*(moment.state for moment in death_analysis.lead_up), death_analysis.end]
        keys = [Input.NOTHING, *(moment.key for moment in death_analysis.lead_up)]
        frames = [ReplayFrame(state, key, card.score) for state, key in zip(states, keys, strict=True)]
        return cls(frames, card, pace, clock, death_analysis.ring)

    @property
    def playing(self) -> bool:
        return self._counter is not None

    @property
    def at_end(self) -> bool:
        return self._index == len(self._frames) - 1

    @property
    def _shown(self) -> int:
        """A run by turns moves a whole turn at once, as it did in play, and so together with the words for it."""
        return self._stops[self._stop] if self._pace == "turns" and not self.of_death else self._index

    def view(self) -> View:
        return view_of(self._frames[self._shown].state, self._pace)

    def card(self) -> Scorecard:
        state, _, score = self._frames[self._shown]
        card = self._card._replace(name=state.level.name, score=score)
        return (
            card._replace(number=state.level_index + 1, completed=state.completed)
            if isinstance(state, MazeState)
            else card
        )

    def describe(self) -> str:
        view, card, stop = self.view(), self.card(), self._stop
        if stop == 0:
            self._described = view
            return with_spaces(
                "Start.",
                "" if self.of_death else heading(card),
                danger(view, self.speech),
                whole_position(view, self.speech),
            )
        first, last = self._stops[stop - 1], self._stops[stop]
        before = self._frames[first].state
        keys = [
            self.speech.way(frame.key.word)
            for frame in self._frames[first + 1 : last + 1]
            if frame.key is not Input.NOTHING
        ]
        moved_on = self._frames[last].state.level is not before.level
        blocked = (
            keys and keys[-1] not in ("wait", "hint", "undo", "redo") and view.ball == before.place and not moved_on
        )
        return with_spaces(
            f"Step {stop} of {len(self._stops) - 1}: {', '.join(keys) or 'wait'}.",
            f"Blocked by a {view.last_obstacle}."
            if blocked and view.moves == before.moves and view.last_failure
            else "",
            f"Score {card.score}. {heading(card)}" if moved_on else "",
            self._what_changed(view),
            danger(view, self.speech) if view.status == "playing" else "",
            "" if view.status == "playing" else f"{capital(view.status)}. Score {card.score}.",
        )

    def _what_changed(self, view: View) -> str:
        """Since the step that was last described, which after a step back is the later one."""
        before, self._described = self._described, view
        if view.game == MAZE_RULES or self.speech.sees_the_board:
            return position(view, self.speech)
        if before is None or before == view:
            return whole_position(view, self.speech)
        return with_spaces(*changes(before, view, self.speech)) or position(view, self.speech)

    def transcript(self) -> list[str]:
        self.rewind()
        lines = [self.describe()]
        while not self.at_end:
            lines.append(self.step(1))
        return lines

    def rewind(self) -> None:
        self._index = self._stop = 0

    def step(self, by: int) -> str:
        self._counter = None
        if by > 0 and self.at_end:
            return "That is the end."
        between = self._shown > self._stops[self._stop]
        self._stop = max(0, min(len(self._stops) - 1, self._stop + (0 if between and by < 0 else by)))
        self._index = self._stops[self._stop]
        return self.describe()

    def play(self, playing: bool) -> None:
        if playing and self.at_end:
            self.rewind()
        frame_ms = TICK_MS if self._card.game == ROOM_RULES else _MAZE_STEP_MS
        self._counter = TickCounter(self._clock, self.speed, frame_ms) if playing else None

    def change_speed(self, by: int) -> str:
        self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + by))]
        self.play(self.playing)
        return f"Speed {self.speed}%."

    def ms_until_due(self) -> float | None:
        return None if self._counter is None else self._counter.ms_to_next()

    def advance_clock(self) -> list[str]:
        """Move on with the clock, and describe each step that is passed."""
        lines = []
        while self._counter is not None and self._counter.owed() > 0:
            self._counter.take()
            self._index += 1
            if self._index == self._stops[self._stop + 1]:
                self._stop += 1
                lines.append(self.describe())
            if self.at_end:
                self._counter = None
        return lines


def _is_stop(frame: ReplayFrame) -> bool:
    return not isinstance(frame.state, RoomState) or frame.state.ticks % BEAT == 0
