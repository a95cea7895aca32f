"""What is said as a level opens."""

import re

from ...engine.level import Pack
from ...english import counted, short_place, with_spaces
from ...game.levels.daily import is_finished
from ...game.sessions.room import RoomSession
from ...game.sessions.session import Session
from ...storage.levels.packs import SHIPPED
from ...view.speech.status import heading
from ...view.speech.things import pieces_in_brief


def opening(session: Session, situation: str) -> str:
    """The `situation` is for a listener. A drawn board and its status pane show it."""
    context, card, moves = session.context, session.card(), session.run.state.moves
    if not session.was_taken_up or not (moves or card.completed):
        if context.by_ear:
            return with_spaces(
                heading(card),
                f"Par {card.par}." if card.par and session.playlist.level.is_room else "",
                _intro(session),
                _newer_daily(session),
                situation,
            )
        return with_spaces(_intro(session) or heading(card), _newer_daily(session))
    left = f"It is as you left it, after {counted(moves, 'move')}. {context.how_to('restart')} to restart."
    by_ear = with_spaces(
        "" if isinstance(session, RoomSession) else f"Score {card.score}.", "Live." if session.live else "", situation
    )
    return with_spaces(heading(card), left, _newer_daily(session), by_ear if context.by_ear else "")


def next_maze(session: Session, situation: str) -> str:
    """Within one run."""
    return with_spaces(heading(session.card()), _intro(session), situation if session.context.by_ear else "")


def _intro(session: Session) -> str:
    """In a level's own words, {wait} and {jump} name the player's keys, and {show X} is for the eye only."""
    context = session.context
    intro = re.sub(r"\{(wait|jump)\}", lambda found: context.how_to(found[1]), session.run.state.level.intro)
    intro = re.sub(r" ?\{show ([^}]*)\}", r" \1" if context.capabilities.draws else "", intro)
    if not intro and session.playlist.source not in SHIPPED and session.card().number == 1:
        return pieces_in_brief(session.view())
    return intro


def _newer_daily(session: Session) -> str:
    day, context = session.playlist.day, session.context
    today = context.clock.today()
    if day is None or day >= today or is_finished(context.store, today):
        return ""
    return f"A new daily is waiting. {context.how_to('daily')} for it."


class FirstAdvice:
    """What a player needs to be told only once."""

    def __init__(self) -> None:
        self._introduced: Pack | None = None
        self._warned_of_lag = self._told_of_places = self.has_read_a_room = False

    def added_to(self, text: str, session: Session, is_new: bool) -> str:
        context, pack = session.context, session.playlist.pack
        if pack is not self._introduced:
            byline = f"{pack.title}, by {pack.author}." if pack.author else ""
            self._introduced, text = pack, with_spaces(pack.how_read, byline, text)
        if context.by_ear and isinstance(session, RoomSession):
            (row, column), is_the_first = session.view().ball, not self._told_of_places
            form = f"{short_place((row, column))} is your place: row {row}, column {column}." if is_the_first else ""
            learn = (
                f"{context.how_to('board')} to learn the room."
                if is_the_first or (is_new and not self.has_read_a_room)
                else ""
            )
            self._told_of_places, text = True, with_spaces(text, form, learn)
        if context.remote and session.live and not self._warned_of_lag:
            self._warned_of_lag = True
            return f"Over a network, lag eats into warnings. {context.how_to('pace')} to play by turns. {text}"
        return text
