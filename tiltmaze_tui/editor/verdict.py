"""The shortest route and the verdict of `check`. The editor runs this as a process, which it can drop at any time."""

import json
import pickle
import sys
from typing import NamedTuple

from ..engine.grid import Place, beside
from ..engine.inputs import JUMPS, MOVES
from ..engine.level import GameName, Level
from ..proofs.explorer import OutOfBudget
from ..proofs.fairness import check_level
from ..proofs.solver import solve
from ..view.speech.words import capital, counted


class Verdict(NamedTuple):
    ok: bool
    text: str
    route: list[Place]


def verdict(game: GameName, level: Level) -> Verdict:
    problems = check_level(game, level)
    try:
        keys = solve(game, level) or []
    except OutOfBudget:
        keys = []
    route = [level.grid.start]
    for key in keys:
        if key in MOVES:
            route.append(beside(route[-1], key, 1 + (key in JUMPS)))
    shortest = f"Shortest route: {counted(len(keys), 'step')}. " if keys else ""
    found = f"{counted(len(problems), 'problem')}. {capital(problems[0].message)}." if problems else "passes."
    return Verdict(not problems, f"{shortest}Check: {found}", route if keys else [])


if __name__ == "__main__":
    print(json.dumps(verdict(*pickle.load(sys.stdin.buffer))))
