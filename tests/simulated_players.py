"""Players who do not think, for judging how hard a puzzle is to find."""

from functools import cache
from statistics import mean

from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.analysis.shuffler import inputs_to_shuffle
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom

FINISHED = "finished"


@cache
def positions(level):
    """The first position, and those that one move leads to from each."""
    search = RoomSearch(Room(level))
    onward, queue = {}, [search.opening]
    while queue:
        if (node := queue.pop()) not in onward and node != FINISHED:
            after = (outcome.node for outcome in search.outcomes(node) if outcome.killer is None)
            onward[node] = [FINISHED if to.ball == search.room.finish else to for to in after if to != node]
            queue += onward[node]
    return search.opening, onward


def mean_inputs_to_shuffle(level, runs=200):
    (first, onward), stream = positions(level), SeededRandom("shuffle")
    number = {node: index for index, node in enumerate([FINISHED, *onward])}  # quicker to compare than positions
    steps = {number[node]: [number[to] for to in after] for node, after in onward.items()}
    return mean(inputs_to_shuffle(number[first], steps.get, lambda node: node == 0, stream, 10**6) for _ in range(runs))


def shuffler_clears(level, seed):
    first, onward = positions(level)
    return inputs_to_shuffle(first, onward.get, lambda node: node == FINISHED, SeededRandom(seed)) is not None
