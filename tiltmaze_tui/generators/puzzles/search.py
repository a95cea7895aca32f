"""A puzzle for a seed: thrown together, and changed a cell at a time until it has what its grade asks for."""

from ...analysis.budget import raise_if_cancelled
from ...analysis.fairness.check_level import check_level
from ...engine.level import ROOM_RULES, Level
from ...engine.seeded_random import SeededRandom
from ...storage.levels.map_letters import ground_and_pieces
from .grading import GRADES, NO_WAY, TRICKS, Grade, Grader, Grading
from .sketch import KINDS, Sketch, Trick

_PIECE_LETTERS = {"marble": "*", "bubble": "%", "puck": "$"}
_GATES, _HELD_GATES = ("Hh", "Hh", "Aaa", "Aaa", "Hhh"), ("Hh", "Hh", "Hhh")
_MOST_IDLE = 150  # changes that bring nothing, before a sketch is given up
_WORK_FOR_A_POINT = 1200  # of lack that is forgiven while somebody waits


def generate_puzzle(seed: int | str, difficulty: str, name: str) -> Level:
    """The longer it takes, the less will do, but never a room without its trick or with a needless part.

    It counts work and not time, so that a seed gives the same room on every machine.
    """
    stream = SeededRandom("puzzle", seed, difficulty)
    search = PuzzleSearch(stream, GRADES[difficulty], forgives=True)
    while (level := search.attempt(stream.pick(TRICKS), name)) is None:
        pass
    return level


class PuzzleSearch:
    def __init__(self, stream: SeededRandom, grade: Grade, forgives: bool) -> None:
        self._stream, self._grade, self._forgives = stream, grade, forgives
        self.work = 0

    def attempt(self, trick: Trick, name: str) -> Level | None:
        """None if the sketch that it begins with leads nowhere."""
        grader, sketch = Grader(self._grade, trick, self._forgives), self._thrown_together(trick)
        grading, idle = Grading(NO_WAY), 0
        while idle < _MOST_IDLE and not grading.tricks:
            raise_if_cancelled()
            changed = self._changed(sketch)
            forgiven = (self.work + grader.work) // _WORK_FOR_A_POINT if self._forgives else 0
            found = grader.graded(changed, grading.lack, forgiven)
            idle = 0 if found.lack < grading.lack else idle + 1
            if found.lack <= grading.lack:
                sketch, grading = changed, found
        self.work += grader.work
        if not grading.tricks:
            return None
        grid, pieces = ground_and_pieces(_without_unreachable_floor(sketch).rows)
        level = Level(name, grid, pieces=tuple(pieces), uses=tuple(each.name for each in grading.tricks), jumps=0)
        return None if check_level(ROOM_RULES, level).problems else level  # the engine has the last word

    def _thrown_together(self, trick: Trick) -> Sketch:
        stream, cells = self._stream, self._grade.columns * self._grade.rows
        named = [kind for kind in (KINDS[trick.mover], trick.stopper) if kind in _PIECE_LETTERS]
        others = stream.shuffled([kind for kind in _PIECE_LETTERS if kind not in named])
        count = max(self._grade.pieces, 2 if trick.verb == "bridges" else len(named))
        pieces = "".join(_PIECE_LETTERS[kind] for kind in (named + others)[:count])
        hole = "O" if trick.verb in ("plugs", "bridges") or not stream.below(3) else ""
        ramp = "" if stream.below(4) else ">"
        gate = stream.pick(_HELD_GATES if trick.verb == "props" else _GATES)
        letters = f"SE{pieces}{hole}{ramp}{gate}".ljust(cells * 3 // 4, ".").ljust(cells, "#")
        return Sketch(self._grade.columns, "".join(stream.shuffled(letters)))

    def _changed(self, sketch: Sketch) -> Sketch:
        stream, cells = self._stream, sketch.cells
        at = stream.below(len(cells))
        if cells[at] in "#." and stream.below(2):
            return sketch.with_letter(at, "#" if cells[at] == "." else ".")
        other = stream.pick([index for index, letter in enumerate(cells) if letter not in "#."])
        moved = stream.pick("^v<>") if cells[other] in "^v<>" else cells[other]
        return sketch.with_letter(other, cells[at]).with_letter(at, moved)


def _without_unreachable_floor(sketch: Sketch) -> Sketch:
    stride, floor = sketch.columns + 1, sketch.mask(".")
    reached, before = sketch.mask("S*%$ahAHO^v<>"), 0
    while reached != before:
        before = reached
        reached |= (reached << 1 | reached >> 1 | reached << stride | reached >> stride) & floor
    cut_off = floor & ~reached
    cells = ("#" if cut_off & sketch.bit(at) else letter for at, letter in enumerate(sketch.cells))
    return sketch._replace(cells="".join(cells))
