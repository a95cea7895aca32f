"""A turn in words: what happened, then danger, then where the ball can go. Speech is slow, so it is kept short."""

from collections.abc import Sequence

from ...engine.grid import HOLE, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...engine.level import MAZE_RULES
from ...engine.pieces import PIECES
from ...english import capital, where, with_spaces
from ..events import Event, EventKind
from ..snapshot import View
from .cells import deadly, name
from .changes import changes, whole_position
from .events import countdowns, news, what_matters
from .words import SpeechOptions, distance, nearest

MOST_WORDS = 30
_ROOM_FOR_THE_PLACE = 12


def threats(view: View, speech: SpeechOptions, keys: Sequence[Input] = (*STEPS, *JUMPS)) -> dict[str, list[Input]]:
    """The moves that lead into each danger. Waiting stands for the ball's own cell, and comes first."""
    found: dict[str, list[Input]] = {}
    if not view.hazards and not view.warnings:
        return found
    for key, place in view.choices().items():
        if key not in (Input.WAIT, *keys) or view.is_safe_choice(key):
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
    finish = [key for key, place in landings.items() if place == view.finish]
    at_hand = f"Finish {speech.ways(finish[:1])}." if finish else ""
    if threatened:
        safe = [key for key in view.choices() if key is not Input.WAIT and view.is_safe_choice(key)]
        others = "Only waiting is safe." if view.is_safe_choice(Input.WAIT) else "Every way is in danger."
        return with_spaces(f"Safe: {speech.ways(safe)}." if safe else others, at_hand)
    if speech.brief:
        return ""
    if ways := [key for key in landings if key in STEPS or view.ground.at(beside(view.ball, key)) == HOLE]:
        return with_spaces(f"Open {speech.ways(ways)}.", at_hand)
    tilts = [key for key in view.forecasts or () if key in STEPS]
    return f"You are boxed in. To move pieces, tilt {speech.ways(tilts)}." if tilts else "No way is open."


def _is_cut_last(clause: str) -> bool:
    """A trap's doings are told again as danger, and those of the pieces are not."""
    return clause.startswith(tuple(map(capital, PIECES)))


def _is_a_change(event: Event) -> bool:
    """Whether `changes` tells of it."""
    is_of_a_plate = event.thing is not None and event.thing.state in ("up", "down")
    return is_of_a_plate or event.kind in (EventKind.OPENED, EventKind.SHUT)


def _shield(view: View) -> str:
    if not view.is_shielded(view.ball):
        return ""
    mark = view.mark_at(view.ball)
    trap = view.thing(mark and mark.thing)
    assert trap is not None
    cover = min(
        view.loose, key=lambda piece: distance(piece.cells[0], nearest(piece.cells[0], trap.reach or trap.cells))
    )
    return f"{capital(name(cover))} shields you from the {trap.kind}."


def position(view: View) -> str:
    return f"{capital(where(view.ball))}."


def turn(
    view: View,
    events: Sequence[Event],
    speech: SpeechOptions,
    travelled: str = "",
    lost: str = "",
    before: View | None = None,
) -> str:
    """`travelled` and `lost` are always said. What is cut to keep within `MOST_WORDS` is in `in_full`.

    Among loose pieces it says what has changed since `before`, or without that the whole position.
    """
    if speech.sees_the_board:
        return with_spaces(travelled, *what_matters(view, events, speech), lost, _danger_to_the_ball(view, speech))
    if view.game == MAZE_RULES:
        return with_spaces(travelled, position(view), ways_out(view, speech, threatened=False))  # nothing else happens
    tracked = _tracked(view, events, speech, before)
    happened = news(view, [event for event in events if not (tracked and _is_a_change(event))], speech)
    happened += countdowns(view, events, speech)
    shield, threat = _shield(view), danger(view, speech)
    ways = ways_out(view, speech, bool(threat))

    def length(*more: str) -> int:
        return len(with_spaces(travelled, lost, *happened, shield, threat, ways, *more).split())

    if length() > MOST_WORDS:
        threat = danger(view, speech, STEPS)  # the safe ways still show which jumps are not
    while length() > MOST_WORDS and happened:
        happened.remove(min(reversed(happened), key=_is_cut_last))
    if tracked:
        return with_spaces(travelled, tracked, *happened, lost, shield, threat, ways)
    quiet = not threat and (not happened or length(position(view)) <= _ROOM_FOR_THE_PLACE)
    return with_spaces(travelled, *happened, lost, threat, position(view) if quiet else "", ways)


def _tracked(view: View, events: Sequence[Event], speech: SpeechOptions, before: View | None) -> str:
    """What a listener needs to keep a puzzle's position. None of it is ever cut."""
    if before is None:
        return whole_position(view, speech) if view.loose else ""
    tilted = any(event.kind in (EventKind.ROLLED, EventKind.STUCK) for event in events)
    return with_spaces(*changes(before, view, speech, tilted))


def _danger_to_the_ball(view: View, speech: SpeechOptions) -> str:
    """The marks on other cells speak for themselves."""
    if shield := _shield(view):
        return shield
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
