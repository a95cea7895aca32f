"""The moves that take the ball to a place that the player has pointed at."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from ...engine.grid import OPEN, Place, beside
from ...engine.inputs import JUMPS, MOVES, STEPS, Input
from ...engine.level import MAZE_RULES, ROOM_RULES
from ...engine.search import cheapest_first
from ...view.snapshot import View

_MOST_CELLS = 4000  # of a room, searched while a key waits
_JUMP_COST, _TRAP_COST, _SWITCH_COST, _DANGER_COST = 5, 2, 40, 1000


def _straight(view: View, target: Place) -> list[Input] | None:
    down, right = target[0] - view.ball[0], target[1] - view.ball[1]
    key = (Input.DOWN if down > 0 else Input.UP) if down else Input.RIGHT if right > 0 else Input.LEFT
    cells = abs(down + right)
    clear = not (down and right) and all(view.ground.at(beside(view.ball, key, n + 1)) in OPEN for n in range(cells))
    return [key] * cells if clear else None


def _tolls(view: View, targets: Collection[Place]) -> dict[Place, int | None]:
    """What a cell of a room costs beyond the move, or None where the ball is not to go."""
    prices = Counter[Place]()
    for thing in (thing for thing in view.things if thing.state != "spent"):
        price = _SWITCH_COST if thing.links else (_TRAP_COST if thing.traits else 0)
        prices.update({place: price for place in thing.cells if place not in targets})
    threatened = (*view.hazards, *(place for mark in view.warnings for place in mark.cells))
    unsafe = {place for place in threatened if not view.is_safe(place)}
    # Danger that is far off may have passed by the time the ball is near. If not, the journey stops before it.
    passing = {p for p in unsafe if p not in view.landings().values() and not _stays_deadly(view, p)}
    barred = unsafe - passing if view.finish in targets else {*(unsafe - passing), view.finish}
    return {**prices, **dict.fromkeys(passing, _DANGER_COST), **dict.fromkeys(barred)}


def _stays_deadly(view: View, place: Place) -> bool:
    hazard = view.hazards.get(place)
    return hazard is not None and hazard.ends_in_ms is None and not hazard.traits.roams


def _onward(view: View, place: Place, tolls: dict[Place, int | None]) -> Iterator[tuple[Input, Place, int]]:
    for key, other in view.landings(place).items():
        if view.game == MAZE_RULES:
            if other in view.trail:
                yield key, other, 1
        elif key in JUMPS and view.jumps is not None:
            continue  # one that is counted is for the player to spend
        elif (toll := tolls.get(other, 0)) is not None:
            yield key, other, toll + (_JUMP_COST if key in JUMPS else 1)


def route_to(view: View, targets: Collection[Place]) -> list[Input] | None:
    """In a room, round danger and if it can round switches. In a maze, only straight or over visited cells."""
    if view.game == MAZE_RULES and (straight := next(filter(None, (_straight(view, t) for t in targets)), None)):
        return straight
    moves = partial(_onward, view, tolls=_tolls(view, targets))
    found = cheapest_first(view.ball, moves, lambda step: (step.cell, step.previous and step.previous.cell, step.key))
    for reached in islice(found, _MOST_CELLS + 1 if view.game == ROOM_RULES else None):
        if reached.cell in targets:
            return reached.route()
    return None


def move_to(view: View, place: Place) -> Input | None:
    """The one step, or where the ball can jump the one jump, that aims at a cell."""
    keys = MOVES if view.game == ROOM_RULES and view.jumps != 0 else STEPS
    return next((key for key in keys if beside(view.ball, key, 2 if key in JUMPS else 1) == place), None)
