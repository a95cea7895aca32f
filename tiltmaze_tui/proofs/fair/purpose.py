"""Whether each trap is there for something, and whether a room's solution must use what its author says."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ...engine.inputs import JUMPS, STEPS, Route
from ...engine.level import Level
from ...engine.traps.room import Room
from ...engine.traps.simulation import start
from ...engine.traps.timing import BEAT
from ...engine.traps.world import FIRE, LOOSE, RUBBLE
from ...view.things import things_of
from ..budget import OutOfBudget
from ..explorer import Beat, Explorer, Use
from .rule import Problem, about

_PAIRS = 20_000  # of states, in the room and in the room without a trap


def without_traps(level: Level, indexes: set[int]) -> Level:
    return level._replace(traps=tuple(trap for index, trap in enumerate(level.traps) if index not in indexes))


def scenery(explorer: Explorer, solution: Route, killers: set[int]) -> Iterator[Problem]:
    """`killers` are the traps known to kill. One that a search is too small to judge is let be."""
    room = explorer.room
    for index in sorted(set(range(len(room.traps))) - killers):
        without = Explorer(Room(without_traps(room.level, {index})), explorer.budget)
        with suppress(OutOfBudget):
            if without.solve(without.opening) == solution and not _can_matter(explorer, without):
                yield about(
                    room,
                    index,
                    "scenery",
                    "can neither kill nor strand, and the solution is the same without it",
                    solution,
                )


def _can_matter(first: Explorer, second: Explorer) -> bool:
    """Whether some inputs leave the ball dead or stranded in only one of two rooms."""
    seen = {(first.opening, second.opening)}
    queue = deque(seen)
    while queue:
        if len(seen) > _PAIRS:
            raise OutOfBudget
        ours, theirs = queue.popleft()
        if (winnable := first.finishes(ours)) != second.finishes(theirs):
            return True
        others = {outcome.key: outcome for outcome in second.outcomes(theirs)}
        for key, node, killer in first.outcomes(ours):
            if other := others.get(key):
                if (killer is None) != (other.killer is None):
                    return True
                if winnable and killer is None and node[1] != first.room.finish and (node, other.node) not in seen:
                    seen.add((node, other.node))
                    queue.append((node, other.node))
    return False


def _strikes(trap: int, beat: Beat) -> bool:
    return any(timer[0] <= BEAT for timer in beat.before.timers_of(trap, FIRE))


def _opens(gate: int, beat: Beat) -> bool:
    return beat.after.memos[gate] is not None


def _pressed(cells: set[int], beat: Beat) -> bool:
    weighed_down = any(beat.after.ground[cell] in (RUBBLE, LOOSE) for cell in cells)
    return weighed_down or beat.ball in cells or any(cell in cells for cell, _ in beat.after.hot)


def _plugs(beat: Beat) -> bool:
    return beat.after.ground.count(LOOSE) < beat.before.ground.count(LOOSE)


def usable(room: Room) -> dict[str, Use]:
    """What a room's `uses` may name."""
    uses: dict[str, Use] = {"jump": lambda beat: beat.key in JUMPS}
    if room.level.marbles:
        uses |= {"plug": _plugs, "stay": lambda beat: beat.key in STEPS and beat.ball == beat.origin}
    uses |= {trap.id: partial(_strikes, trap.index) for trap in room.traps}
    uses |= {gate.id: partial(_opens, gate.index) for gate in room.gates}
    switches = (thing for thing in things_of(start(room)) if thing.links)
    return uses | {switch.id: partial(_pressed, set(map(room.grid.cell, switch.cells))) for switch in switches}


def skipped(explorer: Explorer) -> Iterator[Problem]:
    uses = usable(explorer.room)
    for name in explorer.room.level.uses:
        if name not in uses:
            yield Problem("uses", f"uses names {name}, and this room has only {', '.join(uses)}")
            continue
        try:
            route = explorer.solve(explorer.opening, avoiding=uses[name])
        except OutOfBudget:
            yield Problem("unproved", f"unproved: whether {name} can be skipped is too large a search")
            continue
        if route is not None:
            yield Problem("uses", f"it can be finished without {name}, which it says that it uses", route=route)
