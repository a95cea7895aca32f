"""What this room's things look like, and what each does."""

from collections.abc import Iterator
from typing import NamedTuple

from ...engine.grid import HOLE
from ...engine.traps.things import GATE, HEAP, MARBLE, Thing
from ..frame import View
from .geometry import Size
from .layers import LOOSE, MARK_SHAPES, PIT, RUBBLE, layer_of


class Key(NamedTuple):
    sample: str
    ink: str
    gist: str  # short enough for the pane beside the board at 80x24
    meaning: str
    thing: str | None = None  # the one that pointing at this picks


def legend(view: View, cell: Size, widest: int = 8) -> list[Key]:
    """Danger first, then links, then kinds. The samples are drawn as cells of this size draw them, if they fit."""
    cell = cell._replace(width=min(cell.width, widest))
    keys = [*_danger(view), *_links(view), *(key for thing in view.things for key in _kind(thing, cell))]
    if HOLE in view.ground.flat:
        keys.append(Key(PIT.face(1).center(3), PIT.ink, *_holes(view)))
    return list({(key.sample, key.gist): key for key in reversed(keys)}.values())[::-1]


def sample_column(keys: list[Key]) -> int:
    """Its width, with the gap after it."""
    return 1 + max([6, *(len(key.sample) for key in keys)])


def _holes(view: View) -> tuple[str, str]:
    if view.marbles:
        return "hole: plug it", "a hole, which stops the ball; a marble plugs it"
    if view.jumps == 0:
        return "hole", "a hole, which stops the ball"
    return "hole: jump it", "a hole, which stops a step; one can be jumped"


def _danger(view: View) -> Iterator[Key]:
    unit = "turns" if view.pace == "turns" else "beats"
    if traps := [thing.traits for thing in view.things if thing.traits]:
        shape = MARK_SHAPES[view.warnings[0].mark if view.warnings else traps[0].mark]
        yield Key(f"{shape}3{shape}", "mark", f"hit in 3 {unit}", f"a mark: this cell is hit in 3 {unit}")
        glyphs = sorted({kind.art.hit[-1] for kind in traps if not (kind.roams or kind.art.wet)})
        yield Key(
            f"x2x {''.join(glyphs)}".strip(),
            "hazard",
            "deadly now",
            f"deadly now, and for so many {unit} if it has a number",
        )


def _links(view: View) -> Iterator[Key]:
    for switch in (thing for thing in view.things if thing.links):
        layer = layer_of(switch)
        for thing in view.worked_by(switch):
            plates = len(view.switches_of(thing))
            if switch.state == "spent":
                gist = meaning = "used trigger"
            elif thing.traits:
                gist = f"{thing.traits.words.set_off} {thing.kind}"
                meaning = f"trigger: {gist} {switch.label}"
            elif plates > 1:
                gist, meaning = (
                    f"{'both' if plates == 2 else 'all'} open gate",
                    f"plates: all {plates} at once open gate {switch.label}",
                )
            else:
                gist, meaning = "opens gate", f"plate: opens gate {switch.label}"
            yield Key(layer.badge, layer.ink, gist, meaning, switch.id)


def _kind(thing: Thing, cell: Size) -> Iterator[Key]:
    layer = layer_of(thing)
    sample = layer.face(cell.width) if cell.height > 1 else layer.faces[-1]
    if thing.traits:
        art = thing.traits.art
        if art.wet and thing.state == "active":
            sample = layer._replace(faces=art.hit).face(cell.width if cell.height > 1 else 1)
            yield Key(sample, "water", f"deadly {thing.kind}", f"{thing.kind}: deadly, and spreading", thing.id)
        else:
            # In a crowded cell only its glyph is drawn, which is not always the letter that its name begins with.
            glyph = layer.faces[-1]
            yield Key(
                sample if sample.startswith(glyph) else f"{sample} {glyph}",
                "device" if thing.traits.single else "fixture",
                art.gist.format(range=thing.figures.range),
                f"{thing.kind}: {thing.traits.words.behaviour}",
                thing.id,
            )
    elif thing.kind == GATE:
        timed, shut = thing.figures.lasts_ms is not None, thing.state == "shut"
        gist = (
            "gate, shuts" if timed and shut else "N until shut" if timed else "opens once" if shut else "open for good"
        )
        meaning = "timed gate: shuts again when its count runs out" if timed else "gate: once open, it stays so"
        if thing.figures.lasts_ms == 0:
            gist, meaning = "needs holding", "held gate: open only while its plates are down, or something is in it"
        sample = sample if shut else layer._replace(turns="").badge
        yield Key(sample, "device" if shut else layer.ink, gist, meaning, thing.id)
    elif thing.kind == MARBLE:
        yield Key(LOOSE.badge, LOOSE.ink, "rolls with you", "a marble: rolls a cell with every tilt", thing.id)
    elif thing.kind == HEAP:
        yield Key(RUBBLE.face(3), RUBBLE.ink, "rubble blocks", "rubble: a wall that a blast clears", thing.id)
