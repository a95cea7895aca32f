"""The same rules, for a room with too many states to ask of all: along its solution, and on seeded walks from it."""

from collections.abc import Iterator
from contextlib import suppress

from ...engine.inputs import Input, Route
from ...engine.rooms.room import Room
from ...engine.seeded_random import SeededRandom
from ...engine.world.state import Timer
from ...engine.world.timing import BEAT
from ..budget import OutOfBudget
from ..room_search import BeatOutcome, Node, RoomSearch
from .rules import Violation, no_way_out, too_quick, trap_violation, unannounced, unseen_warnings

SAMPLE = 3000  # states
_WALK = 40  # beats


class SampledCheck:
    def __init__(self, room: Room, solution: Route, size: int = SAMPLE) -> None:
        self._room, self._search = room, RoomSearch(room, budget=size)
        self.killers: set[int] = set()
        self._routes: dict[Node, Route] = {}
        stream = SeededRandom("sample")
        for walk in range(size // 10):
            if len(self._routes) < size:
                self._walk(solution[: max(0, len(solution) - 1 - walk % max(1, len(solution)))], stream)

    @property
    def states(self) -> int:
        return len(self._routes)

    def _walk(self, beginning: Route, stream: SeededRandom) -> None:
        node, route = self._search.opening, list[Input]()
        for beat in range(len(beginning) + _WALK):
            self._routes.setdefault(node, route)
            alive = [o for o in self._search.outcomes(node) if o.killer is None and o.node.ball != self._room.finish]
            if not alive:
                return
            outcome = (
                next(o for o in alive if o.key is beginning[beat]) if beat < len(beginning) else stream.pick(alive)
            )
            node, route = outcome.node, [*route, outcome.key]

    def problems(self) -> Iterator[Violation]:
        room, search, blamed = self._room, self._search, set[int | None]()
        for node, route in sorted(self._routes.items(), key=lambda item: len(item[1])):
            before = search.world_of(node)
            for trap, how in unannounced(room, before, *room.elapse(before, node.ball, BEAT), BEAT):
                yield trap_violation(room, trap, "announced", how, route)
            for outcome in search.outcomes(node):
                if outcome.killer is not None and outcome.killer not in self.killers:
                    self.killers.add(outcome.killer)
                    yield from too_quick(room, outcome.killer, [*route, outcome.key])
                problem = self._traps(node, outcome) and no_way_out(room, before, node.ball, outcome.key)
                if problem and problem.trap not in blamed and self._can_finish(node):
                    blamed.add(problem.trap)
                    yield problem._replace(route=(*route, outcome.key))

    def _traps(self, node: Node, outcome: BeatOutcome) -> bool:
        """Whether an input that heeds all that there was time to see leaves no way out."""
        room, search, cell = self._room, self._search, outcome.node.ball
        before, after = search.world_of(node), search.world_of(outcome.node)
        if cell == room.finish or before.killer_at(cell) is not None:
            return False

        def soonest(marks: list[Timer], later: int = 0) -> int:
            return min((timer.left + later for timer in marks if cell in timer.cells), default=10**6)

        unseen = unseen_warnings(room, before)
        seen = soonest([timer for timer in before.warnings() if timer not in unseen])
        excused = seen < 10**6 and seen <= min(soonest(unseen), soonest(unseen_warnings(room, after), BEAT))
        return not excused and (outcome.killer is not None or not search.gets_clear(after, cell))

    def _can_finish(self, node: Node) -> bool:
        with suppress(OutOfBudget):
            return self._search.can_finish(node)
        return False
