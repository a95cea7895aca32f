"""A room's cell as characters, at any size: all that lies on it, and its mark."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ....engine.grid import WALL, Place
from ....engine.world.timing import beats
from ....english import short_spans
from ...ghosts import Ghost
from ...snapshot import View
from ...window_size import Size
from ..scene import Highlight, Row, Span, Sprite
from .layers import BALL, END, MARK_SHAPES, PIT, SHIELDED, Layer, ghost_layer, layers_at
from .maze_cells import draw

_FRAME_MARGINS = 4
_ALWAYS_THEMSELVES = ("ball", "hazard", "water", "mark")  # inks that lighting a thing leaves alone
_AS_IN_A_MAZE: dict[tuple[Layer, ...], str] = {(BALL,): "ball", (END,): "finish", (PIT,): "hole"}


class WarningMark(NamedTuple):
    shape: str
    turns: str


def room_sprite(
    view: View, place: Place, size: Size, lit: Highlight | None = None, ghosts: Sequence[Ghost] = ()
) -> Sprite:
    warning, layers = view.mark_at(place), layers_at(view, place)
    layers += tuple(ghost_layer(ghost) for ghost in ghosts if ghost.place == place)
    mark = WarningMark(MARK_SHAPES[warning.mark], str(beats(warning.fires_in_ms))) if warning else None
    if mark and view.is_shielded(place):
        mark, layers = None, (*layers, SHIELDED)
    if layers or mark:
        sprite = tile(layers, mark, size)
    elif view.ground.at(place) == WALL:
        return draw("wall", "masonry", size)
    elif place in view.trail:
        sprite = draw("path", "floor", size)
    else:
        sprite = draw("floor", "other_tile" if sum(place) % 2 else "tile", size)
    if lit and place in lit.linked:
        return _inked(sprite, "cursor")
    if lit and place in lit.reach:
        *above, ((text, ink), *rest) = _inked(sprite, "reach")
        return (*above, (("*" + text[1:] if text[0] == " " else text, ink), *rest))
    return sprite


def left_out(view: View, size: Size) -> str:
    """For the frame: what the ball covers, and each letter and count for which a small cell has no room."""
    if size.height > 1:
        return ""
    places: dict[Layer, list[Place]] = {}
    for place in sorted({view.ball, *view.hazards, *(cell for thing in view.things for cell in thing.cells)}):
        drawn = "".join(text for text, ink in room_sprite(view, place, size)[0] if ink != "mark")
        for layer in layers_at(view, place)[place == view.ball :]:
            facts = [layer.letter if layer.ink != "spent" else "", layer.turns]
            unseen = layer.faces[-1] not in drawn and place == view.ball
            if any(fact not in drawn for fact in facts) or (unseen and not any(facts)):
                places.setdefault(layer, []).append(place)
    under = [layer.tag(short=False) for layer, cells in places.items() if view.ball in cells]
    for short in (False, True):
        elsewhere: dict[str, str] = {}
        for layer, cells in places.items():
            if spans := ",".join(short_spans(set(cells) - {view.ball})):
                elsewhere[spans] = elsewhere.get(spans, "") + layer.tag(short)
        notes = [f"{tags} {spans}" for spans, tags in elsewhere.items()]
        text = " ".join([*notes, "@ on", *under] if under else notes)
        if len(text) + _FRAME_MARGINS <= view.ground.width * size.width:
            break
    return text


def _inked(sprite: Sprite, ink: str) -> Sprite:
    return tuple(tuple((text, own if own in _ALWAYS_THEMSELVES else ink) for text, own in line) for line in sprite)


@lru_cache(maxsize=2048)
def tile(layers: tuple[Layer, ...], mark: WarningMark | None, size: Size) -> Sprite:
    width, height = size
    if height == 1:
        return (_one_line(layers, mark, width),)
    if not mark and (shape := _AS_IN_A_MAZE.get(layers)) and (shape != "hole" or height > 2):
        return draw(shape, layers[0].ink, size)
    lines = _two_lines(layers, mark if height == 2 else None, width) if layers else []
    top = (height - 2) // 2
    if mark is None:
        filler = (
            (layers[0].face(width) if len(layers) == 1 and layers[0].repeats else "").center(width),
            layers[0].ink,
        )
        return (*[(filler,)] * top, *lines, *[((filler[0], lines[-1][-1][1]),)] * (height - 2 - top))
    if height == 2 and layers:
        return tuple(lines)
    band = ((mark.shape * width, "mark"),)
    lines = [*[band] * top, *lines] if layers else []
    return (*lines, *[band] * (height - 1 - len(lines)), _mark_run(mark, width))


def _mark_run(mark: WarningMark, width: int) -> Row:
    """The shape always comes before the count."""
    spare = max(1, width - len(mark.turns))
    return (((mark.shape * (spare - spare // 2) + mark.turns + mark.shape * (spare // 2))[:width], "mark"),)


def _centred(runs: Sequence[Span], width: int) -> Row:
    """With a space between them, if there is room."""
    gap = " " if _length(runs) + len(runs) - 1 <= width else ""
    texts = [runs[0][0], *(gap + text for text, _ in runs[1:])]
    spare = width - sum(map(len, texts))
    texts[0] = " " * (spare // 2) + texts[0]
    texts[-1] += " " * (spare - spare // 2)
    return tuple((text, ink) for text, (_, ink) in zip(texts, runs, strict=True))


def _length(runs: Sequence[Span]) -> int:
    return sum(len(text) for text, _ in runs)


def _two_lines(layers: tuple[Layer, ...], mark: WarningMark | None, width: int) -> list[Row]:
    """The top layer's face over the facts of all. In a crowd, or above a mark, each layer has only its tag."""
    first, *rest = layers
    face = _centred([(first.face(width), first.ink)], width)
    if mark and not first.ends:
        for short in (False, True):
            under = [(first.facts, first.ink)] if first.facts else []
            under += [(layer.tag(short), layer.ink) for layer in rest]
            if not first.turns and _length(under) + 1 + len(mark.turns) <= width:
                return [face, (*under, *_mark_run(mark, width - _length(under)))]
    if not mark and not rest and first.lethal and len(first.facts) <= width - 2:
        return [face, ((first.facts.center(width, "x") if first.facts else f"x{'x':^{width - 2}}x", first.ink),)]
    if not mark and not rest and len(first.badge) <= width:
        return [face, face if first.repeats else _centred([(part, first.ink) for part in first.parts], width)]
    for short in (False, True):
        tags = [(layer.tag(short), layer.ink) for layer in layers]
        under = [(first.badge, first.ink), *tags[1:]] if first.badge else tags[1:]
        if not mark and _length(under) <= width:
            return [face, _centred(under, width)]
        if mark and _length(tags) <= width:
            return [_centred(tags, width), _mark_run(mark, width)]
    rows: tuple[list[Span], list[Span]] = ([], [])
    for tag in tags:
        for row, room in zip(rows, (width, width - (1 + len(mark.turns) if mark else 0)), strict=True):
            if _length([*row, tag]) <= room:
                row.append(tag)
                break
    top, bottom = (row or [("", first.ink)] for row in rows)
    return [
        _centred(top, width),
        (*rows[1], *_mark_run(mark, width - _length(bottom))) if mark else _centred(bottom, width),
    ]


