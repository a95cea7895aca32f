"""The level's heading, and the six facts of the status."""

from ..frame import Scorecard, View
from .words import capital, sentence, where


def status_fields(view: View, card: Scorecard) -> tuple[str, ...]:
    return (
        capital(where(view.ball)),
        f"Moves {view.moves}",
        f"Failures {view.failures}",
        f"Last failure: {view.last_failure or 'none'}",
        f"Level {card.number} of {card.levels}",
        f"Score {card.score}",
        card.best,
    )


def status(view: View, card: Scorecard) -> str:
    ended = "" if view.status == "playing" else f"{capital(view.status)}."
    return sentence(ended, *(f"{field}." for field in status_fields(view, card)))


def heading(card: Scorecard) -> str:
    place = f"{'Room' if card.game == 'traps' else 'Level'} {card.number} of {card.levels}"
    return f"{place}." if card.name == f"Level {card.number}" else f"{place}, {card.name}."
