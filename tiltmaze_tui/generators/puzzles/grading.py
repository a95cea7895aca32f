"""What a puzzle of each difficulty must have, and how far a sketch is from that."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...analysis.budget import OutOfBudget
from ...analysis.shuffler import mean_inputs
from .sketch import GATES, HOLES, SOLID, Position, PositionGraph, Sketch, Trick, is_finished, trick_named


class Grade(NamedTuple):
    columns: int
    rows: int
    par: range
    pieces: int  # that roll; more where its trick needs them
    resistance: int  # the inputs that the shuffler needs on average, counting `_PATIENCE` where it needs more
    has_a_catch: bool  # it needs a second trick, and the quickest progress is no progress


GRADES = {
    "easy": Grade(5, 4, range(7, 10), 1, 50, has_a_catch=False),
    "normal": Grade(6, 4, range(11, 15), 2, 220, has_a_catch=False),
    "hard": Grade(6, 5, range(15, 21), 2, 330, has_a_catch=True),
}
WEEK = {"easy": 2, "normal": 3, "hard": 2}  # how many days each grade has, from Monday
TRICKS = tuple(
    map(
        trick_named,
        (
            *("marble-plugs", "bubble-plugs", "puck-plugs", "marble-bridges", "bubble-bridges"),
            *("marble-props", "bubble-props", "puck-props"),
            *("ball-stops-puck", "marble-stops-puck", "bubble-stops-puck", "gate-stops-puck", "finish-stops-puck"),
            *("ball-stops-bubble", "marble-stops-bubble", "puck-stops-bubble", "finish-stops-bubble"),
            *("ball-stops-marble", "bubble-stops-marble", "puck-stops-marble", "finish-stops-marble"),
            *("marble-stops-ball", "bubble-stops-ball", "puck-stops-ball"),
        ),
    )
)

_SHUFFLES, _PATIENCE = 8, 400
_EARLIEST_TRICK = 3  # moves; an earlier one comes about by itself
_LONGEST_WALK = 4  # moves after the last change to a gate or a hole

# What each fault adds to a sketch's lack.
NO_WAY = 10_000
_A_MOVE_OFF, _NO_TRICK, _NO_SECOND_TRICK, _TRUE_PROGRESS, _NEEDLESS_PART = 30, 200, 120, 10, 40


class Grading(NamedTuple):
    lack: int  # 0 for a sketch that has all that its grade asks for
    tricks: tuple[Trick, ...] = ()  # that every solution plays. Empty if it is not fit to be played


class Grader:
    def __init__(self, grade: Grade, trick: Trick, any_trick_will_do: bool = False) -> None:
        self._grade, self._trick, self._any_trick_will_do = grade, trick, any_trick_will_do
        self.work = 0  # about the positions that have been searched

    def graded(self, sketch: Sketch, to_beat: int = NO_WAY, enough: int = 0) -> Grading:
        """It stops counting once the lack is over `to_beat`, and looks for needless parts only within `enough`."""
        graph = PositionGraph(sketch)
        try:
            if is_a_walk(sketch):
                return Grading(NO_WAY)
            grading = self._grading(graph, to_beat)
            if not grading.tricks or grading.lack > enough:
                return Grading(grading.lack + _NEEDLESS_PART * len(parts_of(sketch)))
            needless = self._needless_parts(sketch, len(graph.solution()))
            return Grading(grading.lack + _NEEDLESS_PART * needless) if needless else grading
        except OutOfBudget:
            return Grading(NO_WAY)
        finally:
            self.work += graph.size + 15

    def _grading(self, graph: PositionGraph, to_beat: int) -> Grading:
        grade, way = self._grade, graph.solution()
        if not way:
            return Grading(NO_WAY)
        off_par = max(0, grade.par.start - len(way), len(way) - grade.par[-1])
        lack = _A_MOVE_OFF * (off_par + max(0, _last_walk(graph.start, way) - _LONGEST_WALK))
        if lack > to_beat:
            return Grading(lack)
        trick, lack_of_the_trick = self._trick, _lack_of(self._trick, graph, way)
        if lack_of_the_trick and self._any_trick_will_do and (other := _needed_trick(graph, way)):
            trick, lack_of_the_trick = other, 0
        lack += lack_of_the_trick
        tricks = [] if lack_of_the_trick else [trick]
        if grade.has_a_catch and lack <= to_beat:
            second = _needed_trick(graph, way, apart_from=trick)
            lack += _TRUE_PROGRESS * gain_of_quickest_progress(graph) + (0 if second else _NO_SECOND_TRICK)
            tricks += [second] if tricks and second else []
        if lack > to_beat:
            return Grading(lack)
        shuffled = resistance(graph)
        self.work += shuffled
        lack += max(0, grade.resistance - shuffled)
        return Grading(lack, tuple(sorted(tricks, key=lambda trick: graph.first_played(trick, way))))

    def _needless_parts(self, sketch: Sketch, par: int) -> int:
        """Those without which par is the same. A gate goes with its last plate."""
        needless = 0
        for at in parts_of(sketch):
            graph = PositionGraph(sketch.with_letter(at, "."))
            needless += has_par(graph, par)
            self.work += graph.size
        return needless


def has_par(graph: PositionGraph, par: int) -> bool:
    """False if it is too large to tell."""
    with suppress(OutOfBudget):
        return len(graph.solution()) == par
    return False


def is_a_walk(sketch: Sketch) -> bool:
    """The ball could finish alone, so the pieces are only in its way, and their trick comes about by itself."""
    return bool(PositionGraph(sketch._replace(cells=re.sub("[*%$]", ".", sketch.cells))).solution())


def parts_of(sketch: Sketch) -> list[int]:
    return [at for at, letter in enumerate(sketch.cells) if letter not in "#.SE" + GATES]


def _ground_of(position: Position) -> tuple[int, int]:
    return position[SOLID], position[HOLES]


def _last_walk(start: Position, way: list[Position]) -> int:
    grounds = [_ground_of(position) for position in [start, *way[:-1]]]
    changes = [moves for moves in range(1, len(grounds)) if grounds[moves] != grounds[moves - 1]]
    return len(way) - max(changes, default=-10)


def _lack_of(trick: Trick, graph: PositionGraph, way: list[Position]) -> int:
    """0 if every solution plays it. It is less where the way round it is long, so that a search can close in."""
    if way_round := graph.solution(avoiding=trick):
        return max(_NO_TRICK, 2 * _NO_TRICK - 20 * (len(way_round) - len(way)))
    return _NO_TRICK if graph.first_played(trick, way) < _EARLIEST_TRICK else 0


def _needed_trick(graph: PositionGraph, way: list[Position], apart_from: Trick | None = None) -> Trick | None:
    """One that every solution plays, and not as the other side of the move that plays `apart_from`."""
    for trick in TRICKS:
        move = graph.first_played(trick, way)
        is_apart = apart_from is None or abs(move - graph.first_played(apart_from, way)) > 1
        if move >= _EARLIEST_TRICK and is_apart and not graph.solution(trick):
            return trick
    return None


def gain_of_quickest_progress(graph: PositionGraph) -> int:
    """By how many moves the quickest way to open the gate or plug a hole brings the finish nearer.

    At 0 it is a tempting way that fails: the room is then lost, or what was won must be given up.
    """
    opening, par = _ground_of(graph.start), len(graph.solution())
    tempting = graph.nearest(graph.start, lambda position: _ground_of(position) != opening)
    if len(tempting) < _EARLIEST_TRICK or is_finished(tempting[-1]):
        return par  # what happens at once tempts nobody
    rest = graph.nearest(tempting[-1], is_finished)
    return max(0, par - len(rest)) if rest else 0


def resistance(graph: PositionGraph) -> int:
    return int(mean_inputs(graph.start, graph.onward, is_finished, _SHUFFLES, _PATIENCE))
