"""The rules that `tiltmaze check` holds a level to. docs/fairness.md gives the reasons."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from ..engine.grid import Place
from ..engine.inputs import MOVES, Input
from ..engine.level import GameName, Level
from ..engine.stream import Stream
from ..engine.traps.ball import Ball
from ..engine.traps.room import Room
from ..engine.traps.simulation import RoomState, start, tick, turn
from ..engine.traps.timing import BEAT, REACTION, REACTION_MS, TICK_MS
from ..view.board.geometry import STANDARD_WINDOW, room_fits
from ..view.frame import warnings_of
from ..view.speech.words import where
from .explorer import STATE_BUDGET, Explorer, OutOfBudget, Route
from .maze_solver import shortest_route

WANDERINGS = 12
_WANDERING_BEATS = 24
_APPROACH_STATES = 400


class Problem(NamedTuple):
    rule: str
    message: str
    trap: int | None = None  # its number in the room


class Trace(NamedTuple):
    """States tick by tick, each with the move that the ball is making, or WAIT if it is at rest."""

    states: list[RoomState]
    gaits: list[Input]
    checked: int = 0  # how many of them repeat the solution's


def check_level(
    game: GameName, level: Level, budget: int = STATE_BUDGET, wanderings: int = WANDERINGS
) -> list[Problem]:
    if game == "classic":
        return [] if shortest_route(level.grid) else [Problem("finishable", "the finish cannot be reached")]
    problems: dict[tuple[str, int | None], Problem] = {}
    try:
        for problem in room_problems(level, budget, wanderings):
            problems.setdefault((problem.rule, problem.trap), problem)
    except OutOfBudget:
        problems["unproved", None] = Problem("unproved", f"unproved: the room has more than {budget} states to search")
    return list(problems.values())


def room_problems(level: Level, budget: int = STATE_BUDGET, wanderings: int = WANDERINGS) -> Iterator[Problem]:
    """The cheapest rules first. Raises OutOfBudget."""
    room = Room.of(level)
    yield from _by_inspection(room)
    explorer = Explorer(room, budget)
    route = explorer.solve(explorer.opening)
    if route is None:
        yield Problem("finishable", "the finish cannot be reached alive")
        return
    solution = _trace(Trace([start(room)], [Input.WAIT]), (byte for key in route for byte in turn(key)))
    if solution.states[-1].status != "completed":
        yield Problem("finishable", "the solver's route does not finish the room when it is played")
    killers: set[int] = set()
    tried: set[object] = set()
    for trace in _traces(solution, explorer, wanderings):
        yield from _unannounced(trace)
        yield from _unanswerable(trace, explorer, tried)
        if death := trace.states[-1].death:
            killers.add(death.trap)
    for trace in _approaches(explorer):
        yield from _unanswerable(trace, explorer, tried)
    yield from _scenery(explorer, route, killers)


def _about(room: Room, trap: int, rule: str, message: str) -> Problem:
    return Problem(rule, f"trap {trap + 1} ({room.traps[trap].traits.kind}) {message}", trap + 1)


def _by_inspection(room: Room) -> Iterator[Problem]:
    if not room_fits(room.grid, STANDARD_WINDOW):
        size = f"{room.grid.width} columns by {room.grid.height} rows"
        yield Problem(
            "on-screen",
            f"at {size} the room does not fit an 80x24 window, so a warning could be out of sight",
        )
    for first, second in combinations(room.traps, 2):
        if first.traits.sound == second.traits.sound and first.traits.kind != second.traits.kind:
            yield _about(room, second.index, "sound", f"sounds like trap {first.index + 1} ({first.traits.kind})")
    for trap in room.traps:
        if trap.warning <= REACTION:
            message = f"warns for {trap.spec.warning_ms} ms, and a player needs more than {REACTION_MS} ms to react"
            yield _about(room, trap.index, "reaction", message)


def _trace(trace: Trace, keys: Iterable[Input]) -> Trace:
    states, gaits, _ = trace
    for key in keys:
        before = states[-1]
        if before.status != "playing":
            break
        states.append(tick(before, key)[0])
        gaits.append(key if states[-1].ball.cell != before.ball.cell else gaits[-1] if before.ball.rest else Input.WAIT)
    return trace


def _traces(solution: Trace, explorer: Explorer, wanderings: int) -> Iterator[Trace]:
    """The solution, and walks that leave it at even intervals, off the beat and mostly but not always safely."""
    yield solution
    beats = (len(solution.states) - 2) // BEAT + 1
    for number in range(wanderings):
        stream = Stream("wandering", number)
        fork = beats * number // wanderings * BEAT + 1
        trace = Trace(solution.states[:fork], solution.gaits[:fork], fork)
        key = Input.WAIT
        for _ in range(_WANDERING_BEATS):
            if stream.below(4) == 0:
                _trace(trace, [Input.NOTHING] * stream.below(BEAT))
            state = trace.states[-1]
            node = explorer.at_rest(state)
            if state.status != "playing" or node is None:
                break
            careless = stream.below(16) == 0
            keys = [o.key for o in explorer.outcomes(node) if careless or o.killer is None] or [Input.WAIT]
            key = key if key in keys and stream.below(2) else stream.pick(keys)
            _trace(trace, turn(key))
        yield trace


def _approaches(explorer: Explorer) -> Iterator[Trace]:
    """Each way onto each cell that sets a trap off, the first time that it can be taken. Chance would miss some."""
    room = explorer.room
    seen: set[tuple[int, str]] = set()
    taken: set[tuple[int, Input]] = set()
    queue = deque([explorer.opening])
    while queue and len(seen) < _APPROACH_STATES:
        node = queue.popleft()
        for key, after, killer in explorer.outcomes(node):
            world = explorer.world_of(after)
            if after[1] in room.watched and (approach := (node[1], key)) not in taken and world.warnings():
                taken.add(approach)
                here = start(room)._replace(world=explorer.world_of(node), ball=Ball(node[1]))
                yield _trace(Trace([here], [Input.WAIT]), [key])
            if killer is None and after[1] != room.finish and (layout := (after[1], world.ground)) not in seen:
                seen.add(layout)
                queue.append(after)


def _unannounced(trace: Trace) -> Iterator[Problem]:
    """Judged from the views that a player gets, and not from the traps' own timers."""
    states, room = trace.states, trace.states[0].room
    marked_since: dict[tuple[Place, str], int] = {}
    seen: object = None
    for before, state in pairwise(states):
        for cell, index in state.world.hot - before.world.hot:
            trap, place = room.traps[index], room.grid.place(cell)
            borne = state.ticks - marked_since.get((place, trap.traits.mark), state.ticks)
            if borne < trap.warning:
                message = f"hit {where(place)} after a mark of {borne * TICK_MS} ms, not {trap.spec.warning_ms} ms"
                yield _about(room, index, "announced", message)
        if seen != (seen := [timer[2:] for timer in state.world.warnings()]):
            marks = [(place, warning.mark) for warning in warnings_of(state) for place in warning.cells]
            marked_since = {mark: marked_since.get(mark, state.ticks) for mark in marks}


