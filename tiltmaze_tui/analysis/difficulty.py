"""How hard a puzzle is beside the shipped ones, by how long it resists the shuffler."""

from ..engine.rooms.room import Room
from .room_search import Node, RoomSearch
from .shuffler import mean_inputs

# Each with the most inputs that the shuffler needs on average for a room that is as hard.
BANDS = {"gentle rooms": 80, "middle rooms": 350, "last rooms": 1400}
HARDEST = "extras"
_SHUFFLES, _PATIENCE = 12, 4000


def as_hard_as(room: Room) -> str:
    """Which of the campaign's rooms it is like. Raises OutOfBudget."""
    search = RoomSearch(room)

    def is_finished(node: Node) -> bool:
        return node.ball == room.finish

    mean = mean_inputs(search.opening, search.onward, is_finished, _SHUFFLES, _PATIENCE)
    return next((band for band, most in BANDS.items() if mean <= most), HARDEST)
