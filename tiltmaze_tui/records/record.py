"""A record: the conditions of a run and what was observed in it. Everything else is derived."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from rpds import List

from ..engine import timeline
from ..engine.inputs import MOVES, Input
from ..engine.level import MAZE_RULES, ROOM_RULES, GameName, Level, Pack, digest
from ..engine.observations import Observation, ObservationKind, Status
from ..engine.rooms.simulation import RoomState, idle
from ..engine.rubric import RUBRICS, Rubric
from ..engine.world.timing import BEAT
from ..view.snapshot import Pace

Outcome = Literal["completed", "deadlocked", "dead", "incomplete"]
SPEEDS = (100, 75, 50)
_KEY_AND_IDLING = re.compile("._*")
TURN_KEYS = "".join((*MOVES, Input.WAIT))
_MOST_REMEMBERED = 10_000
_INPUTS = {key.value: key for key in Input}


def outcome_of(status: Status) -> Outcome:
    return "incomplete" if status == "playing" else status


class LevelLog(NamedTuple):
    valid_moves: int = 0
    wall_contacts: int = 0
    hole_contacts: int = 0
    failures: int = 0
    deaths: int = 0
    hints: int = 0
    undos: int = 0
    completed: bool = False
    elapsed_ms: int | None = None

    @property
    def contacts(self) -> int:
        return self.wall_contacts + self.hole_contacts

    def counts(self) -> dict[ObservationKind, int]:
        return {
            ObservationKind.MOVE: self.valid_moves,
            ObservationKind.CONTACT: self.failures,
            ObservationKind.REPEATED_CONTACT: self.contacts - self.failures,
            ObservationKind.FINISH: int(self.completed),
            ObservationKind.DEATH: self.deaths,
            ObservationKind.HINT: self.hints,
            ObservationKind.UNDO: self.undos,
            ObservationKind.TIME: self.elapsed_ms or 0,
        }

    def after(self, event: Observation) -> "LevelLog":
        if event.kind is ObservationKind.MOVE:
            return self._replace(valid_moves=self.valid_moves + 1)
        if event.kind is ObservationKind.FINISH:
            return self._replace(completed=True)
        fields = [_COUNTER[event.kind]] if event.kind in _COUNTER else []
        if event.obstacle:
            fields.append(f"{event.obstacle}_contacts")
        return self._replace(**{field: getattr(self, field) + 1 for field in fields})


_COUNTER = {
    ObservationKind.CONTACT: "failures",
    ObservationKind.DEATH: "deaths",
    ObservationKind.HINT: "hints",
    ObservationKind.UNDO: "undos",
}


@dataclass(frozen=True)
class Conditions:
    game: GameName
    rules_version: int
    pack: Pack  # among traps, just the one room
    first_level: int = 1  # its number in the pack that it came from
    pace: Pace = "turns"
    speed: int = 100
    practice: bool = False
    hinted: bool = False

    @property
    def rubric(self) -> Rubric:
        return RUBRICS[self.game, self.rules_version]

    @property
    def first_index(self) -> int:
        return self.first_level - 1 if self.game == MAZE_RULES else 0

    @property
    def levels(self) -> tuple[Level, ...]:
        return self.pack.levels[self.first_index :]

    @property
    def controls(self) -> str:
        return "tilt" if self.game == MAZE_RULES else "tilt, wait, jump"

    @property
    def assists(self) -> list[str]:
        return [name for name, used in (("hint", self.hinted), ("practice", self.practice)) if used]

    @cached_property
    def levels_hash(self) -> str:
        return digest([level.version for level in self.levels])

    def compared(self) -> dict[str, str]:
        """What must be equal for two runs to be alike. Stored hashes of this must stay valid."""
        return {
            "game": self.game,
            "rules version": str(self.rules_version),
            "levels": self.levels_hash,
            "starting level": str(self.first_index + 1),
            "controls": self.controls,
            "pace": self.pace,
            "speed": f"{self.speed}%",
            "collision policy": self.pack.failures,
            "assists": ", ".join(self.assists) or "none",
        }

    @cached_property
    def conditions_hash(self) -> str:
        return digest(self.compared())

    @property
    def label(self) -> str:
        title, name = self.pack.title, self.levels[0].name
        parts = [f"{title}: {name}" if len(self.pack.levels) == 1 and name != title else title]
        if self.game == ROOM_RULES:
            parts.append(self.pace)
        if self.speed != 100:
            parts.append(f"{self.speed}% speed")
        if self.first_index > 0:
            parts.append(f"from level {self.first_level}")
        return ", ".join(parts + self.assists)

    def opening(self) -> timeline.Timeline:
        return timeline.begin(self.game, self.pack, self.first_index, self.practice)


class Record(NamedTuple):
    id: str
    pack_name: str
    conditions: Conditions
    inputs: str
    logs: tuple[LevelLog, ...]  # one for each level that took an input
    outcome: Outcome
    started_at: str
    ended_at: str
    series: str = ""  # its place among the daily or endless levels, if it has one
    kept_moves: int | None = None  # in a room where something was undone: the moves that were not
    bookmark: str = ""  # in an unfinished room by turns: the key of each turn from its start to the bookmark

    @property
    def score(self) -> int:
        return sum(self.conditions.rubric.score(log.counts()) for log in self.logs)

    @property
    def valid_moves(self) -> int:
        return sum(log.valid_moves for log in self.logs)

    @property
    def moves(self) -> int:
        """Those that count against par."""
        return self.valid_moves if self.kept_moves is None else self.kept_moves

    @property
    def blocked_contacts(self) -> int:
        return sum(log.contacts for log in self.logs)

    @property
    def elapsed_ms(self) -> int | None:
        times = [log.elapsed_ms for log in self.logs]
        return None if None in times else sum(time or 0 for time in times)


def _begins_a_turn(state: RoomState, stretch: str) -> bool:
    """Its key takes effect at once, so it leaves just this state to undo to."""
    at_rest = not state.ball.rest and state.ball.waiting is Input.NOTHING
    return state.status == "playing" and at_rest and stretch[0] in TURN_KEYS


def _if_uneventful(before: RoomState, after: timeline.State) -> RoomState | None:
    """The later state, if nothing but moves was counted on the way to it."""
    plain = after.status == "playing" and after.failures is before.failures and before.room.is_small
    return after if plain and isinstance(after, RoomState) else None


class RunCounter:
    """Plays inputs and keeps the counts. A live run and its verification both count with this."""

    def __init__(self, conditions: Conditions) -> None:
        self._conditions = conditions
        self.timeline = conditions.opening()
        self.logs: list[LevelLog] = []
        self.score = 0
        self._values = {row.event: row.value for row in conditions.rubric.rows}

    @property
    def part(self) -> int:
        """Which log the next input belongs to."""
        return getattr(self.timeline.state, "level_index", 0) - self._conditions.first_index

    @property
    def kept_moves(self) -> int | None:
        return self.timeline.state.moves if self._conditions.game == ROOM_RULES and self.logs[0].undos else None

    def feed(self, key: Input) -> tuple[Observation, ...]:
        part = self.part
        if part == len(self.logs):
            self.logs.append(LevelLog())
        self.timeline, events = timeline.advance(self.timeline, key)
        for event in events:
            before, self.logs[part] = self.logs[part], self.logs[part].after(event)
            if before != self.logs[part]:  # a second finish changes no log
                self.score += self._values.get(event.kind, 0)
        return events

    def replay(self, inputs: str) -> int:
        """Play inputs up to the first that could not have been made, and give how many that is."""
        met: dict[object, tuple[RoomState, int]] = {}  # what a stretch led to, and in how many moves
        for stretch in _KEY_AND_IDLING.finditer(inputs):
            text, state = stretch[0], self.timeline.state
            if not isinstance(state, RoomState) or not _begins_a_turn(state, text):
                if (played := self._play(text)) < len(text):
                    return stretch.start() + played
            elif known := met.get(situation := (state.world, state.ball, state.loose, state.ticks % BEAT, text)):
                self._repeat(state, len(text), *known)
            elif (played := self._play(text)) < len(text):
                return stretch.start() + played
            elif len(met) < _MOST_REMEMBERED and (after := _if_uneventful(state, self.timeline.state)):
                met[situation] = after, after.moves - state.moves
        return len(inputs)

    def _play(self, stretch: str) -> int:
        at, by_turns = 0, self._conditions.pace == "turns"
        while at < len(stretch):
            key, state = _INPUTS[stretch[at]], self.timeline.state
            out_of_turn = by_turns and key in MOVES and isinstance(state, RoomState) and state.ticks % BEAT
            if out_of_turn or not timeline.accepts(self.timeline, key):
                break
            self.feed(key)
            at += 1
            if at < len(stretch) and isinstance(state, RoomState):
                at += self.idle(len(stretch) - at)
        return at

    def _repeat(self, state: RoomState, ticks: int, as_before: RoomState, moves: int) -> None:
        """A long run makes the same moves from the same moments, and they need not be played again."""
        after = as_before._replace(
            failures=state.failures,
            ticks=state.ticks + ticks,
            moves=state.moves + moves,
            last_failure=state.last_failure,
            hit_a_piece=state.hit_a_piece,
        )
        self.timeline = timeline.Timeline(after, self.timeline.practice, self.timeline.past.push_front(state), List())
        self.logs[0] = self.logs[0]._replace(valid_moves=self.logs[0].valid_moves + moves)
        self.score += moves * self._values[ObservationKind.MOVE]

    def idle(self, ticks: int) -> int:
        """In a room, let up to so many ticks pass in one go, and give how many did."""
        state = self.timeline.state
        assert isinstance(state, RoomState)
        later = idle(state, ticks)
        self.timeline = self.timeline._replace(state=later)
        return later.ticks - state.ticks

    def allow_undo(self) -> None:
        self.timeline = self.timeline._replace(practice=True)


def kept_turns(inputs: str) -> str:
    """Of a room by turns: the key of each turn that leads from its start to where these inputs end."""
    past, future = list[str](), list[str]()
    for key in inputs.replace(Input.NOTHING, ""):
        if key == Input.UNDO:
            future.append(past.pop())
        elif key == Input.REDO:
            past.append(future.pop())
        elif key in TURN_KEYS:
            past.append(key)
            future.clear()
    return "".join(past)
