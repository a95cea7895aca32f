"""Searches of a room, a beat at a time."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterator
from functools import cached_property
from typing import NamedTuple

from ..engine.grid import HOLE
from ..engine.inputs import JUMPS, MOVES, Input, Route
from ..engine.traps.ball import landings
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState
from ..engine.traps.timing import BEAT
from ..engine.traps.world import World
from .budget import MOST_EFFORT, STATE_BUDGET, OutOfBudget, heed_cancelling

Node = tuple[int, int]  # a world's number, and the ball's cell
Way = tuple[Input, int, int | None]  # an input, where the ball lands, and the world that it makes, if another
Prices = dict[Input, tuple[int, int]]
_QUICKEST: Prices = {key: (1, 11 if key in JUMPS else 10) for key in MOVES} | {Input.WAIT: (1, 0)}
_THRIFTIEST: Prices = dict.fromkeys(MOVES, (1, 1)) | {Input.WAIT: (0, 1)}

_FOR_A_STEP, _FOR_A_PART, _FOR_A_CELL = 500, 100, 800  # effort


class Beat(NamedTuple):
    before: World
    origin: int
    key: Input
    after: World
    ball: int


Use = Callable[[Beat], bool]


class Outcome(NamedTuple):
    key: Input
    node: Node
    killer: int | None


class Explorer:
    def __init__(self, room: Room, budget: int = STATE_BUDGET, effort: int = MOST_EFFORT) -> None:
        self.room = room
        self.budget = budget
        self.effort_left = effort
        self._worlds: list[World] = []
        self._numbers: dict[World, int] = {}
        self._beats: dict[Node, tuple[int, dict[int, int]]] = {}
        self._landings: dict[tuple[str, int], list[Way]] = {}
        self._choices: dict[Node, list[Way]] = {}
        self._dies_within: dict[Node, int] = {}
        self._winning: set[Node] = set()
        self._losing: set[Node] = set()
        self.opening = self._node(room.opening, room.start)

    def _node(self, world: World, cell: int) -> Node:
        number = self._numbers.setdefault(world, len(self._worlds))
        if number == len(self._worlds):
            self._worlds.append(world)
        return number, cell

    def world_of(self, node: Node) -> World:
        return self._worlds[node[0]]

    def at_rest(self, state: RoomState) -> Node | None:
        """Where the ball can next be steered from, or None if it dies before that."""
        world, struck = self.room.elapse(state.world, state.ball.cell, state.ball.rest)
        return None if state.status == "dead" or state.ball.cell in struck else self._node(world, state.ball.cell)

    def _ways(self, node: Node) -> list[Way]:
        world, ball, room = self._worlds[node[0]], node[1], self.room
        wait: Way = (Input.WAIT, ball, None)
        if room.level.is_puzzle:
            if (ways := self._choices.get(node)) is None:
                choices = room.choices(world, ball).items()
                ways = [*((key, act.ball.cell, self._node(act.world, 0)[0]) for key, act in choices), wait]
                self._choices[node] = ways
            return ways
        if (ways := self._landings.get((world.ground, ball))) is None:
            ways = [*((key, cell, None) for key, cell in landings(room.grid, world.ground, ball).items()), wait]
            self._landings[world.ground, ball] = ways
        return ways

    def outcomes(self, node: Node) -> Iterator[Outcome]:
        """What each useful input leads to, one beat later."""
        world, room = self._worlds[node[0]], self.room
        hot = dict(world.hot)
        for key, cell, rolled in self._ways(node):
            number = node[0] if rolled is None else rolled
            if cell == room.finish or cell in hot:
                yield Outcome(key, (number, cell), room.killer_of_arrival(world, cell))
            else:
                # Where no device watches the ball, one beat of the world serves for every such cell.
                seen_at = cell if cell in room.watched else 0
                beat = self._beats.get((number, seen_at))
                if beat is None:
                    later, struck = room.elapse(self._worlds[number], seen_at, BEAT)
                    self._spend(later, struck)
                    beat = self._beats[number, seen_at] = self._node(later, 0)[0], struck
                yield Outcome(key, (beat[0], cell), beat[1].get(cell))

    def _spend(self, world: World, struck: dict[int, int]) -> None:
        parts = len(world.timers) + len(world.hot) + len(world.memos) + len(struck)
        self.effort_left -= _FOR_A_STEP + len(world.ground) + _FOR_A_PART * parts
        if self.effort_left < 0:
            raise OutOfBudget

    @cached_property
    def _measured(self) -> tuple[str, dict[int, int], deque[int]]:
        """The ground at its most open, the cells measured so far, and those of them still to be gone on from."""
        if _FOR_A_CELL * len(self.room.grid.flat) > self.effort_left:
            raise OutOfBudget
        ground = self.room.grid.flat
        for place in self.room.level.rubble:
            cell = self.room.grid.cell(place)
            ground = ground[:cell] + "." + ground[cell + 1 :]
        if self.room.level.marbles or any(trap.traits.fills_holes for trap in self.room.traps):
            ground = ground.replace(HOLE, ".")
        return ground, {self.room.finish: 0}, deque([self.room.finish])

    def measure(self, cells: int) -> bool:
        """Do part of what the first search would begin with, which is slow in a large room. True once all is done."""
        ground, beats, queue = self._measured
        while queue and (cells := cells - 1) >= 0:
            cell = queue.popleft()
            for other in landings(self.room.grid, ground, cell).values():
                if other not in beats:
                    beats[other] = beats[cell] + 1
                    queue.append(other)
        return not queue

    @property
    def _least_beats(self) -> dict[int, int]:
        """From each cell to the finish, were every gate open and every trap harmless."""
        while not self.measure(100):
            heed_cancelling()
        return self._measured[1]

    def solve(self, origin: Node | None, avoiding: Use | None = None) -> Route | None:
        """The fewest beats, then the fewest moves and jumps, with no beat that `avoiding` is true of."""
        return None if origin is None else self._cheapest(origin, _QUICKEST, avoiding)

    def fewest_moves(self) -> Route | None:
        """Then the fewest beats. Waiting is no move."""
        return self._cheapest(self.opening, _THRIFTIEST)

    def _cheapest(self, origin: Node, prices: Prices, avoiding: Use | None = None) -> Route | None:
        """A*, by the first price and then the second."""
        least = self._least_beats
        best: dict[Node, tuple[int, int]] = {origin: (0, 0)}
        came: dict[Node, tuple[Node, Input]] = {}
        heap = [(0, 0, 0, origin)]
        while heap:
            _, second, first, node = heapq.heappop(heap)
            if best[node] != (first, second):
                continue
            if node[1] == self.room.finish:
                return _route_to(node, came)
            heed_cancelling()
            if len(best) > self.budget:
                raise OutOfBudget
            for key, after, killer in self.outcomes(node):
                if killer is None and after[1] in least and not (avoiding and self._uses(avoiding, node, key, after)):
                    cost = (first + prices[key][0], second + prices[key][1])
                    if after not in best or cost < best[after]:
                        best[after], came[after] = cost, (node, key)
                        heapq.heappush(heap, (cost[0] + least[after[1]], cost[1], cost[0], after))
        return None

    def _uses(self, use: Use, node: Node, key: Input, after: Node) -> bool:
        before = self._worlds[node[0]]
        # No time passes in the beat that reaches the finish.
        before = before._replace(timers=()) if after[1] == self.room.finish else before
        return use(Beat(before, node[1], key, self._worlds[after[0]], after[1]))

    def can_finish(self, origin: Node) -> Generator[None, None, bool]:
        """By any route. It yields at each state that it expands.

        Places and layouts not yet tried come first, which finds a route far sooner than A* does.
        """
        least, met = self._least_beats, Counter[object]()
        came: dict[Node, Node | None] = {origin: None}
        heap = [(0, 0, origin)]
        while heap:
            node: Node | None = heapq.heappop(heap)[2]
            assert node is not None
            if node[1] == self.room.finish or node in self._winning:
                while node is not None:
                    self._winning.add(node)
                    node = came[node]
                return True
            if len(came) > self.budget:
                raise OutOfBudget
            for _, after, killer in () if node in self._losing else self.outcomes(node):
                if killer is None and after[1] in least and after not in came:
                    world, came[after] = self._worlds[after[0]], node
                    met[layout := (after[1], world.ground, world.memos, world.jumps)] += 1
                    heapq.heappush(heap, (0 if after in self._winning else met[layout], least[after[1]], after))
            yield
        self._losing.update(came)
        return False

    def is_known_to_finish(self, node: Node) -> bool:
        return node in self._winning

    def finishes(self, origin: Node) -> bool:
        """`can_finish`, in one go."""
        search = self.can_finish(origin)
        try:
            while True:
                next(search)
        except StopIteration as done:
            return bool(done.value)

    @property
    def size(self) -> int:
        """How many worlds it remembers."""
        return len(self._worlds)

    def can_get_clear(self, state: RoomState, until_tick: int = 0) -> bool:
        """Whether the ball can outlive every warning now showing, and a given tick, by two beats."""
        if state.status != "playing":
            return state.status == "completed"
        node = self.at_rest(state)
        return node is not None and self._survives(node, _beats_to_outlive(state.world, until_tick - state.ticks))

    def gets_clear(self, world: World, cell: int) -> bool:
        """The same, for a ball at rest."""
        return self._survives(self._node(world, cell), _beats_to_outlive(world))

    def _survives(self, node: Node, beats: int) -> bool:
        if not beats or node[1] == self.room.finish:
            return True
        if beats < self._dies_within.get(node, beats + 1):
            if any(o.killer is None and self._survives(o.node, beats - 1) for o in self.outcomes(node)):
                return True
            self._dies_within[node] = beats
        return False


def _beats_to_outlive(world: World, ticks: int = 0) -> int:
    return -(-max(0, ticks, *(timer[0] for timer in world.warnings())) // BEAT) + 2


def _route_to(node: Node, came: dict[Node, tuple[Node, Input]]) -> Route:
    route = []
    while node in came:
        node, key = came[node]
        route.append(key)
    return route[::-1]
