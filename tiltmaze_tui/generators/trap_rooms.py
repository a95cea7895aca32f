"""The trap room generator: traps along the shortest way through a maze, kept if the proof finds them fair."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..analysis.budget import OutOfBudget
from ..analysis.fairness.check_level import check_level, exhaustive_proof
from ..analysis.maze_solver import shortest_route
from ..analysis.naive_walk import naive_walk_succeeds
from ..engine.grid import FLOOR, OPEN, WALL, Grid, Place, beside
from ..engine.inputs import OPPOSITE, STEPS, Input
from ..engine.level import ROOM_RULES, Level
from ..engine.placements import Trap
from ..engine.rooms.room import Room
from ..engine.seeded_random import SeededRandom
from .mazes import generate_maze

LARGEST = (16, 18)  # columns and rows: what an 80x24 window shows whole
_QUICK_PROOF = 2500  # steps of the engine; a room that needs more is passed over
_LONGER_MS, _LENGTHENINGS = 200, 3


class RoomRecipe(NamedTuple):
    traps: int
    warning_ms: int


_RECIPES = {"easy": RoomRecipe(2, 600), "normal": RoomRecipe(3, 520), "hard": RoomRecipe(4, 440)}


class ShortestPath(NamedTuple):
    grid: Grid
    places: list[Place]
    keys: list[Input]


def generate_room(columns: int, rows: int, seed: int | str, difficulty: str = "normal", name: str = "") -> Level:
    fair = map(_made_fair, _candidates(columns, rows, seed, difficulty, name))
    return next(level for level in fair if level and not check_level(ROOM_RULES, level).problems)


def _candidates(columns: int, rows: int, seed: int | str, difficulty: str, name: str) -> Iterator[Level]:
    stream, plan = SeededRandom("room", 1, columns, rows, seed, difficulty), _RECIPES[difficulty]
    while True:
        grid = generate_maze(columns, rows, stream.below(2**32), "easy")
        level = Level(name, grid, traps=_lay_traps(_walk(grid), plan, stream))
        if len(level.traps) >= min(plan.traps, columns * rows // 24):
            yield level


def _made_fair(level: Level) -> Level | None:
    """With longer warnings for the traps that leave no way out, if a few will do. None if a heedless walk is safe."""
    for _ in range(1 + _LENGTHENINGS):
        try:
            if naive_walk_succeeds(level):
                return None
            problem = next(exhaustive_proof(Room(level), False, _QUICK_PROOF).problems(), None)
        except OutOfBudget:
            return None
        if problem is None:
            return level
        traps = [
            trap._replace(warning_ms=trap.warning_ms + _LONGER_MS) if number == problem.trap else trap
            for number, trap in enumerate(level.traps, 1)
        ]
        level = replace(level, traps=tuple(traps))
    return None


def _walk(grid: Grid) -> ShortestPath:
    keys, places = shortest_route(grid) or [], [grid.start]
    for key in keys:
        places.append(beside(places[-1], key))
    return ShortestPath(grid, places, keys)


def _lay_traps(walk: ShortestPath, plan: RoomRecipe, stream: SeededRandom) -> tuple[Trap, ...]:
    """One trap in each stretch of the shortest way, and no two of a kind or of a sound."""
    kinds = stream.shuffled(("spikes", "trapdoor", "dart", "sentry", "saw", stream.pick(("crumble", "mine"))))
    traps: list[Trap] = []
    taken = {walk.places[0], walk.places[-1]}
    length = len(walk.keys)
    for stretch in range(plan.traps):
        steps = range(max(2, length * stretch // plan.traps), length * (stretch + 1) // plan.traps)
        for kind, step in ((kind, step) for kind in kinds for step in stream.shuffled(steps)):
            trap = _trap(kind, walk, step, plan.warning_ms, stream)
            if trap is not None and taken.isdisjoint(trap.at + trap.trigger):
                traps.append(trap)
                taken.update(trap.at + trap.trigger)
                kinds.remove(kind)
                break
    return tuple(traps)


def _trap(kind: str, walk: ShortestPath, step: int, warning_ms: int, stream: SeededRandom) -> Trap | None:
    """A trap of this kind that threatens the way at a step, if the ground there suits it."""
    grid, place = walk.grid, walk.places[step]
    before = tuple(walk.places[max(1, step - 3) : max(1, step - 1)])
    if kind == "spikes":
        # Timed for a ball that walks straight here, in a cycle of eight beats.
        offset = (step * 200 - warning_ms) % 1600
        return Trap(
            kind,
            warning_ms,
            tuple(walk.places[step : step + 2]),
            strike_ms=400,
            period_ms=1600,
            offset_ms=offset,
        )
    if kind == "crumble":
        return Trap(kind, warning_ms, tuple(walk.places[step : step + 3]))
    if kind == "mine":
        return Trap(kind, warning_ms, (place,), reach=2)
    if kind == "trapdoor":
        return Trap(kind, warning_ms, (place,), before) if before else None
    for key in stream.shuffled(STEPS):
        reach = 0
        while grid.at(beside(place, key, reach + 1)) in OPEN:
            reach += 1
        end, wall = beside(place, key, reach), beside(place, key, reach + 1)
        if kind == "sentry" and reach == 0 and grid.at(wall) == WALL:
            return Trap(kind, warning_ms, (wall,), reach=2, period_ms=1000)
        if kind == "dart" and before and grid.at(wall) == WALL and key is walk.keys[step - 1]:
            return Trap(kind, warning_ms, (wall,), before, OPPOSITE[key].word, strike_ms=400)
        if kind == "saw" and reach >= 2 and grid.at(end) == FLOOR:
            return Trap(kind, warning_ms, (end,), direction=OPPOSITE[key].word)
    return None
