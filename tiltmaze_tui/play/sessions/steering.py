"""What a click, or the command to go, makes the ball do."""

from collections.abc import Collection

from ...engine.grid import OPEN, Place
from ...engine.traps.timing import beats
from ...view.frame import View
from ...view.speech.cells import name
from ...view.speech.overview import why_no_way
from ...view.speech.words import capital
from ..reply import Said
from .routes import route_to
from .session import Session
from .survey import about
from .travel import Walk


def pick(session: Session, view: View, target: Place | str) -> Said:
    """Choose the thing with this id or on this cell, and say what it is."""
    if isinstance(target, str):
        thing = view.thing(target)
        session.survey.choose(view, target)
        return about(view, thing, session.manner) if thing else Said("It has gone.")
    said = about(view, target, session.manner)
    session.survey.choose(view, said.picked, target)
    return said


def walk_to(session: Session, place: Place) -> Said | None:
    """A cell that cannot be walked to is only picked."""
    view = session.view()
    said = pick(session, view, place)
    if place == view.ball or view.ground.at(place) not in OPEN or view.status != "playing":
        return said
    if route := route_to(view, [place]):
        return session.set_out(Walk(route)) or said
    return said._replace(text=f"{said.text} {_no_way(view, [place])}")


def go(session: Session, targets: Collection[Place]) -> Said | None:
    view = session.view()
    if not targets:
        return Said("It has no place yet.")
    route = route_to(view, targets)
    if not route:
        there = "You are there." if view.ball in session.survey.chosen(view).cells else "You are beside it."
        return Said(_no_way(view, targets) if route is None else there)
    place = view.ball
    for moves, key in enumerate(route, 1):
        place = view.landings(place)[key]
        for gate in (thing for thing in view.things_at(place) if thing.state == "open" and thing.changes_in_ms):
            if beats(gate.changes_in_ms or 0) < moves:
                due = session.manner.due(gate.changes_in_ms or 0)
                return Said(f"{capital(name(gate))} shuts in {due}, and travel would take {moves}.")
    return session.set_out(Walk(route))


def _no_way(view: View, targets: Collection[Place]) -> str:
    return why_no_way(view, targets) if view.game == "traps" else "Travel goes only straight, or over your own path."
