"""Several moves for one command. A journey gives one input at a time, each of which counts as usual."""

import heapq
from collections.abc import Collection, Iterator, Sequence

from ...engine.grid import HOLE, OPEN, Place, beside
from ...engine.inputs import JUMPS, MOVES, STEPS, Input
from ...engine.traps.things import MARBLE
from ...view.events import Change, Event
from ...view.frame import View
from ...view.speech.news import news
from ...view.speech.words import Manner

LONGEST_WAIT = 30  # turns
_MOST_CELLS = 4000  # of a room, searched while a key waits
_STOPS = (Change.WARNED, Change.PRESSED, Change.BLOCKED, Change.FINISHED, Change.DIED)
_JUMP_COST, _TRAP_COST, _SWITCH_COST = 5, 2, 40


class Journey:
    def __init__(self) -> None:
        self.events: list[Event] = []
        self.inputs = 0
        self.interruption: Event | None = None

    def next(self, view: View) -> Input | None:
        """None once it is over. It stops at a new warning, a switch or a lost marble, and never enters danger."""
        key = None if self.interruption else self._wanted(view)
        landing = view.landings().get(key) if key else None
        return key if landing and view.is_safe(landing) else None

    def note(self, events: list[Event]) -> None:
        self.events += events
        stops = (
            e for e in events if e.kind in _STOPS or (e.kind is Change.GONE and e.thing and e.thing.kind == MARBLE)
        )
        self.interruption = self.interruption or next(stops, None)

    def _wanted(self, view: View) -> Input | None:
        raise NotImplementedError


class Walk(Journey):
    def __init__(self, route: Sequence[Input]) -> None:
        super().__init__()
        self.route = route

    def _wanted(self, view: View) -> Input | None:
        return self.route[self.inputs] if self.inputs < len(self.route) else None


class Corridor(Journey):
    """One step, and then on round every bend until there is a choice to make."""

    def __init__(self, first: Input) -> None:
        super().__init__()
        self._first = first
        self._been: set[Place] = set()

    def _wanted(self, view: View) -> Input | None:
        steps = {key: place for key, place in view.landings().items() if key in STEPS}
        onward = [key for key, place in steps.items() if place not in self._been]
        self._been.add(view.ball)
        if not self.inputs:
            return self._first
        leaps = any(key in JUMPS and view.ground.at(beside(view.ball, key)) == HOLE for key in view.landings())
        return onward[0] if len(steps) == 2 and len(onward) == 1 and not leaps else None


class Vigil(Journey):
    """Waiting, until there is something to tell or the danger within a jump is no longer the same."""

    def __init__(self, view: View) -> None:
        super().__init__()
        self._threatened = self._unsafe(view)

    @staticmethod
    def _unsafe(view: View) -> object:
        return {(key, place in view.hazards) for key, place in view.landings().items() if not view.is_safe(place)}

    def next(self, view: View) -> Input | None:
        # A gate's count is a change at every turn, so one press too many does not spend its time.
        counting = any(thing.state == "open" and thing.changes_in_ms for thing in view.things)
        told = self.inputs and (counting or news(view, self.events, Manner()))
        same = self._unsafe(view) == self._threatened and not told
        return Input.WAIT if same and view.is_safe(view.ball) and self.inputs < LONGEST_WAIT else None


def _straight(view: View, target: Place) -> list[Input] | None:
    down, right = target[0] - view.ball[0], target[1] - view.ball[1]
    key = (Input.DOWN if down > 0 else Input.UP) if down else Input.RIGHT if right > 0 else Input.LEFT
    cells = abs(down + right)
    clear = not (down and right) and all(view.ground.at(beside(view.ball, key, n + 1)) in OPEN for n in range(cells))
    return [key] * cells if clear else None


def _onward(view: View, place: Place, targets: Collection[Place]) -> Iterator[tuple[Input, Place, int]]:
    for key, other in view.landings(place).items():
        if view.game == "classic":
            yield from [(key, other, 1)] * (other in view.trail)
        elif key in JUMPS and view.jumps is not None:
            continue  # one that is counted is for the player to spend
        elif view.is_safe(other) and (other != view.finish or other in targets):
            live = [thing for thing in view.things_at(other) if thing.state != "spent" and other not in targets]
            price = sum(_SWITCH_COST if thing.links else _TRAP_COST * bool(thing.traits) for thing in live)
            yield key, other, price + (_JUMP_COST if key in JUMPS else 1)


def route_to(view: View, targets: Collection[Place]) -> list[Input] | None:
    """In a room, round danger and if it can round switches. In a maze, only straight or over visited cells."""
    if view.game == "classic" and (straight := next(filter(None, (_straight(view, t) for t in targets)), None)):
        return straight
    came: dict[Place, tuple[Place, Input]] = {}
    heap = [(0, view.ball, view.ball, Input.WAIT)]
    while heap and (view.game == "classic" or len(came) <= _MOST_CELLS):
        cost, place, before, key = heapq.heappop(heap)
        if place in came:
            continue
        came[place] = before, key
        if place in targets:
            route = []
            while place != view.ball:
                place, key = came[place]
                route.append(key)
            return route[::-1]
        for key, other, price in _onward(view, place, targets):
            heapq.heappush(heap, (cost + price, other, place, key))
    return None


def move_to(view: View, place: Place) -> Input | None:
    """The one step, or in a room the one jump, that aims at a cell."""
    keys = MOVES if view.game == "traps" else STEPS
    return next((key for key in keys if beside(view.ball, key, 1 + (key in JUMPS)) == place), None)
