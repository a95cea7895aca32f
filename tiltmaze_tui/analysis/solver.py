"""A shortest solution of a level of either game."""

from ..engine.inputs import Input, Route
from ..engine.level import MAZE_RULES, GameName, Level
from ..engine.rooms.room import Room
from .budget import MOST_EFFORT, STATE_BUDGET
from .maze_solver import shortest_route
from .room_search import RoomSearch

_EFFORT_FOR_A_STATE = 2500  # in a search that is meant to be quick


def _search(level: Level, budget: int) -> RoomSearch:
    return RoomSearch(Room.of(level), budget, MOST_EFFORT if budget >= STATE_BUDGET else budget * _EFFORT_FOR_A_STATE)


def solve(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """A room's route has one input a beat. Raises OutOfBudget for a room too large to search."""
    if game == MAZE_RULES:
        return shortest_route(level.grid)
    search = _search(level, budget)
    return search.solve(search.opening)


def par_route(game: GameName, level: Level, budget: int = STATE_BUDGET) -> Route | None:
    """One of the fewest moves, which in a room may take more beats than the shortest. Raises OutOfBudget."""
    return solve(game, level) if game == MAZE_RULES else _search(level, budget).fewest_moves()


def moves_in(route: Route) -> int:
    return sum(key is not Input.WAIT for key in route)
