"""A puzzle as a string of map letters, and its positions as bit masks, which are searched far faster than a room."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...analysis.budget import OutOfBudget

# The ball, the marbles, the bubbles, the pucks, the solid cells and the holes. A finished game has no ball.
Position = tuple[int, int, int, int, int, int]
BALL, MARBLE, BUBBLE, PUCK, SOLID, HOLES = range(6)
KINDS = ("ball", "marble", "bubble", "puck")
_FINISHED: Position = (0, 0, 0, 0, 0, 0)
_MOST_POSITIONS = 1500
GATES, _HELD_GATES = "ABCDHJKL", "HJKL"
LETTERS = f"#.SEO*%$^v<>{GATES}{GATES.lower()}"  # that a sketch can hold


def is_finished(position: Position) -> bool:
    return not position[BALL]


class Trick(NamedTuple):
    name: str  # as a level's `uses` has it
    mover: int  # the one that does it, or that is stopped
    verb: str
    stopper: str = ""


def trick_named(name: str) -> Trick:
    first, verb, *stopped = name.split("-")
    if stopped:
        return Trick(name, KINDS.index(stopped[0]), verb, first)
    return Trick(name, KINDS.index(first), verb)


class Sketch(NamedTuple):
    """A room as the letters of its map."""

    columns: int
    cells: str

    @property
    def rows(self) -> list[str]:
        return [self.cells[at : at + self.columns] for at in range(0, len(self.cells), self.columns)]

    def bit(self, at: int) -> int:
        """A rim of unused bits surrounds the room."""
        return 1 << self.columns + 2 + at + at // self.columns

    def mask(self, letters: str) -> int:
        return sum(self.bit(at) for at, letter in enumerate(self.cells) if letter in letters)

    def with_letter(self, at: int, letter: str) -> "Sketch":
        return self._replace(cells=self.cells[:at] + letter + self.cells[at + 1 :])


class PositionGraph:
    """The positions that one tilt leads to from each, worked out as they are asked for."""

    def __init__(self, sketch: Sketch, most_positions: int = _MOST_POSITIONS) -> None:
        mask, stride = sketch.mask, sketch.columns + 1
        everything = (1 << (len(sketch.rows) + 2) * stride + 2) - 1
        self._finish, self._every_gate, self._most_positions = mask("E"), mask(GATES), most_positions
        # The cells of each, its plates, and whether it must be held.
        self._gates = [(mask(gate), mask(gate.lower()), gate in _HELD_GATES) for gate in GATES if gate in sketch.cells]
        solid = everything - mask(sketch.cells.replace("#", "")) | self._every_gate
        self.start: Position = mask("S"), mask("*"), mask("%"), mask("$"), solid, mask("O")
        self._holes, ramps = mask("O"), mask("^v<>")
        # For each tilt: the shifts that move a mask its way, and the ramps that refuse that way and its opposite.
        self._tilts = [
            (on, back, ramps & ~mask(ramp), ramps & ~mask(opposite))
            for on, back, ramp, opposite in (
                (0, stride, "^", "v"),
                (stride, 0, "v", "^"),
                (0, 1, "<", ">"),
                (1, 0, ">", "<"),
            )
        ]
        self._onward: dict[Position, list[Position]] = {}

    @property
    def size(self) -> int:
        return len(self._onward)

    def onward(self, position: Position) -> list[Position]:
        if (found := self._onward.get(position)) is None:
            found = self._onward[position] = self._after_each_tilt(position)
        return found

    def _after_each_tilt(self, position: Position) -> list[Position]:
        found, finish = [], self._finish
        for on, back, refusing, refusing_back in self._tilts:
            ball, marbles, bubbles, pucks, solid, holes = position
            along, stops = ball | marbles | pucks, solid | bubbles | refusing
            stuck = along & refusing | ((marbles | pucks) & (stops | finish) << back >> on)
            stuck |= ball & (stops | holes) << back >> on
            while behind := stuck << back >> on & along & ~stuck:
                stuck |= behind
            if not ball & stuck and (ball := ball << on >> back) == finish:
                found.append(_FINISHED)
                continue
            marbles = marbles & stuck | (marbles & ~stuck) << on >> back
            sliding, pucks = (pucks & ~stuck) << on >> back, pucks & stuck
            if holes:
                marbles, sliding, holes = marbles & ~holes, sliding & ~holes, holes & ~(marbles | sliding)
            while sliding:
                ahead = stops | finish | ball | marbles | pucks
                if stopped := sliding & (ahead << back >> on | refusing):
                    pucks, sliding = pucks | stopped, sliding ^ stopped
                else:
                    sliding = sliding << on >> back
                    sliding, holes = sliding & ~holes, holes & ~sliding
            if bubbles:
                ahead = solid | finish | refusing_back | ball | marbles | pucks
                stuck = bubbles & (ahead << on >> back | refusing_back)
                while behind := stuck << on >> back & bubbles & ~stuck:
                    stuck |= behind
                bubbles = bubbles & stuck | (bubbles & ~stuck) << back >> on
                bubbles, holes = bubbles & ~holes, holes & ~bubbles
            weights = ball | marbles | bubbles | pucks
            for gate, plates, is_held in self._gates:
                if not plates & ~weights:
                    solid &= ~gate
                elif is_held and not gate & weights:
                    solid |= gate
            found.append((ball, marbles, bubbles, pucks, solid, holes))
        return found

    def nearest(
        self, origin: Position, is_wanted: Callable[[Position], bool], avoiding: Trick | None = None
    ) -> list[Position]:
        """The positions after each move of a shortest way to a wanted one. Empty if there is none.

        Raises OutOfBudget for a room that is too large to hold in the head.
        """
        came: dict[Position, Position] = {origin: origin}
        queue = [origin]
        for position in queue:
            for tilt, after in enumerate(self.onward(position)):
                if after in came or (avoiding and self.plays(avoiding, position, tilt, after)):
                    continue
                came[after] = position
                if is_wanted(after):
                    way = [after]
                    while came[way[-1]] != origin:
                        way.append(came[way[-1]])
                    return way[::-1]
                if not is_finished(after):
                    queue.append(after)
            if len(queue) > self._most_positions:
                raise OutOfBudget
        return []

    def solution(self, avoiding: Trick | None = None) -> list[Position]:
        return self.nearest(self.start, is_finished, avoiding)

    def first_played(self, trick: Trick, way: list[Position]) -> int:
        """The number of the first move of a way from the start that plays a trick, or 0."""
        for number, (before, after) in enumerate(pairwise([self.start, *way]), 1):
            if self.plays(trick, before, self.onward(before).index(after), after):
                return number
        return 0

    def plays(self, trick: Trick, before: Position, tilt: int, after: Position) -> bool:
        """As in `analysis.tricks`. The move onto the finish plays none."""
        was, now = before[trick.mover], after[trick.mover]
        if trick.verb == "plugs":
            return now.bit_count() < was.bit_count() and not is_finished(after)
        if trick.verb == "bridges":
            return now != was and bool(now & self._holes)
        if trick.verb == "props":
            weights = after[BALL] | after[MARBLE] | after[BUBBLE] | after[PUCK]
            return any(is_held and now & gate and plates & ~weights for gate, plates, is_held in self._gates)
        still = now if trick.mover == PUCK else now & was
        on, back, _, _ = self._tilts[tilt]
        ahead = still << back >> on if trick.mover == BUBBLE else still << on >> back
        if trick.stopper == "finish":
            return bool(ahead & self._finish)
        if trick.stopper == "gate":
            return bool(ahead & self._every_gate & before[SOLID])
        return bool(ahead & after[KINDS.index(trick.stopper)])
