"""Shortest routes through a maze."""

from ..engine.grid import OPEN, Grid, Place
from ..engine.inputs import STEPS, Input

_IS_CLOSED = bytes(0 if chr(byte) in OPEN else 255 for byte in range(256))


class MazeSolution:
    """For every cell that can reach the finish, the first step of a shortest way there."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._offsets = [grid.offset(key) for key in STEPS]
        # One byte a cell: 0 unreached, 1 to 4 a step, 255 closed.
        self._ways = ways = bytearray(grid.flat.encode().translate(_IS_CLOSED))
        frontier = [grid.cell(grid.finish)]
        ways[frontier[0]] = 255
        numbered = list(enumerate(self._offsets, 1))
        while frontier:
            reached = []
            for cell in frontier:
                for way, offset in numbered:
                    if not ways[cell - offset]:
                        ways[cell - offset] = way
                        reached.append(cell - offset)
            frontier = reached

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
    found: MazeSolution = vars(grid).get("signposts") or vars(grid).setdefault("signposts", MazeSolution(grid))
    return found


def shortest_route(grid: Grid) -> list[Input] | None:
    return solution_of(grid).route(grid.start)
