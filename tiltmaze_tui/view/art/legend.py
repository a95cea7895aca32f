"""What this room's things look like, and what each does."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ...engine.grid import HOLE, WALL
from ...engine.level import Level
from ...engine.pieces import piece_named
from ...engine.world.things import Thing, TrapTraits
from ...engine.world.timing import BEAT_MS
from ..snapshot import Hazard, View
from ..speech.wording import RoomWording
from ..speech.words import SpeechOptions
from ..window_size import Size
from .letters.layers import MARK_SHAPES, PIT, SHIELDED, Layer, layer_of
from .pixels.board import deadly_picture, marked, shielded
from .pixels.cell import CellPicture, Figure
from .pixels.figures import ball_figure, figure_of, finish_figure, hit_figure
from .pixels.ground import Terrain
from .pixels.sprites import STAR
from .scene import Span

_FLOOR = CellPicture(Terrain("floor"))


class LegendEntry(NamedTuple):
    name: str
    gist: str  # a few words, to follow the name in the pane beside the board
    meaning: str
    sample: Span  # in the letters style
    picture: CellPicture  # in the drawn style
    thing: str | None = None  # the one that pointing at this picks
    command: str = ""  # that a click on it gives
    letters: tuple[str, ...] = ()  # of the links of all that it stands for

    @property
    def title(self) -> str:
        """Its picture can show only one letter."""
        return f"{self.name} {','.join(self.letters)}" if self.letters[1:] else self.name


def legend(view: View, cell: Size, widest: int = 8) -> list[LegendEntry]:
    """Danger first, then links, then kinds. The samples are drawn as cells of this size draw them, if they fit."""
    cell = cell._replace(width=min(cell.width, widest))
    entries = list(_danger(view))
    for thing in sorted(view.things, key=lambda thing: (not thing.links, thing.label or "")):
        own = [_trap(thing, thing.traits, cell)] if thing.traits else _piece(view, thing, cell)
        entries += [entry._replace(letters=(thing.label,) if thing.label else ()) for entry in own]
    if HOLE in view.ground.flat:
        entries.append(
            LegendEntry("hole", *_holes(view), (PIT.face(1).center(3), PIT.ink), CellPicture(Terrain("hole")))
        )
    return [_in_the_room(entry, view) for entry in merged(entries, lambda entry: (entry.sample[0], entry.gist))]


def _in_the_room(entry: LegendEntry, view: View) -> LegendEntry:
    return entry._replace(picture=entry.picture.made_of(view.material))


def merged(entries: Iterable[LegendEntry], key: Callable[[LegendEntry], object]) -> list[LegendEntry]:
    """The first of those with one key stands for them all, and keeps a gist only if that is true of them all."""
    first: dict[object, LegendEntry] = {}
    for entry in entries:
        known = first.setdefault(key(entry), entry)
        first[key(entry)] = known._replace(
            letters=tuple(sorted({*known.letters, *entry.letters})), gist=known.gist if known.gist == entry.gist else ""
        )
    return list(first.values())


def ball_and_finish(view: View) -> list[LegendEntry]:
    """The letters style writes their names on them."""
    entries = [
        LegendEntry("you", "", "you: the ball", ("BALL", "ball"), _on_the_floor(ball_figure(view))),
        LegendEntry("finish", "", "the finish", ("END", "finish"), _on_the_floor(finish_figure(view))),
    ]
    return [_in_the_room(entry, view) for entry in entries]


def other_games(key_for: Callable[[str], str]) -> list[LegendEntry]:
    """For beside a maze, which needs no legend."""
    marble, star = Thing("", "marble", (), loose=True), Figure(STAR, STAR.hue)
    games = (
        ("puzzles", "Puzzles", "roll marbles too", ("(*)", "marble"), _on_the_floor(figure_of(marble))),
        ("daily", "Daily", "one for everybody", ("* *", "finish"), _on_the_floor(star)),
        ("campaign", "Traps", "heed the warnings", ("^3^", "mark"), marked(_FLOOR, 3 * BEAT_MS)),
    )
    return [
        LegendEntry(
            f"{name} ({key})" if (key := key_for(command)) else name, gist, "", sample, picture, command=command
        )
        for command, name, gist, sample, picture in games
    ]


def names_new_in(level: Level, earlier: Iterable[Level]) -> frozenset[str]:
    """Of the legend's entries: those that no earlier level of its pack has."""
    return frozenset(_names_in(level).difference(*map(_names_in, earlier)))


