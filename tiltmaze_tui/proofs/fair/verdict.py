"""All that `tiltmaze check` holds a level to, and which proof it gets."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Literal, NamedTuple

from ...engine.grid import OPEN
from ...engine.inputs import Route
from ...engine.level import GameName, Level
from ...engine.traps.room import Room
from ...view.board.geometry import STANDARD_WINDOW, room_fits
from ..budget import STATE_BUDGET, OutOfBudget
from ..explorer import Explorer
from ..heedless import play_by_turns
from ..maze_solver import shortest_route
from .purpose import scenery, skipped
from .rule import Problem, about
from .sampled import Sample

Strength = Literal["every tick", "every beat", "sampled"]
ADVICE = (
    "too large to prove, so only a sample was tried. Times in multiples of 200 ms, fewer crumbling cells, "
    "and less floor for a trap that follows or spreads each make a room smaller"
)


class Budget(NamedTuple):
    """In steps of the engine, so that a verdict is the same on every machine."""

    beats: int = 150_000
    ticks: int = 25_000
    solving: int = STATE_BUDGET  # states


class Verdict(NamedTuple):
    problems: list[Problem]
    proof: Strength
    states: int


_USUAL = Budget()
_TICKS_FOR_A_BEAT = 20  # a search by ticks takes at least about so many times the steps, and is not begun in vain
_LARGEST_PROVED = 1000  # cells


def check_level(game: GameName, level: Level, budget: Budget = _USUAL) -> Verdict:
    problems = list(_in_the_intro(level))
    if game == "classic":
        problems += [] if shortest_route(level.grid) else [Problem("finishable", "the finish cannot be reached")]
        return Verdict(problems, "every tick", sum(map(level.grid.flat.count, OPEN)))
    room = Room.of(level)
    explorer = Explorer(room, budget.solving)
    try:
        solution = explorer.solve(explorer.opening)
        problems += _unfinishable(room, solution)
    except OutOfBudget:
        solution = None
        problems.append(Problem("unproved", f"unproved: no way to the finish was found in {budget.solving} states"))
    verdict, killers = prove(room, solution or [], budget)
    problems += [*_by_inspection(room), *verdict.problems]
    if solution:
        problems += [*scenery(explorer, solution, killers), *skipped(explorer)]
    first = {(p.rule, p.trap or p.message): p for p in reversed(problems)}
    return verdict._replace(problems=[problem for problem in problems if problem in first.values()])


def prove(room: Room, solution: Route, budget: Budget = _USUAL) -> tuple[Verdict, set[int]]:
    """Reaction and announcement, by the strongest search that fits. Also gives the traps that were seen to kill."""
    from .exhaustive import Proof  # NumPy is slow to import, and a maze does without

    try:
        if len(room.grid.flat) > _LARGEST_PROVED:
            raise OutOfBudget
        proof = Proof(room, False, budget.beats)
        verdict = Verdict(list(proof.problems()), "every beat", proof.states)
    except OutOfBudget:
        sample = Sample(room, solution)
        return Verdict(list(sample.problems()), "sampled", sample.states), sample.killers
    if not verdict.problems and proof.space.asked * _TICKS_FOR_A_BEAT <= budget.ticks:
        try:
            proof = Proof(room, True, budget.ticks)
            verdict = Verdict(list(proof.problems()), "every tick", proof.states)
        except OutOfBudget:
            pass
    return verdict, proof.killers


def _unfinishable(room: Room, solution: Route | None) -> Iterator[Problem]:
    if solution is None:
        yield Problem("finishable", "the finish cannot be reached alive")
    elif play_by_turns(room, solution).status != "completed":
        yield Problem("finishable", "the solver's route does not finish the room when it is played", route=solution)


def _in_the_intro(level: Level) -> Iterator[Problem]:
    for word in re.findall(r"\{(?!wait\}|jump\}|show )[^{}]*\}", level.intro):
        yield Problem(
            "intro",
            f"its intro has {word}, which is shown as it stands; the words are {{wait}}, {{jump}} and {{show X}}",
        )


def _by_inspection(room: Room) -> Iterator[Problem]:
    if not room_fits(room.grid, STANDARD_WINDOW):
        size = f"{room.grid.width} columns by {room.grid.height} rows"
        yield Problem(
            "on-screen", f"at {size} the room does not fit an 80x24 window, so a warning could be out of sight"
        )
    for first, second in combinations(room.traps, 2):
        if first.traits.sound == second.traits.sound and first.traits.kind != second.traits.kind:
            yield about(room, second.index, "sound", f"sounds like trap {first.index + 1} ({first.traits.kind})")
    for trap in room.traps:
        for key, least in trap.least_values().items():
            if (given := getattr(trap.spec, key)) is not None and given < least:
                yield about(room, trap.index, "value", f"has {key} = {given}, and plays as if it were {least}")
