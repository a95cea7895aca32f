"""Players who do not think, for judging how hard a puzzle is to find."""

from functools import cache

from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.analysis.shuffler import inputs_to_shuffle
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom

FINISHED = "finished"
PULL = 25  # of a move towards the finish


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


def shuffler_clears(level, seed):
    first, onward = positions(level)
    return inputs_to_shuffle(first, onward.get, lambda node: node == FINISHED, SeededRandom(seed)) is not None


def moves_to_find(level, walks=200):
    """The mean for a walker who wanders far from the finish and is drawn to it when near, and who is never stranded.

    The model follows Jarusek and Pelanek's for Sokoban.
    """
    first, onward = positions(level)
    distance = {FINISHED: 0}
    while nearer := [node for node in onward if node not in distance and any(to in distance for to in onward[node])]:
        distance |= dict.fromkeys(nearer, 1 + max(distance.values()))
    stream, moves = SeededRandom("walker"), 0
    for _ in range(walks):
        node = first
        while node != FINISHED:
            far = distance[node]
            lots = [to for to in onward[node] if to in distance for _ in range(far + PULL * (distance[to] < far))]
            node, moves = stream.pick(lots), moves + 1
    return moves / walks
