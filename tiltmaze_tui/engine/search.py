"""The one search over cells. Large mazes have a leaner one of their own in `analysis.maze_solver`."""

import heapq
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import count, groupby
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

from .inputs import Input, Route

Cell = TypeVar("Cell", bound=Hashable)


class Reached(NamedTuple, Generic[Cell]):
    """A cell, and the cheapest way to it."""

    cell: Cell
    cost: int
    key: Input = Input.NOTHING  # the last move
    previous: "Reached[Cell] | None" = None

    def steps(self) -> "list[Reached[Cell]]":
        """In order, without the start."""
        steps, step = [], self
        while step.previous is not None:
            steps.append(step)
            step = step.previous
        return steps[::-1]

    def route(self) -> Route:
        return [step.key for step in self.steps()]


def cheapest_first(
    start: Cell,
    moves: Callable[[Cell], Iterable[tuple[Input, Cell, int]]],
    tie_break: Callable[[Reached[Cell]], Any] | None = None,
) -> Iterator[Reached[Cell]]:
    """Every cell that can be reached, once. `moves` gives each move from a cell, where it lands and its cost.

    Of two ways that cost the same, the one with the lesser `tie_break` wins, or else the one found first.
    """
    order = count()
    heap: list[tuple[int, Any, int, Reached[Cell]]] = [(0, 0, next(order), Reached(start, 0))]
    done: set[Cell] = set()
    while heap:
        *_, here = heapq.heappop(heap)
        if here.cell in done:
            continue
        done.add(here.cell)
        yield here
        for key, cell, cost in moves(here.cell):
            if cell not in done:
                there = Reached(cell, here.cost + cost, key, here)
                heapq.heappush(heap, (there.cost, tie_break(there) if tie_break else 0, next(order), there))


def rings_around(starts: Iterable[Cell], neighbours: Callable[[Cell], Iterable[Cell]]) -> Iterator[list[Cell]]:
    """The cells that can be reached, by their distance from the nearest start. The starts come first."""

    def moves(cell: Cell | None) -> list[tuple[Input, Cell | None, int]]:
        return [(Input.NOTHING, other, 1) for other in (starts if cell is None else neighbours(cell))]

    for distance, ring in groupby(cheapest_first(None, moves), attrgetter("cost")):
        if distance:
            yield [reached.cell for reached in ring if reached.cell is not None]
