"""What the solver and `check` say of the level being edited."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ..analysis.budget import OutOfBudget
from ..analysis.difficulty import as_hard_as
from ..analysis.fairness.check_level import check_level
from ..analysis.redundant_parts import redundant_parts
from ..analysis.solver import moves_in, par_route, solve
from ..analysis.tricks import in_brief, needed_tricks
from ..engine.grid import Place, beside
from ..engine.inputs import Route
from ..engine.level import ROOM_RULES, GameName, Level
from ..engine.pieces import PIECES
from ..engine.pieces.loose import GONE
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import play_turn, start
from ..english import capital, counted, listed, short_place, with_spaces
from ..game.tasks import Task, TaskRunner
from ..view.snapshot import hole_plugged_by, view_of
from ..view.speech.words import distance
from ..view.ways import BALL
from . import edits

_ANYWAY = ("ball-bridges", "ball-passes", "ball-presses", "ball-props", "ball-rides")  # these make no idea


class CheckSummary(NamedTuple):
    """Routes are input bytes, a beat each but for `_`, which is one tick."""

    ok: bool
    sentences: list[str]  # the most important first
    ways: Mapping[str, list[Place]]  # along the solution: of the ball, and of each piece by its id
    solution: str = ""
    counter_example: str = ""

    @property
    def text(self) -> str:
        return with_spaces(*self.sentences)


def summarise_check(game: GameName, level: Level) -> CheckSummary:
    problems, proof, _ = check_level(game, level)
    keys = []
    with suppress(OutOfBudget):
        keys = (par_route if level.is_puzzle else solve)(game, level) or []
    passes = "passes on a sample only." if proof == "sampled" else f"passes at {proof}." if level.traps else "passes."
    shown = next(("".join(problem.route) for problem in problems if problem.route), "")
    found = f"{counted(len(problems), 'problem')}. {capital(problems[0].message)}." if problems else passes
    sentences = [f"Check: {found}"]
    if keys and level.is_puzzle:
        design = list(filter(None, _of_its_design(level, keys)))
        sentences = [*sentences, *design] if problems else [*design, *sentences]
    elif keys:
        sentences.insert(0, f"Shortest route: {counted(len(keys), 'step')}.")
    sentences = [*_gates_without_plates(level), *sentences]
    return CheckSummary(not problems, sentences, _ways(game, level, keys) if keys else {}, "".join(keys), shown)


def _gates_without_plates(level: Level) -> list[str]:
    """A level cannot hold such a gate, so the start stands in for its plate."""
    return [
        f"The {placed.kind} at {short_place(placed.at[0])} has no plate but the start."
        for placed in level.pieces
        if edits.switches(placed) == (level.grid.start,)
    ]


def _of_its_design(level: Level, route: Route) -> list[str]:
    room, par = Room.of(level), moves_in(route)
    try:
        band, idle = as_hard_as(room), list(redundant_parts(level, par))
        tricks = [trick for trick in needed_tricks(room, route) if trick not in _ANYWAY]
    except OutOfBudget:
        return [f"Par {par}. It is too large to judge further."]
    goes_straight_there = not tricks and par == distance(level.grid.start, level.grid.finish)
    # What a needless piece cannot help doing is no part of the idea.
    idle_kinds = {kind for kind in PIECES if 0 < len(level.places_of(kind)) <= sum(kind in part for part in idle)}
    told = [in_brief(trick) for trick in tricks if idle_kinds.isdisjoint(trick.replace("rides", "ramp").split("-"))]
    return [
        f"Par {par}, a plain walk."
        if goes_straight_there
        else f"Par {par}, as hard to guess as the campaign's {band}.",
        f"Not needed: {listed(idle)}." if idle else "",
        f"Tricks: {', '.join(told)}." if told else "No trick is needed." if room.loose and not tricks else "",
    ]


def _ways(game: GameName, level: Level, keys: Route) -> dict[str, list[Place]]:
    if game != ROOM_RULES:
        return {BALL: list(accumulate(keys, beside, initial=level.grid.start))}
    room = Room.of(level)
    states = list(accumulate(keys, play_turn, initial=start(room)))
    ways = {BALL: [state.place for state in states]}
    for index, piece in enumerate(room.loose):
        there = [state for state in states if state.loose[index] != GONE]
        way = ways[piece.id] = [room.grid.place(state.loose[index]) for state in there]
        if later := states[len(there) :]:
            hole = hole_plugged_by(piece._replace(cells=(way[-1],)), view_of(there[-1]), view_of(later[0]))
            way += [hole] if hole else []
    return {
        who: [place for place, before in zip(way, [None, *way], strict=False) if place != before]
        for who, way in ways.items()
    }


class LevelCheck:
    """It runs as a task, which each edit begins again."""

    def __init__(self, tasks: TaskRunner) -> None:
        self.summary: CheckSummary | None = None
        self.cancelled = False  # until the next edit
        self._tasks = tasks
        self._task: Task[CheckSummary] | None = None

    @property
    def verdict(self) -> str:
        return self.summary.text if self.summary else "It is not checked." if self.cancelled else "Still checking."

    @property
    def running(self) -> bool:
        return self._task is not None

    def update(self, game: GameName, level: Level) -> None:
        if self.summary is None and self._task is None and not self.cancelled:
            self._task = self._tasks.start("Checking", partial(summarise_check, game, level))
        if self._task is not None and self._task.is_done():
            self.summary, self._task = self._task.result(), None

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = None

    def forget(self) -> None:
        self.stop()
        self.summary, self.cancelled = None, False

    def cancel_or_resume(self) -> None:
        self.stop()
        self.cancelled = self.summary is None and not self.cancelled
