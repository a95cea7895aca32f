"""Each outcome of a session, in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

from ...analysis.budget import OutOfBudget
from ...analysis.escapes import first_move_out
from ...engine.inputs import STEPS, Input
from ...english import capital, counted, with_spaces
from ...game.sessions.outcomes import (
    BackAtBookmark,
    HintGiven,
    JourneyEnded,
    MazeBump,
    Notice,
    Outcome,
    Refusal,
    Retraced,
    Rewound,
    TimePassed,
)
from ...game.sessions.room import RoomSession
from ...game.sessions.session import Session
from ...game.travel.journeys import CorridorJourney, Journey, RouteJourney, WaitUntilChange
from ...records.record import kept_turns
from ...records.stars import COST_OF_A_HINT
from ...view.events import Event, EventKind
from ...view.snapshot import View
from ...view.speech.changes import changes
from ...view.speech.danger import Escape, danger, is_cornered
from ...view.speech.events import in_full, in_reach, news
from ...view.speech.overview import why_stranded
from ...view.speech.turn import junction, turn
from ...view.speech.words import SpeechOptions
from ...view.stops import Stop, stops_in
from .announcement import Announcement
from .endings import ended, ways_on
from .hint_words import hint_words
from .openings import next_maze

_OF_THE_BALL = (EventKind.STEPPED, EventKind.JUMPED, EventKind.STAYED, EventKind.DIED)
_MOVES_TOLD = 40
_REFUSALS = {
    Refusal.ONLY_TILTS: "A maze has no jumping or waiting: only tilts.",
    Refusal.NOTHING_WILL_CHANGE: "Nothing will change until you move.",
    Refusal.UNDO_NEEDS_PRACTICE: "Undo needs practice mode. {menu} to switch it on.",
    Refusal.REDO_NEEDS_PRACTICE: "Redo needs practice mode. {menu} to switch it on.",
    Refusal.NOTHING_TO_UNDO: "Nothing to undo.",
    Refusal.NOTHING_TO_REDO: "Nothing to redo.",
    Refusal.NO_BOOKMARKS_HERE: "A bookmark needs a room by turns, with undo.",
    Refusal.NOTHING_TO_BOOKMARK: "This is the start, which needs no bookmark. Make a move first.",
    Refusal.NO_BOOKMARK: "No bookmark is set here. {menu} to set one.",
}
_DOUBTS = {
    True: "",
    False: "This room cannot be finished at all.",
    None: "This room has too many possibilities to tell whether the finish can be reached from here.",
}


class Narrator:
    """Of one session. It remembers what it has told, so that a turn tells only what has changed."""

    def __init__(self, session: Session) -> None:
        self._session, self._context = session, session.context
        self._view_before = self._told_view = session.view()  # as of the last telling but one, and as of the last
        self._last_turn: Sequence[Event] = ()

    @property
    def speech(self) -> SpeechOptions:
        return self._context.speech(self._session.live, self._session.run.conditions.game)

    def tell(self, outcome: Outcome | None) -> Announcement | None:
        """None where there is nothing worth saying."""
        match outcome:
            case None:
                return None
            case Refusal():
                return self._refusal(outcome)
            case Notice():
                return self._notice(outcome)
            case MazeBump():
                return self._bump(outcome)
            case TimePassed(events, is_newly_stranded):
                is_news = not self._session.live or is_newly_stranded or self._is_news_in_live_play(events)
                return self._turn(events, is_newly_stranded) if is_news else None
            case JourneyEnded(journey, is_newly_stranded):
                return self._arrival(journey, is_newly_stranded)
            case Retraced(key, before, is_newly_stranded):
                return self._leap("Undone." if key is Input.UNDO else "Redone.", before, is_newly_stranded)
            case BackAtBookmark(before, is_newly_stranded):
                return self._leap("Back at the bookmark.", before, is_newly_stranded)
            case Rewound(0, _, can_finish):
                return Announcement(_DOUBTS[can_finish] or "The finish can still be reached from here.")
            case Rewound(turns, before, can_finish):
                said = self._leap(f"Undone, {counted(turns, 'turn')}.", before, False)
                return Announcement(with_spaces(said.text, _DOUBTS[can_finish]))
            case HintGiven():
                return self._hint(outcome)
            case _:
                assert_never(outcome)

    def situation(self) -> str:
        session = self._session
        if session.run.state.status != "playing":
            return ended(session).text
        return turn(session.view(), (), self.speech, escape=self._escape())

    def _escape(self) -> Escape:
        room = self._session
        if not (isinstance(room, RoomSession) and self._context.by_ear and not room.live and is_cornered(room.view())):
            return "unknown"
        try:
            return first_move_out(room.state) or "none"
        except OutOfBudget:
            return "unknown"

    def moves_so_far(self) -> str:
        """Those that were not undone, with a count for a repeated one."""
        session = self._session
        if not isinstance(session, RoomSession) or session.live:
            return f"{capital(counted(session.run.state.moves, 'move'))} so far."
        runs = [(Input(key), len(list(same))) for key, same in groupby(kept_turns(session.run.inputs))]
        told = [self.speech.way(key.word) + (f" {times} times" if times > 1 else "") for key, times in runs]
        which = "The last moves" if len(told) > _MOVES_TOLD else "Moves so far"
        return f"{which}: {', '.join(told[-_MOVES_TOLD:]) or 'none'}."

    def last_turn_in_full(self) -> str:
        """Or what an undo or a redo changed."""
        view = self._session.view()
        if self._last_turn or self._view_before is self._told_view:
            return (
                with_spaces(*in_full(view, self._last_turn, self.speech), *(stop.why for stop in self._stops()))
                or "Nothing has changed."
            )
        return with_spaces(*changes(self._view_before, view, self.speech)) or "Nothing has changed."

    def _refusal(self, refusal: Refusal) -> Announcement:
        session = self._session
        if refusal is Refusal.RUN_IS_OVER:
            return ended(session)
        if refusal is Refusal.NO_JUMPS:
            return Announcement(
                "No jumps remain." if session.playlist.level.jumps else "This room allows no jumps.", "bad"
            )
        if refusal is Refusal.NO_WAY_REMAINS:
            return Announcement(with_spaces("No way to the finish remains.", ways_on(session)), "bad")
        return Announcement(_REFUSALS[refusal].format(menu=self._context.how_to("menu")))

    def _notice(self, notice: Notice) -> Announcement | None:
        session = self._session
        match notice:
            case Notice.MAZE_STEPPED:
                return Announcement(self.situation())
            case Notice.MAZE_FINISHED:
                if session.run.state.status == "completed":
                    return ended(session)
                done, opening = f"Level {session.card().number - 1} finished", next_maze(session, self.situation())
                return Announcement(f"{done}. Score {session.card().score}. {opening}", "good", done)
            case Notice.BOOKMARK_SET:
                moves = counted(session.run.state.moves, "move")
                return Announcement(f"Bookmark set, after {moves}. {self._context.how_to('go to bookmark')} to return.")
            case Notice.FOUND_STRANDED:
                return self._turn(() if session.live else self._last_turn, is_newly_stranded=True)
            case Notice.CHECK_IS_SLOW:
                return self._for_a_listener("Checking for a way to the finish... Press escape to cancel.")
            case Notice.CHECK_IS_OVER:
                return self._for_a_listener("The check is over.")
            case Notice.TIME_STOPPED:
                return Announcement("Time has stopped, since no key has come for a long while. Move or wait to go on.")
            case _:
                assert_never(notice)

    def _for_a_listener(self, text: str) -> Announcement | None:
        """A screen shows it by itself. Speech may cut the turn's sentence short, so its danger is said again."""
        told = with_spaces(danger(self._session.view(), self.speech), text)
        return Announcement(told) if self._context.by_ear else None

    def _bump(self, bump: MazeBump) -> Announcement:
        view, what = self._session.view(), f"{capital(bump.obstacle)} {self.speech.way(bump.key.word)}."
        if view.status == "deadlocked":
            return Announcement(with_spaces(what, ended(self._session).text), "bad")
        if not view.strict:
            return Announcement(what, "bad")
        cost = "The same failure again costs nothing." if bump.is_repeated else "One failure."
        text = with_spaces(what, "" if self.speech.brief else cost, "Another, different one ends the run.")
        return Announcement(text, "bad")

    def _is_news_in_live_play(self, events: Sequence[Event]) -> bool:
        view = self._session.view()
        near = any(event.kind is EventKind.WARNED and in_reach(view).intersection(event.cells) for event in events)
        return near or any(event.kind in _OF_THE_BALL for event in events) or bool(news(view, events, self.speech))

    def _turn(self, events: Sequence[Event], is_newly_stranded: bool, travelled: str = "") -> Announcement:
        room, view = self._session, self._session.view()
        assert isinstance(room, RoomSession)
        if view is not self._told_view:
            self._view_before, self._told_view = self._told_view, view
        self._last_turn = events
        if view.status != "playing":
            return ended(room)
        lost = self._stranding() if is_newly_stranded else ""
        text = turn(view, events, self.speech, travelled, lost, self._view_before, self._escape())
        stops = () if travelled else self._stops()
        if self.speech.sees_the_board and not lost:
            text = with_spaces(text, *list(dict.fromkeys(stop.why for stop in stops))[:2])
        return Announcement(text, "bad" if lost else "text", stops=stops)

    def _stops(self) -> tuple[Stop, ...]:
        """In the last turn, if that was one tilt in a puzzle."""
        view, tilts = self._session.view(), [event.key for event in self._last_turn if event.key in STEPS]
        is_one_tilt = len(tilts) == 1 and view.forecasts is not None
        return tuple(stops_in(self._view_before, view, tilts[0])) if is_one_tilt else ()

    def _stranding(self) -> str:
        session = self._session
        return with_spaces("Stranded: no way to the finish remains.", why_stranded(session.view()), ways_on(session))

    def _arrival(self, journey: Journey, is_newly_stranded: bool) -> Announcement:
        moves, is_in_a_room = counted(journey.inputs, "move"), isinstance(self._session, RoomSession)
        if isinstance(journey, WaitUntilChange):
            waited = f"Waited {counted(journey.inputs, 'turn')}." if journey.inputs else "No time to wait."
            return self._turn(journey.events, is_newly_stranded, waited)
        if not journey.inputs:
            lost = self._stranding() if is_newly_stranded else ""
            return Announcement(
                with_spaces("Not that way." if is_in_a_room else "That way is shut.", self.situation(), lost)
            )
        if not is_in_a_room:
            is_at_a_junction = isinstance(journey, CorridorJourney)
            there = junction(self._session.view(), self.speech) if is_at_a_junction else self.situation()
            return Announcement(f"{moves}. {there}")
        short = len(journey.route) - journey.inputs if isinstance(journey, RouteJourney) else 0
        cause = journey.interruption and journey.interruption.thing
        why = f" for the {cause.kind}" if cause else " before danger"
        travelled = f"{moves}; paused{why}, {short} to go." if short else f"{moves}."
        return self._turn(journey.events, is_newly_stranded, travelled)

    def _leap(self, preface: str, before: View, is_newly_stranded: bool) -> Announcement:
        """To a moment that no turn has just led to."""
        view = self._session.view()
        self._view_before, self._told_view, self._last_turn = before, view, ()
        is_over = view.status != "playing"
        now = (
            ended(self._session).text if is_over else turn(view, (), self.speech, before=before, escape=self._escape())
        )
        if is_newly_stranded:
            return Announcement(with_spaces(preface, now, self._stranding()), "bad")
        return Announcement(with_spaces(preface, now))

    def _hint(self, given: HintGiven) -> Announcement:
        session = self._session
        said = hint_words(given.hint, session.run.state.level, session.view(), self.speech)
        rule = COST_OF_A_HINT if isinstance(session, RoomSession) else "This run now counts as assisted."
        cost = rule if given.is_the_first else ""
        more = f"{self._context.how_to('hint')} for more." if given.has_more else ""
        return said._replace(text=with_spaces(said.text, cost, more))
