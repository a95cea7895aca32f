"""The sampled rules by which version 1 accepts a room. They are weaker than `check`'s, and must stay as they are."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...analysis.budget import OutOfBudget
from ...analysis.fairness.unneeded_parts import without_traps
from ...analysis.room_search import RoomSearch
from ...engine.inputs import MOVES, Input, Route
from ...engine.level import Level
from ...engine.rooms.ball import Ball
from ...engine.rooms.room import Room
from ...engine.rooms.simulation import RoomState, start, tick, turn
from ...engine.seeded_random import SeededRandom
from ...engine.world.timing import BEAT, REACTION

_STATES = 6000
_WANDERINGS = 12
_WANDERING_BEATS = 24
_APPROACH_STATES = 400


class Trace(NamedTuple):
    """States tick by tick, each with the move that the ball is making, or WAIT if it is at rest."""

    states: list[RoomState]
    gaits: list[Input]
    checked: int = 0  # how many of them repeat the solution's


def accepted(level: Level) -> bool:
    """Raises OutOfBudget. The recipe itself keeps a room on screen, its sounds apart and its warnings long."""
    room = Room.of(level)
    search = RoomSearch(room, _STATES)
    route = search.solve(search.opening)
    if route is None:
        return False
    solution = _trace(Trace([start(room)], [Input.WAIT]), (byte for key in route for byte in turn(key)))
    killers: set[int] = set()
    tried: set[object] = set()
    for trace in _traces(solution, search, _WANDERINGS):
        if _unanswerable(trace, search, tried):
            return False
        if death := trace.states[-1].death:
            killers.add(death.trap)
    if any(_unanswerable(trace, search, tried) for trace in _approaches(search)):
        return False
    return not _has_scenery(search, route, killers)


def _trace(trace: Trace, keys: Iterable[Input]) -> Trace:
    states, gaits, _ = trace
    for key in keys:
        before = states[-1]
        if before.status != "playing":
            break
        states.append(tick(before, key)[0])
        gaits.append(key if states[-1].ball.cell != before.ball.cell else gaits[-1] if before.ball.rest else Input.WAIT)
    return trace


def _traces(solution: Trace, search: RoomSearch, wanderings: int) -> Iterator[Trace]:
    """The solution, and walks that leave it at even intervals, off the beat and mostly but not always safely."""
    yield solution
    beats = (len(solution.states) - 2) // BEAT + 1
    for number in range(wanderings):
        stream = SeededRandom("wandering", number)
        fork = beats * number // wanderings * BEAT + 1
        trace = Trace(solution.states[:fork], solution.gaits[:fork], fork)
        key = Input.WAIT
        for _ in range(_WANDERING_BEATS):
            if stream.below(4) == 0:
                _trace(trace, [Input.NOTHING] * stream.below(BEAT))
            state = trace.states[-1]
            node = search.at_rest(state)
            if state.status != "playing" or node is None:
                break
            careless = stream.below(16) == 0
            keys = [o.key for o in search.outcomes(node) if careless or o.killer is None] or [Input.WAIT]
            key = key if key in keys and stream.below(2) else stream.pick(keys)
            _trace(trace, turn(key))
        yield trace


def _approaches(search: RoomSearch) -> Iterator[Trace]:
    """Each way onto each cell that sets a trap off, the first time that it can be taken. Chance would miss some."""
    room = search.room
    seen: set[tuple[int, str]] = set()
    taken: set[tuple[int, Input]] = set()
    queue = deque([search.opening])
    while queue and len(seen) < _APPROACH_STATES:
        node = queue.popleft()
        for key, after, killer in search.outcomes(node):
            world = search.world_of(after)
            if after.ball in room.watched and (approach := (node.ball, key)) not in taken and world.warnings():
                taken.add(approach)
                here = start(room)._replace(world=search.world_of(node), ball=Ball(node.ball))
                yield _trace(Trace([here], [Input.WAIT]), [key])
            if killer is None and after.ball != room.finish and (layout := (after.ball, world.ground)) not in seen:
                seen.add(layout)
                queue.append(after)


def _unanswerable(trace: Trace, search: RoomSearch, tried: set[object]) -> bool:
    room = search.room
    for index in range(max(1, trace.checked), len(trace.states)):
        before, state = trace.states[index - 1 : index + 1]
        fresh = room.fresh_warnings(state.world) if state.status == "playing" else []
        # A ball that has just arrived may be about to walk on, or to stop.
        for gait in dict.fromkeys((trace.gaits[index], Input.WAIT)) if fresh else ():
            if (case := (state.world, state.ball.cell, state.ball.rest, gait)) in tried:
                continue
            tried.add(case)
            late = _carry_on(state, gait)
            # Asked of the tick before, or a trap that dooms the ball the moment it warns would be excused.
            if late and not _can_dodge(search, late) and search.solve(search.at_rest(before)) is not None:
                return True
    return False


def _can_dodge(search: RoomSearch, state: RoomState) -> bool:
    """The first move may wait for any tick within a beat."""
    for _ in range(state.ball.rest + BEAT):
        if state.status == "dead":
            return False
        if search.can_get_clear(state):
            return True
        state = tick(state, Input.WAIT)[0]
    return False


def _carry_on(state: RoomState, gait: Input) -> RoomState | None:
    """The state after a reaction time. None if carrying on would ignore a danger that was already in sight."""
    fresh = state.room.fresh_warnings(state.world)
    known = {cell for timer in state.world.warnings() if timer not in fresh for cell in timer.cells}
    known.update(cell for cell, _ in state.world.hot)
    for _ in range(REACTION):
        before = state.ball.cell
        state = tick(state, gait if gait in MOVES and not state.ball.rest else Input.NOTHING)[0]
        if state.ball.cell != before and state.ball.cell in known:
            return None
    return None if state.ball.cell in known else state


def _has_scenery(search: RoomSearch, route: Route, killers: set[int]) -> bool:
    room = search.room
    doubtful = set()
    for index in set(range(len(room.traps))) - killers:
        without = RoomSearch(Room(without_traps(room.level, {index})), search.budget)
        if without.solve(without.opening) == route:
            doubtful.add(index)
    seen, queue = {search.opening}, deque([search.opening])
    while queue and doubtful:
        if len(seen) > search.budget:
            raise OutOfBudget
        for _, after, killer in search.outcomes(queue.popleft()):
            if killer is not None:
                doubtful.discard(killer)
            elif after not in seen and after.ball != room.finish:
                seen.add(after)
                queue.append(after)
    return bool(doubtful)
