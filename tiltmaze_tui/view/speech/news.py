"""Events in words. A turn says each change once, by name; what only goes on as before is kept for `in_full`."""

from collections.abc import Iterator, Sequence

from ...engine.grid import EDGE, HOLE, Place, beside
from ...engine.traps.things import MARBLE, PLATE, Thing
from ...engine.traps.timing import BEAT_MS, beats
from ..events import Change, Event
from ..frame import View
from .cells import name, title
from .words import Manner, capital, counted, jumps_left, listed, nearest, sentence, spans, where

_REMINDERS = 3  # a gate's last turns are counted aloud
_GROUND = (Change.HOLE_OPENED, Change.HOLE_FILLED, Change.RUBBLE_LEFT, Change.RUBBLE_CLEARED)
_IN_FULL = {
    Change.STEPPED: "steps to",
    Change.JUMPED: "jumps to",
    Change.BLOCKED: "blocks the way at",
    Change.STAYED: "stays at",
    Change.ROLLED: "rolls to",
    Change.STUCK: "sticks at",
    Change.PRESSED: "is pressed at",
    Change.RELEASED: "is released at",
    Change.WARNED: "marks",
    Change.STRUCK: "hits",
    Change.HOLE_OPENED: "opens a hole at",
    Change.HOLE_FILLED: "closes the hole at",
    Change.RUBBLE_LEFT: "leaves rubble at",
    Change.RUBBLE_CLEARED: "clears the rubble at",
    Change.CALMED: "stops at",
    Change.GONE: "is gone from",
    Change.OPENED: "opens at",
    Change.CLOSING: "begins its count at",
    Change.SHUT: "shuts at",
    Change.DIED: "kills the ball at",
    Change.FINISHED: "finishes at",
}


def in_full(view: View, events: Sequence[Event]) -> list[str]:
    """A line for every event."""
    lines = []
    for event in events:
        subject = (
            title(view, event.thing)
            if event.thing
            else _obstacle(view, event)
            if event.kind is Change.BLOCKED
            else "ball"
        )
        place = spans(event.cells) if event.cells else where(view.ball)
        lines.append(f"{capital(subject)} {_IN_FULL[event.kind]} {place}.")
    return lines


def _obstacle(view: View, blocked: Event) -> str:
    return {HOLE: "hole", EDGE: "edge"}.get(view.ground.at(blocked.cells[0]), "wall")


def news(view: View, events: Sequence[Event], manner: Manner) -> list[str]:
    """Short sentences, in the order in which things happened."""
    merged: dict[object, Event] = {}
    for number, event in enumerate(events):
        # Over a journey, one thing may change the ground again and again.
        key = (event.kind, event.thing and event.thing.id) if event.kind in _GROUND else number
        merged[key] = event._replace(cells=merged[key].cells + event.cells) if key in merged else event
    said = [clause for event in merged.values() if (clause := _clause(view, event, events, manner))]
    return list(dict.fromkeys(f"{capital(clause)}." for clause in (*_tilt(view, events, manner), *said)))


def _tilt(view: View, events: Sequence[Event], manner: Manner) -> Iterator[str]:
    """Which marbles rolled and which stuck. After several tilts, which stuck in any of them."""
    numbers: dict[Change, list[str]] = {Change.ROLLED: [], Change.STUCK: []}
    dropped = {event.thing for event in events if event.kind is Change.HOLE_FILLED}
    for kind, marble, *_ in events:
        if marble and kind in numbers and marble not in dropped:
            numbers[kind].append(name(marble).split()[-1])
    stuck = sorted(set(numbers[Change.STUCK]))
    rolled = sorted(set(numbers[Change.ROLLED]) - set(stuck))
    stay = next((event for event in events if event.kind is Change.STAYED), None)
    if stay:
        yield "a hole stops you" if view.ground.at(beside(view.ball, stay.key)) == HOLE else "you stay"
    if len(rolled + stuck) > 1 and not (rolled and stuck):
        yield f"marbles {'roll' if rolled else 'stick'}"
        return
    for some, verb in ((rolled, "roll"), (stuck, "stick")):
        alone = view.thing(f"{MARBLE}-{some[0]}") if len(some) == 1 else None
        # While the ball stays, the place of the one marble that rolls is the news.
        place = f" to {manner.offset(view.ball, alone.cells[0])}" if alone and stay and some is rolled else ""
        if some:
            yield f"marble {some[0]} {verb}s{place}" if len(some) == 1 else f"marbles {listed(some)} {verb}"


def countdowns(view: View, events: Sequence[Event], manner: Manner) -> Iterator[str]:
    told = {event.thing.id for event in events if event.thing and event.kind in (Change.OPENED, Change.CLOSING)}
    for gate in (thing for thing in view.things if thing.state == "open" and thing.id not in told):
        if gate.changes_in_ms and beats(gate.changes_in_ms) <= _REMINDERS:
            yield f"{capital(name(gate))} shuts in {manner.due(gate.changes_in_ms)}."


