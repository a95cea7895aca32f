"""A puzzle for a seed: thrown together, made harder, stripped, and then graded by the engine itself."""

from contextlib import suppress
from typing import NamedTuple

from ...analysis.budget import OutOfBudget
from ...analysis.fairness.check_level import check_level
from ...analysis.greedy_bot import greedy_bot_clears
from ...analysis.redundant_parts import redundant_parts
from ...analysis.room_search import RoomSearch
from ...analysis.solver import moves_in
from ...engine.level import ROOMS, Level
from ...engine.rooms.room import Room
from ...engine.seeded_random import SeededRandom
from .bitboard import BitGate, BitPuzzle, BitTrap, TrapUse, bits, inside, level_of
from .hill_climbing import HillClimber

_TOOLS: tuple[TrapUse, ...] = ("bridge", "plug", "weight")
_RUSHES = 3
_WORK_FOR_A_MOVE = 200_000  # states; after each such stretch, a move less will do
_SLACK_FOR_A_TRAP = 3  # and after so many, a room without a trap
_GRADING_WORK = 12  # a state of the engine, in states of a sketch


class PuzzleRecipe(NamedTuple):
    columns: int
    rows: int
    aim: int  # the par that a climb goes for
    least: int  # and that a room must have
    most: int
    tools: int  # of four rooms, how many begin with a trap
    most_states: int  # so that a room can be held in the head, and is quick to prove


RECIPES = {
    "easy": PuzzleRecipe(6, 5, 13, 11, 19, 2, 700),
    "normal": PuzzleRecipe(6, 5, 21, 18, 25, 4, 1100),
    "hard": PuzzleRecipe(7, 5, 28, 26, 99, 4, 1200),
}


def generate_puzzle(seed: int | str, difficulty: str = "normal", name: str = "") -> Level:
    plan, stream = RECIPES[difficulty], SeededRandom("puzzle", 2, seed, difficulty)
    climber = HillClimber(stream, plan.most_states)
    while True:
        slack = climber.work // _WORK_FOR_A_MOVE
        puzzle = random_puzzle(plan if slack < _SLACK_FOR_A_TRAP else plan._replace(tools=0), stream)
        if climbed := climber.climb(puzzle, max(plan.least, plan.aim - slack)):
            stripped = climber.stripped(climbed)
            par, states, _ = climber.solved(stripped)
            if par <= plan.most and stripped.marbles and stripped.doors and bool(stripped.tool) == bool(puzzle.tool):
                climber.work += _GRADING_WORK * states
                if _passes(level := level_of(stripped, name), plan.least):
                    return level


def random_puzzle(plan: PuzzleRecipe, stream: SeededRandom) -> BitPuzzle:
    """Two marbles, a gate on two plates or a held one on one, and perhaps a hole and a trap."""
    room = inside(plan.columns, plan.rows)
    cells = stream.shuffled(list(bits(room)))
    tool = None
    if stream.below(4) < plan.tools:
        kind, target = stream.pick(_TOOLS), cells.pop()
        sides = (target << 1, target >> 1, target << plan.columns + 1, target >> plan.columns + 1)
        boulder = stream.pick([cell for cell in sides if cell & room]) if kind == "plug" else 0
        cells = [cell for cell in cells if cell != boulder]
        tool = BitTrap(kind, cells.pop(), target, boulder)

    def take(count: int) -> int:
        return sum(cells.pop() for _ in range(count))

    weighed = tool.target if tool and tool.kind == "weight" else 0
    held = not weighed and not stream.below(3)
    door = BitGate(take(1), take(1 if held else 2) | weighed, held)
    start, finish, marbles, holes = take(1), take(1), take(2), take(stream.below(2))
    return BitPuzzle(plan.columns, plan.rows, start, finish, marbles, take(len(cells) // 3), holes, (door,), tool)


def _passes(level: Level, least: int) -> bool:
    search = RoomSearch(Room(level))
    with suppress(OutOfBudget):
        if not any(greedy_bot_clears(search, seed) for seed in range(_RUSHES)):
            par = moves_in(search.fewest_moves() or [])
            if par >= least and not any(redundant_parts(level, par)):
                verdict = check_level(ROOMS, level)
                return not verdict.problems and verdict.proof != "sampled"
    return False
