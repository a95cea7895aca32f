"""A room's hints, in steps: the idea, the next thing to aim for, and then each move."""

from typing import NamedTuple

from ...engine.grid import Place
from ...engine.inputs import Input, Route
from ...engine.rooms.simulation import RoomState, tick, turn
from ...engine.world.things import Thing
from ...english import listed
from ...view.events import EventKind
from ...view.snapshot import View
from ...view.speech.cells import name
from ...view.speech.words import SpeechOptions
from ...view.things import things_of
from ...view.tick_events import events_of
from ..reply import Announcement

STEPS_BEFORE_THE_MOVE = 2


class Waypoint(NamedTuple):
    what: str
    place: Place
    thing: str | None = None
    piece: Thing | None = None  # the one that goes there, if it is not the ball


def _waypoints(state: RoomState, route: Route) -> list[Waypoint]:
    """The switches that a route presses, the holes that it plugs, and the traps that the ball wakes by coming near."""
    stops: dict[object, Waypoint] = {}
    for byte in [*[Input.WAIT] * state.ball.rest, *(byte for key in route for byte in turn(key))]:
        before, state = state, tick(state, byte)[0]
        events = events_of(before, byte, state)
        rolled = {event.cells[0]: event.thing for event in events if event.kind is EventKind.ROLLED}
        for kind, thing, cells, _, first in events:
            if thing is None:
                continue
            called = name(thing._replace(state=None))
            if kind is EventKind.PRESSED and (on := [place for place in (state.place, *rolled) if place in cells]):
                stops.setdefault(thing.id, Waypoint(called, on[0], thing.id, rolled.get(on[0])))
            elif kind is EventKind.HOLE_FILLED and thing.loose:
                stops.setdefault(thing.id, Waypoint("the hole", cells[0], thing.id, thing))
            elif kind is EventKind.WARNED and first and thing.numbers.range and state.place != before.place:
                stops.setdefault(thing.id, Waypoint(called, thing.cells[0], thing.id, rolled.get(thing.cells[0])))
            elif kind is EventKind.RELEASED and state.loose and not _did_its_work(state, thing):
                stops.pop(thing.id, None)  # it was only crossed on the way
    return list(stops.values())


def _did_its_work(state: RoomState, switch: Thing) -> bool:
    worked = (thing for thing in things_of(state) if thing.id in switch.links)
    return any(thing.state != "shut" or thing.numbers.lasts_ms == 0 for thing in worked)


def hint(step: int, state: RoomState, view: View, route: Route, speech: SpeechOptions) -> Announcement:
    """`step` counts from 0."""
    if step >= STEPS_BEFORE_THE_MOVE:
        return Announcement(f"Hint: {speech.way(route[0].word)}.")
    if step == 0 and state.level.idea:
        return Announcement(f"The idea: {state.level.idea}")
    stops = _waypoints(state, route)
    if step == 0:
        names = [f"{stop.what} for a {stop.piece.kind}" if stop.piece else stop.what for stop in stops[:4]]
        return Announcement(f"The idea: {f'the way goes by {listed(names)}' if names else 'nothing needs pressing'}.")
    what, place, thing, piece = stops[0] if stops else Waypoint("the finish", view.finish)
    aim = f"Bring {name(piece)} to" if piece else "Aim for"
    return Announcement(f"{aim} {what}, {speech.offset(view.ball, place)}.", picked=thing)
