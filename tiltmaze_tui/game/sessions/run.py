"""One attempt, from its first input to its record."""

import os
from dataclasses import replace

from ...engine.inputs import Input
from ...engine.level import MAZE_RULES
from ...engine.observations import Observation
from ...engine.rooms.simulation import turn
from ...engine.timeline import State, Timeline, accepts
from ...records.record import Conditions, Record, RunCounter, outcome_of
from ..clock import Clock, Stopwatch

LOOK_BACK = 4000  # inputs; longer than any wait that a trap can have


class Run:
    def __init__(self, pack_name: str, conditions: Conditions, clock: Clock, timed: bool, series: str = "") -> None:
        self.id = os.urandom(6).hex()
        self.conditions = conditions
        self.counter = RunCounter(conditions)
        self._pack_name, self._clock, self._timed = pack_name, clock, timed
        self._series = series
        self._inputs = bytearray()
        self._checkpoints = [(0, self.counter.timeline)]  # the last two, each after so many inputs
        self._watches: list[Stopwatch] = []  # one for each level that has had an input
        self._started_at = ""
        self._carried_hints = 0  # of earlier attempts, which are recorded before its next input
        self.bookmark = ""  # the key of each turn up to it

    @classmethod
    def resumed(cls, record: Record, clock: Clock) -> "Run":
        run = cls(record.pack_name, record.conditions, clock, True, record.series)
        run.id, run._started_at, run.bookmark = record.id, record.started_at, record.bookmark
        run._inputs += record.inputs.encode()
        run._replay()
        run._watches = [Stopwatch(clock, log.elapsed_ms or 0) for log in record.logs]
        return run

    @classmethod
    def along(cls, route: str, conditions: Conditions, clock: Clock) -> "Run":
        """In a room each key of the route is a turn, except that a NOTHING is one tick."""
        run = cls("", conditions, clock, timed=False)
        for key in map(Input, route):
            for byte in turn(key) if conditions.game != MAZE_RULES and key is not Input.NOTHING else (key,):
                run.feed(byte)
        return run

    def allow_undo(self) -> None:
        """Turn this into a practice run, which can undo what has been played so far too."""
        if not self.conditions.practice:
            self.conditions = replace(self.conditions, practice=True)
            if self.conditions.game == MAZE_RULES:
                self._replay()
            self.counter.allow_undo()

    def _replay(self) -> None:
        self.counter, recent = RunCounter(self.conditions), max(0, len(self._inputs) - LOOK_BACK)
        self.counter.replay(self._inputs[:recent].decode())
        self._checkpoints = [(recent, self.counter.timeline)]
        self.counter.replay(self._inputs[recent:].decode())

    def lately(self) -> tuple[Timeline, str]:
        """A moment at least LOOK_BACK inputs ago, or the opening, and the inputs since."""
        at, moment = self._checkpoints[0]
        if not self._inputs[at:].strip(b"<>?"):
            at, moment = 0, self.conditions.opening()
        return moment._replace(practice=self.conditions.practice), self._inputs[at:].decode()

    @property
    def state(self) -> State:
        return self.counter.timeline.state

    @property
    def begun(self) -> bool:
        return bool(self._inputs)

    @property
    def inputs(self) -> str:
        return self._inputs.decode()

    @property
    def hints(self) -> int:
        return self._carried_hints + sum(log.hints for log in self.counter.logs)

    def carry_hints(self, hints: int) -> None:
        """Count at least so many, since a hint is not forgotten by starting again."""
        if hints > self.hints:
            self._carried_hints += hints - self.hints
            self.conditions = replace(self.conditions, hinted=True)

    def accepts(self, key: Input) -> bool:
        return accepts(self.counter.timeline, key)

    def feed(self, key: Input) -> tuple[Observation, ...]:
        if not self.accepts(key):
            return ()
        if self._carried_hints and self.accepts(Input.HINT):
            carried, self._carried_hints = self._carried_hints, 0
            for _ in range(carried):
                self.feed(Input.HINT)
        if not self._inputs:
            self._started_at = self._timestamp()
        if key is Input.HINT:
            self.conditions = replace(self.conditions, hinted=True)
        part = self.counter.part
        if part == len(self._watches):
            self._watches.append(Stopwatch(self._clock))
        self._watches[part].run(True)
        if len(self._inputs) - self._checkpoints[-1][0] >= LOOK_BACK:
            self._checkpoints = [self._checkpoints[-1], (len(self._inputs), self.counter.timeline)]
        self._inputs += key.encode()
        events = self.counter.feed(key)
        if self.counter.part != part or self.state.status != "playing":
            self._watches[part].run(False)
        return events

    def pass_quietly(self, ticks: int) -> None:
        """Of a room in which nothing but counts can change in that time."""
        self._inputs += Input.NOTHING.encode() * self.counter.idle(ticks)

    def count_time(self, counting: bool) -> None:
        part = self.counter.part
        if part < len(self._watches):
            self._watches[part].run(counting and self.state.status == "playing")

    def record(self) -> Record:
        logs = tuple(self.counter.logs)
        if self._timed:
            logs = tuple(log._replace(elapsed_ms=watch.ms) for log, watch in zip(logs, self._watches, strict=True))
        outcome = outcome_of(self.state.status)
        return Record(
            self.id,
            self._pack_name,
            self._recorded_conditions(),
            self.inputs,
            logs,
            outcome,
            self._started_at,
            self._timestamp(),
            self._series,
            self.counter.kept_moves,
            self.bookmark if outcome == "incomplete" else "",
        )

    def _recorded_conditions(self) -> Conditions:
        """A record is hinted only once a hint is among its inputs."""
        is_yet_to_be = self._carried_hints and self._carried_hints == self.hints
        return replace(self.conditions, hinted=False) if is_yet_to_be else self.conditions

    def _timestamp(self) -> str:
        return self._clock.utc().isoformat(timespec="milliseconds").replace("+00:00", "Z")
