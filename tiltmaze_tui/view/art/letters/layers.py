"""What lies on a room's cell, from the top down, and the characters that stand for each."""

from typing import NamedTuple

from ....engine.grid import FINISH, HOLE, OPEN, Place
from ....engine.pieces import piece_named
from ....engine.world.things import Thing
from ....engine.world.timing import beats
from ...ghosts import Ghost
from ...snapshot import Hazard, View
from ...things import LETTERS
from ..palette import HUES

MARK_SHAPES = {
    "glint": "^",
    "crack": "/",
    "dust": ":",
    "lane": "=",
    "teeth": "W",
    "cross-hair": "+",
    "spark": "!",
    "ripple": "~",
    "footprint": '"',
}
ARROWS = {"up": "^", "down": "v", "left": "<", "right": ">", None: ""}


class Layer(NamedTuple):
    faces: tuple[str, ...]  # from the widest to a single character, its glyph
    ink: str
    letter: str = ""
    arrow: str = ""
    turns: str = ""
    ends: str = ""  # the two characters round its letter
    lethal: bool = False
    rolls: bool = False
    repeats: bool = False  # its face fills every line of the cell
    is_counting: bool = True  # and not only showing for how long it will

    def face(self, width: int) -> str:
        return next(face for face in self.faces if len(face) <= width)

    @property
    def facts(self) -> str:
        return self.letter + self.arrow + self.turns

    @property
    def badge(self) -> str:
        """What goes under its face."""
        return "".join(self.parts)

    @property
    def parts(self) -> list[str]:
        """Its badge, in pieces that read better apart."""
        pieces = [self.letter.join(self.ends) if self.ends and self.letter else self.letter, self.arrow, self.turns]
        return list(filter(None, pieces)) or [""]

    def tag(self, short: bool) -> str:
        """All of it on one line."""
        if self.ends and self.letter and not short:
            return self.badge
        return self.faces[-1] + self.facts if short or self.facts else self.face(3)


BALL = Layer(("BALL", "@"), "ball", rolls=True)
_DEAD = Layer(("DEAD", "@"), "hazard", rolls=True)
END = Layer(("END", "E"), "finish")
SHIELDED = Layer(("COVER", "COV", "-"), "reach")
PIT = Layer(("O",), "pit")


def _count(milliseconds: int | None) -> str:
    return str(beats(milliseconds)) if milliseconds else ""


def time_shown(piece: Thing) -> int | None:
    """Until it changes. While a timed gate is shut, for how long it will open."""
    return piece.numbers.lasts_ms if piece.state == "shut" else piece.changes_in_ms


def ghost_layer(ghost: Ghost) -> Layer:
    layer = layer_of(ghost.piece) if ghost.piece else BALL
    return Layer(tuple(f"{face}?" for face in (*layer.faces[:-1], layer.faces[-1] + layer.letter)), "reach")


def layer_of(thing: Thing) -> Layer:
    """Raises LookupError for a kind that is neither a trap nor a registered piece."""
    letter, arrow = thing.label or "", ARROWS[thing.direction]
    if thing.traits:
        face, ink = thing.traits.art.face, "device" if thing.traits.single else "fixture"
        return Layer(face, _in_its_hue(ink, letter), letter, arrow, ends="[]" if face[-1] == "[" else "")
    art = piece_named(thing.kind).letters(thing)
    ink, turns = _in_its_hue(art.ink, letter), _count(time_shown(thing))
    layer = Layer(art.faces, ink, art.text or letter, arrow, turns, art.ends, rolls=thing.loose, repeats=art.repeats)
    return layer._replace(is_counting=thing.state != "shut")


def _in_its_hue(ink: str, letter: str) -> str:
    if not letter or ink not in ("fixture", "device"):
        return ink
    return f"{'link' if ink == 'fixture' else 'machine'}{LETTERS.index(letter[0]) % HUES}"


def hazard_layer(hazard: Hazard, letter: str = "") -> Layer:
    thing, art = hazard.thing, hazard.traits.art
    if hazard.traits.roams:
        return Layer(art.face, "hazard", letter, ARROWS[thing.direction], _count(hazard.ends_in_ms), lethal=True)
    return Layer(art.hit, "water" if art.wet else "hazard", letter, turns=_count(hazard.ends_in_ms), lethal=True)


def _is_on_top(thing: Thing) -> bool:
    return thing.loose or layer_of(thing).repeats


def layers_at(view: View, place: Place) -> tuple[Layer, ...]:
    """Empty for bare floor and for a wall."""
    ground, things, hazard = view.ground.at(place), view.things_at(place), view.hazards.get(place)
    layers = [_DEAD if view.status == "dead" else BALL] if place == view.ball else []
    # Nothing can enter a hole or a heap, so only a shot that flies over one is shown there.
    if hazard and (ground in OPEN or (ground == HOLE and hazard.thing.direction)):
        own = hazard.thing in things and any(s.state != "spent" for s in view.switches_of(hazard.thing))
        layers.append(hazard_layer(hazard, (hazard.thing.label or "") if own else ""))
    if hazard and (len(layers) > (place == view.ball) or hazard.traits.roams):
        things = [thing for thing in things if thing is not hazard.thing]
    gaping = [thing for thing in things if ground == HOLE and thing.state == "active" and thing.numbers.lasts_ms]
    if gaping:
        layers.append(PIT)
    for thing in sorted(things, key=lambda thing: not _is_on_top(thing)):
        layers.append(
            layer_of(thing)._replace(turns=_count(thing.changes_in_ms)) if thing in gaping else layer_of(thing)
        )
    if ground == HOLE and not gaping:
        layers.append(PIT)
    if ground == FINISH:
        layers.append(END)
    return tuple(layers)
