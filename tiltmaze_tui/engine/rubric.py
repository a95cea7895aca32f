"""What each event is worth: one table per game and rules version. A released table is never edited."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from .level import GameName
from .observations import Kind


class Row(NamedTuple):
    event: Kind
    condition: Literal["valid", "informational", "penalised", "disqualifying"]
    value: int
    adds_up: str
    ends_run_at: int | None = None


class Rubric(NamedTuple):
    game: GameName
    version: int
    rows: tuple[Row, ...]

    def row(self, event: Kind) -> Row:
        (row,) = (row for row in self.rows if row.event is event)
        return row

    def score(self, counts: Mapping[Kind, int]) -> int:
        return sum(row.value * counts.get(row.event, 0) for row in self.rows if row.value)


_REPEAT = Row(Kind.REPEATED_CONTACT, "informational", 0, "counted as a contact, never as a failure")
_HINT = Row(Kind.HINT, "informational", 0, "counted; the run is ranked only with runs that took hints")
_UNDO = Row(Kind.UNDO, "informational", 0, "counted; practice runs are ranked only with each other")

CLASSIC_1 = Rubric(
    "classic",
    1,
    (
        Row(Kind.MOVE, "valid", 0, "counted per level"),
        Row(
            Kind.CONTACT,
            "disqualifying",
            0,
            "each distinct one is a failure; the second in a level ends the run, unless the pack only counts failures",
            ends_run_at=2,
        ),
        _REPEAT,
        Row(Kind.FINISH, "valid", 200, "summed over the levels; only a level's first finish scores"),
        Row(Kind.DEATH, "informational", 0, "cannot happen in a maze without traps"),
        _HINT,
        _UNDO,
        Row(Kind.TIME, "informational", 0, "active milliseconds from a level's first input to its finish"),
    ),
)

TRAPS_1 = Rubric(
    "traps",
    1,
    (
        Row(Kind.MOVE, "valid", 0, "steps and jumps, counted per attempt"),
        Row(Kind.CONTACT, "informational", 0, "each distinct one is a failure, and ends nothing"),
        _REPEAT,
        Row(Kind.FINISH, "valid", 100, "once for the room"),
        Row(Kind.DEATH, "disqualifying", 0, "the first ends the attempt", ends_run_at=1),
        _HINT,
        _UNDO,
        Row(Kind.TIME, "informational", 0, "active milliseconds from the first input to the finish or death"),
    ),
)

RUBRICS: dict[tuple[str, int | str], Rubric] = {(r.game, r.version): r for r in (CLASSIC_1, TRAPS_1)}
CURRENT: dict[GameName, Rubric] = {"classic": CLASSIC_1, "traps": TRAPS_1}
