"""Warnings and traps, in words."""

from collections import defaultdict
from collections.abc import Iterable

from ...engine.grid import WALL, Place, beside
from ...engine.inputs import STEPS
from ...engine.traps.timing import BEAT_MS
from ..events import Change, Event
from ..frame import View
from .words import capital, counted, relative, sentence, spans

MARK_SHAPES = {
    "glint": "^",
    "crack": "/",
    "dust": ":",
    "lane": "=",
    "teeth": "W",
    "cross-hair": "+",
    "spark": "!",
    "ripple": "~",
    "footprint": '"',
}
_WAYS_CHANGED = {
    Change.OPENED: "Gate opens",
    Change.SHUT: "Gate shuts",
    Change.HOLE_FILLED: "Hole closes",
    Change.RUBBLE_CLEARED: "Rubble clears",
}


def _threats(view: View) -> dict[tuple[str, str], list[Place]]:
    """Cells by what threatens them and when, soonest first."""
    threats: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for warning in view.warnings:
        turns = counted(-(-warning.fires_in_ms // BEAT_MS), "turn" if view.pace == "turns" else "beat")
        threats[warning.mark, f"in {turns}"] += warning.cells
    for place, hazard in view.hazards.items():
        threats[hazard.thing.kind, "now"].append(place)
    return threats


def danger(view: View) -> str:
    """Danger within one step or jump, the ball's own cell first. Failing that, the nearest warning."""
    ball = view.ball
    ways = [key for key in STEPS if view.ground.at(beside(ball, key)) != WALL]
    reach = [ball, *(beside(ball, key, cells) for cells in (1, 2) for key in ways)]
    threats = _threats(view)
    told: set[Place] = set()
    clauses = []
    # Each cell is named once, for what hits it first.
    for (what, when), cells in sorted(threats.items(), key=lambda threat: threat[0][1] != "now"):
        if near := [place for place in reach if place in cells and place not in told]:
            told.update(near)
            clauses.append((ball not in near, f"{what} {', '.join(relative(ball, p) for p in near)} {when}"))
    if clauses:
        return f"Danger: {'; '.join(text for _, text in sorted(clauses, key=lambda clause: clause[0]))}."
    far = [
        (_distance(ball, place), what, relative(ball, place), when)
        for (what, when), cells in threats.items()
        for place in cells
        if when != "now"
    ]
    return f"{capital(sentence(*min(far)[1:]))}." if far else ""


def all_danger(view: View) -> str:
    clauses = [f"{capital(what)} {when} at {spans(cells)}." for (what, when), cells in _threats(view).items()]
    return sentence(*clauses) or "No danger."


def ways_changed(view: View, events: Iterable[Event]) -> str:
    """What has opened or shut a way without a warning of its own, and so would go unheard."""
    changes: dict[str, list[Place]] = defaultdict(list)
    for event in events:
        if event.kind in _WAYS_CHANGED:
            changes[_WAYS_CHANGED[event.kind]] += event.cells
    nearest = {what: min(places, key=lambda place: _distance(view.ball, place)) for what, places in changes.items()}
    return sentence(*(f"{what} {relative(view.ball, place)}." for what, place in nearest.items()))


def _distance(origin: Place, place: Place) -> int:
    return abs(place[0] - origin[0]) + abs(place[1] - origin[1])


def captions(view: View) -> str:
    """What can be heard just now."""
    return sentence(*dict.fromkeys(f"[{warning.sound}]" for warning in view.warnings))


def trap_guide(view: View) -> list[str]:
    """Every trap and gate that is still in the room, and what works it."""
    lines = []
    for thing in view.things:
        switches = [
            place
            for switch in view.things
            if thing.id in switch.links and switch.state != "spent"
            for place in switch.cells
        ]
        figures = thing.figures
        if traits := thing.traits:
            lines.append(
                sentence(
                    capital(thing.kind)
                    + (f" at {spans(thing.cells)}" if thing.cells else "")
                    + (f", heading {thing.direction}" if thing.direction else "")
                    + (f", reaching {counted(figures.range, 'cell')}" if figures.range else "")
                    + f": {traits.behaviour}.",
                    f"Each strike lasts {figures.lasts_ms} ms." if figures.lasts_ms else "",
                    f"It is {figures.delay_ms} ms behind." if figures.delay_ms else "",
                    f"Trigger at {spans(switches)}." if switches else "",
                    f"Warning: {traits.mark}, {figures.warning_ms} ms.",
                )
            )
        elif switches:
            plates = "its plate is down," if len(switches) == 1 else "all its plates are down at once,"
            stays = "It stays open." if figures.lasts_ms is None else f"It shuts {figures.lasts_ms} ms after that ends."
            lines.append(f"Gate at {spans(thing.cells)}: opens when {plates} at {spans(switches)}. {stays}")
    return lines or ["There are no traps here."]
