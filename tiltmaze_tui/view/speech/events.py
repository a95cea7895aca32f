"""Events in words. A turn says each change once, by name; what only goes on as before is kept for `in_full`."""

from collections.abc import Iterator, Sequence

from ...engine.grid import EDGE, HOLE, Place
from ...engine.inputs import JUMPS
from ...engine.world.things import Thing
from ...engine.world.timing import BEAT_MS, beats
from ...english import capital, counted, with_spaces
from ..events import Event, EventKind
from ..snapshot import View
from .cells import about_to_strike, name, title
from .changes import from_afar, matters, opens, plates_down
from .words import SpeechOptions, jumps_left, nearest

_REMINDERS = 3  # a gate's last turns are counted aloud
_GROUND = (EventKind.HOLE_OPENED, EventKind.HOLE_FILLED, EventKind.RUBBLE_LEFT, EventKind.RUBBLE_CLEARED)
_IN_FULL = {
    EventKind.STEPPED: "steps to",
    EventKind.JUMPED: "jumps to",
    EventKind.BLOCKED: "blocks the way at",
    EventKind.STAYED: "stays at",
    EventKind.ROLLED: "rolls to",
    EventKind.STUCK: "sticks at",
    EventKind.PRESSED: "is pressed at",
    EventKind.RELEASED: "is released at",
    EventKind.WARNED: "marks",
    EventKind.STRUCK: "hits",
    EventKind.HOLE_OPENED: "opens a hole at",
    EventKind.HOLE_FILLED: "closes the hole at",
    EventKind.RUBBLE_LEFT: "leaves rubble at",
    EventKind.RUBBLE_CLEARED: "clears the rubble at",
    EventKind.CALMED: "stops at",
    EventKind.GONE: "is gone from",
    EventKind.OPENED: "opens at",
    EventKind.CLOSING: "begins its count at",
    EventKind.SHUT: "shuts at",
    EventKind.DIED: "kills the ball at",
    EventKind.FINISHED: "finishes at",
}


def in_full(view: View, events: Sequence[Event], speech: SpeechOptions) -> list[str]:
    """A line for every event."""
    lines = []
    for event in events:
        if event.thing:
            subject = title(view, event.thing)
        else:
            subject = _obstacle(view, event) if event.kind is EventKind.BLOCKED else "ball"
        place = speech.places(event.cells or [view.ball])
        lines.append(f"{capital(subject)} {_IN_FULL[event.kind]} {place}.")
    return lines


def _obstacle(view: View, blocked: Event) -> str:
    return {HOLE: "hole", EDGE: "edge"}.get(view.ground.at(blocked.cells[0]), "wall")


def news(view: View, events: Sequence[Event], speech: SpeechOptions) -> list[str]:
    """Short sentences, in the order in which things happened. The rolling of loose pieces is for `changes`."""
    merged: dict[object, Event] = {}
    for number, event in enumerate(events):
        # Over a journey, one thing may change the ground again and again.
        key = (event.kind, event.thing and event.thing.id) if event.kind in _GROUND else number
        merged[key] = event._replace(cells=merged[key].cells + event.cells) if key in merged else event
    said = [clause for event in merged.values() if (clause := _clause(view, event, events, speech))]
    return list(dict.fromkeys(f"{capital(clause)}." for clause in said))


def what_matters(view: View, events: Sequence[Event], speech: SpeechOptions) -> list[str]:
    """For a player who sees the pieces roll: gates, traps that are set off, losses and failures."""
    said = []
    for event in events:
        thing = event.thing
        if event.kind is EventKind.WARNED and event.first and thing and view.switches_of(thing):
            said.append(f"{title(view, view.switches_of(thing)[0])} sets off the {thing.kind}")
        elif event.kind is EventKind.GONE and thing and thing.loose:
            plugged = any(other.kind is EventKind.HOLE_FILLED and other.thing == thing for other in events)
            said.append(f"{name(thing)} {'plugs the hole' if plugged else 'is lost'}")
        elif event.kind in (EventKind.BLOCKED, EventKind.JUMPED, EventKind.OPENED, EventKind.CLOSING, EventKind.SHUT):
            said.append(_clause(view, event, events, speech))
    return list(dict.fromkeys(f"{capital(clause)}." for clause in said if clause))


def countdowns(view: View, events: Sequence[Event], speech: SpeechOptions) -> Iterator[str]:
    told = {event.thing.id for event in events if event.thing and event.kind in (EventKind.OPENED, EventKind.CLOSING)}
    for gate in (thing for thing in view.things if thing.state == "open" and thing.id not in told):
        if gate.changes_in_ms and beats(gate.changes_in_ms) <= _REMINDERS:
            yield f"{capital(name(gate))} shuts in {speech.due(gate.changes_in_ms)}."


