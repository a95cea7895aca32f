"""A player that has never seen the room, knows nothing of how any trap works, and only heeds what it sees."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from tiltmaze_tui.engine.grid import OPEN, Grid, Place
from tiltmaze_tui.engine.inputs import JUMPS, Input
from tiltmaze_tui.engine.level import Level
from tiltmaze_tui.engine.rooms.ball import landings
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import RoomState, start, tick
from tiltmaze_tui.engine.search import cheapest_first
from tiltmaze_tui.engine.world.timing import BEAT_MS, REACTION_MS
from tiltmaze_tui.view.snapshot import View, view_of

_HORIZON = 5  # beats planned ahead
_STRIKE_MS = 3 * BEAT_MS  # how long it supposes that anything lethal stays so
_JUMP_COST = 4  # more than two steps, so that it jumps only when it must
_GIVE_UP_TICKS = 1500


class Sight(NamedTuple):
    ground: Grid
    ball: Place
    finish: Place
    hazards: Collection[Place]
    warnings: Sequence[tuple[Collection[Place], int]]  # cells, and the milliseconds left


def sight_of(view: View, lag_ms: int | None) -> Sight:
    """With warnings seen `lag_ms` late, or with None never."""
    seen = [(w.cells, w.fires_in_ms) for w in view.warnings if lag_ms is not None and w.age_ms >= lag_ms]
    return Sight(view.ground, view.ball, view.finish, frozenset(view.hazards), seen)


@lru_cache(maxsize=1024)
def _moves(ground: Grid, place: Place) -> list[tuple[Input, Place, int]]:
    ways = landings(ground, ground.flat, ground.cell(place))
    return [(key, ground.place(cell), _JUMP_COST if key in JUMPS else 1) for key, cell in ways.items()]


@lru_cache(maxsize=32)
def _costs_to(ground: Grid, finish: Place) -> dict[Place, int]:
    ways_in = defaultdict(list)
    for cell in (cell for cell, letter in enumerate(ground.flat) if letter in OPEN):
        for key, landing in landings(ground, ground.flat, cell).items():
            ways_in[landing].append((key, cell, _JUMP_COST if key in JUMPS else 1))
    backwards = ways_in.__getitem__
    return {ground.place(reached.cell): reached.cost for reached in cheapest_first(ground.cell(finish), backwards)}


def choose(sight: Sight) -> Input:
    """The first input of the cheapest plan that keeps off everything lethal, or else lives longest."""
    lethal = [(sight.hazards, 0), *sight.warnings]
    costs = _costs_to(sight.ground, sight.finish)
    plans = {sight.ball: (0, Input.WAIT)}
    for beat in range(_HORIZON):
        begins, ends = beat * BEAT_MS, (beat + 1) * BEAT_MS
        unsafe = {place for cells, left in lethal if left <= ends and begins < left + _STRIKE_MS for place in cells}
        reached: dict[Place, tuple[int, Input]] = {}
        for place, (spent, first) in plans.items():
            done = place == sight.finish
            for key, other, price in (
                [(Input.WAIT, place, 0)] if done else [*_moves(sight.ground, place), (Input.WAIT, place, 1)]
            ):
                # Lingering far from the finish costs a little, so it goes as near as it safely can.
                plan = (spent + 100 * price + costs.get(other, 99), key if beat == 0 else first)
                if other not in unsafe and (other not in reached or plan[0] < reached[other][0]):
                    reached[other] = plan
        if not reached:
            break
        plans = reached
    return min(plans.items(), key=lambda item: item[1][0] + 100 * costs.get(item[0], 99))[1][1]


class Trial(NamedTuple):
    end: RoomState
    fired: set[int]  # the traps that struck while the ball was in the room


def run_bot(level: Level, delay_ticks: int, lag_ms: int | None = REACTION_MS) -> Trial:
    """Play a room live, after standing at the start for a while."""
    state, fired = start(Room.of(level)), set()
    while state.status == "playing" and state.ticks < _GIVE_UP_TICKS:
        acts = state.ticks >= delay_ticks and not state.ball.rest
        before, state = state, tick(state, choose(sight_of(view_of(state), lag_ms)) if acts else Input.NOTHING)[0]
        fired |= {trap for _, trap in state.world.hot - before.world.hot}
    return Trial(state, fired)
