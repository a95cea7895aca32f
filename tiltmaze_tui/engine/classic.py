"""Classic: one cell a tilt, and no rule that depends on time."""

from typing import NamedTuple

from rpds import HashTrieSet, List

from .grid import FINISH, HOLE, OPEN, Place, beside
from .inputs import STEPS, Input
from .level import Level, Pack
from .observations import FINISHED, MOVED, Observation, ObservationKind, Obstacle, Status
from .rubric import CLASSIC_1

_FAILURES_TO_DEADLOCK = CLASSIC_1.row(ObservationKind.CONTACT).ends_run_at


class MazeState(NamedTuple):
    """Its collections are persistent, so that a step costs the same however long the run has been."""

    pack: Pack
    level_index: int
    place: Place
    path: "List[Place]"  # newest first
    visited: "HashTrieSet[Place]"
    failures: "HashTrieSet[tuple[Place, Input, Obstacle]]"
    last_failure: Obstacle | None = None
    completed: int = 0
    status: Status = "playing"

    @property
    def level(self) -> Level:
        return self.pack.levels[self.level_index]

    @property
    def moves(self) -> int:
        return len(self.path) - 1


def start(pack: Pack, level_index: int = 0, completed: int = 0) -> MazeState:
    ball = pack.levels[level_index].grid.start
    return MazeState(pack, level_index, ball, List([ball]), HashTrieSet([ball]), HashTrieSet(), None, completed)


def step(state: MazeState, key: Input) -> tuple[MazeState, tuple[Observation, ...]]:
    if state.status != "playing" or key not in STEPS:
        return state, ()
    target = beside(state.place, key)
    ground = state.level.grid.at(target)
    if ground not in OPEN:
        return _fail(state, key, "hole" if ground == HOLE else "wall")
    moved = state._replace(
        place=target,
        path=state.path.push_front(target),
        visited=state.visited.insert(target),
    )
    if ground != FINISH:
        return moved, MOVED
    if state.level_index + 1 < len(state.pack.levels):
        return start(state.pack, state.level_index + 1, state.completed + 1), FINISHED
    return moved._replace(completed=state.completed + 1, status="completed"), FINISHED


def _fail(state: MazeState, key: Input, obstacle: Obstacle) -> tuple[MazeState, tuple[Observation, ...]]:
    signature = (state.place, key, obstacle)
    if signature in state.failures:
        return state._replace(last_failure=obstacle), (Observation(ObservationKind.REPEATED_CONTACT, obstacle),)
    failures = state.failures.insert(signature)
    deadlocked = state.pack.failures == "deadlock" and len(failures) == _FAILURES_TO_DEADLOCK
    status: Status = "deadlocked" if deadlocked else "playing"
    failed = state._replace(failures=failures, last_failure=obstacle, status=status)
    return failed, (Observation(ObservationKind.CONTACT, obstacle),)
