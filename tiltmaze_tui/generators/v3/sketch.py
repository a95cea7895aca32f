"""A puzzle as a string of map letters, and its positions as bit masks, which are searched far faster than a room."""

from functools import cache
from typing import NamedTuple

from ...analysis.budget import OutOfBudget

# The ball, the marbles, the bubbles, the pucks, the solid cells and the holes. A finished game has no ball.
Position = tuple[int, int, int, int, int, int]
FINISHED: Position = (0, 0, 0, 0, 0, 0)
_KINDS = ("ball", "marble", "bubble", "puck")


class Sketch(NamedTuple):
    """At most one gate, `A` or `H`, with its plates."""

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

    def __init__(self, sketch: Sketch) -> None:
        mask, stride = sketch.mask, sketch.columns + 1
        everything = (1 << (len(sketch.rows) + 2) * stride + 2) - 1
        self._finish, self._gate, self._plates, self._is_held = mask("E"), mask("AH"), mask("ah"), "H" in sketch.cells
        solid = everything - mask(sketch.cells.replace("#", "")) | self._gate
        self.start: Position = mask("S"), mask("*"), mask("%"), mask("$"), solid, mask("O")
        ramps = mask("^v<>")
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
                found.append(FINISHED)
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
            if not self._plates & ~weights:
                solid &= ~self._gate
            elif self._is_held and not self._gate & weights:
                solid |= self._gate
            found.append((ball, marbles, bubbles, pucks, solid, holes))
        return found

    def shortest(self, most_positions: int, avoiding: str = "") -> list[Position]:
        """The positions along a shortest way, without the finish, so one for each move. Empty if there is none."""
        came: dict[Position, Position] = {self.start: self.start}
        queue = [self.start]
        for position in queue:
            for tilt, after in enumerate(self.onward(position)):
                if after == FINISHED:
                    way = [position]
                    while way[-1] != self.start:
                        way.append(came[way[-1]])
                    return way[::-1]
                if after not in came and not (avoiding and self._plays(avoiding, position, tilt, after)):
                    came[after] = position
                    queue.append(after)
            if len(queue) > most_positions:
                raise OutOfBudget
        return []

    def _plays(self, trick: str, before: Position, tilt: int, after: Position) -> bool:
        """As in `analysis.tricks`, for plugs and stops, in a room with one piece of each kind."""
        actor, verb, other = _parts_of(trick)
        if verb == "plugs":
            return bool(before[actor]) and not after[actor]
        if _KINDS[other] != "puck" and after[other] != before[other]:
            return False
        on, back, _, _ = self._tilts[tilt]
        ahead = after[other] << back >> on if _KINDS[other] == "bubble" else after[other] << on >> back
        return bool(ahead & after[actor])


@cache
def _parts_of(trick: str) -> tuple[int, str, int]:
    actor, verb, *other = trick.split("-")
    return _KINDS.index(actor), verb, _KINDS.index(other[0]) if other else 0
