"""What a tilt, a click, Pause and Escape do, which depends on the mode."""

from collections.abc import Callable
from dataclasses import replace

from ...engine.grid import EDGE, WALL, Place, beside
from ...engine.inputs import JUMPS, STEPS, Input
from ...view.speech import cells
from ..input.commands import Action, DirectedCommand, FollowCorridor, LookAlong, Move
from ..modes import ChoosingDirection, Mode, MovingCursor, Paused, Playing, cursor_of
from ..reply import Announcement, Reply, says
from ..run_manager import RunManager
from ..sessions.room import RoomSession
from ..sessions.session import Session
from ..travel.journeys import CorridorJourney, WaitUntilChange
from ..travel.routes import move_to
from . import travel

CHOOSING_A_JUMP = ChoosingDirection(lambda key: Move(JUMPS[STEPS.index(key)]))


class BoardControls:
    def __init__(self, runs: RunManager) -> None:
        self._runs, self._context = runs, runs.context

    @property
    def _session(self) -> Session:
        return self._runs.session

    def _enter(self, mode: Mode, reply: Reply) -> Reply:
        self._session.mode = mode
        return reply

    def steer(self, act: Callable[[], Announcement | None]) -> Reply:
        """Anything that moves the ball goes through here."""
        if isinstance(self._session.mode, Paused):
            return self._still_paused()
        self._session.mode = Playing()
        return self._runs.play(act)

    def tilt(self, key: Input, repeat: bool = False) -> Reply:
        match self._session.mode:
            case MovingCursor(cursor):
                moved = cursor if key is Input.WAIT else beside(cursor, key, 2 if key in JUMPS else 1)
                return self._move_cursor_to(cursor if self._session.view().ground.at(moved) == EDGE else moved)
            case ChoosingDirection(command_for, cursor) if key in STEPS:
                self._session.mode = MovingCursor(cursor) if cursor else Playing()
                return self.obey(command_for(key), repeat)
        return self.steer(lambda: self._session.move(key, repeat))

    def obey(self, command: DirectedCommand, repeat: bool = False) -> Reply:
        session = self._session
        match command:
            case Move(key):
                return self.tilt(key, repeat)
            case FollowCorridor(key):
                return self.steer(lambda: session.set_out(CorridorJourney(key)))
            case LookAlong(key):
                return says(cells.look_along(session.view(), key, session.speech, self.cursor_or_origin))

    @property
    def _cursor(self) -> Place | None:
        return cursor_of(self._session.mode)

    @property
    def cursor_or_origin(self) -> Place | None:
        return self._cursor or self._session.queries.origin(self._session.view())

    def click(self, place: Place) -> Reply:
        if self._cursor:
            return self._move_cursor_to(place)
        view = self._session.view()
        key = move_to(view, place)
        # A machine or a gate that stands in the way is clicked to be asked about, and not to be bumped.
        if key and not (view.things_at(place) and view.ground.at(place) == WALL):
            return self.tilt(key)
        return self.steer(lambda: travel.walk_to(self._session, place))

    def go(self) -> Reply:
        """To the cursor, or else to the chosen thing."""
        session = self._session
        targets = {self._cursor} if self._cursor else session.queries.destinations(session.view())
        return self.steer(lambda: travel.go(session, targets))

    def wait_until_change(self) -> Reply:
        session = self._session
        if isinstance(session, RoomSession):
            return self.steer(lambda: session.set_out(WaitUntilChange(session.view())))
        return self.steer(lambda: session.move(Input.WAIT))

    def one_tick(self) -> Reply:
        session = self._session
        return self.steer(session.one_tick if isinstance(session, RoomSession) else lambda: session.move(Input.WAIT))

    def begin_a_jump(self, repeat: bool) -> Reply:
        session = self._session
        if not isinstance(session, RoomSession):
            return Reply(session.move(Input.JUMP_UP))
        if session.state.status != "playing":
            if repeat:
                session.jump_is_held()
            return Reply()
        refusal = session.refusal(Input.JUMP_UP)
        return Reply(refusal) if refusal else self.ask_direction(CHOOSING_A_JUMP, "Jump which way?")

    def ask_direction(self, choosing: ChoosingDirection, question: str) -> Reply:
        if choosing.command is LookAlong:
            choosing = replace(choosing, cursor=self._cursor)
        if isinstance(self._session.mode, Paused):
            return self._enter(Paused(choosing), self._still_paused())
        return self._enter(choosing, says(question))

    def switch_cursor(self, action: Action) -> Reply:
        if self._cursor:
            return self.escape()
        view = self._session.view()
        how = f"Arrows review. {self._context.how_to(action.value)} to play on."
        place = self.cursor_or_origin or view.ball
        return self._enter(MovingCursor(place), says(f"{cells.label(view, place, self._session.speech)} {how}"))

    def _move_cursor_to(self, cursor: Place) -> Reply:
        return self._enter(MovingCursor(cursor), Reply(travel.pick(self._session, self._session.view(), cursor)))

    def escape(self) -> Reply:
        session = self._session
        had_origin = self.cursor_or_origin is not None
        session.queries.forget_origin()
        if isinstance(session.mode, MovingCursor | ChoosingDirection) or (
            had_origin and isinstance(session.mode, Playing)
        ):
            return self._enter(Playing(), says(session.situation()))
        if isinstance(session, RoomSession) and session.check.showing:
            session.cancel_check()
            return says(f"Cancelled. {session.situation()}")
        return Reply()

    def switch_pause(self) -> Reply:
        session, mode = self._session, self._session.mode
        if not isinstance(mode, Paused):
            return self._enter(Paused(mode if isinstance(mode, ChoosingDirection) else Playing()), self._still_paused())
        session.go_on()
        return self._enter(mode.then, says(session.situation()))

    def _still_paused(self) -> Reply:
        return says(f"Paused. {self._context.how_to('pause')} to go on.")