def _unanswerable(trace: Trace, explorer: Explorer, tried: set[object]) -> Iterator[Problem]:
    room = explorer.room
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
            if late and not explorer.can_dodge(late) and explorer.solve(explorer.at_rest(before)) is not None:
                trap = next((timer[2] for timer in fresh if late.ball.cell in timer[3]), fresh[0][2])
                ball = f"a ball {'resting' if gait is Input.WAIT else f'going {gait.word}'} at {where(state.place)}"
                yield _about(room, trap, "reaction", f"leaves no way out {REACTION_MS} ms into its warning, for {ball}")


def _carry_on(state: RoomState, gait: Input) -> RoomState | None:
    """The state after a reaction time. None if carrying on would ignore a danger that was already in sight."""
    fresh = state.room.fresh_warnings(state.world)
    known = {cell for timer in state.world.warnings() if timer not in fresh for cell in timer[3]}
    known.update(cell for cell, _ in state.world.hot)
    for _ in range(REACTION):
        before = state.ball.cell
        state = tick(state, gait if gait in MOVES and not state.ball.rest else Input.NOTHING)[0]
        if state.ball.cell != before and state.ball.cell in known:
            return None
    return None if state.ball.cell in known else state


def _scenery(explorer: Explorer, route: Route, killers: set[int]) -> Iterator[Problem]:
    room = explorer.room
    doubtful = set()
    for index in set(range(len(room.traps))) - killers:
        without = Explorer(Room(without_traps(room.level, {index})), explorer.budget)
        if without.solve(without.opening) == route:
            doubtful.add(index)
    for index in sorted(doubtful - explorer.killers(doubtful)):
        yield _about(room, index, "scenery", "can never kill, and the solution is the same without it")


def without_traps(level: Level, indexes: set[int]) -> Level:
    return level._replace(traps=tuple(trap for index, trap in enumerate(level.traps) if index not in indexes))
