"""The running game: a command goes in, and a reply comes out."""

import os
from collections.abc import Callable
from typing import assert_never

from ..engine.grid import beside
from ..engine.inputs import JUMPS, STEPS, Input
from ..records.record import Record
from ..storage.text import InputError
from ..view.events import Change
from ..view.frame import Scorecard, View
from ..view.speech import sentences
from ..view.speech.danger import all_danger
from ..view.speech.words import sentence
from . import daily, watching
from .commands import Act, Ask, ChangeSetting, GameCommand, Hear, Move, Open, ReadRow, Rebind, Show, Watch
from .courses import Course, course_of, endless, open_course, require_turns
from .modes import Aiming, Mode, Paused, Playing, Reviewing, Watching
from .reply import Cleared, Reply, Said, says
from .room_session import RoomSession
from .run import Run
from .session import Session
from .surroundings import Surroundings


class Game:
    def __init__(self, around: Surroundings, course: Course, taken_up: Record | None = None) -> None:
        self.around = around
        self.mode: Mode = Playing()
        self.session = self._session_on(course, taken_up)
        self._absences: set[str] = set()
        self._previous: Record | None = None
        self._warned_of_lag = False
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
        around.practice = conditions.practice
        if conditions.game == "traps" and around.front.draws:
            around.chosen_pace = conditions.pace
        return cls(around, course_of(*found), found[0])

    def close(self) -> None:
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
        return (self.mode.playback if isinstance(self.mode, Watching) else self.session).ms_to_pump()

    def pump(self) -> Reply:
        """Let the clock act: live ticks, or a replay's frames."""
        session = self.session
        if isinstance(self.mode, Watching):
            return watching.pump(self.mode.playback, self.around)
        if not isinstance(session, RoomSession):
            return Reply(redraw=False)
        if session.replay_at is not None and session.replay_at <= self.around.clock.ms():
            return self._enter(*watching.watch_death(session, self.mode))
        looks, reply = session.looks(), self._play(session.pump)
        return reply._replace(redraw=bool(reply.said or reply.sounds) or looks != session.looks())

    def handle(self, command: GameCommand, repeat: bool = False) -> Reply:
        """`repeat` is set for a key that is being held. Raises InputError, and has then changed nothing."""
        if isinstance(self.mode, Watching):
            self.mode, reply = watching.handle(self.mode, command, repeat, self.session)
            if reply is not None:
                return reply
        match command:
            case Move(key):
                return self._tilt(key, repeat)
            case Act():
                return self._act(command, repeat)
            case Ask():
                return says(self._answer(command))
            case Show():
                return Reply(page=command)
            case ReadRow(row):
                return says(sentences.read_row(self.view(), row))
            case Open(course):
                return self._open(open_course(course) if isinstance(course, str) else course)
            case Watch(record):
                return self._enter(*watching.watch_run(record, self.around))
            case ChangeSetting(name):
                return self._change_setting(name)
            case Rebind(name, keys):
                return Reply(remark=self.around.settings.rebind(name, keys))
            case Hear(sound):
                return Reply(
                    sounds=[sound], remark=f"[{sound}]" + " Sound is muted." * (not self.around.settings["sound"])
                )
            case _:
                assert_never(command)

    def _act(self, act: Act, repeat: bool) -> Reply:
        session, around = self.session, self.around
        match act:
            case Act.JUMP:
                return self._aim(repeat)
            case Act.RESTART:
                return self._open(session.course.restarted(), "Restarted.")
            case Act.BOARD:
                return self._review()
            case Act.REPLAY:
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
                return self._open(daily.todays_course(around.archive, around.clock.utc().date()))
            case Act.ENDLESS:
                return self._open(endless(int.from_bytes(os.urandom(3))))
            case Act.ESCAPE:
                return self._escape()
            case _:
                assert_never(act)

    def _answer(self, question: Ask) -> str:
        view = self.view()
        match question:
            case Ask.STATUS:
                return sentences.status(view, self.card())
            case Ask.LOOK:
                return sentence(all_danger(view) if view.game == "traps" else "", sentences.look(view))
            case Ask.FINISH:
                return sentences.finish_lies(view)
            case _:
                assert_never(question)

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
        return (RoomSession if run.conditions.game == "traps" else Session)(course, run, around, bool(taken_up))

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
        if self.around.remote and self.session.run.conditions.pace == "live" and not self._warned_of_lag:
            self._warned_of_lag = True
            return f"Over SSH, lag eats into warnings. {self.around.how_to('pace')} to play by turns. {text}"
        return text

    def _tilt(self, key: Input, repeat: bool) -> Reply:
        match self.mode:
            case Reviewing(cursor) if key in STEPS:
                view, (row, column) = self.view(), beside(cursor, key)
                cursor = max(1, min(view.ground.height, row)), max(1, min(view.ground.width, column))
                return self._enter(Reviewing(cursor), says(sentences.label(view, cursor)))
            case Reviewing():
                return Reply()
            case Paused():
                return self._still_paused()
            case Aiming() if key in STEPS:
                key = JUMPS[STEPS.index(key)]
        self.mode = Playing()
        return self._play(lambda: self.session.move(key, repeat))

    def _play(self, play: Callable[[], Said | None]) -> Reply:
        session = self.session
        was_playing = session.run.state.status == "playing"
        said, events = play(), session.take_events()
        warned = (event.thing for event in events if event.kind is Change.WARNED)
        reply = Reply(said, None, events, [thing.traits.sound for thing in warned if thing and thing.traits])
        if not was_playing or session.run.state.status != "completed":
            return reply
        if following := session.course.following(session.run.observer.score):
            cleared = session.cleared()
            try:
                opened = self._open(following).said
            except InputError as error:
                opened = Said(f"{error}.")
            said = cleared._replace(text=sentence(cleared.text, opened.text if opened else ""))
        return reply._replace(said=said, page=Cleared(session.course) if isinstance(session, RoomSession) else None)

    def _aim(self, repeat: bool) -> Reply:
        session = self.session
        if not isinstance(session, RoomSession):
            return Reply(session.move(Input.JUMP_UP))
        if session.state.status != "playing":
            if repeat:
                session.jump_is_held()
            return Reply()
        if isinstance(self.mode, Paused):
            return self._enter(Paused(Aiming()), self._still_paused())
        return self._enter(Aiming(), says("Jump which way?"))

    def _review(self) -> Reply:
        view = self.view()
        if not self.around.front.draws:
            return says(sentences.read_board(view))
        if isinstance(self.mode, Reviewing):
            return self._escape()
        how = f"Arrows review. {self.around.how_to('board')} to play on."
        return self._enter(Reviewing(view.ball), says(f"{sentences.label(view, view.ball)} {how}"))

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
        if not isinstance(session, RoomSession) or not self.around.front.keys:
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
