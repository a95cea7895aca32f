"""A level's par, which is found beside play, so that the board comes first."""

from functools import partial

from ...engine.level import GameName, Level
from ..levels.par import par, shipped_par
from ..tasks import Task, TaskRunner


class ParSearch:
    def __init__(self, game: GameName, level: Level, tasks: TaskRunner) -> None:
        self.search, self._tasks = partial(par, game, level), tasks
        self._task: Task[int | None] | None = None
        self.moves = shipped_par(game, level)  # None until it is known, and where the room is too large to tell
        self.is_over = self.moves is not None

    def start(self) -> Task[int | None]:
        """Or go on with it. Most are over by the time that this returns."""
        if self._task is None or self._task.was_cancelled:
            self._task = self._tasks.start("Finding par", self.search, key=self)
            self._task.is_done(self._tasks.patience_s)
        self.take_result()
        return self._task

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.was_cancelled and not self.is_over

    def take_result(self) -> bool:
        """True if it has just come."""
        if self._task is None or not self.is_running or not self._task.is_done():
            return False
        self.is_over, self.moves = True, self._task.result()
        return True

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
