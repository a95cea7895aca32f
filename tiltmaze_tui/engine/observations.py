"""What a step adds to the counts of a record, and the states that a run can be in."""

from enum import StrEnum
from typing import Literal, NamedTuple

Status = Literal["playing", "deadlocked", "dead", "completed"]
Obstacle = Literal["wall", "hole"]


class ObservationKind(StrEnum):
    MOVE = "move"
    CONTACT = "contact"
    REPEATED_CONTACT = "repeated contact"
    FINISH = "finish"
    DEATH = "death"
    HINT = "hint"
    UNDO = "undo"
    TIME = "time"


class Observation(NamedTuple):
    kind: ObservationKind
    obstacle: Obstacle | None = None


MOVED = (Observation(ObservationKind.MOVE),)
FINISHED = (Observation(ObservationKind.MOVE), Observation(ObservationKind.FINISH))
