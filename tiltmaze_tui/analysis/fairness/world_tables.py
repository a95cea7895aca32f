"""Parts of worlds, numbered, with what the rule asks of each laid out by cell."""

from typing import NamedTuple

import numpy as np

from ...engine.rooms.room import Room
from ...engine.world.state import FIRE, World
from .growing_arrays import GrowingArray, Numbering
from .rules import unseen_warnings

LONGEST = 256  # ticks; more than any warning, so that this less the ticks left is above 0


class WorldPart(NamedTuple):
    world: World
    singed: tuple[tuple[int, int], ...] = ()  # cell and trap, lethal in the beat just gone but no longer


class WorldTables(Numbering[WorldPart]):
    """A trap's index is stored as one more than it is, so that 0 is none."""

    def __init__(self, room: Room) -> None:
        super().__init__(self._note)
        self._room = room
        cells = len(room.grid.flat)
        self.lethal = GrowingArray(np.int8, cells)  # the trap; negative where the cell was only singed
        self.seen = GrowingArray(
            np.uint8, cells
        )  # LONGEST less the ticks left of the soonest mark there has been time to see
        self.unseen = GrowingArray(np.uint8, cells)  # the same, of the marks that are too new
        self.longest = GrowingArray(np.uint8)  # the most ticks left of any mark
        self.newest = GrowingArray(np.int8)  # the trap of a mark that is too new

    def _note(self, number: int, part: WorldPart) -> None:
        tables = (self.lethal, self.seen, self.unseen, self.longest, self.newest)
        if number >= len(self.newest.cells):
            for table in tables:
                table.fit(number + 1)
        lethal, seen, unseen, longest, newest = (table.cells for table in tables)
        for cell, trap in part.singed:
            lethal[number, cell] = -trap - 1
        for cell, trap in sorted(part.world.hot, reverse=True):
            lethal[number, cell] = trap + 1
        latest, too_new = 0, unseen_warnings(self._room, part.world)
        for timer in reversed(part.world.timers):
            if timer.action == FIRE:
                latest, marks = latest or timer.left, seen
                if timer in too_new:
                    marks, newest[number, 0] = unseen, timer.device + 1
                for cell in timer.cells:
                    marks[number, cell] = LONGEST - timer.left
        longest[number, 0] = latest