def _spaced(layer: Layer) -> str:
    """A shorter text for what lies in patches, whose cells would run together. Empty for all else."""
    if layer.lethal and layer.ink == "hazard" and len(layer.turns) == 1 and layer.facts == layer.turns:
        return f"x{layer.turns}"
    is_a_pattern = not (layer.lethal or layer.repeats or layer.facts) and layer.face(3) == layer.faces[-1] * 3
    return layer.faces[-1] if is_a_pattern and layer.ink == "fixture" and layer.faces[-1].isalpha() else ""


def _one_line(layers: tuple[Layer, ...], mark: WarningMark | None, width: int) -> Row:
    """Three characters cannot hold a crowd, so the parts that matter most go in first."""
    if not layers and mark:
        return _mark_run(mark, width)
    if len(layers) == 1 and not mark and (alone := _spaced(layers[0])):
        return ((alone.rjust(width - 1).ljust(width) if len(alone) == 1 else alone.rjust(width), layers[0].ink),)
    if len(layers) == 1 and not mark and len(tag := layers[0].tag(short=False)) <= width:
        return ((tag.center(width, "x" if layers[0].lethal else " "), layers[0].ink),)
    if (
        len(layers) == 2
        and layers[1] == PIT
        and not mark
        and layers[0].facts == layers[0].letter != ""
        and not layers[0].lethal
    ):
        # A patch of these would run together, and its letter tells what hangs over the hole.
        return (((PIT.faces[-1] + layers[0].letter).rjust(width), PIT.ink),)
    parts: list[tuple[int, str, str]] = []  # rank, text and ink, in the order in which they are drawn
    for layer in (layer._replace(letter="") if layer.ink == "spent" else layer for layer in layers):
        moving = layer.lethal or layer.rolls
        parts += [
            (0 if moving else 6, layer.faces[-1], layer.ink),
            (3 if layer.ends[:1] in ("(", "_") else 4, layer.letter, layer.ink),
        ]
        parts += [(5, layer.arrow, layer.ink), (2 if layer.is_counting and not mark else 7, layer.turns, layer.ink)]
    parts += [(0, mark.shape, "mark"), (1, mark.turns, "mark")] if mark else []
    kept: list[int] = []
    for index in sorted(range(len(parts)), key=lambda index: parts[index][0]):
        if parts[index][1] and sum(len(parts[n][1]) for n in (*kept, index)) <= width:
            kept.append(index)
    return _centred([parts[index][1:] for index in sorted(kept)], width)
