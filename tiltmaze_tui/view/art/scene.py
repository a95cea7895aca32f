"""What a board style is given, and what it gives back. A style knows no widget and no clock."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain, groupby
from operator import itemgetter
from types import MappingProxyType
from typing import NamedTuple

from ...engine.grid import Place
from ...engine.inputs import Input
from ..ghosts import Ghost
from ..snapshot import View
from ..stops import Stop
from ..ways import WayPart
from ..window_size import Size

# Text, and its ink: a name in the palette, or in the drawn style "ink/paper" or "ink/paper/bold".
Span = tuple[str, str]
Row = tuple[Span, ...]
Sprite = tuple[Row, ...]  # one cell


class Scene(NamedTuple):
    view: View
    cell: Size  # in characters
    rows: range  # the part of the level that is in sight
    columns: range
    cursor: Place | None = None
    picked: str | None = None  # the id of a thing to light, with its links and its reach
    ring: tuple[Place, ...] = ()  # round the mark that a dead player missed
    wordless: bool = False  # only colours may differ from one picture to the next
    ghosts: tuple[Ghost, ...] = ()
    stops: tuple[Stop, ...] = ()
    selected: Collection[Place] = ()  # in the editor
    ways: Mapping[Place, Sequence[WayPart]] = MappingProxyType({})  # of a solution

    @classmethod
    def whole(cls, view: View, cell: Size) -> "Scene":
        return cls(view, cell, range(1, view.ground.height + 1), range(1, view.ground.width + 1))


class Motion(NamedTuple):
    """How far the picture has come from an earlier view of the same level."""

    before: View
    progress: float  # from 0 to 1
    tilt: Input | None = None


BoardStyle = Callable[[Scene, Motion | None], list[Row]]


class Highlight(NamedTuple):
    """The cells that belong with a picked thing."""

    linked: frozenset[Place] = frozenset()
    reach: frozenset[Place] = frozenset()


def highlight_of(view: View, picked: str | None) -> Highlight:
    if (thing := view.thing(picked)) is None:
        return Highlight()
    linked = [other for other in view.things if other is thing or (thing.label and other.label == thing.label)]
    return Highlight(
        frozenset(place for other in linked for place in other.cells),
        frozenset(place for other in linked for place in other.reach),
    )


def lines_of(scene: Scene, sprite_at: Callable[[Place], Sprite]) -> list[Row]:
    sprites = ([sprite_at((row, column)) for column in scene.columns] for row in scene.rows)
    return [tuple(chain.from_iterable(parts)) for row in sprites for parts in zip(*row, strict=True)]


def characters_of(line: Row) -> list[Span]:
    return [(letter, ink) for text, ink in line for letter in text]


def joined(characters: Iterable[Span]) -> Row:
    return tuple(("".join(text for text, _ in run), ink) for ink, run in groupby(characters, itemgetter(1)))


def overlaid(lines: Sequence[Row], card: Sequence[Row]) -> list[Row]:
    """With a card over the middle of them, if it fits."""
    width, card_width = len(characters_of(lines[0])), len(characters_of(card[0]))
    result = list(lines)
    if card_width <= width and len(card) <= len(lines):
        left = (width - card_width) // 2
        for y, row in enumerate(card, (len(lines) - len(card)) // 2):
            under = characters_of(lines[y])
            result[y] = (*joined(under[:left]), *row, *joined(under[left + card_width :]))
    return result