def _names_in(level: Level) -> set[str]:
    names = {part.kind for part in level.traps} | {part.kind for part in level.pieces}
    names |= {"trigger" for trap in level.traps if trap.trigger} | {"plate" for _ in level.pieces_of("gate")}
    return names | ({"hit in 3 turns", "hit in 3 beats", "deadly now"} if level.traps else set())


def _on_the_floor(figure: Figure) -> CellPicture:
    return _FLOOR._replace(figures=(figure,))


def _holes(view: View) -> tuple[str, str]:
    if view.loose:
        kinds = {piece.kind for piece in view.loose}
        plugs = f"a {kinds.pop() if len(kinds) == 1 else 'piece'} plugs it"
        return plugs, f"a hole, which stops the ball; {plugs}"
    if view.jumps == 0:
        return "stops the ball", "a hole, which stops the ball"
    return "jump over it", "a hole, which stops a step; one can be jumped"


def _danger(view: View) -> Iterator[LegendEntry]:
    unit = "turns" if view.pace == "turns" else "beats"
    traps = [(thing, thing.traits) for thing in view.things if thing.traits]
    if not traps:
        return
    shape = MARK_SHAPES[view.warnings[0].mark if view.warnings else traps[0][1].mark]
    meaning = f"a mark: this cell is hit in 3 {unit}"
    yield LegendEntry(f"hit in 3 {unit}", "", meaning, (f"{shape}3{shape}", "mark"), marked(_FLOOR, 3 * BEAT_MS))
    strikers = [(thing, traits) for thing, traits in traps if not (traits.roams or traits.art.wet)]
    glyphs = "".join(sorted({traits.art.hit[-1] for _, traits in strikers}))
    picture = CellPicture(Terrain("floor", "deadly"))
    if strikers:
        hazard = Hazard(*strikers[0], 2 * BEAT_MS)
        picture = deadly_picture(_on_the_floor(hit_figure(hazard)), hazard)
    meaning = f"deadly now; x2 means for 2 more {unit}"
    yield LegendEntry(
        "deadly now", f"x2: for 2 {unit}" if strikers else "", meaning, (f"{glyphs} x2".strip(), "hazard"), picture
    )
    if any(view.is_shielded(place) for mark in view.warnings for place in mark.cells):
        meaning = "shielded: marked, but safe while something stays in the way"
        yield LegendEntry("shielded", "safe behind cover", meaning, (SHIELDED.face(5), SHIELDED.ink), shielded(_FLOOR))


def _piece(view: View, thing: Thing, cell: Size) -> Iterator[LegendEntry]:
    layer, name = layer_of(thing), "used trigger" if thing.state == "spent" else thing.kind
    # A plate is shown as it is when nothing lies on it, which is the only time that it can be seen whole.
    picture = _on_the_floor(figure_of(thing._replace(state="up") if thing.state == "down" else thing))
    for text in piece_named(thing.kind).legend(thing, RoomWording(view, SpeechOptions())):
        sample = text.sample or _face(layer, cell), layer.ink
        yield LegendEntry(name, text.gist, text.meaning, sample, picture, thing.id)


def _face(layer: Layer, cell: Size) -> str:
    return layer.face(cell.width) if cell.height > 1 else layer.faces[-1]


def _trap(thing: Thing, traits: TrapTraits, cell: Size) -> LegendEntry:
    layer = layer_of(thing)
    if traits.art.wet and thing.state == "active":
        hazard = Hazard(thing, traits, None)
        sample = _face(layer._replace(faces=traits.art.hit), cell), "water"
        picture = deadly_picture(_on_the_floor(hit_figure(hazard)), hazard)
        return LegendEntry(
            thing.kind, "deadly, spreads", f"{thing.kind}: deadly, and spreading", sample, picture, thing.id
        )
    # In a crowded cell only its glyph is drawn, which is not always the letter that its name begins with.
    face, glyph = _face(layer, cell), layer.faces[-1]
    picture = _on_the_floor(figure_of(thing))
    if traits.stands_on == WALL:
        picture = picture._replace(terrain=Terrain("mount"))
    return LegendEntry(
        thing.kind,
        traits.art.gist.format(range=thing.numbers.range),
        f"{thing.kind}: {traits.words.behaviour}",
        ((face if face.startswith(glyph) else f"{face} {glyph}") + (layer.letter if face == glyph else ""), layer.ink),
        picture,
        thing.id,
    )
