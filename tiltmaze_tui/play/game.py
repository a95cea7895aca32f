"""The running game: a command goes in, and a reply comes out.

What a maze's first screen does not need is imported when it is first used.
"""

import os
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import assert_never

from ..engine.grid import EDGE, WALL, Place, beside
from ..engine.inputs import JUMPS, STEPS, Input
from ..view.cues import Cue, cues_of
from ..view.frame import Scorecard, View
from ..view.speech import cells
from .commands import (
    Act,
    Ask,
    ChangeSetting,
    Click,
    Follow,
    GameCommand,
    Hear,
    LookAlong,
    Make,
    Move,
    Open,
    OpenCode,
    Pick,
    ReadRow,
    Rebind,
    Show,
    TableOf,
    Watch,
)
from .courses import Course, in_series, open_code, open_course, share_code
from .modes import Aiming, Cheering, Mode, Paused, Playing, Reviewing, Watching, Working
from .reply import Ranking, Reply, Said, says
from .sessions.travel import Corridor, Vigil
from .succession import Succession

_ONLY_TELL = Ask | Show | LookAlong | Pick | ReadRow | Hear
_LOOK_AT_WORK_MS = 30
_JUMP = Aiming(lambda key: Move(JUMPS[STEPS.index(key)]))


class Game(Succession):
    def view(self) -> View:
        return self.mode.playback.view() if isinstance(self.mode, Watching) else self.session.view()

    def card(self) -> Scorecard:
        return self.mode.playback.card() if isinstance(self.mode, Watching) else self.session.card()

    def set_absent(self, reason: str, absent: bool) -> None:
        """A page covers the game, say, or the terminal has lost the focus. Time stops or restarts to suit."""
        (self._absences.add if absent else self._absences.discard)(reason)
        self.session.hold(bool(self._absences) or isinstance(self.mode, Reviewing | Paused | Watching | Working))
        if self._absences and isinstance(self.mode, Watching) and not self.mode.playback.of_death:
            self.mode.playback.play(False)

    def ms_to_pump(self) -> float | None:
        if isinstance(self.mode, Working) or self.around.preparer.is_busy:
            return _LOOK_AT_WORK_MS
        if isinstance(self.mode, Cheering):
            return max(0.0, self.mode.until_ms - self.around.clock.ms())
        return (self.mode.playback if isinstance(self.mode, Watching) else self.session).ms_to_pump()

    def pump(self, hurry: bool = False) -> Reply:
        """Let the clock act: live ticks, a journey, a check or a replay.

        With `hurry` a command waits: a journey by turns is made at once, and news that its reply would drown is kept.
        """
        session = self.session
        if isinstance(self.mode, Watching):
            from . import watching

            return watching.pump(self.mode.playback, self.around)
        if isinstance(working := self.mode, Working):
            if not working.errand.is_done() or (hurry and working.for_a_hint):
                return Reply(redraw=False)
            self.mode = Playing()
            return working.then(working.errand.result())
        if isinstance(self.mode, Cheering):
            return self._enter(Playing(), Reply()) if self.ms_to_pump() == 0 else Reply(redraw=False)
        if self.room and self.room.replay_at is not None and session.ms_to_pump() == 0:
            return self._act(Act.REPLAY, repeat=False)
        if session.ms_to_pump() is None:
            return Reply(redraw=False)
        looks = session.looks(), self.is_checking
        reply = self._play(session.catch_up if hurry else session.pump)
        return reply._replace(redraw=bool(reply.said or reply.sounds) or looks != (session.looks(), self.is_checking))

    @property
    def is_checking(self) -> bool:
        """A check for a stranded ball has run long enough to be shown, and so can be cancelled."""
        return self.room is not None and self.room.check.showing

    def handle(self, command: GameCommand, repeat: bool = False) -> Reply:
        """`repeat` is set for a key that is being held. Raises InputError, and has then changed nothing."""
        if isinstance(self.mode, Watching):
            from . import watching

            self.mode, reply = watching.handle(self.mode, command, repeat, self.session)
            if reply is not None:
                return reply
        if isinstance(working := self.mode, Working) and not isinstance(command, _ONLY_TELL):
            if command is Act.HINT or (isinstance(command, Move | Click | Follow) and not working.for_a_hint):
                return self._still_working(working)
            self._stop_work()
            if command is Act.ESCAPE:
                return says("Cancelled.")
        if isinstance(self.mode, Cheering):
            self.mode = Playing()
        session = self.session
        match command:
            case Move(key):
                return self._tilt(key, repeat)
            case Follow(key):
                return self._steer(lambda: session.set_out(Corridor(key)))
            case LookAlong(key):
                cursor = self.mode.cursor if isinstance(self.mode, Reviewing) else None
                return says(cells.look_along(self.view(), key, session.manner, cursor))
            case Click(place):
                return self._click(place)
            case Pick(target):
                return self._pick(target)
            case Act():
                return self._act(command, repeat)
            case Ask():
                return session.survey.answer(command, self.view(), self.card(), session.manner)
            case Show.SHARE:
                self._stop_work()
                code = partial(share_code, session.course.pack, session.run.state.level)
                return self._aside("Making the code", code, lambda _: Reply(page=Show.SHARE))
            case Show():
                return Reply(page=command)
            case ReadRow(row):
                return session.survey.read_row(self.view(), row, session.manner)
            case Open(course):
                ready = course.with_par if isinstance(course, Course) else lambda: open_course(course).with_par()
                return self._aside("Opening", ready, self._open)
            case OpenCode(code):
                most = self.around.host.code_cells if self.around.host else None
                return self._aside("Opening", partial(open_code, code, most), self._open)
            case TableOf(day):
                return self._table(day or self.around.clock.today())
            case Make(source):
                return self._aside("Making the level", partial(in_series, source), self._open)
            case Watch(record):
                from . import watching
                from .playback import Playback

                frames = partial(Playback.of_record, record, self.around.clock)
                return self._aside(
                    "Loading", frames, lambda found: self._enter(*watching.watch_run(found, self.around))
                )
            case ChangeSetting(name):
                return self._change_setting(name)
            case Rebind(name, keys):
                return Reply(remark=self.around.settings.rebind(name, keys))
            case Hear(sound):
                return Reply(
                    sounds=[Cue(sound)], remark=f"[{sound}]" + " Sound is muted." * (not self.around.settings["sound"])
                )
            case _:
                assert_never(command)

    def _act(self, act: Act, repeat: bool) -> Reply:
        session, around = self.session, self.around
        match act:
            case Act.JUMP:
                return self._aim_jump(repeat)
            case Act.RESTART:
                return self._open(session.course.restarted(), "Restarted.")
            case Act.FOLLOW | Act.LINE:
                follow = act is Act.FOLLOW
                return self._aim(Aiming(Follow if follow else LookAlong), "Follow?" if follow else "Look which way?")
            case Act.GO:
                from .sessions import steering

                cursor = [self.mode.cursor] if isinstance(self.mode, Reviewing) else None
                return self._steer(lambda: steering.go(session, cursor or session.survey.destinations(session.view())))
            case Act.WAIT_ON:
                waits = self.room is not None
                return self._steer(
                    lambda: session.set_out(Vigil(session.view())) if waits else session.move(Input.WAIT)
                )
            case Act.BOARD if not around.front.draws:
                return says(cells.read_board(self.view(), session.manner))
            case Act.BOARD | Act.CURSOR:
                return self._review(act)
            case Act.REPLAY:
                from . import watching

                return self._enter(*watching.watch_death(session, self.mode))
            case Act.HINT:
                found = session.hint_search()
                return self._aside("Looking for a hint", found, lambda hint: Reply(session.take_hint(hint)), True)
            case Act.UNDO | Act.REDO:
                return Reply(session.retrace(Input.UNDO if act is Act.UNDO else Input.REDO))
            case Act.PAUSE:
                return self._pause()
            case Act.PACE:
                return self._switch_pace()
            case Act.PRACTICE:
                return self._switch_practice()
            case Act.MUTE:
                return says(around.settings.cycle("sound"))
            case Act.DAILY:
                from . import daily

                return self.handle(Make(daily.source_for(around.archive, around.clock)))
            case Act.ENDLESS | Act.ENDLESS_PUZZLES:
                return self.handle(Make(f"{act.value.replace(' ', '-')}/{int.from_bytes(os.urandom(3))}/1"))
            case Act.CLASSIC | Act.TRIALS:
                return self._open(open_course(act.value))
            case Act.LAST_ROOM:
                return self._open(self._last_room) if self._last_room else says("No room has been cleared yet.")
            case Act.SPACING:
                return says(
                    around.settings.set("spacing", "single" if around.settings["spacing"] == "double" else "double")
                )
            case Act.TICK:
                return self._steer(self.room.one_tick if self.room else lambda: session.move(Input.WAIT))
            case Act.ESCAPE:
                return self._escape()
            case _:
                assert_never(act)

    def _table(self, day: date) -> Reply:
        if (host := self.around.host) is None:
            return says("Only a host has a table of the day's best.")
        host.enter()
        return self._aside(
            "Replaying the entries", partial(host.table, day), lambda found: Reply(page=Ranking(day, found))
        )

    def _enter(self, mode: Mode, reply: Reply) -> Reply:
        self.mode = mode
        return reply

    def _tilt(self, key: Input, repeat: bool) -> Reply:
        match self.mode:
            case Reviewing(cursor):
                moved = beside(cursor, key, 1 + (key in JUMPS)) if key is not Input.WAIT else cursor
                return self._review_at(moved if self.view().ground.at(moved) != EDGE else cursor)
            case Aiming(command) if key in STEPS:
                self.mode = Playing()
                return self.handle(command(key), repeat)
        return self._steer(lambda: self.session.move(key, repeat))

    def _click(self, place: Place) -> Reply:
        if isinstance(self.mode, Reviewing):
            return self._review_at(place)
        from .sessions import routes, steering

        view = self.view()
        key = routes.move_to(view, place)
        # A machine or a gate that stands in the way is clicked to be asked about, and not to be bumped.
        if key and not (view.things_at(place) and view.ground.at(place) == WALL):
            return self._tilt(key, repeat=False)
        return self._steer(lambda: steering.walk_to(self.session, place))

    def _steer(self, play: Callable[[], Said | None]) -> Reply:
        if isinstance(self.mode, Paused):
            return self._still_paused()
        self.mode = Playing()
        return self._play(play)

    def _play(self, play: Callable[[], Said | None]) -> Reply:
        session = self.session
        was_playing = session.run.state.status == "playing"
        said, events = play(), session.take_events()
        reply = Reply(said, None, events, cues_of(session.run.state.place, events) if self.around.front.keys else ())
        if session.run.state.status == "completed" and (was_playing or not session.course.is_last):
            return self._after_the_clear(reply)
        self._look_ahead(session.course)
        return reply

    def _aim_jump(self, repeat: bool) -> Reply:
        if (session := self.room) is None:
            return Reply(self.session.move(Input.JUMP_UP))
        if session.state.status != "playing":
            if repeat:
                session.jump_is_held()
            return Reply()
        refusal = session.refusal(Input.JUMP_UP)
        return Reply(refusal) if refusal else self._aim(_JUMP, "Jump which way?")

    def _aim(self, aiming: Aiming, question: str) -> Reply:
        if isinstance(self.mode, Paused):
            return self._enter(Paused(aiming), self._still_paused())
        return self._enter(aiming, says(question))

    @property
    def aims_a_jump(self) -> bool:
        return self.mode is _JUMP

    def _review(self, act: Act) -> Reply:
        if isinstance(self.mode, Reviewing):
            return self._escape()
        view = self.view()
        how = f"Arrows review. {self.around.how_to(act.value)} to play on."
        return self._enter(Reviewing(view.ball), says(f"{cells.label(view, view.ball, self.session.manner)} {how}"))

    def _pick(self, target: Place | str) -> Reply:
        from .sessions import steering

        return Reply(steering.pick(self.session, self.view(), target))

    def _review_at(self, cursor: Place) -> Reply:
        return self._enter(Reviewing(cursor), self._pick(cursor))

    def _escape(self) -> Reply:
        if isinstance(self.mode, Reviewing | Aiming):
            return self._enter(Playing(), says(self.session.situation()))
        if self.room and self.is_checking:
            self.room.cancel_check()
            return says(f"Cancelled. {self.session.situation()}")
        return Reply()

    def _still_paused(self) -> Reply:
        return says(f"Paused. {self.around.how_to('pause')} to go on.")

    def _pause(self) -> Reply:
        if not isinstance(self.mode, Paused):
            return self._enter(Paused(self.mode if isinstance(self.mode, Aiming) else Playing()), self._still_paused())
        self.session.go_on()
        return self._enter(self.mode.then, says(self.session.situation()))
