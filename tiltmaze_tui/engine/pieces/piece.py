"""What a kind of piece tells the rest of the game: its keys in a file, its rule, its words, its art and its brush."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from ...english import capital, short_place, with_spaces
from ..grid import FLOOR, Grid, Place
from ..placements import Placement, Trap, placement
from ..world.device import Device
from ..world.state import World
from ..world.things import PixelArt, Thing

_PLAIN_TILE = PixelArt(
    """
    d.dddd.d  d.dd.d  d.d.
    ..bbbb..  .bbbb.  .bbd
    dbbbbbbd  dbbbbd  dbb.
    dbbbbbbd  dbbbbd  .d.d
    dbbbbbbd  .bbbb.
    dbbbbbbd  d.dd.d
    ..bbbb..
    d.dddd.d
    """,
)


class PieceKey(NamedTuple):
    """A key of a piece's table, besides `at`. `Placement.option` reads it.

    The form `switches` is the cells of the plates that work it. One named `direction` is also drawn and spoken.
    """

    name: str
    form: Literal["direction", "milliseconds", "switches"]
    required: bool = True


class PieceLetters(NamedTuple):
    """How a piece is drawn in the letters style. Its direction and its link's letter are added for it."""

    faces: tuple[str, ...]  # from the widest to a single character
    ink: str = "fixture"  # a name in the palette. With a link, "fixture" and "device" take the link's hue
    ends: str = ""  # two characters to put round its letter
    text: str = ""  # in place of a link's letter
    repeats: bool = False  # its face fills every line of the cell


class LegendText(NamedTuple):
    gist: str  # to follow its name in a narrow pane, in about 20 characters
    meaning: str
    sample: str = ""  # left empty, its face


class Wording(Protocol):
    """What a piece may ask of the room, and of the player's choice of words, to make a sentence."""

    def name(self, thing: Thing) -> str: ...

    def title(self, thing: Thing) -> str: ...

    def way(self, direction: str) -> str: ...

    def places(self, places: Iterable[Place]) -> str: ...

    def due(self, milliseconds: int) -> str: ...

    def span(self, milliseconds: int) -> str: ...

    def things_at(self, place: Place) -> list[Thing]: ...

    def switches_of(self, thing: Thing) -> list[Thing]: ...

    def worked_by(self, switch: Thing) -> list[Thing]: ...


