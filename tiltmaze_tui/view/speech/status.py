"""The level's heading, and the six facts of the status."""

from ...engine.level import ROOM_RULES
from ...english import capital, where, with_spaces
from ..snapshot import Scorecard, View
from .words import jumps_left


def status_fields(view: View, card: Scorecard) -> tuple[str, ...]:
    return (
        capital(where(view.ball)),
        f"Moves {view.moves}",
        f"Failures {view.failures}",
        f"Last failure: {view.last_obstacle or 'none'}",
        _level_number(card) if card.endless or card.levels > 1 else "",
        f"Score {card.score}",
        capital(", ".join(filter(None, [card.best, f"par {card.par}" if card.par else ""]))),
    )


def jumps_field(view: View) -> str:
    return capital(jumps_left(view.jumps)) if view.jumps else ""


def _level_number(card: Scorecard) -> str:
    number = f"{'Room' if card.game == ROOM_RULES else 'Level'} {card.number}"
    return number if card.endless else f"{number} of {card.levels}"


def status(view: View, card: Scorecard) -> str:
    ended = "" if view.status == "playing" else f"{capital(view.status)}."
    return with_spaces(ended, *(f"{field}." for field in (*status_fields(view, card), jumps_field(view)) if field))


def heading(card: Scorecard) -> str:
    place = _level_number(card)
    if card.endless or (card.levels == 1 and card.name != "Level 1"):
        return f"{card.name}."
    return f"{place}." if card.name == f"Level {card.number}" else f"{place}, {card.name}."
