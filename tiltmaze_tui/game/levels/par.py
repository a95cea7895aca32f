"""Par, and whether a level can be finished at all, found quickly enough for a player who is waiting."""

from contextlib import suppress
from functools import lru_cache

from ...analysis.budget import OutOfBudget
from ...analysis.solver import moves_in, par_route, solve
from ...engine.inputs import Route
from ...engine.level import ROOM_RULES, GameName, Level, Pack
from ...engine.rooms.setup import loose_things
from ...english import with_spaces
from ...storage.levels.packs import recorded_routes
from ...storage.text import InputError

_QUICK_SEARCH = 4000  # states; a player is waiting
_PIECES_FOR_A_STATE = 4  # rolling so many more doubles what a state costs
_PUZZLE_SEARCH = 30_000  # a puzzle is nothing without its par


class Unfinishable(InputError):
    pass


def require_a_way(pack: Pack) -> None:
    for index, level in enumerate(pack.levels, 1):
        states = _QUICK_SEARCH // (1 + len(loose_things(level)) // _PIECES_FOR_A_STATE)
        with suppress(OutOfBudget):
            if not _recorded(pack.game, level) and solve(pack.game, level, states) is None:
                raise Unfinishable(
                    with_spaces(f"{pack.title}, level {index}: the finish cannot be reached.", pack.how_read).rstrip(
                        "."
                    )
                )


def _recorded(game: GameName, level: Level) -> Route | None:
    return recorded_routes().get(level.version) if game == ROOM_RULES else None


def shipped_par(game: GameName, level: Level) -> int | None:
    """It takes no search."""
    return moves_in(route) if (route := _recorded(game, level)) else None


@lru_cache(maxsize=64)
def route_at_par(game: GameName, level: Level) -> Route | None:
    """Of the fewest moves. Where finding that would keep the player waiting, the quickest route, or None."""
    # Where waiting can do nothing, the two searches are the same.
    for search in (par_route, solve) if level.is_timed else (par_route,):
        with suppress(OutOfBudget):
            return _recorded(game, level) or search(game, level, _PUZZLE_SEARCH if level.is_puzzle else _QUICK_SEARCH)
    return None


def par(game: GameName, level: Level) -> int | None:
    return moves_in(route) if (route := route_at_par(game, level)) else None
