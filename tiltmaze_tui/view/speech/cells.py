"""Cells in words: one, the four beside the ball, or a line."""

import re
from collections import defaultdict
from itertools import count, groupby, takewhile

from ...engine.grid import EDGE, FINISH, FLOOR, HOLE, OPEN, START, WALL, Place, beside
from ...engine.inputs import STEPS, Input
from ...engine.level import ROOM_RULES
from ...engine.pieces import piece_named
from ...engine.world.things import Thing
from ...english import capital, listed, with_spaces
from ..snapshot import Forecast, Hazard, TrapWarning, View
from .words import SpeechOptions

_GROUND = {FLOOR: "floor", START: "start", FINISH: "finish", WALL: "wall", HOLE: "hole", EDGE: "edge"}
READ_AT_ONCE = 25  # rows or columns; more would take minutes to speak


def name(thing: Thing) -> str:
    """A trap goes by its kind alone, which is how its warnings are spoken of."""
    return thing.kind if thing.traits else piece_named(thing.kind).name(thing)


def title(view: View, thing: Thing) -> str:
    """Its name, and for a trap that has a twin in the room its letter too, or its number if it roams."""
    twins = thing.traits and thing.label and any(t.kind == thing.kind and t.id != thing.id for t in view.things)
    if twins and _as_a_threat(view, thing) == thing.kind:
        return f"{thing.kind} {str(thing.label).upper()}"
    return _as_a_threat(view, thing) if thing.traits else name(thing._replace(state=None))


def _as_a_threat(view: View, trap: Thing) -> str:
    """Those that roam cannot be told apart by their places."""
    roams = trap.traits and trap.traits.roams
    has_a_twin = roams and any(other.kind == trap.kind and other.id != trap.id for other in view.things)
    return trap.id.replace("-", " ") if has_a_twin else trap.kind


def threat_of(view: View, mark: TrapWarning, speech: SpeechOptions) -> str:
    """Such as "dart in 3 turns"."""
    trap = view.thing(mark.thing)
    assert trap is not None
    return f"{_as_a_threat(view, trap)} in {speech.due(mark.fires_in_ms)}"


def role(view: View, place: Place, speech: SpeechOptions) -> str:
    """All that is on a cell. One that is marked or lethal is never called floor, or open."""
    letter, hazard, mark = view.ground.at(place), view.hazards.get(place), view.mark_at(place)
    if letter == FINISH:
        hazard = mark = None  # it wins, whatever is on it
    elif letter not in OPEN:
        hazard = None  # nothing can enter it
    threats = [*([hazard.thing.id] if hazard else []), *([mark.thing] if mark else [])]
    parts = ["ball"] if place == view.ball else []
    if letter in (HOLE, FINISH):
        parts.append(_GROUND[letter])
    for thing in view.things_at(place):
        if thing.id not in threats or letter == WALL:
            if thing.state == "shut" or (thing.state == "open" and not threats):
                parts.append(f"{thing.state} {name(thing)}")
            elif thing.direction and not thing.traits:
                parts.append(f"{name(thing)} pointing {speech.way(thing.direction)}")
            else:
                parts.append(title(view, thing) if thing.traits else name(thing))
    if letter == WALL and not parts:
        parts.append("wall")
    if hazard:
        parts.append(f"deadly {_as_a_threat(view, hazard.thing)}")
    if mark and view.is_shielded(place):
        parts.append(f"cover from the {view.kind_of(mark)}")
    elif mark:
        parts.append(threat_of(view, mark, speech))
    return " with ".join(parts) or ("path" if letter == FLOOR and place in view.trail else _GROUND[letter])


def label(view: View, place: Place, speech: SpeechOptions) -> str:
    return f"{capital(speech.place(place))}: {role(view, place, speech)}."


def look(view: View, speech: SpeechOptions, origin: Place | None = None) -> str:
    here = origin or view.ball
    sides = (f"{capital(speech.way(key.word))}: {role(view, beside(here, key), speech)}." for key in STEPS)
    has_traps = view.game == ROOM_RULES and (view.forecasts is None or any(thing.traits for thing in view.things))
    return with_spaces(_from(view, origin, speech), *sides, all_danger(view, speech) if has_traps else "")


def deadly(view: View, hazard: Hazard, speech: SpeechOptions) -> str:
    lasts = f"for {speech.due(hazard.ends_in_ms)}" if hazard.ends_in_ms else ""
    return with_spaces(_as_a_threat(view, hazard.thing), "deadly", lasts)


def about_to_strike(trap: Thing, in_ms: int, speech: SpeechOptions) -> str:
    """Such as "fires right in 3 turns"."""
    assert trap.traits is not None
    return with_spaces(trap.traits.words.strikes, speech.way(trap.direction or ""), f"in {speech.due(in_ms)}")


def all_danger(view: View, speech: SpeechOptions) -> str:
    threats: dict[str, list[Place]] = defaultdict(list)
    for warning in view.warnings:
        for place in warning.cells:
            cover = f"cover from the {view.kind_of(warning)}"
            threats[cover if view.is_shielded(place) else threat_of(view, warning, speech)].append(place)
    for place, hazard in view.hazards.items():
        threats[deadly(view, hazard, speech)].append(place)
    places = {what: [place for place in cells if place != view.finish] for what, cells in threats.items()}
    return (
        with_spaces(*(f"{capital(what)} at {speech.places(cells)}." for what, cells in places.items() if cells))
        or "No danger."
    )


def look_along(view: View, key: Input, speech: SpeechOptions, origin: Place | None = None) -> str:
    """Up to the first thing that no jump can pass, such as "Right: 4 floor, 3 holes, plate b, wall." """
    places = (beside(origin or view.ball, key, cells) for cells in count(1))
    line = list(takewhile(lambda place: view.ground.at(place) not in (WALL, EDGE), places))
    parts = []
    for what, run in groupby(role(view, place, speech) for place in line):
        length = len(list(run))
        parts.append(what if length == 1 else f"{length} {re.sub('^hole', 'holes', what)}")
    parts.append(role(view, beside(origin or view.ball, key, len(line) + 1), speech))
    if len(parts) > READ_AT_ONCE:
        parts[READ_AT_ONCE:] = ["and more"]
    return with_spaces(
        _from(view, origin, speech), f"{capital(speech.way(key.word))}: {', '.join(parts)}.", _would_move(view, key)
    )


def _from(view: View, origin: Place | None, speech: SpeechOptions) -> str:
    return f"From {speech.place(origin)}." if origin and origin != view.ball else ""


def _would_move(view: View, tilt: Input) -> str:
    if not view.loose or view.forecasts is None:
        return ""
    move = view.forecasts.get(tilt, Forecast(view.ball, (), False))
    movers = ["you"] if move.ball != view.ball else []
    movers += [name(piece) for piece in view.loose if piece.id in move.rolls]
    return f"That tilt moves {listed(movers) or 'nothing'}."


def finish_lies(view: View, speech: SpeechOptions) -> str:
    return f"Finish: {speech.offset(view.ball, view.finish)}, at {speech.place(view.finish)}."


def captions(view: View) -> str:
    """What can be heard just now."""
    return with_spaces(*dict.fromkeys(f"[{warning.sound}]" for warning in view.warnings))
