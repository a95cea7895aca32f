"""Why a room cannot be finished, in words that show its author where to look."""

from functools import partial

from ..engine.search import rings_around
from ..english import short_place
from ..view.speech.words import distance
from .budget import OutOfBudget
from .room_search import Node, RoomSearch


def why_unfinishable(search: RoomSearch) -> str:
    """Empty for a room that is too large to tell."""
    room = search.room
    try:
        nodes = _every_position(search)
    except OutOfBudget:
        return ""
    reached = {node.ball for node in nodes}
    for gate in (device for device in room.piece_devices if device.switches):
        name = f"the {gate.id.partition('-')[0]} at {short_place(room.grid.place(gate.at[0]))}"
        if all(search.world_of(node).memos[gate.index] is None for node in nodes):
            return f"{name} never opens"
        if reached.isdisjoint(gate.at):
            return f"{name} opens, but the ball never gets into it"
    closest = min(sorted(map(room.grid.place, reached)), key=partial(distance, room.level.grid.finish))
    return f"the ball gets no nearer than {short_place(closest)}"


def _every_position(search: RoomSearch) -> list[Node]:
    found: list[Node] = []
    for ring in rings_around([search.opening], search.onward):
        found += ring
        if len(found) > search.budget:
            raise OutOfBudget
    return found
