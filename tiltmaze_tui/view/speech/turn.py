"""A turn in words: what moved, what happened, any danger, and where the ball can go. Speech is slow, so it is short."""

from collections.abc import Sequence

from ...engine.inputs import STEPS
from ...engine.level import MAZE_RULES
from ...engine.pieces import PIECES
from ...english import capital, with_spaces
from ..events import Event, EventKind
from ..snapshot import View
from .changes import changes, whole_position
from .danger import Escape, danger, danger_to_the_ball, shield, ways_out
from .events import countdowns, news, what_matters
from .words import SpeechOptions

MOST_WORDS = 30


def _is_cut_last(clause: str) -> bool:
    """A trap's doings are told again as danger, and those of the pieces are not."""
    return clause.startswith(tuple(map(capital, PIECES)))


def _is_a_change(event: Event) -> bool:
    """Whether `changes` tells of it."""
    is_of_a_plate = event.thing is not None and event.thing.state in ("up", "down")
    return is_of_a_plate or event.kind in (EventKind.OPENED, EventKind.SHUT)


def position(view: View, speech: SpeechOptions) -> str:
    return f"{capital(speech.place(view.ball))}."


def turn(
    view: View,
    events: Sequence[Event],
    speech: SpeechOptions,
    travelled: str = "",
    lost: str = "",
    before: View | None = None,
    escape: Escape = "unknown",
) -> str:
    """`travelled`, `lost` and the places are always said. What is cut to keep within `MOST_WORDS` is in `in_full`.

    It says what has changed since `before`, or without that the whole position.
    """
    if speech.sees_the_board:
        return with_spaces(travelled, *what_matters(view, events, speech), lost, danger_to_the_ball(view, speech))
    if view.game == MAZE_RULES:  # nothing else happens
        return with_spaces(travelled, position(view, speech), ways_out(view, speech, threatened=False))
    has_pieces = bool(view.loose or (before and before.loose))
    happened = news(view, [event for event in events if not (has_pieces and _is_a_change(event))], speech)
    happened += countdowns(view, events, speech)
    places, cover, threat = _places(view, speech, before, has_pieces), shield(view), danger(view, speech)
    is_a_bump = any(event.kind is EventKind.BLOCKED for event in events) and not places
    ways = "" if is_a_bump and not threat else ways_out(view, speech, bool(threat), escape)

    def length() -> int:
        return len(with_spaces(travelled, lost, "" if has_pieces else places, *happened, cover, threat, ways).split())

    if length() > MOST_WORDS:
        threat = danger(view, speech, STEPS)  # the safe ways still show which jumps are not
    while length() > MOST_WORDS and happened:
        happened.remove(min(reversed(happened), key=_is_cut_last))
    places = places or ("" if happened or threat else position(view, speech))
    return with_spaces(travelled, places, *happened, lost, cover, threat, ways)


def _places(view: View, speech: SpeechOptions, before: View | None, has_pieces: bool) -> str:
    """What a listener needs to keep the position."""
    if has_pieces:
        return with_spaces(*changes(before, view, speech)) if before else whole_position(view, speech)
    return "" if before and before.ball == view.ball else position(view, speech)


def junction(view: View, speech: SpeechOptions) -> str:
    """At the end of a corridor in a maze: the ways that lead where the ball has not been."""
    ways = view.landings()
    fresh = [key for key, place in ways.items() if place not in view.trail]
    finish = [key for key, place in ways.items() if place == view.finish]
    if finish or len(ways) == 1:
        return f"Finish {speech.ways(finish)}." if finish else f"Dead end. Open {speech.ways(ways)}."
    return f"New {speech.ways(fresh)}." if fresh else f"Nothing new. Open {speech.ways(ways)}."
