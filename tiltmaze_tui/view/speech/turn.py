"""A turn in words: what happened, then danger, then where the ball can go. Speech is slow, so it is kept short."""

from collections.abc import Sequence

from ...engine.grid import HOLE, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...engine.level import MAZES
from ...engine.pieces import PIECES
from ...english import capital, sentence, where
from ..events import Event, EventKind
from ..snapshot import View
from .cells import deadly
from .events import countdowns, news, what_matters
from .words import SpeechOptions

MOST_WORDS = 30
_ROOM_FOR_THE_PLACE = 12


def threats(view: View, speech: SpeechOptions, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> dict[str, list[Input]]:
    """The moves that lead into each danger. Waiting stands for the ball's own cell, and comes first."""
    found: dict[str, list[Input]] = {}
    if not view.hazards and not view.warnings:
        return found
    for key, place in ({Input.WAIT: view.ball} | view.landings()).items():
        if view.is_safe(place) or key not in (Input.WAIT, *keys):
            continue
        if hazard := view.hazards.get(place):
            found.setdefault(deadly(hazard._replace(ends_in_ms=None), speech), []).append(key)
        elif mark := view.mark_at(place):
            found.setdefault(f"{view.kind_of(mark)} in {speech.due(mark.fires_in_ms)}", []).append(key)
    return found


def danger(view: View, speech: SpeechOptions, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> str:
    """Where a jump would land is called far, since "deadly, jump left" would sound like advice."""
    clauses = [
        f"{what}, {speech.ways(ways).replace('jump', 'far')}" for what, ways in threats(view, speech, keys).items()
    ]
    return f"Danger: {'; '.join(clauses)}." if clauses else ""


def ways_out(view: View, speech: SpeechOptions, threatened: bool) -> str:
    """Under threat, every safe move. Otherwise the steps, and the jumps that clear a hole."""
    landings = view.landings()
    safe = [key for key, place in landings.items() if view.is_safe(place)]
    finish = [key for key, place in landings.items() if place == view.finish]
    at_hand = f"Finish {speech.ways(finish[:1])}." if finish else ""
    if threatened:
        shield = f"A {view.loose[0].kind} shields you here." if view.is_shielded(view.ball) else ""
        others = "Only waiting is safe." if view.is_safe(view.ball) else "" if shield else "Every way is in danger."
        return sentence(shield, f"Safe: {speech.ways(safe)}." if safe else others, at_hand)
    if speech.brief:
        return ""
    ways = [key for key in safe if key in STEPS or view.ground.at(beside(view.ball, key)) == HOLE]
    return sentence(f"Open {speech.ways(ways)}." if ways else "No way is open.", at_hand)


def _is_cut_last(clause: str) -> bool:
    """A trap's doings are told again as danger, and those of the ball and the pieces are not."""
    return clause.startswith(("You stay", "A hole", *map(capital, PIECES)))


def position(view: View) -> str:
    return f"{capital(where(view.ball))}."


def turn(view: View, events: Sequence[Event], speech: SpeechOptions, travelled: str = "", lost: str = "") -> str:
    """`travelled` and `lost` are always said. What is cut to keep within `MOST_WORDS` is in `news.in_full`."""
    if speech.sees_the_board:
        return sentence(travelled, *what_matters(view, events, speech), lost, _danger_to_the_ball(view, speech))
    if view.game == MAZES:
        return sentence(travelled, position(view), ways_out(view, speech, threatened=False))  # nothing else happens
    happened = [*news(view, events, speech), *countdowns(view, events, speech)]
    threat = danger(view, speech)
    ways = ways_out(view, speech, bool(threat))

    def length(*more: str) -> int:
        return len(sentence(travelled, lost, *happened, threat, ways, *more).split())

    if length() > MOST_WORDS:
        threat = danger(view, speech, STEPS)  # the safe ways still show which jumps are not
    while length() > MOST_WORDS and happened:
        happened.remove(min(reversed(happened), key=_is_cut_last))
    quiet = not threat and (not happened or length(position(view)) <= _ROOM_FOR_THE_PLACE)
    if view.loose:
        # After "rolls", a place would sound like the marble's.
        moved = not any(event.kind is EventKind.STAYED for event in events)
        return sentence(travelled, position(view) if quiet and moved else "", *happened, lost, threat, ways)
    return sentence(travelled, *happened, lost, threat, position(view) if quiet else "", ways)


def _danger_to_the_ball(view: View, speech: SpeechOptions) -> str:
    """The marks on other cells speak for themselves."""
    if view.is_shielded(view.ball):
        return f"A {view.loose[0].kind} shields you here."
    mark = None if view.is_safe(view.ball) else view.mark_at(view.ball)
    return f"Danger: {view.kind_of(mark)} here in {speech.due(mark.fires_in_ms)}." if mark else ""


def junction(view: View, speech: SpeechOptions) -> str:
    """At the end of a corridor in a maze: the ways that lead where the ball has not been."""
    ways = view.landings()
    fresh = [key for key, place in ways.items() if place not in view.trail]
    finish = [key for key, place in ways.items() if place == view.finish]
    if finish or len(ways) == 1:
        return f"Finish {speech.ways(finish)}." if finish else f"Dead end. Open {speech.ways(ways)}."
    return f"New {speech.ways(fresh)}." if fresh else f"Nothing new. Open {speech.ways(ways)}."
