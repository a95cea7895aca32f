"""Levels and packs, as data."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Final, Literal

from .grid import Grid, Place
from .pieces import piece_named
from .placements import Placement, Trap

GameName = Literal["classic", "traps"]
# The values are stored in records and shown in the JSON.
MAZE_RULES: Final = "classic"
ROOM_RULES: Final = "traps"  # for puzzles too
FailurePolicy = Literal["deadlock", "count"]
POLICIES: tuple[FailurePolicy, ...] = ("deadlock", "count")
MATERIALS = ("wood", "glass", "ice", "stone", "sand", "felt", "iron", "crystal")


def digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Level:
    name: str
    grid: Grid
    intro: str = ""
    world: str = ""  # the chapter of its pack
    traps: tuple[Trap, ...] = ()
    pieces: tuple[Placement, ...] = ()
    idea: str = ""  # the first hint
    uses: tuple[str, ...] = ()  # what `check` holds every solution to
    jumps: int | None = None  # how many the room allows; None for any number
    extra: bool = False  # optional, and off the main way
    material: str = "wood"  # of its walls and floor

    def __post_init__(self) -> None:
        # A file groups its pieces by kind, and a level must equal itself after being saved and read.
        object.__setattr__(self, "pieces", tuple(sorted(self.pieces, key=lambda piece: piece.kind)))

    @property
    def rows(self) -> tuple[str, ...]:
        return self.grid.rows

    def pieces_of(self, kind: str) -> tuple[Placement, ...]:
        return tuple(piece for piece in self.pieces if piece.kind == kind)

    def places_of(self, kind: str) -> tuple[Place, ...]:
        return tuple(place for piece in self.pieces_of(kind) for place in piece.at)

    def forbidden_places(self, kind: str) -> set[Place]:
        """Where a piece of this kind cannot be put."""
        others = [other for other in self.pieces if other.kind != kind and piece_named(other.kind).ground_letter]
        return piece_named(kind).forbidden_places(self.traps, {place for other in others for place in other.at})

    @property
    def is_room(self) -> bool:
        return bool(self.traps or self.pieces) or self.is_puzzle

    @property
    def is_timed(self) -> bool:
        """Waiting can do something in it."""
        return bool(self.traps) or any(placed.option("open_ms") for placed in self.pieces)

    @cached_property
    def format(self) -> int:
        """The oldest pack format that can hold it."""
        if self.extra or self.material != "wood":
            return 4
        return max([1 if self.jumps is None else 2, *(piece_named(piece.kind).pack_format for piece in self.pieces)])

    @cached_property
    def is_puzzle(self) -> bool:
        """It is played by turns."""
        return self.jumps is not None or any(piece_named(piece.kind).makes_a_puzzle for piece in self.pieces)

    @cached_property
    def version(self) -> str:
        """A hash of what affects play. Stored runs hold it, so the first three kinds of piece keep their places."""
        traps = [trap.given_keys() for trap in self.traps]
        gates = [dict(gate.options, at=gate.at) for gate in self.pieces_of("gate")]
        parts: list[object] = [self.rows, traps, gates, sorted(self.places_of("rubble"))]
        if self.is_puzzle:
            parts += [sorted(self.places_of("marble")), self.jumps]
        parts += [piece for piece in self.pieces if piece.kind not in ("gate", "rubble", "marble")]
        return digest(parts)


@dataclass(frozen=True)
class Pack:
    title: str
    levels: tuple[Level, ...]
    failures: FailurePolicy = "deadlock"
    from_rooms: bool = False  # cut from a pack of rooms, though it may hold no trap
    read_as: str = ""  # how its file was understood, if that is in another program's form
    left_out: str = field(default="", compare=False)  # names the lines of its file that are not read as rows
    author: str = ""

    @property
    def how_read(self) -> str:
        """What its reader is to be told of its file, as sentences. Mostly nothing."""
        parts = (("Read as {}.", self.read_as), ("Left out of the map: {}.", self.left_out))
        return " ".join(form.format(text) for form, text in parts if text)

    @property
    def format(self) -> int:
        """The oldest that can hold it, so that an older release reads all that it can play."""
        return 4 if self.author else max(level.format for level in self.levels)

    @cached_property
    def game(self) -> GameName:
        return ROOM_RULES if self.from_rooms or any(level.is_room for level in self.levels) else MAZE_RULES
