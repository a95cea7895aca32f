"""The journey that a click, or the command to go, asks for. Where there is none, the reason."""

from collections.abc import Collection

from ...engine.grid import OPEN, Place
from ...engine.level import ROOM_RULES
from ...engine.world.timing import beats
from ...english import capital
from ...game.travel.journeys import Journey, RouteJourney
from ...game.travel.routes import route_to
from ...view.snapshot import View
from ...view.speech.cells import name
from ...view.speech.overview import why_no_way
from ...view.speech.words import SpeechOptions
from ..narration.announcement import Announcement
from .questions import BoardQueries


def walk_to(place: Place, view: View, picked: Announcement) -> Journey | Announcement:
    """A cell that cannot be walked to is only picked."""
    if place == view.ball or view.ground.at(place) not in OPEN or view.status != "playing":
        return picked
    if route := route_to(view, [place]):
        return RouteJourney(route)
    return picked._replace(text=f"{picked.text} {_no_way(view, [place])}")


def journey_to(
    targets: Collection[Place], view: View, queries: BoardQueries, speech: SpeechOptions
) -> Journey | Announcement:
    if not targets:
        return Announcement("It has no place yet.")
    route = route_to(view, targets)
    if not route:
        there = "You are there." if view.ball in queries.chosen(view).cells else "You are beside it."
        return Announcement(_no_way(view, targets) if route is None else there)
    place = view.ball
    for moves, key in enumerate(route, 1):
        place = view.landings(place)[key]
        for gate in (thing for thing in view.things_at(place) if thing.state == "open" and thing.changes_in_ms):
            if beats(gate.changes_in_ms or 0) < moves:
                due = speech.due(gate.changes_in_ms or 0)
                return Announcement(f"{capital(name(gate))} shuts in {due}, and travel would take {moves}.")
    return RouteJourney(route)


def _no_way(view: View, targets: Collection[Place]) -> str:
    if view.game == ROOM_RULES:
        return why_no_way(view, targets)
    return "Travel goes only straight, or over your own path."
