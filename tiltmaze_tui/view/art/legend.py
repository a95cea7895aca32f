"""What this room's things look like, and what each does."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.grid import HOLE
from ...engine.pieces import piece_named
from ...engine.world.things import Thing, TrapTraits
from ..snapshot import View
from ..speech.narrator import RoomNarrator
from ..speech.words import SpeechOptions
from ..window_size import Size
from .letters.layers import MARK_SHAPES, PIT, Layer, layer_of


class LegendEntry(NamedTuple):
    sample: str
    ink: str
    gist: str  # short enough for the pane beside the board at 80x24
    meaning: str
    thing: str | None = None  # the one that pointing at this picks


def legend(view: View, cell: Size, widest: int = 8) -> list[LegendEntry]:
    """Danger first, then links, then kinds. The samples are drawn as cells of this size draw them, if they fit."""
    cell = cell._replace(width=min(cell.width, widest))
    keys = list(_danger(view))
    for thing in sorted(view.things, key=lambda thing: not thing.links):
        keys += [_trap(thing, thing.traits, cell)] if thing.traits else _piece(view, thing, cell)
    if HOLE in view.ground.flat:
        keys.append(LegendEntry(PIT.face(1).center(3), PIT.ink, *_holes(view)))
    return list({(key.sample, key.gist): key for key in reversed(keys)}.values())[::-1]


def sample_column(keys: list[LegendEntry]) -> int:
    """Its width, with the gap after it."""
    return 1 + max([6, *(len(key.sample) for key in keys)])


def _holes(view: View) -> tuple[str, str]:
    if view.loose:
        return "hole: plug it", f"a hole, which stops the ball; a {view.loose[0].kind} plugs it"
    if view.jumps == 0:
        return "hole", "a hole, which stops the ball"
    return "hole: jump it", "a hole, which stops a step; one can be jumped"


def _danger(view: View) -> Iterator[LegendEntry]:
    unit = "turns" if view.pace == "turns" else "beats"
    if traps := [thing.traits for thing in view.things if thing.traits]:
        shape = MARK_SHAPES[view.warnings[0].mark if view.warnings else traps[0].mark]
        yield LegendEntry(f"{shape}3{shape}", "mark", f"hit in 3 {unit}", f"a mark: this cell is hit in 3 {unit}")
        glyphs = sorted({kind.art.hit[-1] for kind in traps if not (kind.roams or kind.art.wet)})
        yield LegendEntry(
            f"x2x {''.join(glyphs)}".strip(),
            "hazard",
            "deadly now",
            f"deadly now, and for so many {unit} if it has a number",
        )


def _piece(view: View, thing: Thing, cell: Size) -> Iterator[LegendEntry]:
    piece, layer = piece_named(thing.kind), layer_of(thing)
    for text in piece.legend(thing, RoomNarrator(view, SpeechOptions())):
        ink = layer.ink if text.sample else piece.letters(thing).ink
        yield LegendEntry(text.sample or _face(layer, cell), ink, text.gist, text.meaning, thing.id)


def _face(layer: Layer, cell: Size) -> str:
    return layer.face(cell.width) if cell.height > 1 else layer.faces[-1]


def _trap(thing: Thing, traits: TrapTraits, cell: Size) -> LegendEntry:
    layer = layer_of(thing)
    if traits.art.wet and thing.state == "active":
        sample = _face(layer._replace(faces=traits.art.hit), cell)
        return LegendEntry(sample, "water", f"deadly {thing.kind}", f"{thing.kind}: deadly, and spreading", thing.id)
    # In a crowded cell only its glyph is drawn, which is not always the letter that its name begins with.
    sample, glyph = _face(layer, cell), layer.faces[-1]
    return LegendEntry(
        sample if sample.startswith(glyph) else f"{sample} {glyph}",
        "device" if traits.single else "fixture",
        traits.art.gist.format(range=thing.numbers.range),
        f"{thing.kind}: {traits.words.behaviour}",
        thing.id,
    )
