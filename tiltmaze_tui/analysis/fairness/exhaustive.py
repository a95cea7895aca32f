"""The rules of reaction and announcement, asked of every input in every state that a room can reach."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...engine.inputs import Input
from ...engine.rooms.room import Room
from ...engine.world.timing import BEAT, REACTION
from ..budget import OutOfBudget
from .growing_arrays import Array, StateArray
from .rules import SPARE_TICKS, Violation, no_way_out, too_quick, trap_violation
from .state_space import StateSpace, Transitions

MOST_STATES = 3_000_000
_NONE = np.zeros(0, np.int64)


class ExhaustiveProof:
    """Raises OutOfBudget."""

    def __init__(self, room: Room, by_ticks: bool, budget: int) -> None:
        self._room, self.space = room, StateSpace(room, by_ticks, budget)
        self._unit = 1 if by_ticks else BEAT  # of a life
        self._enough = 1 + -(-(max([0, *(trap.warning for trap in room.traps)]) + SPARE_TICKS) // self._unit)
        # One more than the time for which the ball can stay alive, up to `_enough`; 0 for a state not reached.
        self._life = StateArray(np.uint16 if by_ticks else np.uint8)
        self.layers: list[Array] = []
        self._refuges: list[Array] = []  # for each state, one that follows it and is not known to be doomed, or -1
        self._kills: dict[int, tuple[int, int]] = {}  # by trap: the first state and input that it kills
        self._explore()

    @property
    def states(self) -> int:
        return sum(map(len, self.layers))

    @property
    def killers(self) -> set[int]:
        return set(self._kills)

    def _explore(self) -> None:
        layer = self._life.claim(np.array([self.space.opening]), self._enough)
        while len(layer):
            self.layers.append(layer)
            if self.states > MOST_STATES:
                raise OutOfBudget
            reached, refuges = [], []
            for _, states, edges in self.space.in_batches(layer):
                reached.append(self._life.claim(edges.target[edges.onward], self._enough))
                refuges.append(_refuges(states, edges, edges.onward))
                for trap in set(np.flatnonzero(np.bincount(edges.killer)[1:]).tolist()) - self.killers:
                    first = int(np.argmax(edges.killer == trap + 1))
                    self._kills[trap] = int(states[edges.source[first]]), int(edges.key[first])
            self._refuges.append(np.concatenate(refuges))
            layer = np.concatenate(reached)

    def _find_the_doomed(self) -> None:
        """A state is looked at again only when its refuge turns out to be doomed. Late layers go first."""
        life, changed = self._life, True
        while changed:
            changed = False
            for layer, refuges in zip(self.layers[::-1], self._refuges[::-1], strict=True):
                (suspects,) = np.nonzero((refuges < 0) | (life[np.maximum(refuges, 0)] < self._enough))
                for first, states, edges in self.space.in_batches(layer[suspects]):
                    lives = np.where(
                        edges.onward, life[edges.target] + self._lasts(edges), self._enough * edges.finished
                    )
                    longest = np.ones(len(states), np.int64)
                    np.maximum.at(longest, edges.source, np.minimum(lives, self._enough))
                    changed = changed or bool((life[states] != longest).any())
                    life[states] = longest
                    safe = edges.onward & (life[edges.target] == self._enough)
                    refuges[suspects[first : first + len(states)]] = _refuges(states, edges, safe)

    def _lasts(self, edges: Transitions) -> Array:
        """In the units of a life."""
        lasts: Array = np.where(edges.key == len(self.space.keys) - 1, 1, BEAT // self._unit)
        return lasts

    def _unfair(self, states: Array, edges: Transitions) -> tuple[Array, Array]:
        """The inputs that leave no way out though they answer all that there was time to see, and whose mark it was."""
        space = self.space
        (risky,) = np.nonzero(
            ~edges.walked_in & ~edges.finished & ((edges.killer > 0) | (self._life[edges.target] < self._enough))
        )
        cell, ticks = edges.cell[risky], self._lasts(edges)[risky] * self._unit
        before, after = space.split(states[edges.source[risky]]), space.split(edges.target[risky])

        def of_both(table: str, state: tuple[Array, Array, Array], column: Array | int = 0) -> Array:
            world, trail = getattr(space.worlds, table), getattr(space.trails, table)
            larger: Array = np.maximum(world.at(state[0], column), trail.at(state[1], column))
            return larger.astype(np.int64)

        needed = -(-(of_both("longest", after) + SPARE_TICKS) // self._unit)
        trapped = (edges.killer[risky] > 0) | (self._life[edges.target[risky]] <= needed)
        seen, later = of_both("seen", before, cell), of_both("unseen", after, cell)
        unseen = np.maximum(of_both("unseen", before, cell), np.where(later > 0, np.maximum(1, later - ticks), 0))
        blamed = np.where(of_both("newest", before) > 0, of_both("newest", before), of_both("newest", after))
        (found,) = np.nonzero(trapped & (blamed > 0) & ((seen == 0) | (seen < unseen)))
        return risky[found], blamed[found]

    def problems(self) -> Iterator[Violation]:
        room, space = self._room, self.space
        for trap, (how, world) in space.cheats.items():
            state = next(
                int(layer[np.argmax(layer >> 32 == world)]) for layer in self.layers if (layer >> 32 == world).any()
            )
            yield trap_violation(room, trap, "announced", how, self.route_to(state))
        for trap, (state, key) in self._kills.items():
            if room.traps[trap].warning <= REACTION:
                yield from too_quick(room, trap, [*self.route_to(state), space.keys[key]])
        self._find_the_doomed()
        self._refuges = []
        suspects: dict[int, list[Array]] = {}
        for layer in self.layers:
            for _, states, edges in space.in_batches(layer):
                unfair, blamed = self._unfair(states, edges)
                for trap in np.unique(blamed).tolist():
                    suspects.setdefault(trap, []).append(np.unique(states[edges.source[unfair[blamed == trap]]]))
        lost = StateArray(np.bool_)
        for _, groups in sorted(suspects.items()):
            yield from islice((problem for states in groups for problem in self._confirmed(states, lost)), 1)

    def _confirmed(self, suspects: Array, lost: StateArray) -> Iterator[Violation]:
        """Of states with an input that leaves no way out, those that could finish and where a new warning is why."""
        space = self.space
        while (state := self._one_that_can_finish(suspects, lost)) is not None:
            suspects, edges = suspects[suspects != state], space.edges(states := np.array([state]))
            for edge in self._unfair(states, edges)[0]:
                key = space.keys[edges.key[edge]]
                if problem := no_way_out(self._room, *space.whole(state), key):
                    yield problem._replace(route=(*self.route_to(state), key))

    def _one_that_can_finish(self, states: Array, lost: StateArray) -> int | None:
        """One search from them all. If it fails, all that it met is lost, and is not searched again."""
        layers = [lost.claim(states, True)]
        while len(layers[-1]):
            reached = [_NONE]
            for _, batch, edges in self.space.in_batches(layers[-1]):
                if edges.finished.any():
                    for met in (*layers, *reached):
                        lost[met] = False
                    return self._trace(layers[:-1], int(batch[edges.source[np.argmax(edges.finished)]]))[0]
                reached.append(lost.claim(edges.target[edges.onward], True))
            layers.append(np.concatenate(reached))
        return None

    def route_to(self, state: int) -> list[Input]:
        depth = next(depth for depth, layer in enumerate(self.layers) if (layer == state).any())
        return self._trace(self.layers[:depth], state)[1]

    def _trace(self, layers: list[Array], state: int) -> tuple[int, list[Input]]:
        """Back from a state that follows the last layer: where in the first it came from, and by which inputs."""
        route = []
        for layer in reversed(layers):
            for _, states, edges in self.space.in_batches(layer):
                if (leads := edges.onward & (edges.target == state)).any():
                    edge = np.argmax(leads)
                    state = int(states[edges.source[edge]])
                    route.append(self.space.keys[edges.key[edge]])
                    break
        return state, route[::-1]


def _refuges(states: Array, edges: Transitions, safe: Array) -> Array:
    """A state that can finish at once is its own refuge."""
    refuges = np.full(len(states), -1)
    refuges[edges.source[safe]] = edges.target[safe]
    refuges[edges.source[edges.finished]] = edges.target[edges.finished]
    return refuges
