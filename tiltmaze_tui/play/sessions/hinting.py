"""A room's hints, in steps: the idea, the next thing to aim for, and then each move."""

from typing import NamedTuple

from ...engine.grid import Place
from ...engine.inputs import Input, Route
from ...engine.traps.simulation import RoomState, tick, turn
from ...engine.traps.things import MARBLE, Thing
from ...view.changes import events_of
from ...view.events import Change
from ...view.frame import View
from ...view.speech.cells import name
from ...view.speech.words import Manner, listed
from ...view.things import things_of
from ..reply import Said

STEPS_BEFORE_THE_MOVE = 2


class Stop(NamedTuple):
    what: str
    place: Place
    thing: str | None = None
    marble: Thing | None = None  # the one that goes there, if it is not the ball


def _stops(state: RoomState, route: Route) -> list[Stop]:
    """The switches that a route presses, the holes that it plugs, and the traps that the ball wakes by coming near."""
    stops: dict[object, Stop] = {}
    for byte in [*[Input.WAIT] * state.ball.rest, *(byte for key in route for byte in turn(key))]:
        before, state = state, tick(state, byte)[0]
        events = events_of(before, byte, state)
        rolled = {event.cells[0]: event.thing for event in events if event.kind is Change.ROLLED}
        for kind, thing, cells, _, first in events:
            if thing is None:
                continue
            called = name(thing._replace(state=None))
            if kind is Change.PRESSED and (on := [place for place in (state.place, *rolled) if place in cells]):
                stops.setdefault(thing.id, Stop(called, on[0], thing.id, rolled.get(on[0])))
            elif kind is Change.HOLE_FILLED and thing.kind == MARBLE:
                stops.setdefault(thing.id, Stop("the hole", cells[0], thing.id, thing))
            elif kind is Change.WARNED and first and thing.figures.range and state.place != before.place:
                stops.setdefault(thing.id, Stop(called, thing.cells[0], thing.id, rolled.get(thing.cells[0])))
            elif kind is Change.RELEASED and state.level.marbles and not _did_its_work(state, thing):
                stops.pop(thing.id, None)  # it was only crossed on the way
    return list(stops.values())


def _did_its_work(state: RoomState, switch: Thing) -> bool:
    worked = (thing for thing in things_of(state) if thing.id in switch.links)
    return any(thing.state != "shut" or thing.figures.lasts_ms == 0 for thing in worked)


def hint(step: int, state: RoomState, view: View, route: Route, manner: Manner) -> Said:
    """`step` counts from 0."""
    if step >= STEPS_BEFORE_THE_MOVE:
        return Said(f"Hint: {manner.way(route[0].word)}.")
    if step == 0 and state.level.idea:
        return Said(f"The idea: {state.level.idea}")
    stops = _stops(state, route)
    if step == 0:
        names = [stop.what + " for a marble" * bool(stop.marble) for stop in stops[:4]]
        return Said(f"The idea: {f'the way goes by {listed(names)}' if names else 'nothing needs pressing'}.")
    what, place, thing, marble = stops[0] if stops else Stop("the finish", view.finish)
    aim = f"Bring {name(marble)} to" if marble else "Aim for"
    return Said(f"{aim} {what}, {manner.offset(view.ball, place)}.", picked=thing)
