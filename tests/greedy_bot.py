"""A player that knows nothing of marbles, plates or triggers. It dodges marks and heads for the finish."""

import re
from functools import lru_cache

from tiltmaze_tui.analysis.distances import moves_to_finish
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.engine.grid import FLOOR, Grid
from tiltmaze_tui.engine.inputs import MOVES, STEPS
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.world.state import LOOSE
from tiltmaze_tui.engine.world.timing import BEAT

COMMANDS = 600
_PATIENCE = 60  # commands before it restarts
_WHIM = 5  # one move in so many is any safe one, so that no two attempts are alike


@lru_cache(maxsize=256)
def _distances(grid: Grid, ground: str, jumps: bool) -> dict[int, int]:
    """To the finish, over the ground as it is, but for the loose pieces."""
    return dict(moves_to_finish(grid, re.sub(f"[{LOOSE}]", FLOOR, ground), MOVES if jumps else STEPS))


def greedy_bot_clears(search: RoomSearch, seed: int = 0) -> bool:
    """While it sees no way to the finish, it wanders."""
    room, stream = search.room, SeededRandom("rusher", seed)
    node, age = search.opening, 0
    for _ in range(COMMANDS):
        world = search.world_of(node)
        soon = (timer.cells for timer in world.warnings() if timer.left <= BEAT * (1 + stream.below(2)))
        danger = {cell for cell, _ in world.hot}.union(*soon) - {room.finish}
        *moves, wait = search.outcomes(node)
        if world.timers:
            moves.append(wait)
        safe = [move for move in moves if move.node.ball not in danger] or [wait]
        distances = _distances(room.grid, world.ground, world.jumps != 0)
        nearer = [move for move in safe if distances.get(move.node.ball, COMMANDS) < distances.get(node.ball, 0)]
        held_up = [wait] if node.ball in distances and wait in safe and bool(danger) else []
        _, node, killer = stream.pick((nearer or held_up or safe) if stream.below(_WHIM) else safe)
        if node.ball == room.finish:
            return True
        age += 1
        if killer is not None or age == _PATIENCE:
            node, age = search.opening, 0
    return False
