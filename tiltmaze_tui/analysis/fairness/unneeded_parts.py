"""Whether each trap is there for something, and whether a room's solution must use what its author says."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...engine.inputs import JUMPS, STEPS, Route
from ...engine.level import Level
from ...engine.rooms.room import Room
from ...engine.rooms.simulation import start
from ...engine.world.state import FIRE, LOOSE, RUBBLE, loose_cells
from ...engine.world.timing import BEAT
from ...view.things import things_of
from ..budget import OutOfBudget
from ..room_search import BeatTest, PlayedBeat, RoomSearch
from ..tricks import plays_trick, trick_names
from .rules import Violation, trap_violation

_PAIRS = 20_000  # of states, in the room and in the room without a trap


def without_traps(level: Level, indexes: set[int]) -> Level:
    return replace(level, traps=tuple(trap for index, trap in enumerate(level.traps) if index not in indexes))


def harmless_traps(search: RoomSearch, solution: Route, killers: set[int]) -> Iterator[Violation]:
    """`killers` are the traps known to kill. One that a search is too small to judge is let be."""
    room = search.room
    for index in sorted(set(range(len(room.traps))) - killers):
        without = RoomSearch(Room(without_traps(room.level, {index})), search.budget)
        with suppress(OutOfBudget):
            if without.solve(without.opening) == solution and not _can_matter(search, without):
                yield trap_violation(
                    room,
                    index,
                    "scenery",
                    "can neither kill nor strand, and the solution is the same without it",
                    solution,
                )


def _can_matter(first: RoomSearch, second: RoomSearch) -> bool:
    """Whether some inputs leave the ball dead or stranded in only one of two rooms."""
    seen = {(first.opening, second.opening)}
    queue = deque(seen)
    while queue:
        if len(seen) > _PAIRS:
            raise OutOfBudget
        ours, theirs = queue.popleft()
        if (winnable := first.can_finish(ours)) != second.can_finish(theirs):
            return True
        others = {outcome.key: outcome for outcome in second.outcomes(theirs)}
        for key, node, killer in first.outcomes(ours):
            if other := others.get(key):
                if (killer is None) != (other.killer is None):
                    return True
                if winnable and killer is None and node.ball != first.room.finish and (node, other.node) not in seen:
                    seen.add((node, other.node))
                    queue.append((node, other.node))
    return False


def _strikes(trap: int, beat: PlayedBeat) -> bool:
    return any(timer.left <= BEAT for timer in beat.before.timers_of(trap, FIRE))


def _opens(gate: int, beat: PlayedBeat) -> bool:
    return beat.after.memos[gate] is not None


def _pressed(cells: set[int], beat: PlayedBeat) -> bool:
    weighed_down = any(beat.after.ground[cell] in RUBBLE + LOOSE for cell in cells)
    return weighed_down or beat.ball in cells or any(cell in cells for cell, _ in beat.after.hot)


def _plugs(beat: PlayedBeat) -> bool:
    return len(loose_cells(beat.after.ground)) < len(loose_cells(beat.before.ground))


def usable(room: Room) -> dict[str, BeatTest]:
    """What a room's `uses` may name."""
    uses: dict[str, BeatTest] = {"jump": lambda beat: beat.key in JUMPS}
    if room.loose:
        uses |= {"plug": _plugs, "stay": lambda beat: beat.key in STEPS and beat.ball == beat.origin}
    uses |= {trap.id: partial(_strikes, trap.index) for trap in room.traps}
    uses |= {gate.id: partial(_opens, gate.index) for gate in room.piece_devices}
    switches = (thing for thing in things_of(start(room)) if thing.links)
    return uses | {switch.id: partial(_pressed, set(map(room.grid.cell, switch.cells))) for switch in switches}


def skippable_uses(search: RoomSearch) -> Iterator[Violation]:
    room = search.room
    parts = usable(room)
    uses = parts | {trick: partial(plays_trick, room, trick) for trick in trick_names(room)}
    for name in room.level.uses:
        if name not in uses:
            tricks = ", and tricks of its pieces such as ball-stops-" + room.loose[0].kind if room.loose else ""
            yield Violation("uses", f"uses names {name}, and this room has only {', '.join(parts)}{tricks}")
            continue
        try:
            route = search.solve(search.opening, avoiding=uses[name])
        except OutOfBudget:
            yield Violation("unproved", f"unproved: whether {name} can be skipped is too large a search")
            continue
        if route is not None:
            yield Violation("uses", f"it can be finished without {name}, which it says that it uses", route=route)
