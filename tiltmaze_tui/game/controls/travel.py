"""What a click, or the command to go, makes the ball do."""

from collections.abc import Collection

from ...engine.grid import OPEN, Place
from ...engine.level import ROOMS
from ...engine.world.timing import beats
from ...english import capital
from ...view.snapshot import View
from ...view.speech.cells import name
from ...view.speech.overview import why_no_way
from ..reply import Announcement
from ..sessions.board_queries import about
from ..sessions.session import Session
from ..travel.journeys import RouteJourney
from ..travel.routes import route_to


def pick(session: Session, view: View, target: Place | str) -> Announcement:
    """Choose the thing with this id or on this cell, and say what it is."""
    if isinstance(target, str):
        thing = view.thing(target)
        session.queries.choose(view, target)
        return about(view, thing, session.speech) if thing else Announcement("It has gone.")
    said = about(view, target, session.speech)
    session.queries.choose(view, said.picked, target)
    return said


def walk_to(session: Session, place: Place) -> Announcement | None:
    """A cell that cannot be walked to is only picked."""
    view = session.view()
    said = pick(session, view, place)
    if place == view.ball or view.ground.at(place) not in OPEN or view.status != "playing":
        return said
    if route := route_to(view, [place]):
        return session.set_out(RouteJourney(route)) or said
    return said._replace(text=f"{said.text} {_no_way(view, [place])}")


def go(session: Session, targets: Collection[Place]) -> Announcement | None:
    view = session.view()
    if not targets:
        return Announcement("It has no place yet.")
    route = route_to(view, targets)
    if not route:
        there = "You are there." if view.ball in session.queries.chosen(view).cells else "You are beside it."
        return Announcement(_no_way(view, targets) if route is None else there)
    place = view.ball
    for moves, key in enumerate(route, 1):
        place = view.landings(place)[key]
        for gate in (thing for thing in view.things_at(place) if thing.state == "open" and thing.changes_in_ms):
            if beats(gate.changes_in_ms or 0) < moves:
                due = session.speech.due(gate.changes_in_ms or 0)
                return Announcement(f"{capital(name(gate))} shuts in {due}, and travel would take {moves}.")
    return session.set_out(RouteJourney(route))


def _no_way(view: View, targets: Collection[Place]) -> str:
    return why_no_way(view, targets) if view.game == ROOMS else "Travel goes only straight, or over your own path."
