"""Warnings and traps, in words."""

from collections import defaultdict

from ..engine.grid import FLOOR, HOLE, WALL, Place, beside
from ..engine.inputs import STEPS
from ..engine.level import Level
from ..engine.traps.pursuers import Echo
from ..engine.traps.room import Room
from ..engine.traps.timing import BEAT, BEAT_MS
from ..engine.traps.weapons import Sentry
from .frame import GATE, RUBBLE_HEAP, View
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


def _threats(view: View) -> dict[tuple[str, str], list[Place]]:
    """Cells by what threatens them and when, soonest first."""
    threats: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for warning in view.warnings:
        turns = counted(-(-warning.fires_in_ms // BEAT_MS), "turn" if view.pace == "turns" else "beat")
        threats[warning.mark, f"in {turns}"] += warning.cells
    for place, traits in view.hazards.items():
        threats[traits.kind, "now"].append(place)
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


def ways_changed(before: View, after: View) -> str:
    """What has opened or shut a way without a warning of its own, and so would go unheard."""
    changes: dict[str, list[Place]] = defaultdict(list)
    for row, (old, new) in enumerate(zip(before.ground.rows, after.ground.rows, strict=True), 1):
        for column in (column for column in range(1, len(old) + 1) if old[column - 1] != new[column - 1]):
            place = row, column
            if GATE in (before.fixtures.get(place), after.fixtures.get(place)):
                changes["Gate shuts" if new[column - 1] == WALL else "Gate opens"].append(place)
            elif new[column - 1] == FLOOR and old[column - 1] == HOLE:
                changes["Hole closes"].append(place)
            elif new[column - 1] == FLOOR and before.fixtures.get(place) == RUBBLE_HEAP:
                changes["Rubble clears"].append(place)
    nearest = {what: min(places, key=lambda place: _distance(after.ball, place)) for what, places in changes.items()}
    return sentence(*(f"{what} {relative(after.ball, place)}." for what, place in nearest.items()))


def _distance(origin: Place, place: Place) -> int:
    return abs(place[0] - origin[0]) + abs(place[1] - origin[1])


def captions(view: View) -> str:
    """What can be heard just now."""
    return sentence(*dict.fromkeys(f"[{warning.sound}]" for warning in view.warnings))


def trap_guide(level: Level) -> list[str]:
    """Every trap of a room, and what sets it off."""
    lines = []
    for trap in Room.of(level).traps:
        spec, traits = trap.spec, trap.traits
        lines.append(
            sentence(
                capital(traits.kind)
                + (f" at {spans(spec.at)}" if spec.at else "")
                + (f", heading {spec.direction}" if spec.direction else "")
                + (f", watching {counted(trap.reach, 'cell')} around" if isinstance(trap, Sentry) else "")
                + f": {traits.behaviour}.",
                f"Each strike lasts {counted(spec.strike_ms // BEAT_MS, 'turn')}." if spec.strike_ms else "",
                f"It is {counted(trap.delay // BEAT, 'turn')} behind." if isinstance(trap, Echo) else "",
                f"Trigger at {spans(spec.trigger)}." if spec.trigger else "",
                f"Warning: {traits.mark}, {spec.warning_ms} ms or {counted(spec.warning_ms // BEAT_MS, 'turn')}.",
            )
        )
    for gate in level.gates:
        plates = "its plate is down," if len(gate.plates) == 1 else "all its plates are down at once,"
        stays = "It stays open." if gate.open_ms is None else f"It shuts {gate.open_ms} ms after that ends."
        lines.append(f"Gate at {spans(gate.at)}: opens when {plates} at {spans(gate.plates)}. {stays}")
    return lines or ["There are no traps here."]
