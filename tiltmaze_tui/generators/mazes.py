"""The maze generator. A seed gives the same maze in every release, and golden seeds hold it to that."""

from typing import NamedTuple

from ..analysis.maze_solver import closed_cells, shortest_route, spread_from
from ..engine.grid import FINISH, FLOOR, HOLE, OPEN, START, WALL, Grid, beside
from ..engine.inputs import STEPS
from ..engine.seeded_random import SeededRandom

SMALLEST_SIDE = 5


class MazeStyle(NamedTuple):
    winding: int  # percent of the time that the newest passage grows on, not a random older one
    loops: int  # percent of the walls between two passages that are opened
    distance: int  # how far the finish is, in percent of the farthest cell


STYLES = {"easy": MazeStyle(50, 8, 55), "normal": MazeStyle(78, 4, 80), "hard": MazeStyle(90, 1, 100)}


class MazeMeasures(NamedTuple):
    steps: int
    detour: int  # steps more than on an empty board
    wrong_turns: int  # ways that lead off the shortest route


def measure(grid: Grid) -> MazeMeasures | None:
    route = shortest_route(grid)
    if route is None:
        return None
    places = [grid.start]
    for key in route:
        places.append(beside(places[-1], key))
    on_route = set(places)
    exits = (beside(place, key) for place in places[:-1] for key in STEPS)
    wrong_turns = sum(place not in on_route and grid.at(place) in OPEN for place in exits)
    direct = abs(grid.start[0] - grid.finish[0]) + abs(grid.start[1] - grid.finish[1])
    return MazeMeasures(len(route), len(route) - direct, wrong_turns)


def _acceptable(grid: Grid) -> bool:
    found = measure(grid)
    return found is not None and found.detour > 0 and found.wrong_turns >= 2 and WALL in grid.flat and HOLE in grid.flat


def generate_maze(columns: int, rows: int, seed: int | str, difficulty: str = "normal") -> Grid:
    stream = SeededRandom("maze", 1, columns, rows, seed, difficulty)
    while not _acceptable(grid := _attempt(columns, rows, STYLES[difficulty], stream)):
        pass
    return grid


def _attempt(columns: int, rows: int, style: MazeStyle, stream: SeededRandom) -> Grid:
    """Passages grow a cell at a time and never touch, so that a board of any size is filled to its edges."""
    blank = Grid((WALL * columns,) * rows)
    cells, stride = list(blank.flat), blank.stride
    neighbours = (-stride, stride, -1, 1)
    start = blank.cell((1 + stream.below(rows), 1))
    cells[start] = FLOOR
    growing = [start]
    while growing:
        index = len(growing) - 1 if stream.below(100) < style.winding else stream.below(len(growing))
        cell, turned = growing[index], stream.below(4)
        for offset in neighbours[turned:] + neighbours[:turned]:
            new, side = cell + offset, 1 if abs(offset) > 1 else stride
            ahead = new + offset
            if cells[new] == WALL and FLOOR not in (
                cells[new - side],
                cells[new + side],
                cells[ahead],
                cells[ahead - side],
                cells[ahead + side],
            ):
                cells[new] = FLOOR
                growing.append(new)
                break
        else:
            growing[index] = growing[-1]
            growing.pop()
    for cell, letter in enumerate(cells):
        if letter == WALL:
            chance = stream.below(100)
            between = [cells[cell + offset] == FLOOR for offset in neighbours]
            if chance < style.loops and between in ([True, True, False, False], [False, False, True, True]):
                cells[cell] = FLOOR
            elif chance >= 85:
                cells[cell] = HOLE
    rings = list(spread_from(start, closed_cells("".join(cells)), neighbours))
    cells[stream.pick(rings[max(1, (len(rings) - 1) * style.distance // 100)])] = FINISH
    cells[start] = START
    flat = "".join(cells)
    return Grid(tuple(flat[row * stride + 1 : (row + 1) * stride - 1] for row in range(1, rows + 1)))
