"""What a player is told of the board. The important part comes first, because speech is slow."""

from itertools import groupby

from ...engine.grid import EDGE, FINISH, FLOOR, HOLE, OPEN, START, WALL, Place, beside
from ...engine.inputs import STEPS
from ..frame import Scorecard, View
from .words import capital, counted, relative, sentence, where

_ROLES = {FLOOR: "open", START: "start", FINISH: "finish", WALL: "wall", HOLE: "hole", EDGE: "edge"}
_READ_AT_ONCE = 25  # rows or columns; more would take minutes to speak


def role(view: View, place: Place) -> str:
    letter = view.ground.at(place)
    if place == view.ball:
        return "ball"
    if place in view.hazards:
        return f"deadly {view.hazards[place].thing.kind}"
    if things := view.things_at(place):
        thing = things[0]
        name = (thing.traits and thing.traits.at_rest) or thing.kind
        return (
            "hole" if letter == HOLE else f"{'shut' if letter == WALL else 'raised'} gate" if name == "gate" else name
        )
    return "path" if letter == FLOOR and place in view.trail else _ROLES[letter]


def label(view: View, place: Place) -> str:
    warning = view.mark_at(place)
    return f"{capital(where(place))}: {role(view, place)}" + (f", {warning.mark}." if warning else ".")


def position(view: View, brief: bool = False) -> str:
    here = f"{capital(where(view.ball))}."
    if brief:
        return here
    near = [(key.word, beside(view.ball, key)) for key in STEPS]
    ways = [way for way, place in near if view.ground.at(place) in OPEN and place not in view.hazards]
    finish = [f"Finish {way}." for way, place in near if view.ground.at(place) == FINISH]
    return sentence(here, f"Open {', '.join(ways)}." if ways else "No step is open.", *finish)


def look(view: View) -> str:
    return sentence(*(f"{capital(key.word)}: {role(view, beside(view.ball, key))}." for key in STEPS))


def finish_lies(view: View) -> str:
    finish = view.finish
    return f"Finish: {relative(view.ball, finish)}, at {where(finish)}."


def status_fields(view: View, card: Scorecard) -> tuple[str, ...]:
    return (
        capital(where(view.ball)),
        f"Moves {view.moves}",
        f"Failures {view.failures}",
        f"Last failure: {view.last_failure or 'none'}",
        f"Level {card.number} of {card.levels}",
        f"Score {card.score}",
        card.best,
    )


def status(view: View, card: Scorecard) -> str:
    ended = "" if view.status == "playing" else f"{capital(view.status)}."
    return sentence(ended, *(f"{field}." for field in status_fields(view, card)))


def _around(centre: int, size: int) -> range:
    first = max(1, min(centre - _READ_AT_ONCE // 2, size - _READ_AT_ONCE + 1))
    return range(first, min(size, first + _READ_AT_ONCE - 1) + 1)


def read_row(view: View, row: int) -> str:
    if not 1 <= row <= view.ground.height:
        return f"There is no row {row}: the board has {counted(view.ground.height, 'row')}."
    columns = _around(view.ball[1], view.ground.width)
    parts = []
    for name, run in groupby(role(view, (row, column)) for column in columns):
        length = len(list(run))
        parts += [f"{name} times {length}"] if length > 2 else [name] * length
    part = f", columns {columns[0]} to {columns[-1]}" if len(columns) < view.ground.width else ""
    return f"Row {row}{part}: {', '.join(parts)}."


def read_board(view: View) -> str:
    size = f"{counted(view.ground.height, 'row')}, {counted(view.ground.width, 'column')}."
    return "\n".join([size, *(read_row(view, row) for row in _around(view.ball[0], view.ground.height))])


def heading(card: Scorecard) -> str:
    name = card.name
    place = f"{'Room' if card.game == 'traps' else 'Level'} {card.number} of {card.levels}"
    return f"{place}." if name == f"Level {card.number}" else f"{place}, {name}."
