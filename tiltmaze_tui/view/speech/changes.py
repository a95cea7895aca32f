"""How one view of a puzzle differs from another, in words from which a listener can keep the whole position."""

from collections.abc import Collection, Iterator

from ...engine.grid import HOLE, Place
from ...engine.pieces.loose import number_of
from ...engine.world.things import Thing
from ...english import capital, listed, spans, where, with_spaces
from ..snapshot import View, hole_plugged_by
from .cells import name
from .words import SpeechOptions


def places(view: View) -> str:
    """Just the ball and the loose pieces."""
    pieces = (f"{capital(name(piece))} at {where(piece.cells[0])}." for piece in view.loose)
    return with_spaces(f"{capital(where(view.ball))}.", *pieces)


def whole_position(view: View, speech: SpeechOptions) -> str:
    """The same, with each plate that is down and each gate that is open."""
    plates = (f"{name(thing)} pressed" for thing in view.things if thing.state == "down")
    gates = (f"{name(thing)} open {_for_how_long(thing, speech)}" for thing in view.things if thing.state == "open")
    return with_spaces(places(view), *(f"{capital(clause)}." for clause in (*plates, *gates)))


def changes(before: View, view: View, speech: SpeechOptions, tilted: bool) -> list[str]:
    """The ball, the loose pieces, the plates and the gates. After a tilt, also which pieces it left still."""
    ball = where(view.ball) if view.ball != before.ball else "you stay"
    still = _still(before, view) if tilted and not speech.brief else ()
    clauses = ball, *_moved(before, view), *still, *_plates(before, view), *_gates(before, view, speech)
    return [f"{capital(clause)}." for clause in clauses]


def _destination(origin: Place, place: Place) -> str:
    """Only the row or the column, where the other is as it was."""
    if origin[1] == place[1]:
        return f"row {place[0]}"
    return f"column {place[1]}" if origin[0] == place[0] else where(place)


def _names(pieces: list[Thing]) -> str:
    """Of one kind, such as "marbles 1 and 2"."""
    return name(pieces[0]) if len(pieces) == 1 else f"{pieces[0].kind}s {listed(list(map(number_of, pieces)))}"


def _holes(view: View) -> set[Place]:
    return {view.ground.place(cell) for cell, letter in enumerate(view.ground.flat) if letter == HOLE}


def _moved(before: View, view: View) -> Iterator[str]:
    together: dict[tuple[str, str], list[Thing]] = {}
    for piece in view.loose:
        if (was := before.thing(piece.id)) is None:
            yield f"{name(piece)} is back at {where(piece.cells[0])}"
        elif was.cells != piece.cells:
            together.setdefault((piece.kind, _destination(was.cells[0], piece.cells[0])), []).append(piece)
    yield from (f"{_names(pieces)} to {destination}" for (_, destination), pieces in together.items())
    if len(before.loose) < len(view.loose):
        yield from (f"the hole at {where(place)} is open again" for place in sorted(_holes(view) - _holes(before)))
    for piece in (piece for piece in before.loose if view.thing(piece.id) is None):
        hole = hole_plugged_by(piece, before, view)
        yield f"{name(piece)} plugs the hole at {where(hole)}" if hole else f"{name(piece)} is lost"


def _still(before: View, view: View) -> Iterator[str]:
    by_kind: dict[str, list[Thing]] = {}
    for piece in (piece for piece in view.loose if before.thing(piece.id) == piece):
        by_kind.setdefault(piece.kind, []).append(piece)
    for kind, pieces in by_kind.items():
        if len(pieces) == 1:
            yield f"{name(pieces[0])} stays"
        else:
            are_all = len(pieces) == sum(piece.kind == kind for piece in view.loose)
            yield f"{kind}s stay" if are_all else f"{_names(pieces)} stay"


def _changed(before: View, view: View, states: tuple[str, ...]) -> list[Thing]:
    now = (thing for thing in view.things if thing.state in states)
    return [thing for thing in now if (was := before.thing(thing.id)) and was.state != thing.state]


def _plates(before: View, view: View) -> Iterator[str]:
    changed = _changed(before, view, ("up", "down"))
    for plate in changed:
        is_last = plate is [other for other in changed if other.label == plate.label][-1]
        count = plates_down(view, plate) if is_last else ""
        yield f"{name(plate)} {'pressed' if plate.state == 'down' else 'released'}{count}"


def plates_down(view: View, plate: Thing) -> str:
    """Such as ", 1 of 2 held". Empty for a lone plate, for a full set, and once the gate is open for good."""
    gate = view.worked_by(plate)[0]
    states = [other.state for other in view.switches_of(gate)]
    if len(states) == 1 or "up" not in states or (gate.state == "open" and gate.numbers.lasts_ms is None):
        return ""
    return f", {states.count('down')} of {len(states)} held"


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
            yield from_afar(view, thing, cells)


def from_afar(view: View, thing: Thing, cells: Collection[Place]) -> str:
    """It has opened or shut cells that are not its own."""
    verb = "opens" if set(cells).isdisjoint(thing.keeps_shut) else "shuts"
    return f"{name(thing)} {verb} {'the finish' if view.finish in cells else spans(cells)}"
