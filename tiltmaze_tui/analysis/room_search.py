"""Searches of a room, a beat at a time."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from ..engine.grid import FLOOR, HOLE
from ..engine.inputs import JUMPS, MOVES, Input, Route
from ..engine.pieces import piece_named
from ..engine.rooms.ball import landings
from ..engine.rooms.room import Room
from ..engine.rooms.simulation import RoomState
from ..engine.world.state import World
from ..engine.world.timing import BEAT
from .budget import MOST_EFFORT, STATE_BUDGET, OutOfBudget, raise_if_cancelled
from .distances import moves_to_finish


class Node(NamedTuple):
    """A situation, with the ball at rest."""

    world: int  # its number among those that the search has met
    ball: int


Way = tuple[Input, int, int | None]  # an input, where the ball lands, and the world that it makes, if another
Prices = dict[Input, tuple[int, int]]
_QUICKEST: Prices = {key: (1, 11 if key in JUMPS else 10) for key in MOVES} | {Input.WAIT: (1, 0)}
_THRIFTIEST: Prices = dict.fromkeys(MOVES, (1, 1)) | {Input.WAIT: (0, 1)}

_FOR_A_STEP, _FOR_A_PART, _FOR_A_CELL = 500, 100, 800  # effort


class PlayedBeat(NamedTuple):
    before: World
    origin: int
    key: Input
    after: World
    ball: int


BeatTest = Callable[[PlayedBeat], bool]


class BeatOutcome(NamedTuple):
    key: Input
    node: Node
    killer: int | None


class RoomSearch:
    def __init__(self, room: Room, budget: int = STATE_BUDGET, effort: int = MOST_EFFORT) -> None:
        self.room = room
        self.budget = budget
        self.effort_left = effort
        self.states_searched = 0  # by `can_finish`, which gives up beyond the most
        self.most_states_searched = math.inf
        self._worlds: list[World] = []
        self._numbers: dict[World, int] = {}
        self._beats: dict[tuple[int, int], tuple[int, dict[int, int]]] = {}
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
        return Node(number, cell)

    def world_of(self, node: Node) -> World:
        return self._worlds[node.world]

    def at_rest(self, state: RoomState) -> Node | None:
        """Where the ball can next be steered from, or None if it dies before that."""
        world, struck = self.room.elapse(state.world, state.ball.cell, state.ball.rest)
        return None if state.status == "dead" or state.ball.cell in struck else self._node(world, state.ball.cell)

    def _ways(self, node: Node) -> list[Way]:
        world, ball, room = self._worlds[node.world], node.ball, self.room
        wait: Way = (Input.WAIT, ball, None)
        if room.level.is_puzzle:
            if (ways := self._choices.get(node)) is None:
                choices = room.choices(world, ball).items()
                ways = [*((key, act.ball.cell, self._node(act.world, 0).world) for key, act in choices), wait]
                self._choices[node] = ways
            return ways
        if (ways := self._landings.get((world.ground, ball))) is None:
            ways = [*((key, cell, None) for key, cell in landings(room.grid, world.ground, ball).items()), wait]
            self._landings[world.ground, ball] = ways
        return ways

    def outcomes(self, node: Node) -> Iterator[BeatOutcome]:
        """What each useful input leads to, one beat later."""
        raise_if_cancelled()
        world, room = self._worlds[node.world], self.room
        hot = dict(world.hot)
        for key, cell, rolled in self._ways(node):
            number = node.world if rolled is None else rolled
            if cell == room.finish or cell in hot:
                yield BeatOutcome(key, Node(number, cell), room.killer_of_arrival(world, cell))
            else:
                # Where no device watches the ball, one beat of the world serves for every such cell.
                seen_at = cell if cell in room.watched else 0
                beat = self._beats.get((number, seen_at))
                if beat is None:
                    later, struck = room.elapse(self._worlds[number], seen_at, BEAT)
                    self._spend(later, struck)
                    beat = self._beats[number, seen_at] = self._node(later, 0).world, struck
                later_number, struck = beat
                yield BeatOutcome(key, Node(later_number, cell), struck.get(cell))

    def onward(self, node: Node) -> list[Node]:
        """Those of its outcomes in which the ball lives."""
        return [outcome.node for outcome in self.outcomes(node) if outcome.killer is None]

    def _spend(self, world: World, struck: dict[int, int]) -> None:
        parts = len(world.timers) + len(world.hot) + len(world.memos) + len(struck)
        self.effort_left -= _FOR_A_STEP + len(world.ground) + _FOR_A_PART * parts
        if self.effort_left < 0:
            raise OutOfBudget

    @cached_property
    def _least_beats(self) -> dict[int, int]:
        """From each cell to the finish, were every gate open, all rubble gone and every trap harmless."""
        room = self.room
        if _FOR_A_CELL * len(room.grid.flat) > self.effort_left:
            raise OutOfBudget
        cells = list(room.grid.flat)
        for placed in room.level.pieces:
            for place in placed.at if piece_named(placed.kind).ground_letter else ():
                cells[room.grid.cell(place)] = FLOOR
        ground = "".join(cells)
        if room.loose or any(trap.traits.fills_holes for trap in room.traps):
            ground = ground.replace(HOLE, FLOOR)
        return moves_to_finish(room.grid, ground)

    def solve(self, origin: Node | None, avoiding: BeatTest | None = None) -> Route | None:
        """The fewest beats, then the fewest moves and jumps, with no beat that `avoiding` is true of."""
        return None if origin is None else self._cheapest(origin, _QUICKEST, avoiding)

    def fewest_moves(self) -> Route | None:
        """Then the fewest beats. Waiting is no move."""
        return self._cheapest(self.opening, _THRIFTIEST)

    def _cheapest(self, origin: Node, prices: Prices, avoiding: BeatTest | None = None) -> Route | None:
        """A*, by the first price and then the second."""
        least = self._least_beats
        best: dict[Node, tuple[int, int]] = {origin: (0, 0)}
        came: dict[Node, tuple[Node, Input]] = {}
        heap = [(0, 0, 0, origin)]
        while heap:
            _, second, first, node = heapq.heappop(heap)
            if best[node] != (first, second):
                continue
            if node.ball == self.room.finish:
                return _route_to(node, came)
            if len(best) > self.budget:
                raise OutOfBudget
            for key, after, killer in self.outcomes(node):
                if killer is None and after.ball in least and not (avoiding and self._uses(avoiding, node, key, after)):
                    cost = (first + prices[key][0], second + prices[key][1])
                    if after not in best or cost < best[after]:
                        best[after], came[after] = cost, (node, key)
                        heapq.heappush(heap, (cost[0] + least[after.ball], cost[1], cost[0], after))
        return None

    def _uses(self, use: BeatTest, node: Node, key: Input, after: Node) -> bool:
        before = self._worlds[node.world]
        # No time passes in the beat that reaches the finish.
        before = before._replace(timers=()) if after.ball == self.room.finish else before
        return use(PlayedBeat(before, node.ball, key, self._worlds[after.world], after.ball))

    def can_finish(self, origin: Node) -> bool:
        """By any route. Raises OutOfBudget.

        Places and layouts not yet tried come first, which finds a route far sooner than A* does.
        """
        if origin in self._losing:
            return False
        least, met = self._least_beats, Counter[object]()
        came: dict[Node, Node | None] = {origin: None}
        heap = [(0, 0, origin)]
        while heap:
            node: Node | None = heapq.heappop(heap)[2]
            assert node is not None
            if node.ball == self.room.finish or node in self._winning:
                while node is not None:
                    self._winning.add(node)
                    node = came[node]
                return True
            self.states_searched += 1
            if len(came) > self.budget or self.states_searched > self.most_states_searched:
                raise OutOfBudget
            for _, after, killer in () if node in self._losing else self.outcomes(node):
                if killer is None and after.ball in least and after not in came:
                    world, came[after] = self._worlds[after.world], node
                    met[layout := (after.ball, world.ground, world.memos, world.jumps)] += 1
                    heapq.heappush(heap, (0 if after in self._winning else met[layout], least[after.ball], after))
        self._losing.update(came)
        return False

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
        if not beats or node.ball == self.room.finish:
            return True
        if beats < self._dies_within.get(node, beats + 1):
            if any(o.killer is None and self._survives(o.node, beats - 1) for o in self.outcomes(node)):
                return True
            self._dies_within[node] = beats
        return False


def _beats_to_outlive(world: World, ticks: int = 0) -> int:
    return -(-max(0, ticks, *(timer.left for timer in world.warnings())) // BEAT) + 2


def _route_to(node: Node, came: dict[Node, tuple[Node, Input]]) -> Route:
    route = []
    while node in came:
        node, key = came[node]
        route.append(key)
    return route[::-1]
