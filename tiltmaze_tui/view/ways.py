"""The ways that a solution takes the ball and the pieces, cell by cell, to be drawn."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..engine.grid import Place, beside
from ..engine.inputs import OPPOSITE, Input

BALL = "ball"  # where an id or a kind is wanted


class WayPart(NamedTuple):
    kind: str
    lane: int  # from 0, so that two ways through one cell lie side by side
    sides: str  # of "udlr", by which it comes into the cell or leaves it


def ways_by_cell(ways: Mapping[str, Sequence[Place]]) -> dict[Place, list[WayPart]]:
    """`ways` has the places at which each stops, by its id. A jump or a slide passes over those between."""
    parts: dict[Place, list[WayPart]] = {}
    for lane, (who, way) in enumerate(ways.items()):
        sides: dict[Place, set[str]] = {}
        for place, goal in pairwise(way):
            while place != goal:
                key = _towards(place, goal)
                sides.setdefault(place, set()).add(key)
                sides.setdefault(place := beside(place, key), set()).add(OPPOSITE[key])
        for place, some in sides.items():
            parts.setdefault(place, []).append(WayPart(who.partition("-")[0], lane, "".join(sorted(some))))
    return parts


def _towards(place: Place, goal: Place) -> Input:
    if place[0] != goal[0]:
        return Input.DOWN if goal[0] > place[0] else Input.UP
    return Input.RIGHT if goal[1] > place[1] else Input.LEFT
