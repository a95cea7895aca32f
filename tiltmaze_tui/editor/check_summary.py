"""The shortest route and the verdict of `check`. The editor runs this as a process, which it can drop at any time."""

import json
import pickle
import sys
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from ..analysis.budget import OutOfBudget
from ..analysis.fairness.check_level import check_level
from ..analysis.solver import solve
from ..engine.grid import Place, beside
from ..engine.level import MAZES, ROOMS, GameName, Level
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import play_turn, start
from ..english import capital, counted


class CheckSummary(NamedTuple):
    """Routes are input bytes, a beat each but for `_`, which is one tick."""

    ok: bool
    text: str
    places: list[Place]  # along the solution
    solution: str = ""
    counter_example: str = ""

    @classmethod
    def from_json(cls, text: bytes) -> "CheckSummary":
        found = cls(*json.loads(text))
        return found._replace(places=[(row, column) for row, column in found.places])


def summarise_check(game: GameName, level: Level) -> CheckSummary:

    problems, proof, _ = check_level(game, level)
    keys = []
    with suppress(OutOfBudget):
        keys = solve(game, level) or []
    places = [level.grid.start]
    if game == ROOMS:
        state = start(Room.of(level))
        places += [(state := play_turn(state, key)).place for key in keys]
    else:
        places = list(accumulate(keys, beside, initial=level.grid.start))
    shortest = f"Shortest route: {counted(len(keys), 'step')}. " if keys else ""
    passes = "passes." if game == MAZES else "passes on a sample only." if proof == "sampled" else f"passes at {proof}."
    shown = next(("".join(problem.route) for problem in problems if problem.route), "")
    found = f"{counted(len(problems), 'problem')}. {capital(problems[0].message)}." if problems else passes
    return CheckSummary(not problems, f"{shortest}Check: {found}", places if keys else [], "".join(keys), shown)


if __name__ == "__main__":
    print(json.dumps(summarise_check(*pickle.load(sys.stdin.buffer))))
