"""A player that knows nothing of marbles, plates or triggers. It dodges marks and heads for the finish."""

from collections import deque
from functools import lru_cache

from ..engine.grid import FLOOR, Grid
from ..engine.inputs import STEPS
from ..engine.stream import Stream
from ..engine.traps.ball import landings
from ..engine.traps.timing import BEAT
from ..engine.traps.world import LOOSE
from .explorer import Explorer

COMMANDS = 600
_PATIENCE = 60  # commands before it restarts
_WHIM = 5  # one move in so many is any safe one, so that no two attempts are alike


@lru_cache(maxsize=256)
def _distances(grid: Grid, ground: str, jumps: bool) -> dict[int, int]:
    """To the finish, over the ground as it is."""
    distances = {grid.cell(grid.finish): 0}
    queue = deque(distances)
    while queue:
        cell = queue.popleft()
        for key, other in landings(grid, ground, cell).items():
            if other not in distances and (jumps or key in STEPS):
                distances[other] = distances[cell] + 1
                queue.append(other)
    return distances


def rushes_through(explorer: Explorer, seed: int = 0) -> bool:
    """While it sees no way to the finish, it wanders. Generator version 2 depends on every choice made here."""
    room, stream = explorer.room, Stream("rusher", seed)
    node, age = explorer.opening, 0
    for _ in range(COMMANDS):
        world = explorer.world_of(node)
        soon = (timer[3] for timer in world.warnings() if timer[0] <= BEAT * (1 + stream.below(2)))
        danger = {cell for cell, _ in world.hot}.union(*soon) - {room.finish}
        *moves, wait = explorer.outcomes(node)
        safe = [move for move in (*moves, *[wait] * bool(world.timers)) if move.node[1] not in danger] or [wait]
        distances = _distances(room.grid, world.ground.replace(LOOSE, FLOOR), world.jumps != 0)
        nearer = [move for move in safe if distances.get(move.node[1], COMMANDS) < distances.get(node[1], 0)]
        held_up = [wait] * (node[1] in distances and wait in safe and bool(danger))
        _, node, killer = stream.pick((nearer or held_up or safe) if stream.below(_WHIM) else safe)
        if node[1] == room.finish:
            return True
        age += 1
        if killer is not None or age == _PATIENCE:
            node, age = explorer.opening, 0
    return False
