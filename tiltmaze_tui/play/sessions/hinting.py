"""A room's hints, in steps: the idea, the next thing to aim for, and then each move."""

from ...engine.inputs import Input, Route
from ...engine.traps.simulation import RoomState, tick, turn
from ...engine.traps.things import Thing
from ...view.changes import events_of
from ...view.events import Change
from ...view.frame import View
from ...view.speech.cells import name
from ...view.speech.words import Manner, listed, sentence
from ..reply import Said

STEPS_BEFORE_THE_MOVE = 2


def _stops(state: RoomState, route: Route) -> list[Thing]:
    """The switches that the ball presses on a route and the traps that it wakes by coming near, each at one cell."""
    stops: dict[str, Thing] = {}
    for byte in [*[Input.WAIT] * state.ball.rest, *(byte for key in route for byte in turn(key))]:
        before, state = state, tick(state, byte)[0]
        for kind, thing, cells, _, first in events_of(before, byte, state):
            if thing and kind is Change.PRESSED and state.place in cells:
                stops.setdefault(thing.id, thing._replace(cells=(state.place,), state=None))
            elif thing and kind is Change.WARNED and first and thing.figures.range and state.place != before.place:
                stops.setdefault(thing.id, thing)
    return list(stops.values())


def hint(step: int, state: RoomState, view: View, route: Route, manner: Manner) -> Said:
    """`step` counts from 0."""
    if step >= STEPS_BEFORE_THE_MOVE:
        return Said(f"Hint: {manner.way(route[0].word)}.")
    if step == 0 and state.level.idea:
        return Said(f"The idea: {state.level.idea}")
    stops = _stops(state, route)
    if step == 0:
        way = f"the way goes by {listed([name(stop) for stop in stops[:4]])}" if stops else "nothing needs pressing"
        return Said(f"The idea: {way}.")
    aim, place = (name(stops[0]), stops[0].cells[0]) if stops else ("the finish", view.finish)
    return Said(sentence(f"Aim for {aim}, {manner.offset(view.ball, place)}."), picked=stops[0].id if stops else None)
