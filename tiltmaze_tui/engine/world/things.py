"""What a room says of its own workings. The board, the sentences, the hints and the JSON all render these."""

from typing import Literal, NamedTuple

from ..grid import FLOOR, Place

TrapState = Literal["armed", "warning", "active", "resting"]
ThingState = Literal[TrapState, "pressed", "spent", "up", "down", "open", "shut"]


class PixelArt(NamedTuple):
    """A sprite for the drawn style. One that has a direction is drawn facing right."""

    # Square pictures side by side, usually 4, 6 and 8 pixels high. A dot is clear; l, b and d are the light, body
    # and dark tones of its hue. These do not depend on the hue: k black, w white, r red and y yellow.
    pictures: str
    hue: str = "steel"  # a name in `view.art.pixels.colours`
    takes_link_hue: bool = True  # where it has a link
    turns: bool = False  # to face its direction


class TrapArt(NamedTuple):
    """Each tuple runs from the widest form to a single character. Small letters are kept for links."""

    face: tuple[str, ...]
    gist: str  # beside the face in the legend, in a dozen characters; {range} is its own
    pixels: PixelArt
    hit: tuple[str, ...] = ("X",)  # on the cells that it makes lethal, unless it roams
    hit_pixels: PixelArt | None = None  # on those cells, in place of a plain burst
    wet: bool = False  # its hazard is drawn as water


class TrapWords(NamedTuple):
    """The verbs and phrases for a kind. Its name is always the kind itself."""

    behaviour: str
    set_off: str  # as in "Trigger a fires the dart"
    strikes: str  # as in "Dart fires"
    warned: str  # with the warning time in the braces
    hazard: str  # as in "You stepped into ..."
    marked: str  # the same, for a cell that was only marked
    heads: str = ""  # as in "Dart aims left"
    calms: str = "stops"


class TrapTraits(NamedTuple):
    """How a kind is written, drawn, heard and spoken of."""

    kind: str
    mark: str
    sound: str
    art: TrapArt
    words: TrapWords
    needs: tuple[str, ...]
    takes: tuple[str, ...] = ()
    single: bool = False  # `at` is one cell
    stands_on: str = FLOOR  # the map letters allowed under `at`
    fills_holes: bool = False
    solid: bool = False  # it blocks the way while it lies in wait
    roams: bool = False  # it is its own hazard, and takes that from cell to cell
    follows: bool = False  # once set off it heeds nothing, and only keeps the ball's cells to strike them later


class ThingNumbers(NamedTuple):
    """A thing's fixed numbers as the engine uses them, defaults included."""

    warning_ms: int | None = None
    lasts_ms: int | None = None  # a strike, or the time for which a gate or trapdoor stays open
    delay_ms: int | None = None
    range: int | None = None
    phases: tuple[int, ...] = (0,)  # by turns: the ticks of a turn, from 0, at which its warnings begin
    step_ms: int | None = None  # for each cell, of a trap that roams


class Thing(NamedTuple):
    """One part of a room, as it is now."""

    id: str
    kind: str
    cells: tuple[Place, ...]
    state: ThingState | None = None
    links: tuple[str, ...] = ()  # the ids that it sets off or opens
    label: str | None = None  # the letter that it shares with the other end of a link
    direction: str | None = None
    reach: tuple[Place, ...] = ()  # the cells that it can hit
    changes_in_ms: int | None = None
    numbers: ThingNumbers = ThingNumbers()
    traits: TrapTraits | None = None  # of a trap; anything else is a piece
    loose: bool = False  # it rolls when the board is tilted
    number: int | None = None  # tells it from others that have its label, or of its loose kind
    keeps_shut: tuple[Place, ...] = ()  # the cells besides its own that it blocks. The view fills this in
