"""How one view of a puzzle differs from another, in words from which a listener can keep the whole position."""

from collections.abc import Collection, Iterator

from ...engine.grid import HOLE, Place
from ...engine.world.things import Thing
from ...english import capital, with_spaces
from ..snapshot import View, hole_plugged_by
from .cells import name
from .words import SpeechOptions


def places(view: View, speech: SpeechOptions) -> str:
    """Just the ball and the loose pieces. A place by itself is always the ball's."""
    return with_spaces(
        *(f"{capital(clause)}." for clause in (speech.place(view.ball), *(_at(piece, speech) for piece in view.loose)))
    )


def _at(piece: Thing, speech: SpeechOptions) -> str:
    return f"{name(piece)}{',' if piece.number or not speech.short_places else ''} {speech.place(piece.cells[0])}"


def whole_position(view: View, speech: SpeechOptions) -> str:
    """The same, with each plate that is down and still matters, and each gate that is open."""
    plates = (f"{name(thing)} pressed" for thing in view.things if thing.state == "down" and matters(view, thing))
    gates = (f"{name(thing)} open {_for_how_long(thing, speech)}" for thing in view.things if thing.state == "open")
    return with_spaces(places(view, speech), *(f"{capital(clause)}." for clause in (*plates, *gates)))


def changes(before: View, view: View, speech: SpeechOptions) -> list[str]:
    """The ball, the loose pieces, the plates and the gates. What is as it was goes unsaid."""
    ball = [speech.place(view.ball)] if view.ball != before.ball else []
    clauses = *ball, *_moved(before, view, speech), *_plates(before, view), *_gates(before, view, speech)
    return [f"{capital(clause)}." for clause in clauses]


def holes_in(view: View) -> set[Place]:
    return {view.ground.place(cell) for cell, letter in enumerate(view.ground.flat) if letter == HOLE}


def _moved(before: View, view: View, speech: SpeechOptions) -> Iterator[str]:
    for piece in view.loose:
        if (was := before.thing(piece.id)) is None:
            yield f"{name(piece)} is back at {speech.place(piece.cells[0])}"
        elif was.cells != piece.cells:
            yield _at(piece, speech)
    if len(before.loose) < len(view.loose):
        yield from (f"the hole at {speech.place(at)} is open again" for at in sorted(holes_in(view) - holes_in(before)))
    for piece in (piece for piece in before.loose if view.thing(piece.id) is None):
        hole = hole_plugged_by(piece, before, view)
        yield f"{name(piece)} plugs the hole at {speech.place(hole)}" if hole else f"{name(piece)} is lost"


def _changed(before: View, view: View, states: tuple[str, ...]) -> list[Thing]:
    now = (thing for thing in view.things if thing.state in states)
    return [thing for thing in now if (was := before.thing(thing.id)) and was.state != thing.state]


def matters(view: View, plate: Thing) -> bool:
    """Not once its gate is open for good."""
    return any(gate.state != "open" or gate.numbers.lasts_ms is not None for gate in view.worked_by(plate))


def _plates(before: View, view: View) -> Iterator[str]:
    """Where an undo makes a plate matter again, it is told of if it is down."""
    plates = [thing for thing in view.things if thing.state in ("up", "down") and matters(view, thing)]
    changed = [plate for plate in plates if plate.state != _as_last_told(before, plate)]
    for plate in changed:
        is_last = plate is [other for other in changed if other.label == plate.label][-1]
        count = plates_down(view, plate) if is_last and plate.state == "down" else ""
        yield f"{name(plate)} {'pressed' if plate.state == 'down' else 'released'}{count}"


def _as_last_told(before: View, plate: Thing) -> str | None:
    was = before.thing(plate.id)
    return was.state if was and matters(before, was) else "up"


def plates_down(view: View, plate: Thing) -> str:
    """Such as ", 1 of 2". Empty for a lone plate, for a full set, and once the gate is open for good."""
    gate = view.worked_by(plate)[0]
    states = [other.state for other in view.switches_of(gate)]
    if len(states) == 1 or "up" not in states or (gate.state == "open" and gate.numbers.lasts_ms is None):
        return ""
    return f", {states.count('down')} of {len(states)}"


def _for_how_long(gate: Thing, speech: SpeechOptions) -> str:
    if gate.changes_in_ms:
        return f"for {speech.due(gate.changes_in_ms)}"
    return "for good" if gate.numbers.lasts_ms is None else "while held"


def opens(gate: Thing, speech: SpeechOptions) -> str:
    return f"{name(gate)} opens {_for_how_long(gate, speech)}"


def _gates(before: View, view: View, speech: SpeechOptions) -> Iterator[str]:
    for gate in _changed(before, view, ("open", "shut")):
        yield opens(gate, speech) if gate.state == "open" else f"{name(gate)} shuts"
    for thing in (thing for thing in view.things if not thing.traits):
        if (was := before.thing(thing.id)) and (cells := {*was.keeps_shut} ^ {*thing.keeps_shut}):
            yield from_afar(view, thing, cells, speech)


def from_afar(view: View, thing: Thing, cells: Collection[Place], speech: SpeechOptions) -> str:
    """It has opened or shut cells that are not its own."""
    verb = "opens" if set(cells).isdisjoint(thing.keeps_shut) else "shuts"
    return f"{name(thing)} {verb} {'the finish' if view.finish in cells else speech.places(cells)}"
