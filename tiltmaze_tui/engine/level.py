"""Levels and packs, as data.

Here and in Grid and Conditions, a named tuple is subclassed so that it can cache what it derives.
Importing dataclasses instead would add a tenth to plain mode's start.
"""

import json
from functools import cached_property
from typing import Literal, NamedTuple

from .grid import Grid, Place
from .hashing import sha256

GameName = Literal["classic", "traps"]
FailurePolicy = Literal["deadlock", "count"]
POLICIES: tuple[FailurePolicy, ...] = ("deadlock", "count")


class Trap(NamedTuple):
    """A `[[level.trap]]` table. A key left out is None, and takes the kind's default."""

    kind: str
    warning_ms: int
    at: tuple[Place, ...] = ()
    trigger: tuple[Place, ...] = ()
    direction: str | None = None
    reach: int | None = None
    strike_ms: int | None = None
    period_ms: int | None = None
    offset_ms: int | None = None
    delay_ms: int | None = None


class Gate(NamedTuple):
    """A door that opens when all of its plates are down: for good, or until `open_ms` after that."""

    at: tuple[Place, ...]
    plates: tuple[Place, ...]
    open_ms: int | None = None


def given_keys(table: Trap | Gate) -> dict[str, object]:
    return {key: value for key, value in table._asdict().items() if value not in (None, ())}


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hex()[:16]


class _LevelFields(NamedTuple):
    name: str
    grid: Grid
    intro: str = ""
    world: str = ""
    traps: tuple[Trap, ...] = ()
    gates: tuple[Gate, ...] = ()
    rubble: tuple[Place, ...] = ()
    idea: str = ""  # the first hint
    uses: tuple[str, ...] = ()  # what `check` holds every solution to
    marbles: tuple[Place, ...] = ()
    jumps: int | None = None  # how many the room allows; None for any number


class Level(_LevelFields):
    @property
    def rows(self) -> tuple[str, ...]:
        return self.grid.rows

    @property
    def is_room(self) -> bool:
        return bool(self.traps or self.gates or self.rubble) or self.is_puzzle

    @property
    def is_puzzle(self) -> bool:
        """It has marbles or counted jumps, which format 1 does not know."""
        return bool(self.marbles) or self.jumps is not None

    @cached_property
    def version(self) -> str:
        """A hash of what affects play. Keys left out are not hashed, so a new key changes no old version."""
        traps, gates = [given_keys(trap) for trap in self.traps], [given_keys(gate) for gate in self.gates]
        puzzle = [sorted(self.marbles), self.jumps] * self.is_puzzle
        return digest([self.rows, traps, gates, sorted(self.rubble), *puzzle])


class _PackFields(NamedTuple):
    title: str
    levels: tuple[Level, ...]
    failures: FailurePolicy = "deadlock"
    from_rooms: bool = False  # cut from a pack of rooms, though it may hold no trap
    read_as: str = ""  # how its file was understood, if that is in another program's form


class Pack(_PackFields):
    @property
    def format(self) -> int:
        """The oldest that can hold it, so that an older release reads all that it can play."""
        return 2 if any(level.is_puzzle for level in self.levels) else 1

    @cached_property
    def game(self) -> GameName:
        return "traps" if self.from_rooms or any(level.is_room for level in self.levels) else "classic"
