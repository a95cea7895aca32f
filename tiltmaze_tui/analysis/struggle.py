"""How a room was fought through: progress, detours, undos and hints, with no word of any move."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum

from ..engine import timeline
from ..engine.inputs import Input
from ..engine.level import ROOM_RULES, Level, Pack
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState, idle
from ..engine.search import rings_around
from .budget import OutOfBudget
from .room_search import Node, RoomSearch

_MOST_POSITIONS = 50_000


class Effort(IntEnum):
    """Where several share a square, the greatest shows."""

    PROGRESS = 0
    DETOUR = 1
    UNDO = 2
    HINT = 3


def efforts_in(level: Level, attempts: Iterable[str]) -> list[Effort]:
    """From the inputs of each attempt. A restart counts as an undo. Raises OutOfBudget."""
    search = RoomSearch(Room.of(level))
    distances, efforts = _beats_to_finish(search), list[Effort]()

    def distance(state: timeline.State) -> float:
        assert isinstance(state, RoomState)
        node = None if state.status == "completed" else search.at_rest(state)
        return 0 if state.status == "completed" else distances.get(node, float("inf")) if node else float("inf")

    for inputs in attempts:
        efforts += [Effort.UNDO] if efforts else []
        now, hints = timeline.begin(ROOM_RULES, Pack("", (level,)), practice=True), 0
        for key, pause in re.findall("(.)(_*)", inputs):
            before, now = now.state, _after(now, Input(key), len(pause))
            hints += key == Input.HINT
            if key == Input.UNDO:
                efforts.append(Effort.UNDO)
            elif hints > efforts.count(Effort.HINT):  # an attempt begins with the hints of those before it
                efforts.append(Effort.HINT)
            elif now.state.moves > before.moves:
                efforts.append(Effort.PROGRESS if distance(now.state) < distance(before) else Effort.DETOUR)
    return efforts


def _after(now: timeline.Timeline, key: Input, ticks: int) -> timeline.Timeline:
    now = timeline.advance(now, key)[0]
    end = getattr(now.state, "ticks", 0) + ticks
    while isinstance(state := now.state, RoomState) and state.status == "playing" and state.ticks < end:
        later = idle(state, end - state.ticks)
        now = now._replace(state=later) if later.ticks > state.ticks else timeline.advance(now, Input.NOTHING)[0]
    return now


def _beats_to_finish(search: RoomSearch) -> dict[Node, int]:
    origins: dict[Node, list[Node]] = defaultdict(list)
    nodes = [search.opening]
    for node in nodes:
        for _, after, killer in search.outcomes(node) if node.ball != search.room.finish else ():
            if killer is None:
                nodes += [] if after in origins or after == search.opening else [after]
                origins[after].append(node)
        if len(nodes) > _MOST_POSITIONS:
            raise OutOfBudget
    finishes = [node for node in nodes if node.ball == search.room.finish]
    return {node: beats for beats, ring in enumerate(rings_around(finishes, origins.__getitem__)) for node in ring}


def condensed(efforts: Sequence[Effort], most: int) -> list[Effort]:
    parts = min(most, len(efforts))
    return [max(efforts[len(efforts) * part // parts : len(efforts) * (part + 1) // parts]) for part in range(parts)]
