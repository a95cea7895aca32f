"""What the editor says of a level and its parts."""

from ..engine.grid import FLOOR, Place
from ..engine.pieces import PIECES
from ..engine.placements import Placement, Trap
from ..english import capital, counted, short_place, with_spaces
from ..generators.puzzles.suggestions import Change
from ..view.snapshot import View
from ..view.speech.cells import label, name
from ..view.speech.lines import size
from ..view.speech.words import SpeechOptions
from . import edits
from .brushes import GROUNDS

_MOST_CELLS_TOLD = 2


def layout(view: View, speech: SpeechOptions) -> str:
    things = [(name(thing), thing.cells[0]) for thing in view.things if thing.cells]
    places = [("start", view.ball), ("finish", view.finish), *things]
    return with_spaces(size(view.ground), *(f"{capital(what)} at {speech.place(place)}." for what, place in places))


def cell(view: View, place: Place, chosen: Trap | Placement | None, speech: SpeechOptions) -> str:
    """With the chosen part, if that is on it."""
    text = label(view._replace(trail=()), place, speech).replace(": ball", ": start")
    return with_spaces(text, _part(chosen, speech)) if chosen and place in chosen.at else text


def difference(before: View, view: View, speech: SpeechOptions) -> str:
    """What an undo or a redo has made of the cells that it changed, if those are few."""
    grid = view.ground
    if (before.ground.width, before.ground.height) != (grid.width, grid.height):
        return size(grid)
    suspects = {view.ball, before.ball}
    suspects |= {place for each in (before, view) for thing in each.things for place in thing.cells}
    suspects |= {grid.place(at) for at, letter in enumerate(grid.flat) if letter != before.ground.flat[at]}
    changed = [at for at in sorted(suspects) if _kinds_at(before, at) != _kinds_at(view, at)]
    if len(changed) > _MOST_CELLS_TOLD:
        return f"{counted(len(changed), 'cell')} changed."
    return with_spaces(*(cell(view, place, None, speech) for place in changed))


def _kinds_at(view: View, place: Place) -> object:
    """Without the numbers and the letters, which one piece more or less changes for the others too."""
    return view.ground.at(place), place == view.ball, [(thing.kind, thing.direction) for thing in view.things_at(place)]


def _part(chosen: Trap | Placement, speech: SpeechOptions) -> str:
    switches = speech.places(edits.switches(chosen))
    if isinstance(chosen, Placement):
        return f"Its {'plates are' if edits.switches(chosen)[1:] else 'plate is'} at {switches}." if switches else ""
    trigger = f"Trigger at {switches}." if switches else ""
    return with_spaces(f"Chosen: {with_spaces(chosen.kind, chosen.direction or '')}, {chosen.warning_ms} ms.", trigger)


def change(made: Change) -> str:
    """Such as "a wall at R2C3"."""
    was, at = _kind_of(made.was), short_place(made.place)
    if made.origin:
        return f"move the {was} from {short_place(made.origin)} to {at}"
    if made.now == FLOOR:
        return f"take away the {was} at {at}"
    return f"a {_kind_of(made.now)} at {at}" if made.was == FLOOR else f"turn the {was} at {at}"


def _kind_of(letter: str) -> str:
    grounds = {sign: kind for kind, sign in GROUNDS.items()}
    if letter in grounds:
        return grounds[letter]
    piece = next(piece for piece in PIECES.values() if letter in piece.map_letters)
    return piece.switch_kind if piece.switch_kind and letter.islower() else piece.kind
