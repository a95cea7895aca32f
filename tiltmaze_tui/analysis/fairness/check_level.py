"""All that `tiltmaze check` holds a level to, and which proof it gets."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING, Literal, NamedTuple

from ...engine.grid import OPEN
from ...engine.inputs import Route
from ...engine.level import MAZE_RULES, GameName, Level
from ...engine.rooms.room import Room
from ...view.window_size import STANDARD_WINDOW, room_fits
from ..budget import STATE_BUDGET, OutOfBudget
from ..maze_solver import shortest_route
from ..naive_walk import play_by_turns
from ..room_search import RoomSearch
from ..unfinishable import why_unfinishable
from .rules import Violation, trap_violation
from .sampled import SampledCheck
from .unneeded_parts import harmless_traps, skippable_uses

if TYPE_CHECKING:
    from .exhaustive import ExhaustiveProof

Strength = Literal["every tick", "every beat", "sampled"]
ADVICE = (
    "too large to prove, so only a sample was tried. Times in multiples of 200 ms, fewer crumbling cells, "
    "and less floor for a trap that follows or spreads each make a room smaller"
)


class CheckBudget(NamedTuple):
    """In steps of the engine, so that a verdict is the same on every machine."""

    beats: int = 150_000
    ticks: int = 25_000
    solving: int = STATE_BUDGET  # states


class CheckResult(NamedTuple):
    problems: list[Violation]
    proof: Strength
    states: int


_USUAL = CheckBudget()
_TICKS_FOR_A_BEAT = 20  # a search by ticks takes at least about so many times the steps, and is not begun in vain
_LARGEST_PROVED = 1000  # cells


def check_level(game: GameName, level: Level, budget: CheckBudget = _USUAL) -> CheckResult:
    problems = list(_in_the_intro(level))
    if game == MAZE_RULES:
        problems += [] if shortest_route(level.grid) else [Violation("finishable", "the finish cannot be reached")]
        return CheckResult(problems, "every tick", sum(map(level.grid.flat.count, OPEN)))
    room = Room.of(level)
    search = RoomSearch(room, budget.solving)
    try:
        solution = search.solve(search.opening)
        problems += _unfinishable(search, solution)
    except OutOfBudget:
        solution = None
        problems.append(Violation("unproved", f"unproved: no way to the finish was found in {budget.solving} states"))
    verdict, killers = prove(room, solution or [], budget)
    problems += [*_by_inspection(room), *verdict.problems]
    if solution:
        problems += [*harmless_traps(search, solution, killers), *skippable_uses(search)]
    first = {(p.rule, p.trap or p.message): p for p in reversed(problems)}
    return verdict._replace(problems=[problem for problem in problems if problem in first.values()])


def exhaustive_proof(room: Room, by_ticks: bool, budget: int) -> "ExhaustiveProof":
    from .exhaustive import ExhaustiveProof

    return ExhaustiveProof(room, by_ticks, budget)


def prove(room: Room, solution: Route, budget: CheckBudget = _USUAL) -> tuple[CheckResult, set[int]]:
    """Reaction and announcement, by the strongest search that fits. Also gives the traps that were seen to kill."""

    try:
        if len(room.grid.flat) > _LARGEST_PROVED:
            raise OutOfBudget
        proof = exhaustive_proof(room, False, budget.beats)
        verdict = CheckResult(list(proof.problems()), "every beat", proof.states)
    except OutOfBudget:
        sample = SampledCheck(room, solution)
        return CheckResult(list(sample.problems()), "sampled", sample.states), sample.killers
    if not verdict.problems and proof.space.asked * _TICKS_FOR_A_BEAT <= budget.ticks:
        try:
            proof = exhaustive_proof(room, True, budget.ticks)
            verdict = CheckResult(list(proof.problems()), "every tick", proof.states)
        except OutOfBudget:
            pass
    return verdict, proof.killers


def _unfinishable(search: RoomSearch, solution: Route | None) -> Iterator[Violation]:
    room = search.room
    if solution is None and room.traps:
        yield Violation("finishable", "the finish cannot be reached alive")
    elif solution is None:
        yield Violation(
            "finishable", ": ".join(filter(None, ("the finish cannot be reached", why_unfinishable(search))))
        )
    elif play_by_turns(room, solution).status != "completed":
        yield Violation("finishable", "the solver's route does not finish the room when it is played", route=solution)


def _in_the_intro(level: Level) -> Iterator[Violation]:
    for word in re.findall(r"\{(?!wait\}|jump\}|show )[^{}]*\}", level.intro):
        yield Violation(
            "intro",
            f"its intro has {word}, which is shown as it stands; the words are {{wait}}, {{jump}} and {{show X}}",
        )


def _by_inspection(room: Room) -> Iterator[Violation]:
    if not room_fits(room.grid, STANDARD_WINDOW):
        size = f"{room.grid.width} columns by {room.grid.height} rows"
        yield Violation(
            "on-screen", f"at {size} the room does not fit an 80x24 window, so a warning could be out of sight"
        )
    for first, second in combinations(room.traps, 2):
        if first.traits.sound == second.traits.sound and first.traits.kind != second.traits.kind:
            yield trap_violation(
                room, second.index, "sound", f"sounds like trap {first.index + 1} ({first.traits.kind})"
            )
    for trap in room.traps:
        for key, least in trap.least_values().items():
            if (given := getattr(trap.spec, key)) is not None and given < least:
                yield trap_violation(room, trap.index, "value", f"has {key} = {given}, and plays as if it were {least}")
