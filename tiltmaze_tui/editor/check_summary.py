"""The shortest route and the verdict of `check`, for the level being edited."""

from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..analysis.budget import OutOfBudget
from ..analysis.fairness.check_level import check_level
from ..analysis.solver import solve
from ..engine.grid import Place, beside
from ..engine.level import ROOM_RULES, GameName, Level
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import play_turn, start
from ..english import capital, counted
from ..game.tasks import Task, TaskRunner


class CheckSummary(NamedTuple):
    """Routes are input bytes, a beat each but for `_`, which is one tick."""

    ok: bool
    text: str
    places: list[Place]  # along the solution
    solution: str = ""
    counter_example: str = ""


def summarise_check(game: GameName, level: Level) -> CheckSummary:
    problems, proof, _ = check_level(game, level)
    keys = []
    with suppress(OutOfBudget):
        keys = solve(game, level) or []
    places = [level.grid.start]
    if game == ROOM_RULES:
        state = start(Room.of(level))
        places += [(state := play_turn(state, key)).place for key in keys]
    else:
        places = list(accumulate(keys, beside, initial=level.grid.start))
    shortest = f"Shortest route: {counted(len(keys), 'step')}. " if keys else ""
    passes = "passes on a sample only." if proof == "sampled" else f"passes at {proof}." if level.traps else "passes."
    shown = next(("".join(problem.route) for problem in problems if problem.route), "")
    found = f"{counted(len(problems), 'problem')}. {capital(problems[0].message)}." if problems else passes
    return CheckSummary(not problems, f"{shortest}Check: {found}", places if keys else [], "".join(keys), shown)


class LevelCheck:
    """It runs as a task, which each edit begins again."""

    def __init__(self, tasks: TaskRunner) -> None:
        self.summary: CheckSummary | None = None
        self.cancelled = False  # until the next edit
        self._tasks = tasks
        self._task: Task[CheckSummary] | None = None

    @property
    def running(self) -> bool:
        return self._task is not None

    def update(self, game: GameName, level: Level) -> None:
        if self.summary is None and self._task is None and not self.cancelled:
            self._task = self._tasks.start("Checking", partial(summarise_check, game, level))
        if self._task is not None and self._task.is_done():
            self.summary, self._task = self._task.result(), None

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = None

    def forget(self) -> None:
        self.stop()
        self.summary, self.cancelled = None, False

    def cancel_or_resume(self) -> None:
        self.stop()
        self.cancelled = self.summary is None and not self.cancelled
