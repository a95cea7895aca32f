"""A puzzle for a seed: thrown together, made harder, stripped, and then graded by the engine itself."""

from contextlib import suppress
from typing import NamedTuple

from ...engine.level import Level
from ...engine.stream import Stream
from ...engine.traps.room import Room
from ...proofs.budget import OutOfBudget
from ...proofs.clutter import idle_parts
from ...proofs.explorer import Explorer
from ...proofs.fair.verdict import check_level
from ...proofs.rusher import rushes_through
from ...proofs.solver import moves_in
from .climbing import Climber
from .sketch import Door, Sketch, Tool, ToolKind, bits, inside, level_of

_TOOLS: tuple[ToolKind, ...] = ("bridge", "plug", "weight")
_RUSHES = 3
_WORK_FOR_A_MOVE = 200_000  # states; after each such stretch, a move less will do
_SLACK_FOR_A_TRAP = 3  # and after so many, a room without a trap
_GRADING_WORK = 12  # a state of the engine, in states of a sketch


class Plan(NamedTuple):
    columns: int
    rows: int
    aim: int  # the par that a climb goes for
    least: int  # and that a room must have
    most: int
    tools: int  # of four rooms, how many begin with a trap
    most_states: int  # so that a room can be held in the head, and is quick to prove


PLANS = {
    "easy": Plan(6, 5, 13, 11, 19, 2, 700),
    "normal": Plan(6, 5, 21, 18, 25, 4, 1100),
    "hard": Plan(7, 5, 28, 26, 99, 4, 1200),
}


def generate_puzzle(seed: int | str, difficulty: str = "normal", name: str = "") -> Level:
    plan, stream = PLANS[difficulty], Stream("puzzle", 2, seed, difficulty)
    climber = Climber(stream, plan.most_states)
    while True:
        slack = climber.work // _WORK_FOR_A_MOVE
        sketch = thrown_together(plan if slack < _SLACK_FOR_A_TRAP else plan._replace(tools=0), stream)
        if climbed := climber.climb(sketch, max(plan.least, plan.aim - slack)):
            stripped = climber.stripped(climbed)
            par, states, _ = climber.solved(stripped)
            if par <= plan.most and stripped.marbles and stripped.doors and bool(stripped.tool) == bool(sketch.tool):
                climber.work += _GRADING_WORK * states
                if _passes(level := level_of(stripped, name), plan.least):
                    return level


def thrown_together(plan: Plan, stream: Stream) -> Sketch:
    """Two marbles, a gate on two plates or a held one on one, and perhaps a hole and a trap."""
    room = inside(plan.columns, plan.rows)
    cells = stream.shuffled(list(bits(room)))
    tool = None
    if stream.below(4) < plan.tools:
        kind, target = stream.pick(_TOOLS), cells.pop()
        sides = (target << 1, target >> 1, target << plan.columns + 1, target >> plan.columns + 1)
        boulder = stream.pick([cell for cell in sides if cell & room]) if kind == "plug" else 0
        cells = [cell for cell in cells if cell != boulder]
        tool = Tool(kind, cells.pop(), target, boulder)

    def take(count: int) -> int:
        return sum(cells.pop() for _ in range(count))

    weighed = tool.target if tool and tool.kind == "weight" else 0
    held = not weighed and not stream.below(3)
    door = Door(take(1), take(1 if held else 2) | weighed, held)
    start, finish, marbles, holes = take(1), take(1), take(2), take(stream.below(2))
    return Sketch(plan.columns, plan.rows, start, finish, marbles, take(len(cells) // 3), holes, (door,), tool)


def _passes(level: Level, least: int) -> bool:
    explorer = Explorer(Room(level))
    with suppress(OutOfBudget):
        if not any(rushes_through(explorer, seed) for seed in range(_RUSHES)):
            par = moves_in(explorer.fewest_moves() or [])
            if par >= least and not any(idle_parts(level, par)):
                verdict = check_level("traps", level)
                return not verdict.problems and verdict.proof != "sampled"
    return False
