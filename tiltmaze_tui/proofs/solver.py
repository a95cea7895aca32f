"""A shortest solution of a level of either game."""

from ..engine.inputs import Input
from ..engine.level import GameName, Level
from ..engine.traps.room import Room
from .explorer import STATE_BUDGET, Explorer, Route
from .maze_solver import shortest_route


def solve(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """A room's route has one input a beat. Raises OutOfBudget for a room too large to search."""
    if game == "classic":
        return shortest_route(level.grid)
    explorer = Explorer(Room.of(level), budget)
    return explorer.solve(explorer.opening)


def par_route(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """One of the fewest moves, which in a room may take more beats than the shortest. Raises OutOfBudget."""
    return solve(game, level) if game == "classic" else Explorer(Room.of(level), budget).fewest_moves()


def moves_in(route: Route) -> int:
    return sum(key is not Input.WAIT for key in route)
