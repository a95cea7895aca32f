"""Watching a stored run, or the moments before a death."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.inputs import Input
from ..engine.timeline import State
from ..engine.traps.simulation import RoomState
from ..engine.traps.timing import BEAT, TICK_MS
from ..proofs.inquest import Inquest
from ..records.record import Observer, Record
from ..view import sentences
from ..view.danger import danger
from ..view.frame import View, view_of
from ..view.words import capital, sentence
from .clock import Clock, Metronome

SPEEDS = (25, 50, 100, 200, 400, 800)
_DEATH_SPEED = 33
_MAZE_STEP_MS = 400


class Frame(NamedTuple):
    state: State
    key: Input  # what led to it
    score: int = 0


class Playback:
    """It plays a frame at a time, and steps and speaks a beat at a time."""

    def __init__(self, frames: Sequence[Frame], base: View, clock: Clock, ring: tuple[Place, ...] = ()) -> None:
        self._frames, self._base, self._clock = frames, base._replace(ring=ring), clock
        self.of_death = bool(ring)
        self._stops = [index for index, frame in enumerate(frames) if index in (0, len(frames) - 1) or _is_stop(frame)]
        self._index = self._stop = 0
        self.speed = _DEATH_SPEED if ring else 100
        self._metronome: Metronome | None = None

    @classmethod
    def of_record(cls, record: Record, clock: Clock) -> "Playback":
        conditions = record.conditions
        observer = Observer(conditions)
        frames = [Frame(observer.timeline.state, Input.NOTHING)]
        for key in map(Input, record.inputs):
            observer.feed(key)
            frames.append(Frame(observer.timeline.state, key, observer.score))
        base = view_of(frames[0].state)._replace(
            title=f"Replay of {conditions.pack.title}", best=f"Final {record.score}"
        )
        return cls(frames, base._replace(pace=conditions.pace), clock)

    @classmethod
    def of_inquest(cls, inquest: Inquest, base: View, clock: Clock) -> "Playback":
        states = [*(moment.state for moment in inquest.lead_up), inquest.end]
        keys = [Input.NOTHING, *(moment.key for moment in inquest.lead_up)]
        frames = [Frame(state, key, base.score) for state, key in zip(states, keys, strict=True)]
        return cls(frames, base, clock, inquest.ring)

    @property
    def playing(self) -> bool:
        return self._metronome is not None

    @property
    def at_end(self) -> bool:
        return self._index == len(self._frames) - 1

    def view(self) -> View:
        frame, base = self._frames[self._index], self._base
        view = view_of(frame.state)
        number, count = (view.number, view.levels) if view.game == "classic" else (base.number, base.levels)
        return view._replace(
            title=base.title,
            number=number,
            levels=count,
            score=frame.score,
            best=base.best,
            pace=base.pace,
            ring=base.ring,
        )

    def describe(self) -> str:
        view, stop = self.view(), self._stop
        if stop == 0:
            return sentence(
                "Start.",
                "" if self.of_death else sentences.heading(view),
                danger(view),
                sentences.position(view, True),
            )
        first, last = self._stops[stop - 1], self._stops[stop]
        before = self._frames[first].state
        keys = [frame.key.word for frame in self._frames[first + 1 : last + 1] if frame.key is not Input.NOTHING]
        moved_on = view.level is not before.level
        blocked = (
            keys and keys[-1] not in ("wait", "hint", "undo", "redo") and view.ball == before.ball and not moved_on
        )
        return sentence(
            f"Step {stop} of {len(self._stops) - 1}: {', '.join(keys) or 'wait'}.",
            f"Blocked by a {view.last_failure}."
            if blocked and view.moves == before.moves and view.last_failure
            else "",
            f"Score {view.score}. {sentences.heading(view)}" if moved_on else "",
            danger(view) if view.status == "playing" else "",
            sentences.position(view, brief=True),
            "" if view.status == "playing" else f"{capital(view.status)}. Score {view.score}.",
        )

    def transcript(self) -> list[str]:
        self.rewind()
        lines = [self.describe()]
        while not self.at_end:
            lines.append(self.step(1))
        return lines

    def rewind(self) -> None:
        self._index = self._stop = 0

    def step(self, by: int) -> str:
        self._metronome = None
        between = self._index > self._stops[self._stop]
        self._stop = max(0, min(len(self._stops) - 1, self._stop + by + (between and by < 0)))
        self._index = self._stops[self._stop]
        return self.describe()

    def play(self, playing: bool) -> None:
        if playing and self.at_end:
            self.rewind()
        frame_ms = TICK_MS if self._base.game == "traps" else _MAZE_STEP_MS
        self._metronome = Metronome(self._clock, self.speed, frame_ms) if playing else None

    def obey(self, command: str) -> str | None:
        """None for a command that means nothing to a replay."""
        if command in ("left", "right"):
            return self.step(1 if command == "right" else -1)
        if command in ("up", "down"):
            place = SPEEDS.index(self.speed) + (1 if command == "up" else -1)
            self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, place))]
            self.play(self.playing)
            return f"Speed {self.speed}%."
        if command in ("pause", "jump", "wait"):
            self.play(not self.playing)
            return "Playing." if self.playing else "Paused."
        if command == "restart":
            self.rewind()
            return self.step(0)
        return None

    def ms_to_pump(self) -> float | None:
        return None if self._metronome is None else self._metronome.ms_to_next()

    def pump(self) -> list[str]:
        """Move on with the clock, and describe each step that is passed."""
        lines = []
        while self._metronome is not None and self._metronome.owed() > 0:
            self._metronome.take()
            self._index += 1
            if self._index == self._stops[self._stop + 1]:
                self._stop += 1
                lines.append(self.describe())
            if self.at_end:
                self._metronome = None
        return lines


def _is_stop(frame: Frame) -> bool:
    return not isinstance(frame.state, RoomState) or frame.state.ticks % BEAT == 0
