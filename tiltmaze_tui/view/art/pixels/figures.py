"""The sprite, hue and label of each thing in a view."""

from ....engine.level import MAZE_RULES
from ....engine.pieces import piece_named
from ....engine.world.things import Thing
from ....engine.world.timing import beats
from ...ghosts import Ghost
from ...snapshot import Hazard, View
from ...things import LETTERS
from ..letters.layers import ARROWS, time_shown
from ..palette import HUES
from ..scene import Span
from .cell import Figure
from .sprites import BALL, BURST, DEAD_BALL, FINISH_FLAG, OPEN_HATCH


def _count(milliseconds: int | None) -> str:
    return str(beats(milliseconds)) if milliseconds else ""


def figure_of(thing: Thing) -> Figure:
    """Raises LookupError for a kind that is neither a trap nor a registered piece."""
    letter = "" if thing.state == "spent" else thing.label or ""
    if thing.traits:
        is_gaping = thing.state == "active" and thing.numbers.lasts_ms and thing.traits.words.calms == "shuts"
        art = OPEN_HATCH if is_gaping else thing.traits.art.pixels
        text, count = letter, _count(thing.changes_in_ms) if is_gaping else ""
    else:
        piece = piece_named(thing.kind)
        art, text, count = piece.pixels(thing), piece.letters(thing).text or letter, _count(time_shown(thing))
    link = link_hue(letter) if letter and art.takes_link_hue else ""
    hue, accent = (art.hue, link) if thing.traits else (link or art.hue, "")
    label = text + ARROWS[thing.direction] + count
    return Figure(art, hue, thing.direction, label, is_loose=thing.loose, accent=accent)


def ghost_figure(ghost: Ghost) -> Figure:
    figure = figure_of(ghost.piece) if ghost.piece else Figure(BALL, BALL.hue)
    return figure._replace(is_loose=True, is_a_ghost=True)


def link_hue(letter: str) -> str:
    return f"link{LETTERS.index(letter[0]) % HUES}"


def ball_figure(view: View) -> Figure:
    art = DEAD_BALL if view.status == "dead" else BALL
    return Figure(art, art.hue, label="BALL" if view.game == MAZE_RULES else "", is_loose=True)


def finish_figure(view: View) -> Figure:
    return Figure(FINISH_FLAG, FINISH_FLAG.hue, label="END" if view.game == MAZE_RULES else "")


def hit_figure(hazard: Hazard) -> Figure:
    """For a trap that strikes cells, and does not roam over them."""
    art = hazard.traits.art.hit_pixels or BURST
    return Figure(art, art.hue, hazard.thing.direction)


def mark_count(fires_in_ms: int) -> Span:
    return _count(fires_in_ms), "mark_text/marked"


def hazard_count(hazard: Hazard) -> Span | None:
    return (f"x{_count(hazard.ends_in_ms)}", "white/deadly") if hazard.ends_in_ms else None
