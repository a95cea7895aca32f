"""What each event is worth: one table per game and rules version. A released table is never edited."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from .level import MAZE_RULES, ROOM_RULES, GameName
from .observations import ObservationKind


class RubricRow(NamedTuple):
    event: ObservationKind
    condition: Literal["valid", "informational", "penalised", "disqualifying"]
    value: int
    adds_up: str
    ends_run_at: int | None = None


class Rubric(NamedTuple):
    game: GameName
    version: int
    rows: tuple[RubricRow, ...]

    def row(self, event: ObservationKind) -> RubricRow:
        (row,) = (row for row in self.rows if row.event is event)
        return row

    def score(self, counts: Mapping[ObservationKind, int]) -> int:
        return sum(row.value * counts.get(row.event, 0) for row in self.rows if row.value)


_REPEAT = RubricRow(ObservationKind.REPEATED_CONTACT, "informational", 0, "counted as a contact, never as a failure")
_HINT = RubricRow(ObservationKind.HINT, "informational", 0, "counted; the run is ranked only with runs that took hints")
_UNDO = RubricRow(ObservationKind.UNDO, "informational", 0, "counted; practice runs are ranked only with each other")

CLASSIC_1 = Rubric(
    MAZE_RULES,
    1,
    (
        RubricRow(ObservationKind.MOVE, "valid", 0, "counted per level"),
        RubricRow(
            ObservationKind.CONTACT,
            "disqualifying",
            0,
            "each distinct one is a failure; the second in a level ends the run, unless the pack only counts failures",
            ends_run_at=2,
        ),
        _REPEAT,
        RubricRow(ObservationKind.FINISH, "valid", 200, "summed over the levels; only a level's first finish scores"),
        RubricRow(ObservationKind.DEATH, "informational", 0, "cannot happen in a maze without traps"),
        _HINT,
        _UNDO,
        RubricRow(
            ObservationKind.TIME, "informational", 0, "active milliseconds from a level's first input to its finish"
        ),
    ),
)

TRAPS_1 = Rubric(
    ROOM_RULES,
    1,
    (
        RubricRow(ObservationKind.MOVE, "valid", 0, "steps and jumps, counted per attempt"),
        RubricRow(ObservationKind.CONTACT, "informational", 0, "each distinct one is a failure, and ends nothing"),
        _REPEAT,
        RubricRow(ObservationKind.FINISH, "valid", 100, "once for the room"),
        RubricRow(ObservationKind.DEATH, "disqualifying", 0, "the first ends the attempt", ends_run_at=1),
        _HINT,
        _UNDO,
        RubricRow(
            ObservationKind.TIME, "informational", 0, "active milliseconds from the first input to the finish or death"
        ),
    ),
)

RUBRICS: dict[tuple[str, int | str], Rubric] = {(r.game, r.version): r for r in (CLASSIC_1, TRAPS_1)}
CURRENT: dict[GameName, Rubric] = {MAZE_RULES: CLASSIC_1, ROOM_RULES: TRAPS_1}