def _clause(view: View, event: Event, events: Sequence[Event], speech: SpeechOptions) -> str:
    kind, thing = event.kind, event.thing
    if kind is EventKind.BLOCKED:
        thing = next((piece for piece in view.loose if piece.cells == event.cells), thing)  # also on an open gate
        return f"{title(view, thing) if thing else _obstacle(view, event)} blocks {speech.way(event.key.word)}"
    if kind is EventKind.JUMPED and view.jumps is not None:
        return jumps_left(view.jumps) if view.jumps else "that was the last jump"
    if thing is None:
        return ""
    if kind in (EventKind.OPENED, EventKind.SHUT) and event.cells != thing.cells:
        return from_afar(view, thing, event.cells, speech)
    its = {other.kind for other in events if other.thing and other.thing.id == thing.id}
    if thing.loose:
        return ""
    if thing.links:
        return _switch(view, event, thing, events)
    if thing.traits is None:
        return _gate(view.thing(thing.id) or thing, kind, its, speech)
    words, place = thing.traits.words, nearest(view.ball, event.cells or [view.ball])
    if kind is EventKind.WARNED and event.first:
        return _warning(view, event, thing, speech)
    if kind is EventKind.STRUCK and event.first and not thing.traits.roams and not its.intersection(_GROUND):
        return f"{title(view, thing)} {words.strikes}"
    if kind is EventKind.CALMED and not thing.traits.roams:
        # A strike of one beat is over as soon as it is told of.
        brief = words.calms == "stops" and (thing.numbers.lasts_ms or 0) <= BEAT_MS
        return "" if brief else f"{title(view, thing)} {words.calms}"
    if kind is EventKind.GONE and thing.traits.roams and not thing.traits.solid:
        return f"{title(view, thing)} is gone"
    if kind in _GROUND and not (kind is EventKind.HOLE_FILLED and EventKind.CALMED in its):
        return f"{title(view, thing)} {_ground(kind, len(event.cells))}, {speech.place(place)}"
    return ""


def _ground(kind: EventKind, cells: int) -> str:
    if kind in (EventKind.HOLE_OPENED, EventKind.HOLE_FILLED):
        return (
            f"{'opens' if kind is EventKind.HOLE_OPENED else 'fills'} {counted(cells, 'hole') if cells > 1 else 'hole'}"
        )
    return with_spaces(
        "leaves" if kind is EventKind.RUBBLE_LEFT else "clears", str(cells) if cells > 1 else "", "rubble"
    )


def _switch(view: View, event: Event, switch: Thing, events: Sequence[Event]) -> str:
    if switch.state in ("up", "down") and not matters(view, switch):
        return ""
    if event.kind is EventKind.RELEASED:
        return f"{title(view, switch)} released" if switch.state == "up" else ""
    stood_on = {view.ball, *(e.cells[0] for e in events if e.kind in (EventKind.STEPPED, EventKind.JUMPED))}
    struck = (
        e.thing for e in events if e.kind in (EventKind.STRUCK, EventKind.ROLLED) and set(e.cells) & set(event.cells)
    )
    presser = None if stood_on & set(event.cells) else next(struck, None)
    text = (
        f"{title(view, presser)} presses {title(view, switch)}"
        if presser
        else title(view, switch) + (" pressed" if switch.state == "down" else "")
    )
    last = [e for e in events if e.kind is EventKind.PRESSED and e.thing and e.thing.label == switch.label][-1]
    return text + plates_down(view, switch) if switch.state == "down" and event is last else text


def _gate(gate: Thing, kind: EventKind, its: set[EventKind], speech: SpeechOptions) -> str:
    if kind is EventKind.SHUT:
        return f"{name(gate)} shuts"
    left = gate.changes_in_ms and speech.due(gate.changes_in_ms)
    if EventKind.OPENED in its:
        return opens(gate, speech)
    return f"{name(gate)} shuts in {left}" if left else ""


def _warning(view: View, event: Event, thing: Thing, speech: SpeechOptions) -> str:
    """What is near is named with the danger. Further off, a warning is told of once, as it begins."""
    assert thing.traits is not None
    heads = f"{thing.traits.words.heads} {speech.way(thing.direction)}" if thing.direction else ""
    marks = [mark for mark in view.warnings if mark.thing == thing.id and mark.cells == event.cells]
    near = [place for key, place in view.choices().items() if key not in JUMPS and not view.is_safe_choice(key)]
    if not marks or any(view.mark_at(place) in marks and place not in view.hazards for place in near):
        return f"{title(view, thing)} {heads}" if heads else ""
    if heads:
        return f"{title(view, thing)} {about_to_strike(thing, marks[0].fires_in_ms, speech)}"
    if any(view.mark_at(place) in marks and place not in view.hazards for place in in_reach(view)):
        return ""
    place = speech.place(nearest(view.ball, event.cells))
    return f"{title(view, thing)} in {speech.due(marks[0].fires_in_ms)}, {place}"


def in_reach(view: View) -> set[Place]:
    return {view.ball, *view.landings().values()} - {view.finish}
