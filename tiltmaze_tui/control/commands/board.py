"""The commands that act on the board. What a tilt, a click, Pause and Escape do depends on the mode."""

from collections.abc import Callable
from dataclasses import replace
from typing import assert_never

from ...analysis.budget import OutOfBudget
from ...engine.grid import EDGE, WALL, Place, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...engine.level import ROOM_RULES
from ...game.input.commands import Action, BoardCommand, ClickCell, FollowCorridor, LookAlong, Move
from ...game.sessions.hints import Hint
from ...game.sessions.outcomes import Outcome, Refusal
from ...game.sessions.session import Session
from ...game.travel.journeys import CorridorJourney, Journey, WaitUntilChange
from ...game.travel.routes import move_to
from ...storage.text import InputError
from ...view.speech import cells
from ...view.speech.things import whole_room
from ..modes import ChoosingDirection, Mode, MovingCursor, Paused, Playing, cursor_of
from ..narration.announcement import Announcement
from ..reply import Reply, Work, says
from . import replay, travel
from .runs import RunCommands

CHOOSING_A_JUMP = ChoosingDirection(lambda key: Move(JUMPS[STEPS.index(key)]))
_STEER = (Action.GO, Action.WAIT_ON, Action.TICK)


class BoardCommands:
    def __init__(self, runs: RunCommands) -> None:
        self._runs, self._game, self._context = runs, runs.game, runs.game.context

    @property
    def _session(self) -> Session:
        return self._game.session

    def obey(self, command: BoardCommand, mode: Mode, repeat: bool) -> Reply:
        session = self._session
        if isinstance(mode, Paused) and (isinstance(command, Move | FollowCorridor | ClickCell) or command in _STEER):
            return self._still_paused(mode)
        match command, mode:
            case Move(key), MovingCursor(cursor):
                moved = cursor if key is Input.WAIT else beside(cursor, key, 2 if key in JUMPS else 1)
                return self._move_cursor_to(cursor if session.view().ground.at(moved) == EDGE else moved)
            case Move(key), ChoosingDirection(command_for, cursor) if key in STEPS:
                before = MovingCursor(cursor) if cursor else Playing()
                reply = self.obey(command_for(key), before, repeat)
                return reply._replace(mode=reply.mode or before)
        match command:
            case Move(key):
                return (
                    Reply() if self._would_fail_by_being_held(key, repeat) else self._played(session.move(key, repeat))
                )
            case FollowCorridor(key):
                return self._played(session.set_out(CorridorJourney(key)))
            case LookAlong(key):
                return says(cells.look_along(session.view(), key, self._runs.narrator.speech, self._origin(mode)))
            case ClickCell(place):
                return self._move_cursor_to(place) if cursor_of(mode) else self._click(place)
            case Action():
                return self._act(command, mode, repeat)
            case _:
                assert_never(command)

    def _act(self, action: Action, mode: Mode, repeat: bool) -> Reply:
        session, room, runs = self._session, self._game.room, self._runs
        match action:
            case Action.JUMP:
                return self._begin_a_jump(mode, repeat)
            case Action.FOLLOW:
                return self._ask_direction(ChoosingDirection(FollowCorridor), "Follow?", mode)
            case Action.LINE:
                return self._ask_direction(ChoosingDirection(LookAlong, cursor_of(mode)), "Look which way?", mode)
            case Action.GO:
                cursor, view = cursor_of(mode), session.view()
                targets = {cursor} if cursor else runs.queries.destinations(view)
                return self._travel(travel.journey_to(targets, view, runs.queries, runs.narrator.speech))
            case Action.WAIT_ON:
                return self._played(session.set_out(WaitUntilChange(room.view())) if room else session.move(Input.WAIT))
            case Action.TICK:
                return self._played(room.one_tick() if room else session.move(Input.WAIT))
            case Action.BOARD if not self._context.capabilities.draws:
                runs.advice.has_read_a_room |= room is not None
                return says(whole_room(session.view(), runs.narrator.speech))
            case Action.BOARD | Action.CURSOR:
                return self._escape(mode) if cursor_of(mode) else self._begin_a_review(action, mode)
            case Action.PAUSE:
                return self._switch_pause(mode)
            case Action.ESCAPE:
                return self._escape(mode)
            case Action.REPLAY:
                return replay.watch_death(session, runs.narrator)
            case Action.HINT:
                return Reply(work=Work("Looking for a hint", _hint_search(session), self._hint, yields_to_a_move=True))
            case Action.UNDO | Action.REWIND:
                return self._undo(action)
            case Action.REDO:
                return self._told(session.retrace(Input.REDO))
            case Action.SET_BOOKMARK:
                return self._told(room.set_bookmark() if room else Refusal.NO_BOOKMARKS_HERE)
            case Action.GO_TO_BOOKMARK:
                return self._told(room.go_to_bookmark() if room else Refusal.NO_BOOKMARKS_HERE)
            case _:
                assert_never(action)

    def _played(self, outcome: Outcome | None) -> Reply:
        reply = self._runs.reply_to(outcome)
        return reply._replace(mode=reply.mode or Playing())

    def _told(self, outcome: Outcome | None) -> Reply:
        return Reply(self._runs.narrator.tell(outcome))

    def _would_fail_by_being_held(self, key: Input, repeat: bool) -> bool:
        """A key that is typed quickly looks like a held one, so only a move that would fail is left out."""
        if not self._runs.is_held_from_the_finish(Move(key), repeat):
            return False
        view = self._session.view()
        return view.status == "playing" and key not in (view.choices() if view.game == ROOM_RULES else view.landings())

    def _click(self, place: Place) -> Reply:
        view, runs = self._session.view(), self._runs
        key = move_to(view, place)
        # A machine or a gate that stands in the way is clicked to be asked about, and not to be bumped.
        if key and not (view.things_at(place) and view.ground.at(place) == WALL):
            return self._played(self._session.move(key))
        picked = runs.queries.pick(view, place, runs.narrator.speech)
        reply = self._travel(travel.walk_to(place, view, picked))
        return reply._replace(said=reply.said or picked)

    def _travel(self, journey: Journey | Announcement) -> Reply:
        if isinstance(journey, Announcement):
            return self._played(None)._replace(said=journey)
        return self._played(self._session.set_out(journey))

    def _hint(self, hint: Hint | None) -> Reply:
        reply = self._told(self._session.take_hint(hint))
        if reply.said and reply.said.picked:
            self._runs.queries.choose(self._session.view(), reply.said.picked)
        return reply

    def _undo(self, action: Action) -> Reply:
        """It goes further than one step for a stranded ball, and after a restart."""
        if (room := self._game.room) is None:
            return self._told(self._session.retrace(Input.UNDO))
        # A program that sends undo counts on one step, and has `rewind` for more.
        is_stranded = room.stranded and room.state.status == "playing" and self._context.capabilities.keys
        if action is Action.REWIND or is_stranded:
            work = Work("Looking back", room.rewind_search(), lambda found: self._told(room.rewind(found)))
            return Reply(work=work._replace(yields_to_a_move=True))
        if not room.run.counter.timeline.past and self._game.can_undo_the_restart:
            return self._runs.undo_the_restart()
        return self._told(room.retrace(Input.UNDO))

    def _begin_a_jump(self, mode: Mode, repeat: bool) -> Reply:
        if (room := self._game.room) is None:
            return self._told(self._session.move(Input.JUMP_UP))
        if room.state.status != "playing":
            if repeat:
                room.jump_is_held()
            return Reply()
        if not room.can_jump:
            return self._told(Refusal.NO_JUMPS)
        return self._ask_direction(CHOOSING_A_JUMP, "Jump which way?", mode)

    def _ask_direction(self, choosing: ChoosingDirection, question: str, mode: Mode) -> Reply:
        if isinstance(mode, Paused):
            return self._still_paused(replace(mode, then=choosing))
        return says(question, mode=choosing)

    def _origin(self, mode: Mode) -> Place | None:
        """The review cursor, or else the thing that was last stepped to."""
        return cursor_of(mode) or self._runs.queries.origin(self._session.view())

    def _begin_a_review(self, action: Action, mode: Mode) -> Reply:
        view = self._session.view()
        place, how = self._origin(mode) or view.ball, f"Arrows review. {self._context.how_to(action.value)} to play on."
        return says(f"{cells.label(view, place, self._runs.narrator.speech)} {how}", mode=MovingCursor(place))

    def _move_cursor_to(self, cursor: Place) -> Reply:
        runs = self._runs
        return Reply(runs.queries.pick(self._session.view(), cursor, runs.narrator.speech), MovingCursor(cursor))

    def _escape(self, mode: Mode) -> Reply:
        room, situation, had_origin = self._game.room, self._runs.narrator.situation, self._origin(mode) is not None
        self._runs.queries.forget_origin()
        if isinstance(mode, MovingCursor | ChoosingDirection) or (had_origin and isinstance(mode, Playing)):
            return says(situation(), mode=Playing())
        if room and room.check.showing:
            room.cancel_check()
            return says(f"Cancelled. {situation()}")
        return Reply()

    def _switch_pause(self, mode: Mode) -> Reply:
        if not isinstance(mode, Paused):
            return self._still_paused(Paused(mode if isinstance(mode, ChoosingDirection) else Playing()))
        self._session.go_on()
        return says(self._runs.narrator.situation(), mode=mode.then)

    def _still_paused(self, mode: Paused) -> Reply:
        return says(f"Paused. {self._context.how_to('pause')} to go on.", mode=mode)


def _hint_search(session: Session) -> Callable[[], Hint | None]:
    search = session.hint_search()

    def within_its_budget() -> Hint | None:
        try:
            return search()
        except OutOfBudget:
            raise InputError("This room has too many possibilities to search for a hint") from None

    return within_its_budget
