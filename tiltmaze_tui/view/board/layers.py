"""What lies on a room's cell, from the top down, and the characters that stand for each."""

from typing import NamedTuple

from ...engine.grid import FINISH, HOLE, OPEN, Place
from ...engine.traps.things import GATE, HEAP, MARBLE, PLATE, TRIGGER, Thing
from ...engine.traps.timing import beats
from ..frame import Hazard, View
from ..things import LETTERS
from .palette import HUES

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


BALL = Layer(("BALL", "@"), "ball")
_DEAD = Layer(("DEAD", "@"), "hazard")
END = Layer(("END", "E"), "finish")
PIT = Layer(("O",), "pit")
RUBBLE = Layer(("&&&&&&&", "&&&&&", "&&&&", "&&&", "&"), "rubble")
LOOSE = Layer(("MARBLE", "MRBL", "*"), "marble", "1", ends="()")  # numbered like a billiard ball


def _count(milliseconds: int | None) -> str:
    return str(beats(milliseconds)) if milliseconds else ""


def layer_of(thing: Thing) -> Layer:
    letter = thing.label or ""
    hue = LETTERS.index(letter[0]) % HUES if letter else None
    written, painted = ("fixture", "device") if hue is None else (f"link{hue}", f"machine{hue}")
    if thing.traits:
        face, ink = thing.traits.art.face, painted if thing.traits.single else written
        return Layer(face, ink, letter, ARROWS[thing.direction], ends="[]" if face[-1] == "[" else "")
    if thing.kind == TRIGGER and thing.state == "spent":
        return Layer(("USED", "."), "spent", letter, ends="..")
    if thing.kind == TRIGGER:
        return Layer(("TRIGGER", "TRIG", "("), written, letter, ends="()")
    if thing.kind == PLATE:
        return Layer(("PLATE", "PLT", "_"), written, letter, ends="__")
    if thing.kind != GATE:
        return LOOSE._replace(letter=thing.id[-1]) if thing.kind == MARBLE else RUBBLE
    timed = thing.figures.lasts_ms is not None
    if thing.state == "shut":
        faces = ("HOLD", "{") if thing.figures.lasts_ms == 0 else ("TIMED", "TIME", "{") if timed else ("GATE", "|")
        return Layer(faces, painted, letter, ends="{}" if timed else "||")
    return Layer(("OPEN", "'"), written, letter, turns=_count(thing.changes_in_ms), ends="'}" if timed else "''")


def hazard_layer(hazard: Hazard, letter: str = "") -> Layer:
    thing, art = hazard.thing, hazard.traits.art
    if hazard.traits.roams:
        return Layer(art.face, "hazard", letter, ARROWS[thing.direction], _count(hazard.ends_in_ms), lethal=True)
    return Layer(art.hit, "water" if art.wet else "hazard", letter, turns=_count(hazard.ends_in_ms), lethal=True)


def layers_at(view: View, place: Place) -> tuple[Layer, ...]:
    """Empty for bare floor and for a wall."""
    ground, things, hazard = view.ground.at(place), view.things_at(place), view.hazards.get(place)
    layers = [_DEAD if view.status == "dead" else BALL] * (place == view.ball)
    # Nothing can enter a hole or a heap, so only a shot that flies over one is shown there.
    if hazard and (ground in OPEN or (ground == HOLE and hazard.thing.direction)):
        own = hazard.thing in things and any(s.state != "spent" for s in view.switches_of(hazard.thing))
        layers.append(hazard_layer(hazard, (hazard.thing.label or "") * own))
    if hazard and (len(layers) > (place == view.ball) or hazard.traits.roams):
        things = [thing for thing in things if thing is not hazard.thing]
    gaping = [thing for thing in things if ground == HOLE and thing.state == "active" and thing.figures.lasts_ms]
    layers += [PIT] * bool(gaping)
    for thing in sorted(things, key=lambda thing: thing.kind not in (HEAP, MARBLE)):
        layers.append(
            layer_of(thing)._replace(turns=_count(thing.changes_in_ms)) if thing in gaping else layer_of(thing)
        )
    return (*layers, *[PIT] * (ground == HOLE and not gaping), *[END] * (ground == FINISH))
