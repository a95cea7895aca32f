"""The running game: a command goes in, and a reply comes out.

What a maze's first screen does not need is imported when it is first used.
"""

import os
from collections.abc import Callable
from typing import assert_never

from ..engine.grid import EDGE, WALL, Place, beside
from ..engine.inputs import JUMPS, STEPS, Input
from ..records.record import Record
from ..storage.text import InputError
from ..view.cues import Cue, cues_of
from ..view.frame import Scorecard, View
from ..view.speech import cells
from ..view.speech.words import sentence
from .commands import (
    Act,
    Ask,
    ChangeSetting,
    Click,
    Follow,
    GameCommand,
    Hear,
    LookAlong,
    Move,
    Open,
    Pick,
    ReadRow,
    Rebind,
    Show,
    Watch,
)
from .courses import Course, course_of, endless, open_course, require_turns
from .modes import Aiming, Cheering, Mode, Paused, Playing, Reviewing, Watching
from .reply import Cleared, Reply, Said, says
from .run import Run
from .session import Session
from .surroundings import Surroundings
from .travel import Corridor, Vigil, move_to

_CHEER_MS = 1100
_JUMP = Aiming(lambda key: Move(JUMPS[STEPS.index(key)]))


class Game:
    def __init__(self, around: Surroundings, course: Course, taken_up: Record | None = None) -> None:
        self.around = around
        self.mode: Mode = Playing()
        self.session = self._session_on(course, taken_up)
        self._absences: set[str] = set()
        self._previous: Record | None = None
        self._last_room: Course | None = None
        self._warned_of_lag = self._told_of_keys = False
        self.greeting = Said(
            sentence("Your unfinished run is taken up." if taken_up else "", self._opening(bool(taken_up)))
        )

    @classmethod
    def where_left(cls, around: Surroundings) -> "Game":
        """The newest unfinished run, or else Classic."""
        found = around.archive.take_up() if around.front.keys else None
        if found is None:
            return cls(around, open_course("classic"))
        conditions = found[0].conditions
        # An undo makes a practice run of a room by turns, without the player being in practice mode.
        around.practice = conditions.practice and (conditions.game, conditions.pace) != ("traps", "turns")
        if conditions.game == "traps" and around.front.draws:
            around.chosen_pace = conditions.pace
        return cls(around, course_of(*found), found[0])

    def close(self) -> None:
        self.session.hurry()
        self.session.leave(resumable=True)
        self.around.archive.close()

    def view(self) -> View:
        return self.mode.playback.view() if isinstance(self.mode, Watching) else self.session.view()

    def card(self) -> Scorecard:
        return self.mode.playback.card() if isinstance(self.mode, Watching) else self.session.card()

    def latest_record(self) -> Record | None:
        return self.session.run.record() if self.session.run.begun else self._previous

    def take_news(self) -> str:
        """Trouble with saving or with the settings. Each piece is given once."""
        news, problems = self.around.archive.news, self.around.settings.problems
        return sentence(*(problems.pop(0) for _ in range(len(problems))), *(news.popleft() for _ in range(len(news))))

    def set_absent(self, reason: str, absent: bool) -> None:
        """A page covers the game, say, or the terminal has lost the focus. Time stops or restarts to suit."""
        (self._absences.add if absent else self._absences.discard)(reason)
        self.session.hold(bool(self._absences) or isinstance(self.mode, Reviewing | Paused | Watching))
        if self._absences and isinstance(self.mode, Watching) and not self.mode.playback.of_death:
            self.mode.playback.play(False)

    def ms_to_pump(self) -> float | None:
        if isinstance(self.mode, Cheering):
            return max(0.0, self.mode.until_ms - self.around.clock.ms())
        return (self.mode.playback if isinstance(self.mode, Watching) else self.session).ms_to_pump()

    def pump(self, hurry: bool = False) -> Reply:
        """Let the clock act: live ticks, a journey or a replay. With `hurry`, a journey by turns is made at once."""
        session = self.session
        if isinstance(self.mode, Watching):
            from . import watching

            return watching.pump(self.mode.playback, self.around)
        if isinstance(self.mode, Cheering):
            return self._enter(Playing(), Reply()) if self.ms_to_pump() == 0 else Reply(redraw=False)
        if session.room and session.room.replay_at is not None and session.ms_to_pump() == 0:
            return self._act(Act.REPLAY, repeat=False)
        if session.ms_to_pump() is None:
            return Reply(redraw=False)
        looks, reply = (
            session.looks(),
            self._play(session.hurry if hurry and session.journey and not session.live else session.pump),
        )
        return reply._replace(redraw=bool(reply.said or reply.sounds) or looks != session.looks())

    def handle(self, command: GameCommand, repeat: bool = False) -> Reply:
        """`repeat` is set for a key that is being held. Raises InputError, and has then changed nothing."""
        if isinstance(self.mode, Watching):
            from . import watching

            self.mode, reply = watching.handle(self.mode, command, repeat, self.session)
            if reply is not None:
                return reply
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
            case Show():
                return Reply(page=command)
            case ReadRow(row):
                return session.survey.read_row(self.view(), row, session.manner)
            case Open(course):
                return self._open(open_course(course) if isinstance(course, str) else course)
            case Watch(record):
                from . import watching

                return self._enter(*watching.watch_run(record, self.around))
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
                from . import steering

                cursor = [self.mode.cursor] if isinstance(self.mode, Reviewing) else None
                return self._steer(lambda: steering.go(session, cursor or session.survey.destinations(session.view())))
            case Act.WAIT_ON:
                waits = session.room is not None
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
                return Reply(session.hint())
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

                return self._open(daily.todays_course(around.archive, around.clock.utc().date()))
            case Act.ENDLESS:
                return self._open(endless(int.from_bytes(os.urandom(3))))
            case Act.CLASSIC | Act.TRIALS:
                return self._open(open_course(act.value))
            case Act.LAST_ROOM:
                return self._open(self._last_room) if self._last_room else says("No room has been cleared yet.")
            case Act.SPACING:
                return says(
                    around.settings.set("spacing", "single" if around.settings["spacing"] == "double" else "double")
                )
            case Act.TICK:
                return self._steer(session.room.one_tick if session.room else lambda: session.move(Input.WAIT))
            case Act.ESCAPE:
                return self._escape()
            case _:
                assert_never(act)

    def _enter(self, mode: Mode, reply: Reply) -> Reply:
        self.mode = mode
        return reply

    def _session_on(self, course: Course, taken_up: Record | None = None) -> Session:
        around = self.around
        if taken_up:
            run = Run.resumed(taken_up, around.clock)
        else:
            if around.pace == "turns":
                require_turns(course.level)
            conditions = course.conditions(around.pace, around.settings["speed"], around.practice)
            run = Run(
                course.pack_name, conditions, around.clock, around.front.keys, course.source * bool(course.series)
            )
        if run.conditions.game == "classic":
            return Session(course, run, around, bool(taken_up))
        from .live_session import LiveSession
        from .room_session import RoomSession

        return (LiveSession if run.conditions.pace == "live" else RoomSession)(course, run, around, bool(taken_up))

    def _open(self, course: Course, preface: str = "") -> Reply:
        """Leave the present run, and begin a new one."""
        session = self._session_on(course)
        # A look at another pack leaves a run to be taken up later. Starting over in the same one ends it.
        self.session.leave(resumable=self.session.course.pack_name != course.pack_name)
        self._previous = self.latest_record()
        self.session, self.mode = session, Playing()
        return says(sentence(preface, self._opening()))

    def _opening(self, taken_up: bool = False) -> str:
        text = self.session.so_far() if taken_up else self.session.opening()
        around = self.around
        if around.by_ear and self.session.room and not self._told_of_keys:
            self._told_of_keys = True
            keys = f"{around.how_to('overview')} for an overview. {around.how_to('next thing')} for each thing"
            keys += f", then {around.how_to('go').lower()} to travel to it."
            text = f"{text} {keys} {around.how_to('traps')} for how the traps work."
        if around.remote and self.session.live and not self._warned_of_lag:
            self._warned_of_lag = True
            return f"Over SSH, lag eats into warnings. {around.how_to('pace')} to play by turns. {text}"
        return text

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
        view = self.view()
        key = move_to(view, place)
        # A machine or a gate that stands in the way is clicked to be asked about, and not to be bumped.
        if key and not (view.things_at(place) and view.ground.at(place) == WALL):
            return self._tilt(key, repeat=False)
        from . import steering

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
        reply = Reply(said, None, events, cues_of(session.run.state.place, events))
        if not was_playing or session.run.state.status != "completed":
            return reply
        if following := session.course.following(session.run.observer.score):
            reply = reply._replace(said=self._go_on_to(following))
        return reply._replace(page=Cleared(session.course) if session.room else None)

    def _go_on_to(self, following: Course) -> Said:
        """From a completed run. The next opens at once, so that a clear costs no key."""
        session, around = self.session, self.around
        cleared = session.cleared()
        try:
            opened = self._open(following).said
        except InputError as error:
            return cleared._replace(text=f"{cleared.text} {error}.")
        if session.room:
            self._last_room, (moves, won) = session.course, session.room.standing()
            retry = f"{around.how_to('last room')} to retry it."
            if around.front.draws:
                lines = (" ".join("*" * won + "." * (3 - won)), "CLEARED", moves)
                self.mode = Cheering(session.view(), session.card(), lines, around.clock.ms() + _CHEER_MS)
            cleared = cleared._replace(text=sentence(cleared.text, retry * (around.by_ear and won < 3)))
        return cleared._replace(text=sentence(cleared.text, opened.text if opened else ""))

    def _aim_jump(self, repeat: bool) -> Reply:
        if (session := self.session.room) is None:
            return Reply(self.session.move(Input.JUMP_UP))
        if session.state.status != "playing":
            if repeat:
                session.jump_is_held()
            return Reply()
        return self._aim(_JUMP, "Jump which way?")

    def _aim(self, aiming: Aiming, question: str) -> Reply:
        if isinstance(self.mode, Paused):
            return self._enter(Paused(aiming), self._still_paused())
        return self._enter(aiming, says(question))

    @property
    def has_last_room(self) -> bool:
        return self._last_room is not None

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
        from . import steering

        return Reply(steering.pick(self.session, self.view(), target))

    def _review_at(self, cursor: Place) -> Reply:
        return self._enter(Reviewing(cursor), self._pick(cursor))

    def _escape(self) -> Reply:
        if isinstance(self.mode, Reviewing | Aiming):
            return self._enter(Playing(), says(self.session.situation()))
        return Reply()

    def _still_paused(self) -> Reply:
        return says(f"Paused. {self.around.how_to('pause')} to go on.")

    def _pause(self) -> Reply:
        if not isinstance(self.mode, Paused):
            return self._enter(Paused(self.mode if isinstance(self.mode, Aiming) else Playing()), self._still_paused())
        self.session.go_on()
        return self._enter(self.mode.then, says(self.session.situation()))

    def _change_setting(self, name: str) -> Reply:
        around, course, now = self.around, self.session.course, self.session.run.conditions
        if name == "pace" and around.front.draws:
            if around.settings[name] == "live":
                require_turns(course.level)
            around.chosen_pace = None
        remark = around.settings.cycle(name)
        wanted = course.conditions(around.pace, around.settings["speed"], now.practice)
        if name in ("pace", "speed") and (wanted.pace, wanted.speed) != (now.pace, now.speed):
            return self._open(course)._replace(remark=f"{remark} The room starts again.")
        return Reply(remark=remark)

    def _switch_pace(self) -> Reply:
        session = self.session
        if not session.room or not self.around.front.keys:
            return says("Only trap rooms on a terminal have a choice of pace.")
        if session.live:
            require_turns(session.course.level)
        self.around.chosen_pace = "turns" if session.live else "live"
        return self._open(session.course, f"{'By turns' if session.live else 'Live'}, from the start.")

    def _switch_practice(self) -> Reply:
        around, session = self.around, self.session
        around.practice = not around.practice
        if not around.practice:
            return self._open(session.course.restarted(), "Practice mode is off, and a new run begins.")
        if session.run.state.status == "completed":
            return self._open(session.course.restarted(), "Practice mode.")
        session.run.allow_undo()
        session.save()
        return says(f"Practice mode: this run now counts as assisted. {around.how_to('undo')} to undo.")
