"""A puzzle for a seed: thrown together, and changed a cell at a time until it resists shuffling."""

from contextlib import suppress
from typing import NamedTuple

from ...analysis.budget import OutOfBudget, raise_if_cancelled
from ...analysis.shuffler import inputs_to_shuffle
from ...engine.level import Level
from ...engine.seeded_random import SeededRandom
from ...storage.levels.map_letters import ground_and_pieces
from .sketch import FINISHED, PositionGraph, Sketch


class Grade(NamedTuple):
    columns: int
    rows: int
    par: range
    resistance: int  # the inputs that the shuffler needs on average, counting `_PATIENCE` where it needs more


class Theme(NamedTuple):
    letters: str  # its pieces
    trick: str  # which every solution must play


GRADES = {
    "easy": Grade(6, 4, range(9, 14), 230),
    "normal": Grade(6, 4, range(13, 19), 320),
    "hard": Grade(6, 5, range(17, 26), 380),
}
# No two share a trick, so that any seven in a row differ.
THEMES = (
    Theme("%*", "marble-stops-bubble"),
    Theme("$*", "marble-stops-puck"),
    Theme("$*O>", "marble-plugs"),
    Theme("$%O", "puck-plugs"),
    Theme("$*", "ball-stops-puck"),
    Theme("$%", "bubble-stops-puck"),
    Theme("%*O", "bubble-plugs"),
)
_GATES = ("Hh", "Hh", "Aaa", "Hhh")
_SHUFFLES, _PATIENCE = 8, 400
_MOST_POSITIONS = 1500
_LONGEST_WALK = 6  # moves after the last change to a gate or a hole
_MOST_IDLE = 120  # changes that bring nothing, before a sketch is given up
_WORK_FOR_A_STAGE = 55_000  # positions; after each such stretch a little less will do
_LACK_FOR_A_STAGE = 35
_TRICK_WAIVED_AT, _PARTS_WAIVED_AT = 6, 8  # stages; so that no seed takes long
_WITHOUT_THE_TRICK, _NO_WAY = 200, 10_000  # the least that each lacks


def generate_puzzle(seed: int | str, difficulty: str, theme: int, name: str) -> Level:
    """It counts work and not time, so that a seed gives the same room on every machine."""
    search = _Search(SeededRandom("puzzle 3", seed, difficulty), GRADES[difficulty], THEMES[theme % len(THEMES)])
    return search.run(name)


class _Search:
    def __init__(self, stream: SeededRandom, grade: Grade, theme: Theme) -> None:
        self._stream, self._grade, self._theme = stream, grade, theme
        self._work = 0
        self._best: tuple[int, Sketch] | None = None  # of those that are acceptable, with its lack

    @property
    def _stage(self) -> int:
        return self._work // _WORK_FOR_A_STAGE

    @property
    def _is_over(self) -> bool:
        return self._best is not None and self._best[0] <= _LACK_FOR_A_STAGE * self._stage

    def run(self, name: str) -> Level:
        while not self._is_over:
            self._climb(self._thrown_together())
        assert self._best is not None
        grid, pieces = ground_and_pieces(_without_unreachable_floor(self._best[1]).rows)
        return Level(name, grid, pieces=tuple(pieces), uses=(self._theme.trick,) if self._theme.trick else (), jumps=0)

    def _climb(self, sketch: Sketch) -> None:
        lack, idle = self._lack(sketch), 0
        while idle < _MOST_IDLE and not self._is_over:
            raise_if_cancelled()
            if self._best is None and self._stage >= _TRICK_WAIVED_AT and self._theme.trick:
                self._theme = self._theme._replace(trick="")
                lack, idle = self._lack(sketch), 0
            changed = self._changed(sketch)
            found = self._lack(changed, lack)
            idle = 0 if found < lack else idle + 1
            if found <= lack and changed != sketch:
                sketch, lack = changed, found
                to_beat = self._best[0] if self._best else max(_WITHOUT_THE_TRICK, _LACK_FOR_A_STAGE * self._stage)
                if lack < to_beat and self._is_acceptable(sketch):
                    self._best = lack, sketch

    def _thrown_together(self) -> Sketch:
        cells = self._grade.columns * self._grade.rows
        letters = f"SE{self._theme.letters}{self._stream.pick(_GATES)}".ljust(cells * 3 // 4, ".").ljust(cells, "#")
        return Sketch(self._grade.columns, "".join(self._stream.shuffled(letters)))

    def _changed(self, sketch: Sketch) -> Sketch:
        stream, cells = self._stream, sketch.cells
        at = stream.below(len(cells))
        if cells[at] in "#." and stream.below(2):
            return sketch.with_letter(at, "#" if cells[at] == "." else ".")
        other = stream.pick([index for index, letter in enumerate(cells) if letter not in "#."])
        moved = stream.pick("^v<>") if cells[other] in "^v<>" else cells[other]
        return sketch.with_letter(other, cells[at]).with_letter(at, moved)

    def _lack(self, sketch: Sketch, to_beat: int = _NO_WAY) -> int:
        """How far it is from the grade. 0 is there. It stops counting once it is over `to_beat`."""
        graph, par, trick, lack = PositionGraph(sketch), self._grade.par, self._theme.trick, _NO_WAY
        with suppress(OutOfBudget):
            if way := graph.shortest(_MOST_POSITIONS):
                grounds = [position[4:] for position in way]
                changes = [moves for moves in range(1, len(way)) if grounds[moves] != grounds[moves - 1]]
                walk = len(way) - max(changes, default=-10)
                found = 30 * (max(0, par.start - len(way), len(way) - par[-1]) + max(0, walk - _LONGEST_WALK))
                if found <= to_beat and trick and (other_way := graph.shortest(_MOST_POSITIONS, trick)):
                    found += max(_WITHOUT_THE_TRICK, 400 - 20 * (len(other_way) - len(way)))
                if found <= to_beat:
                    found += max(0, self._grade.resistance - self._resistance(graph))
                lack = found
        self._work += graph.size + 15
        return lack

    def _resistance(self, graph: PositionGraph) -> int:
        stream = SeededRandom("shuffle")
        runs = [
            inputs_to_shuffle(graph.start, graph.onward, FINISHED.__eq__, stream, _PATIENCE) for _ in range(_SHUFFLES)
        ]
        inputs = sum(run or _PATIENCE for run in runs)
        self._work += inputs // 6
        return inputs // _SHUFFLES

    def _par(self, sketch: Sketch, avoiding: str = "") -> int:
        """0 if there is no way."""
        graph = PositionGraph(sketch)
        try:
            return len(graph.shortest(_MOST_POSITIONS, avoiding))
        finally:
            self._work += graph.size

    def _is_acceptable(self, sketch: Sketch) -> bool:
        """Every solution must play the theme's trick, and every part must change the par."""
        parts = (at for at, letter in enumerate(sketch.cells) if letter not in "#.SEAH")
        with suppress(OutOfBudget):
            if (par := self._par(sketch)) and not (self._theme.trick and self._par(sketch, self._theme.trick)):
                return self._stage >= _PARTS_WAIVED_AT or all(
                    self._par(sketch.with_letter(at, ".")) != par for at in parts
                )
        return False


def _without_unreachable_floor(sketch: Sketch) -> Sketch:
    stride, floor = sketch.columns + 1, sketch.mask(".")
    reached, before = sketch.mask("S*%$ahAHO^v<>"), 0
    while reached != before:
        before = reached
        reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & floor
    cut_off = floor & ~reached
    cells = ("#" if cut_off & sketch.bit(at) else letter for at, letter in enumerate(sketch.cells))
    return sketch._replace(cells="".join(cells))
