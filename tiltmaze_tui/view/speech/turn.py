"""A turn in words: what happened, then danger, then where the ball can go. Speech is slow, so it is kept short."""

from collections.abc import Sequence

from ...engine.grid import HOLE, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ..events import Change, Event
from ..frame import View
from .cells import deadly
from .news import countdowns, news
from .words import Manner, capital, sentence, where

MOST_WORDS = 30
_ROOM_FOR_THE_PLACE = 12
_SAID_TO_THE_LAST = ("Gate", "Trigger", "Plate", "Marble", "You stay", "A hole")


def threats(view: View, manner: Manner, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> dict[str, list[Input]]:
    """The moves that lead into each danger. Waiting stands for the ball's own cell, and comes first."""
    found: dict[str, list[Input]] = {}
    if not view.hazards and not view.warnings:
        return found
    for key, place in ({Input.WAIT: view.ball} | view.landings()).items():
        if view.is_safe(place) or key not in (Input.WAIT, *keys):
            continue
        if hazard := view.hazards.get(place):
            found.setdefault(deadly(hazard._replace(ends_in_ms=None), manner), []).append(key)
        elif mark := view.mark_at(place):
            found.setdefault(f"{view.kind_of(mark)} in {manner.due(mark.fires_in_ms)}", []).append(key)
    return found


def danger(view: View, manner: Manner, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> str:
    """Where a jump would land is called far, since "deadly, jump left" would sound like advice."""
    clauses = [
        f"{what}, {manner.ways(ways).replace('jump', 'far')}" for what, ways in threats(view, manner, keys).items()
    ]
    return f"Danger: {'; '.join(clauses)}." if clauses else ""


def ways_out(view: View, manner: Manner, threatened: bool) -> str:
    """Under threat, every safe move. Otherwise the steps, and the jumps that clear a hole."""
    landings = view.landings()
    safe = [key for key, place in landings.items() if view.is_safe(place)]
    finish = [key for key, place in landings.items() if place == view.finish]
    at_hand = f"Finish {manner.ways(finish[:1])}." if finish else ""
    if threatened:
        shield = "A marble shields you here." * _is_shielded(view)
        others = "Only waiting is safe." if view.is_safe(view.ball) else "" if shield else "Every way is in danger."
        return sentence(shield, f"Safe: {manner.ways(safe)}." if safe else others, at_hand)
    if manner.brief:
        return ""
    ways = [key for key in safe if key in STEPS or view.ground.at(beside(view.ball, key)) == HOLE]
    return sentence(f"Open {manner.ways(ways)}." if ways else "No way is open.", at_hand)


def _is_shielded(view: View) -> bool:
    """A mark stays when a marble rolls into the way, since the marble may roll out again."""
    traps = [view.thing(mark.thing) for mark in view.warnings if view.ball in mark.cells]
    return bool(view.marbles and traps) and all(trap and view.ball not in trap.reach for trap in traps)


def position(view: View) -> str:
    return f"{capital(where(view.ball))}."


def turn(view: View, events: Sequence[Event], manner: Manner, travelled: str = "", lost: str = "") -> str:
    """`travelled` and `lost` are always said. What is cut to keep within `MOST_WORDS` is in `news.in_full`."""
    if view.game == "classic":
        return sentence(travelled, position(view), ways_out(view, manner, threatened=False))  # nothing else happens
    happened = [*news(view, events, manner), *countdowns(view, events, manner)]
    threat = danger(view, manner)
    ways = ways_out(view, manner, bool(threat))

    def length(*more: str) -> int:
        return len(sentence(travelled, lost, *happened, threat, ways, *more).split())

    if length() > MOST_WORDS:
        threat = danger(view, manner, STEPS)  # the safe ways still show which jumps are not
    while length() > MOST_WORDS and happened:
        happened.remove(min(reversed(happened), key=lambda clause: clause.startswith(_SAID_TO_THE_LAST)))
    quiet = not threat and (not happened or length(position(view)) <= _ROOM_FOR_THE_PLACE)
    if view.marbles:
        # After "rolls", a place would sound like the marble's.
        moved = not any(event.kind is Change.STAYED for event in events)
        return sentence(travelled, position(view) * (quiet and moved), *happened, lost, threat, ways)
    return sentence(travelled, *happened, lost, threat, position(view) * quiet, ways)


def junction(view: View, manner: Manner) -> str:
    """At the end of a corridor in a maze: the ways that lead where the ball has not been."""
    ways = view.landings()
    fresh = [key for key, place in ways.items() if place not in view.trail]
    finish = [key for key, place in ways.items() if place == view.finish]
    if finish or len(ways) == 1:
        return f"Finish {manner.ways(finish)}." if finish else f"Dead end. Open {manner.ways(ways)}."
    return f"New {manner.ways(fresh)}." if fresh else f"Nothing new. Open {manner.ways(ways)}."
