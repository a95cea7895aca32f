"""A shortest solution of a level of either game."""

from typing import TYPE_CHECKING

from ..engine.inputs import Input, Route
from ..engine.level import GameName, Level
from .budget import MOST_EFFORT, STATE_BUDGET
from .maze_solver import shortest_route

if TYPE_CHECKING:
    from .explorer import Explorer

_EFFORT_FOR_A_STATE = 2500  # in a search that is meant to be quick


def _explorer(level: Level, budget: int) -> "Explorer":
    from ..engine.traps.room import Room  # a maze's start does without
    from .explorer import Explorer

    return Explorer(Room.of(level), budget, MOST_EFFORT if budget >= STATE_BUDGET else budget * _EFFORT_FOR_A_STATE)


def solve(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """A room's route has one input a beat. Raises OutOfBudget for a room too large to search."""
    if game == "classic":
        return shortest_route(level.grid)
    explorer = _explorer(level, budget)
    return explorer.solve(explorer.opening)


def par_route(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """One of the fewest moves, which in a room may take more beats than the shortest. Raises OutOfBudget."""
    return solve(game, level) if game == "classic" else _explorer(level, budget).fewest_moves()


def moves_in(route: Route) -> int:
    return sum(key is not Input.WAIT for key in route)