class Piece:
    """A kind of piece that stays where it is put. It holds no state: one instance serves every room."""

    kind: ClassVar[str]  # its name in sentences, in JSON and on its brush
    behaviour: ClassVar[str]  # its rule, to follow its name: "is a wall that a blast can clear"
    faces: ClassVar[tuple[str, ...]]  # as in `PieceLetters`
    sprite: ClassVar[PixelArt] = _PLAIN_TILE  # for the drawn style
    sound: ClassVar[str] = ""  # a name in `sound.tones`, for when it moves, or the ball comes onto it
    sample: ClassVar[str] = ""  # stands for it in the help; left empty, its widest face

    # In a level file. With no `keys` it is a list of cells, and with some a [[level.KEY]] table each.
    file_key: ClassVar[str] = ""  # empty for a piece that is written in the table of what it works
    keys: ClassVar[tuple[PieceKey, ...]] = ()
    stands_on: ClassVar[str] = FLOOR  # the map's letters that may be under it
    map_letters: ClassVar[str] = ""  # that stand for it in a map of format 3
    pack_format: ClassVar[int] = 3  # the first that has it
    makes_a_puzzle: ClassVar[bool] = False  # of its room, which then goes by turns
    clash_in_a_file: ClassVar[str] = "{place} is taken"  # see `forbidden_places`
    clash_in_the_editor: ClassVar[str] = "that cell is taken"

    ground_letter: ClassVar[str] = ""  # what it turns its cells into as the room opens, if it blocks them
    brush_key: ClassVar[str] = ""  # in the editor, where Tab reaches every brush
    variants: ClassVar[Mapping[str, Mapping[str, object]]] = {}  # further brushes, by adjective, with the keys they set
    switch_kind: ClassVar[str] = ""  # the piece that works it, which then has a brush for each of these
    in_the_overview: ClassVar[bool] = True
    is_told_in_patches: ClassVar[bool] = False  # those that touch are then one item in a list
    full_rules: ClassVar[str] = ""  # a paragraph for the help and the guide

    # Its rule.

    def forbidden_places(self, traps: Sequence[Trap], blocked: set[Place]) -> set[Place]:
        """Where it cannot be put. `blocked` is where pieces of other kinds block the way as the room opens."""
        return set()

    def fault(self, placements: Sequence[Placement], grid: Grid) -> str:
        """Why a room cannot have all of these, if it cannot."""
        return ""

    def lets_in(self, placed: Placement, direction: str) -> bool:
        """Whether the ball or a loose piece may come onto it, going "up", "down", "left" or "right".

        This and `lets_out` also hold where a jump starts and lands.
        """
        return True

    def lets_out(self, placed: Placement, direction: str) -> bool:
        return True

    def far_ends(self, placements: Sequence[Placement]) -> Mapping[Place, Place]:
        """Where a ball that moves onto each cell lands instead. If that is blocked, so is the move.

        Loose pieces roll over such a cell.
        """
        return {}

    def device(self, index: int, number: int, placed: Placement, grid: Grid) -> Device | None:
        """For a piece that acts by itself, or remembers something. The device then reports it, in place of `things`."""
        return None

    def things(self, placements: Sequence[Placement], grid: Grid, ground: str) -> Iterator[Thing]:
        """Each piece of this kind, as it is now."""
        for number, placed in enumerate(placements, 1):
            yield Thing(f"{self.kind}-{number}", self.kind, placed.at, direction=placed.option("direction"))

    def without_each(self, placements: Sequence[Placement]) -> Iterator[tuple[str, list[Placement]]]:
        """The name of each part that a room might not need, and the placements without it."""
        for left_out in placements:
            yield (
                f"the {self.kind} at {short_place(left_out.at[0])}",
                [placed for placed in placements if placed is not left_out],
            )

    # In a map.

    def from_map(self, places: Mapping[str, tuple[Place, ...]]) -> Iterator[Placement]:
        """`places` has the cells of each letter, in reading order. Raises ValueError with what is amiss."""
        return (placement(self.kind, (place,)) for letter in self.map_letters for place in places[letter])

    def on_map(self, placements: Sequence[Placement], before: Mapping[Place, str]) -> dict[Place, str]:
        """The reverse, as far as letters can say it. `before` has the letters that the author's map had."""
        return {place: self.map_letters[:1] for placed in placements for place in placed.at}

    # Its words.

    def name(self, thing: Thing) -> str:
        return f"{self.kind} {thing.label.upper()}{thing.number or ''}" if thing.label else self.kind

    def status(self, thing: Thing, wording: Wording) -> str:
        """Said after its name and its place."""
        points = f"Points {wording.way(thing.direction)}." if thing.direction else ""
        return with_spaces(points, f"{capital(self.behaviour)}.")

    def guide(self, thing: Thing, wording: Wording) -> str:
        """Its line in the guide to a room, if it has one."""
        return f"{capital(self.name(thing))} at {wording.places(thing.cells)}. {self.status(thing, wording)}"

    # Its art.

    def letters(self, thing: Thing) -> PieceLetters:
        return PieceLetters(self.faces)

    def pixels(self, thing: Thing) -> PixelArt:
        return self.sprite

    def legend(self, thing: Thing, wording: Wording) -> Iterator[LegendText]:
        yield LegendText(self.behaviour, f"{self.kind}: {self.behaviour}")


class Switch(Piece):
    """A piece that works a trap or a gate. It shares a letter with what it works."""

    def switch_things(
        self, blank: Thing, worked: Sequence[Device], world: World, ball: int, begun: bool
    ) -> Iterator[Thing]:
        """`blank` has the kind, the letter and the links. `begun` is false before the room's first tick."""
        raise NotImplementedError

    def guide(self, thing: Thing, wording: Wording) -> str:
        return ""  # the line of what it works says where it is
