"""What the editor says of a level and its parts."""

from ..engine.grid import Grid, Place
from ..engine.placements import Placement, Trap
from ..english import capital, counted, spans, where, with_spaces
from ..view.snapshot import View
from ..view.speech.cells import label, name
from ..view.speech.words import SpeechOptions
from . import edits


def size(grid: Grid) -> str:
    return f"{counted(grid.height, 'row')}, {counted(grid.width, 'column')}."


def layout(view: View) -> str:
    things = [(name(thing), thing.cells[0]) for thing in view.things if thing.cells]
    places = [("start", view.ball), ("finish", view.finish), *things]
    return with_spaces(size(view.ground), *(f"{capital(what)} at {where(place)}." for what, place in places))


def cell(view: View, place: Place, chosen: Trap | Placement | None) -> str:
    """With the chosen part, if that is on it."""
    text = label(view._replace(trail=()), place, SpeechOptions()).replace(": ball", ": start")
    return with_spaces(text, part(chosen)) if chosen and place in (*chosen.at, *edits.switches(chosen)) else text


def part(chosen: Trap | Placement) -> str:
    if isinstance(chosen, Placement):
        plates = edits.switches(chosen)
        its_plates = f", with its {'plates' if plates[1:] else 'plate'} at {spans(plates)}" if plates else ""
        return f"Chosen: {with_spaces(chosen.kind, chosen.option('direction') or '')}{its_plates}."
    trigger = f"Trigger at {spans(chosen.trigger)}." if chosen.trigger else ""
    return with_spaces(f"Chosen: {with_spaces(chosen.kind, chosen.direction or '')}, {chosen.warning_ms} ms.", trigger)