def _clause(view: View, event: Event, events: Sequence[Event], manner: Manner) -> str:
    kind, thing = event.kind, event.thing
    if kind is Change.BLOCKED:
        return f"{title(view, thing) if thing else _obstacle(view, event)} blocks {manner.way(event.key.word)}"
    if kind is Change.JUMPED and view.jumps is not None:
        return jumps_left(view.jumps) if view.jumps else "that was the last jump"
    if thing is None:
        return ""
    its = {other.kind for other in events if other.thing and other.thing.id == thing.id}
    if thing.kind == MARBLE:
        fate = "plugs hole" if Change.HOLE_FILLED in its else "is lost"
        return f"{name(thing)} {fate}, {manner.offset(view.ball, event.cells[0])}" if kind is Change.GONE else ""
    if thing.links:
        return _switch(view, event, thing, events)
    if thing.traits is None:
        return _gate(view.thing(thing.id) or thing, kind, its, manner)
    words, place = thing.traits.words, nearest(view.ball, event.cells or [view.ball])
    if kind is Change.WARNED and event.first:
        return _warning(view, event, thing, manner)
    if kind is Change.STRUCK and event.first and not thing.traits.roams and not its.intersection(_GROUND):
        return f"{title(view, thing)} {words.strikes}"
    if kind is Change.CALMED and not thing.traits.roams:
        # A strike of one beat is over as soon as it is told of.
        brief = words.calms == "stops" and (thing.figures.lasts_ms or 0) <= BEAT_MS
        return "" if brief else f"{title(view, thing)} {words.calms}"
    if kind is Change.GONE and thing.traits.roams and not thing.traits.solid:
        return f"{title(view, thing)} is gone"
    if kind in _GROUND and not (kind is Change.HOLE_FILLED and Change.CALMED in its):
        return f"{title(view, thing)} {_ground(kind, len(event.cells))}, {manner.offset(view.ball, place)}"
    return ""


def _ground(kind: Change, cells: int) -> str:
    if kind in (Change.HOLE_OPENED, Change.HOLE_FILLED):
        return f"{'opens' if kind is Change.HOLE_OPENED else 'fills'} {counted(cells, 'hole') if cells > 1 else 'hole'}"
    return sentence("leaves" if kind is Change.RUBBLE_LEFT else "clears", str(cells) * (cells > 1), "rubble")


def _switch(view: View, event: Event, switch: Thing, events: Sequence[Event]) -> str:
    if event.kind is Change.RELEASED:
        return f"{title(view, switch)} released" if switch.kind == PLATE else ""
    stood_on = {view.ball, *(e.cells[0] for e in events if e.kind in (Change.STEPPED, Change.JUMPED))}
    struck = (e.thing for e in events if e.kind in (Change.STRUCK, Change.ROLLED) and set(e.cells) & set(event.cells))
    presser = None if stood_on & set(event.cells) else next(struck, None)
    text = (
        f"{title(view, presser)} presses {title(view, switch)}"
        if presser
        else title(view, switch) + " pressed" * (switch.kind == PLATE)
    )
    plates = [thing for thing in view.things if thing.kind == PLATE and thing.label == switch.label]
    down = sum(plate.state == "down" for plate in plates)
    last = [e for e in events if e.kind is Change.PRESSED and e.thing and e.thing.label == switch.label][-1]
    return f"{text}, {down} of {len(plates)}" if 0 < down < len(plates) and event is last else text


def _gate(gate: Thing, kind: Change, its: set[Change], manner: Manner) -> str:
    if kind is Change.SHUT:
        return f"{name(gate)} shuts"
    left = gate.changes_in_ms and manner.due(gate.changes_in_ms)
    if Change.OPENED in its:
        return f"{name(gate)} opens" + (f" for {left}" if left else "")
    return f"{name(gate)} shuts in {left}" if left else ""


def _warning(view: View, event: Event, thing: Thing, manner: Manner) -> str:
    """What is within a jump is named with the danger. Further off, a warning is told of once, as it begins."""
    assert thing.traits is not None
    heads = f"{thing.traits.words.heads} {manner.way(thing.direction)}" if thing.direction else ""
    marks = [mark for mark in view.warnings if mark.thing == thing.id and mark.cells == event.cells]
    if not marks or any(view.mark_at(place) in marks and place not in view.hazards for place in in_reach(view)):
        return f"{title(view, thing)} {heads}" if heads else ""
    if heads:
        return f"in {manner.due(marks[0].fires_in_ms)}, {title(view, thing)} {heads}"
    place = manner.offset(view.ball, nearest(view.ball, event.cells))
    return f"{title(view, thing)} in {manner.due(marks[0].fires_in_ms)}, {place}"


def in_reach(view: View) -> set[Place]:
    return {view.ball, *view.landings().values()} - {view.finish}
