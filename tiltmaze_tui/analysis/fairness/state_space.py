"""Every state of a room, as numbers, and what each input does to many of them at once.

A state is a world and the ball's cell, with the ball at rest. Two things that cannot matter are dropped, so that
the engine is asked far less often than there are states. Where no device is watching the ball's cell, one beat of
the world serves for all such cells. And a trap that only follows the ball is kept apart from the rest of the world,
which sees no more of it than what it presses.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...engine.inputs import MOVES, Input
from ...engine.rooms.ball import landings
from ...engine.rooms.room import Room
from ...engine.world.state import WAKE, World
from ...engine.world.timing import BEAT
from ..budget import OutOfBudget, raise_if_cancelled
from .growing_arrays import Array, GrowingArray, MemoArray, Numbering, PairNumbering
from .rules import unannounced
from .world_tables import WorldPart, WorldTables

_NOWHERE = 0  # a cell of the rim, which stands for any that nothing watches
_ALONE = World("", (), frozenset(), ())
_AT_ONCE = 20_000  # states


class Transitions(NamedTuple):
    """One entry for each input that is not blocked."""

    source: Array  # an index into the states that were asked about
    key: Array  # an index into `Space.keys`
    cell: Array
    target: Array  # the next state; the same one after a finish, or a step onto a lethal cell
    killer: Array  # one more than the trap's index, or 0
    walked_in: Array
    finished: Array

    @property
    def onward(self) -> Array:
        alive: Array = self.killer == 0
        return alive & ~self.finished


class StateSpace:
    """By ticks a wait lasts one tick, and otherwise a beat. `budget` is how often the engine may be asked."""

    def __init__(self, room: Room, by_ticks: bool, budget: int) -> None:
        self.room, self.by_ticks, self._budget = room, by_ticks, budget
        self.keys = (*MOVES, Input.NOTHING if by_ticks else Input.WAIT)
        self.asked = 0
        self.cheats: dict[int, tuple[str, int]] = {}  # by trap: how it broke its word, and in which world
        self._follower = next((trap.index for trap in room.traps if trap.traits.follows), -1)
        self._unsensing = room.numbed(range(len(room.devices)))
        self.worlds, self.trails = WorldTables(room), WorldTables(room)
        self._grounds, self._watches = Numbering[str](), Numbering[frozenset[int]](self._note_watch)
        self._about_world, self._watched = GrowingArray(np.int64, 2), GrowingArray(np.bool_, len(room.grid.flat))
        self._ways, self._way_cells = Numbering[tuple[int, ...]](), GrowingArray(np.int64, len(self.keys))
        self._choices, self._way_worlds = MemoArray(self._find_choices), GrowingArray(np.int64, len(self.keys))
        self._presses, self._drafts = Numbering[World](), Numbering[World]()
        self._places, self._questions, self._answers = PairNumbering(), PairNumbering(), PairNumbering()
        self._ways_from, self._pressed_by = MemoArray(self._find_ways), MemoArray(self._find_presses)
        self._question = MemoArray(lambda presses, where: self._questions((presses, where)))
        self._answer, self._followed = MemoArray(self._run_world), MemoArray(self._run_follower)
        self._place = MemoArray(self._find_place)
        self._presses(_ALONE), self._drafts(_ALONE), self.trails(WorldPart(_ALONE))
        self.opening = self._world(WorldPart(room.opening)) << 32 | self._places((0, room.start))

    def split(self, states: Array) -> tuple[Array, Array, Array]:
        """The numbers of their worlds and of their followers' trails, and the ball's cells."""
        return states >> 32, *self._places.split(states & 0xFFFFFFFF)

    def whole(self, state: int) -> tuple[World, int]:
        trail, cell = self._places.values[state & 0xFFFFFFFF]
        return _joined(self.worlds.values[state >> 32].world, self.trails.values[trail].world), cell

    def in_batches(self, states: Array) -> Iterator[tuple[int, Array, Transitions]]:
        for first in range(0, len(states), _AT_ONCE):
            yield first, states[first : first + _AT_ONCE], self.edges(states[first : first + _AT_ONCE])

    def edges(self, states: Array) -> Transitions:
        raise_if_cancelled()
        world, trail, cell = self.split(states)
        puzzle = self.room.level.is_puzzle
        ways = self._choices(world, cell) if puzzle else self._ways_from(self._about_world.at(world, 0), cell)
        lands = self._way_cells.cells[ways]
        source, key = np.nonzero(lands)
        world = self._way_worlds.cells[ways][source, key] if puzzle else world[source]
        cell, trail = lands[source, key], trail[source]
        finished = cell == self.room.finish
        killer = (
            np.maximum(np.maximum(self.worlds.lethal.at(world, cell), self.trails.lethal.at(trail, cell)), 0)
            * ~finished
        )
        walked_in, target = killer > 0, states[source]
        (on,) = np.nonzero(~(finished | walked_in))
        world, trail, landed = world[on], trail[on], cell[on]
        brief = (key[on] == len(MOVES)) & self.by_ticks
        watch = self._about_world.at(world, 1)
        where = 2 * landed * self._watched.at(watch, landed) + brief
        world, woken = self._answers.split(self._answer(world, self._question(self._pressed_by(trail, watch), where)))
        place = self._place(self._followed(trail, brief) + woken, landed)
        target[on] = world << 32 | place
        trail = self._places.split(place)[0]
        killer[on] = np.maximum(abs(self.worlds.lethal.at(world, landed)), self.trails.lethal.at(trail, landed))
        return Transitions(source, key, cell, target, killer, walked_in, finished)

    def _world(self, part: WorldPart) -> int:
        known = len(self.worlds.values)
        if (number := self.worlds(part)) == known:
            world, devices = part.world, self.room.devices
            watched = frozenset(
                cell
                for d in devices
                for cell in (d.watching(world) if d.index != self._follower else self._wakers(world))
            )
            self._about_world.fit(number + 1)[number] = self._grounds(world.ground), self._watches(watched)
        return number

    def _wakers(self, world: World) -> tuple[int, ...]:
        follower = self.room.traps[self._follower]
        return () if follower.spent(world) else follower.switches

    def _note_watch(self, number: int, cells: frozenset[int]) -> None:
        self._watched.fit(number + 1)[number, list(cells)] = True

    def _find_ways(self, ground: int, cell: int) -> int:
        ways = landings(self.room.grid, self._grounds.values[ground], cell)
        number = self._ways(lands := (*(ways.get(key, 0) for key in MOVES), cell))
        self._way_cells.fit(number + 1)[number] = lands
        return number

    def _find_choices(self, number: int, cell: int) -> int:
        """In a puzzle a move changes the world too, before the traps act."""
        self._spend()
        acts = self.room.choices(self.worlds.values[number].world, cell)
        lands = (*(acts[key].ball.cell if key in acts else 0 for key in MOVES), cell)
        worlds = (*(self._world(WorldPart(acts[key].world)) if key in acts else 0 for key in MOVES), number)
        way = self._ways(lands + worlds)
        self._way_cells.fit(way + 1)[way], self._way_worlds.fit(way + 1)[way] = lands, worlds
        return way

    def _spend(self) -> None:
        raise_if_cancelled()
        self.asked += 1
        if self.asked > self._budget:
            raise OutOfBudget

    def _find_presses(self, trail: int, watch: int) -> int:
        """As much of a trail as can touch a watched cell within a beat."""
        world, watched = self.trails.values[trail].world, self._watches.values[watch]
        soon = (t for t in world.timers if t.left <= BEAT and watched.intersection(t.cells))
        timers = tuple(t for t in soon if t.action != WAKE or self.room.traps[t.device].warning < BEAT)
        return self._presses(
            _ALONE._replace(timers=timers, hot=frozenset((at, trap) for at, trap in world.hot if at in watched))
        )

    def _elapse(self, room: Room, world: World, cell: int, brief: int, source: int) -> tuple[World, dict[int, int]]:
        self._spend()
        after, struck = room.elapse(world, cell, ticks := 1 if brief else BEAT)
        for trap, how in unannounced(room, world, after, struck, ticks):
            self.cheats.setdefault(trap, (how, source))
        return after, struck

    def _run_world(self, number: int, question: int) -> int:
        presses, where = self._questions.values[question]
        before = _joined(self.worlds.values[number].world, self._presses.values[presses])
        after, struck = self._elapse(self.room, before, where // 2, where % 2, number)
        woken, follower = 0, self._follower
        if follower >= 0:
            if before.memos[follower] is None and after.memos[follower] is not None:
                woken = self._drafts(_ALONE._replace(timers=tuple(after.timers_of(follower))))
            after = after.without((follower,))
        lethal = {cell for cell, _ in after.hot} if struck else ()
        singed = tuple(
            sorted(
                (c, trap)
                for c, trap in struck.items()
                if c not in lethal and trap != follower and (c, trap) not in before.hot
            )
        )
        return self._answers((self._world(WorldPart(after, singed)), woken))

    def _run_follower(self, trail: int, brief: int) -> int:
        """With the ball nowhere, which `_find_place` mends."""
        if not trail:
            return 0
        after = self._elapse(self._unsensing, self.trails.values[trail].world, _NOWHERE, brief, 0)[0]
        return self._drafts(after)

    def _find_place(self, draft: int, cell: int) -> int:
        timers, hot = self._drafts.values[draft].timers, self._drafts.values[draft].hot
        timers = tuple(sorted(t._replace(cells=(cell,)) if t.cells == (_NOWHERE,) else t for t in timers))
        hot = frozenset((at or cell, trap) for at, trap in hot)
        return self._places((self.trails(WorldPart(_ALONE._replace(timers=timers, hot=hot))), cell))


def _joined(world: World, trail: World) -> World:
    if trail == _ALONE:
        return world
    return world._replace(timers=tuple(sorted(world.timers + trail.timers)), hot=world.hot | trail.hot)
