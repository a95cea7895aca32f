"""A room's hints, in steps: the idea, the next position to reach, and then each move."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import reduce
from itertools import accumulate
from typing import Literal, NamedTuple

from ...analysis.tricks import tricks_along
from ...engine.grid import HOLE, Place
from ...engine.inputs import Input, Route
from ...engine.rooms.simulation import RoomState, play_turn, tick, turn
from ...engine.world.state import SHUT_GATE
from ...engine.world.things import Thing
from ...view.events import EventKind
from ...view.ghosts import Ghost, ghosts_of, still_to_reach
from ...view.snapshot import View, view_of
from ...view.things import things_of
from ...view.tick_events import events_of

STEPS_BEFORE_THE_MOVE = 2
_NEAREST_POSITION = 3  # moves; one nearer than this would only give away the moves


class Waypoint(NamedTuple):
    what: Thing | Literal["hole", "finish"]
    place: Place
    thing: str | None = None  # to light
    piece: Thing | None = None  # the one that goes there, if it is not the ball


@dataclass(frozen=True)
class IdeaHint:
    stops: tuple[Waypoint, ...] = field(default=(), compare=False)  # for a room whose author gave no idea


@dataclass(frozen=True)
class PositionHint:
    ghosts: tuple[Ghost, ...]
    goal: View = field(compare=False)
    on_the_way: tuple[Waypoint, ...] = field(default=(), compare=False)  # what must be done before it is reached


@dataclass(frozen=True)
class WaypointHint:
    ghosts: tuple[Ghost]
    waypoint: Waypoint = field(compare=False)


@dataclass(frozen=True)
class MoveHint:
    key: Input
    situation: Hashable  # in which it is the move to make


Hint = IdeaHint | PositionHint | WaypointHint | MoveHint  # two that are equal count as one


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
            called = thing._replace(state=None)
            if kind is EventKind.PRESSED and _has_nothing_left_to_open(before, thing):
                continue
            if kind is EventKind.PRESSED and (on := [place for place in (state.place, *rolled) if place in cells]):
                stops.setdefault(thing.id, Waypoint(called, on[0], thing.id, rolled.get(on[0])))
            elif kind is EventKind.OPENED and thing.label is None:  # it needs no switch, and so works itself
                stops.setdefault(thing.id, Waypoint(called, thing.cells[0], thing.id, rolled.get(thing.cells[0])))
            elif kind is EventKind.HOLE_FILLED and thing.loose:
                stops.setdefault(thing.id, Waypoint("hole", cells[0], thing.id, thing))
            elif kind is EventKind.WARNED and first and thing.numbers.range and state.place != before.place:
                stops.setdefault(thing.id, Waypoint(called, thing.cells[0], thing.id, rolled.get(thing.cells[0])))
            elif kind is EventKind.RELEASED and state.loose and not _did_its_work(state, thing):
                stops.pop(thing.id, None)  # it was only crossed on the way
    return list(stops.values())


def _worked_by(state: RoomState, switch: Thing) -> list[Thing]:
    return [thing for thing in things_of(state) if thing.id in switch.links]


def _has_nothing_left_to_open(state: RoomState, switch: Thing) -> bool:
    worked = _worked_by(state, switch)
    return bool(worked) and all(thing.state == "open" and thing.numbers.lasts_ms is None for thing in worked)


def _did_its_work(state: RoomState, switch: Thing) -> bool:
    return any(thing.state != "shut" or thing.numbers.lasts_ms == 0 for thing in _worked_by(state, switch))


def room_hint(step: int, state: RoomState, route: Route) -> Hint:
    """`step` counts from 0. An idea that has been carried out is passed over."""
    move = MoveHint(route[0], (state.world, state.ball.cell))
    if step >= STEPS_BEFORE_THE_MOVE:
        return move
    level, stops = state.level, _waypoints(state, route)
    turning_points = _turning_points(state, route) if level.is_puzzle else []
    is_done = level.is_puzzle and state.moves > 0 and not (stops or turning_points)
    if step == 0 and not is_done:
        return IdeaHint(tuple(stops))
    if view_of(state).loose and (turning_points or stops):
        beyond_the_last = min(len(route) - 1, 1 + max(turning_points, default=_NEAREST_POSITION))
        way = route[: next((turns for turns in turning_points if turns >= _NEAREST_POSITION), beyond_the_last)]
        way = way[: _turns_until_a_warning(state, way)]
        goal = view_of(reduce(play_turn, way, state))
        hint = PositionHint(ghosts_of(goal), goal, _changes_on_the_way(state, way, goal))
        return hint if still_to_reach(hint.ghosts, view_of(state)) else move
    if level.is_puzzle and not stops:
        return move  # the finish is in plain sight, and naming it would tell nothing
    waypoint = stops[0] if stops else Waypoint("finish", level.grid.finish)
    return WaypointHint((Ghost(waypoint.place),), waypoint)


def _turning_points(state: RoomState, route: Route) -> list[int]:
    """After how many turns of a route the next one opens a gate, plugs a hole, or plays a trick of the room's."""
    found, tricks = [], set(state.level.uses)
    for turns, (key, played) in enumerate(zip(route, tricks_along(state, route), strict=True)):
        before, state = state.world.ground, play_turn(state, key)
        has_opened = any(state.world.ground.count(letter) < before.count(letter) for letter in (SHUT_GATE, HOLE))
        if has_opened or played & tricks:
            found.append(turns)
    return found


def _turns_until_a_warning(state: RoomState, way: Route) -> int:
    """What a trap does depends on where things stand as it is set off, so a position cannot lie beyond that."""
    states = list(accumulate(way, play_turn, initial=state))
    was_quiet = not state.world.warnings()
    return next((turns for turns, after in enumerate(states) if was_quiet and after.world.warnings()), len(way))


def _changes_on_the_way(state: RoomState, way: Route, goal: View) -> tuple[Waypoint, ...]:
    """Ghosts show only where things stand, and could be reached without these. They do tell of a gate that is held."""

    def is_for_a_trap(thing: Thing) -> bool:
        return any(each.traits for each in (thing, *_worked_by(state, thing)))

    shut = {thing.id for thing in things_of(state) if thing.state == "shut" and thing.numbers.lasts_ms != 0}
    let_go = (thing for thing in goal.things if any(switch.state == "up" for switch in goal.switches_of(thing)))
    opened = (Waypoint(thing, thing.cells[0]) for thing in let_go if thing.id in shut and thing.state == "open")
    stops = (stop for stop in _waypoints(state, way) if isinstance(stop.what, str) or is_for_a_trap(stop.what))
    return *stops, *opened
