"""What stopped the ball or a piece in a tilt, where that was not simply a wall."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.grid import Place, beside
from ..engine.inputs import BY_WORD, Input
from ..engine.pieces import piece_named
from ..engine.pieces.loose import LoosePiece
from .snapshot import View


class Stop(NamedTuple):
    place: Place  # of what was stopped
    heading: Input
    why: str  # a short sentence


def stops_in(before: View, view: View, tilt: Input) -> list[Stop]:
    """The ball's is left out unless some piece moved, since the tilt is then told of as a failure."""
    movers = list(_stopped_pieces(before, view, tilt))
    if view.ball == before.ball:
        movers.append(("ball", view.ball, tilt))
    stops = (Stop(place, heading, _why(kind, place, heading, before, view)) for kind, place, heading in movers)
    return [stop for stop in stops if stop.why] if view.moves > before.moves else []


def _stopped_pieces(before: View, view: View, tilt: Input) -> Iterator[tuple[str, Place, Input]]:
    for thing in view.loose:
        piece, was = piece_named(thing.kind), before.thing(thing.id)
        assert isinstance(piece, LoosePiece)
        if (heading := piece.heading(tilt.word)) and was and (piece.slides or was.cells == thing.cells):
            yield thing.kind, thing.cells[0], BY_WORD[heading]


def _why(kind: str, place: Place, heading: Input, before: View, view: View) -> str:
    ground, ahead = before.ground, beside(place, heading)
    refusing = ground.refusing_cell(ground.cell(place), ground.cell(ahead), ground.offset(heading))
    if refusing is not None:
        one_way = next(thing for thing in before.things_at(ground.place(refusing)) if not thing.loose)
        rule = f"leads only {one_way.direction}" if one_way.direction else piece_named(one_way.kind).behaviour
        return f"The {one_way.kind} {rule}."
    if shut := [thing for thing in before.things_at(ahead) if thing.state == "shut"]:
        return f"The shut {shut[0].kind} stops the {kind}."
    if ahead == view.finish and kind != "ball":
        return f"A {kind} cannot enter the finish."
    other, had_it = _occupant(view, ahead), _occupant(before, ahead)
    if other and other != had_it and place in (before.ball, *(piece.cells[0] for piece in before.loose)):
        return f"The {other} gets that cell before the {kind}."
    if other := other or had_it:
        return f"{'Another' if other == kind else 'The'} {other} stops the {kind}."
    hazard = before.hazards.get(ahead)
    return f"The {hazard.thing.kind} stops the {kind}." if hazard and hazard.traits.roams and kind != "ball" else ""


def _occupant(view: View, place: Place) -> str:
    return "ball" if view.ball == place else next((piece.kind for piece in view.loose if place in piece.cells), "")
