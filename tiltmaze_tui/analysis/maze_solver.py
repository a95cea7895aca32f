"""Shortest routes through a maze, by a search that is lean enough for a million cells."""

from collections.abc import Iterator, Sequence

from ..engine.grid import OPEN, Grid, Place
from ..engine.inputs import STEPS, Input

_IS_CLOSED = bytes(0 if chr(byte) in OPEN else 255 for byte in range(256))


def closed_cells(flat: str) -> bytearray:
    """One byte a cell: 0 if it is open, and 255 if not."""
    return bytearray(flat.encode().translate(_IS_CLOSED))


def spread_from(start: int, cells: bytearray, offsets: Sequence[int]) -> Iterator[list[int]]:
    """The open cells, by their distance from the start. Each gets the number, from 1, of the offset that reached it."""
    ring, numbered = [start], list(enumerate(offsets, 1))
    cells[start] = 255
    while ring:
        yield ring
        inner, ring = ring, []
        for cell in inner:
            for number, offset in numbered:
                if not cells[cell + offset]:
                    cells[cell + offset] = number
                    ring.append(cell + offset)


class MazeSolution:
    """For every cell that can reach the finish, the first step of a shortest way there."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._offsets = [grid.offset(key) for key in STEPS]
        self._ways = closed_cells(grid.flat)
        for _ in spread_from(grid.cell(grid.finish), self._ways, [-offset for offset in self._offsets]):
            pass  # each cell is left with its first step towards the finish

    def first_step(self, place: Place) -> Input | None:
        way = self._ways[self._grid.cell(place)]
        return STEPS[way - 1] if 1 <= way <= 4 else None

    def route(self, place: Place) -> list[Input] | None:
        cell, finish = self._grid.cell(place), self._grid.cell(self._grid.finish)
        route = []
        while cell != finish:
            way = self._ways[cell]
            if not 1 <= way <= 4:
                return None
            route.append(STEPS[way - 1])
            cell += self._offsets[way - 1]
        return route


def solution_of(grid: Grid) -> MazeSolution:
    # Kept on the grid, beside its other cached properties, so that it lives just as long.
    found: MazeSolution = vars(grid).get("solution") or vars(grid).setdefault("solution", MazeSolution(grid))
    return found


def shortest_route(grid: Grid) -> list[Input] | None:
    return solution_of(grid).route(grid.start)
