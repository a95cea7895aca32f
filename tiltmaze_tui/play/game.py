"""The running game: commands go in, and a view, a sentence and pages come out."""

from collections.abc import Callable
from functools import partial

from ..engine.grid import Place, beside
from ..engine.inputs import BY_WORD, Input
from ..records.record import Record
from ..storage.text import InputError
from ..view import sentences
from ..view.danger import all_danger
from ..view.frame import View
from ..view.words import sentence
from . import watching
from .clock import HeldKeys
from .commands import DIRECTIONS
from .courses import Course, course_of, open_course, require_turns
from .pages import Pages
from .playback import Playback
from .room_session import RoomSession
from .run import Run
from .session import Said, Session
from .surroundings import Surroundings


class Game:
    session: Session

    def __init__(self, around: Surroundings, course: Course, taken_up: Record | None = None) -> None:
        self.around = around
        self.pages = Pages()
        self.said = Said("")
        self.sayings = 0  # goes up whenever something is said, be it the same again
        self.sounds: list[str] = []  # to be played, until a front end takes them
        self.playback: Playback | None = None
        self.cursor: Place | None = None  # the review cursor
        self.marked_run: str | None = None  # one of two to be compared
        self.boss = self.paused = self.jumping = self.over = False
        self._absences: set[str] = set()
        self._held_keys = HeldKeys(around.clock)
        self._previous: Record | None = None
        self._warned_of_lag = False
        self._begin(course, taken_up)
        self.say(Said(sentence("Your unfinished run is taken up." if taken_up else "", self._opening(bool(taken_up)))))

    @classmethod
    def where_left(cls, around: Surroundings) -> "Game":
        """The newest unfinished run, or else Classic."""
        found = around.archive.take_up() if around.front != "pipe" else None
        if found is None:
            return cls(around, open_course("classic"))
        conditions = found[0].conditions
        around.practice = conditions.practice
        if conditions.game == "traps" and around.front == "screen":
            around.chosen_pace = conditions.pace
        return cls(around, course_of(*found), found[0])

    def _begin(self, course: Course, taken_up: Record | None = None) -> None:
        around = self.around
        if taken_up:
            run = Run.resumed(taken_up, around.clock)
        else:
            if around.pace == "turns":
                require_turns(course.level)
            conditions = course.conditions(around.pace, around.settings["speed"], around.practice)
            run = Run(
                course.pack_name,
                conditions,
                around.clock,
                around.front != "pipe",
                course.source if course.series else "",
            )
        if hasattr(self, "session"):
            # A look at another pack leaves a run to be taken up later. Starting over in the same one ends it.
            left = self.session.course
            self.session.leave(resumable=left.pack_name != course.pack_name)
            self._previous = self.latest_record()
        self.session = (RoomSession if run.conditions.game == "traps" else Session)(course, run, around, bool(taken_up))
        self.playback = self.cursor = None
        self.paused = self.jumping = False

    def _opening(self, with_status: bool = False) -> str:
        live = self.session.run.conditions.pace == "live"
        if with_status:
            view = self.session.view()
            so_far = f"Score {view.score}. Moves {view.moves}."
            text = sentence(sentences.heading(view), so_far, "Live." * live, self.session.situation())
        else:
            text = self.session.opening()
        if self.around.remote and live and not self._warned_of_lag:
            self._warned_of_lag = True
            return sentence(
                "Over SSH, lag eats into warnings.", f"{self.around.how_to('pace')} to play by turns.", text
            )
        return text

    def open(self, course: Course, preface: str = "") -> None:
        """Leave the present run, and begin a new one."""
        self._begin(course)
        self.pages.close()
        self.say(Said(sentence(preface, self._opening())))

    def close(self) -> None:
        self.session.leave(resumable=True)
        self.around.archive.close()

    def view(self) -> View:
        return (self.playback or self.session).view()

    def say(self, said: Said | None) -> None:
        if said is not None:
            self.said, self.sayings = said, self.sayings + 1

    def take_news(self) -> str:
        """Trouble with saving or with the settings. Each piece is given once."""
        news, problems = self.around.archive.news, self.around.settings.problems
        return sentence(*(problems.pop(0) for _ in range(len(problems))), *(news.popleft() for _ in range(len(news))))

    def latest_record(self) -> Record | None:
        return self.session.run.record() if self.session.run.begun else self._previous

    def preview(self, sound: str) -> str:
        self.sounds.append(sound)
        return f"[{sound}]" + ("" if self.around.settings["sound"] else " Sound is muted.")

    def change_setting(self, name: str) -> str:
        if name == "pace" and self.around.settings[name] == "live" and self.around.front == "screen":
            require_turns(self.session.course.level)
        remark = self.around.settings.cycle(name)
        if name == "pace" and self.around.front == "screen":
            self.around.chosen_pace = None
        now = self.session.run.conditions
        wanted = self.session.course.conditions(self.around.pace, self.around.settings["speed"], now.practice)
        if name in ("pace", "speed") and (wanted.pace, wanted.speed) != (now.pace, now.speed):
            self._begin(self.session.course)
            self.say(Said(self._opening()))
            return f"{remark} The room starts again."
        return remark

    def set_absent(self, reason: str, absent: bool) -> None:
        """The terminal has lost the focus, say, or the window is too small."""
        (self._absences.add if absent else self._absences.discard)(reason)
        self.settle()

    def settle(self) -> None:
        """Stop or restart time to suit what is showing. A front end calls this after working the pages."""
        hidden = self.boss or self.pages.top is not None or bool(self._absences)
        self.session.hold(hidden or self.paused or self.playback is not None or self.cursor is not None)
        if hidden and self.playback and not self.playback.of_death:
            self.playback.play(False)

    def ms_to_pump(self) -> float | None:
        return (self.playback or self.session).ms_to_pump()

    def pump(self) -> bool:
        """Let the clock act: live ticks, or a replay's frames. False if there is nothing new to draw."""
        session, sayings = self.session, self.sayings
        if self.playback:
            lines = self.playback.pump()
            if lines and not self.playback.of_death:
                self.say(Said(lines[-1] if self.around.front == "screen" else "\n".join(lines)))
        elif isinstance(session, RoomSession):
            looks = session.looks()
            self._after_play(session.pump)
            if session.replay_at is not None and session.replay_at <= self.around.clock.ms():
                watching.watch_death(self)
            return bool(self.playback or self.sounds) or sayings != self.sayings or looks != session.looks()
        return self.playback is not None

    def press(self, key: str) -> None:
        """A key from a terminal, which may be the repeat of a held one."""
        repeat = self._held_keys.is_repeat(key)
        command = self.around.settings.keymap.commands.get(key, "escape" if key == "escape" else "")
        if command.startswith("jump ") and self.session.run.conditions.game == "classic":
            command = command.removeprefix("jump ")  # Caps Lock must not stop a maze
        self.obey(command, repeat)

    def obey(self, command: str, repeat: bool = False) -> None:
        self.pump()
        try:
            self._dispatch(command, repeat)
        except InputError as error:
            self.say(Said(f"{error}.", "bad"))
        self.settle()

    def obey_from_menu(self, command: str) -> None:
        if command in ("hint", "restart"):
            self.pages.close()
        self._dispatch(command, repeat=False)

    def _dispatch(self, command: str, repeat: bool) -> None:
        if self.boss and command not in ("boss", "quit"):
            return
        if self.playback and watching.takes(self, self.playback, command, repeat):
            return
        if command in BY_WORD:
            self._move(command, repeat)
        elif command == "jump":
            self._arm_jump(repeat)
        elif command.startswith("row "):
            self.say(Said(sentences.read_row(self.view(), int(command[4:]))))
        elif handler := self._handlers().get(command):
            handler()
        elif command:
            from .menus import open_page  # most starts open no page, and the pages are many

            open_page(self, command)

    def _handlers(self) -> dict[str, Callable[[], None]]:
        def tell(words: Callable[[View], str]) -> Callable[[], None]:
            return lambda: self.say(Said(words(self.view())))

        return {
            "restart": lambda: self.open(self.session.course.restarted(), "Restarted."),
            "status": tell(sentences.status),
            "look": tell(lambda view: sentence(all_danger(view) if view.game == "traps" else "", sentences.look(view))),
            "finish": tell(sentences.finish_lies),
            "board": self._review,
            "replay": partial(watching.watch_death, self),
            "repeat": lambda: self.say(self.said),
            "hint": lambda: self.say(self.session.hint()),
            "undo": lambda: self.say(self.session.travel(Input.UNDO)),
            "redo": lambda: self.say(self.session.travel(Input.REDO)),
            "pause": self._pause,
            "pace": self._switch_pace,
            "boss": lambda: setattr(self, "boss", not self.boss),
            "practice": self._switch_practice,
            "mute": lambda: self.say(Said(self.change_setting("sound"))),
            "quit": lambda: setattr(self, "over", True),
            "escape": self._escape,
        }

    def _move(self, command: str, repeat: bool) -> None:
        if self.cursor is not None and command in DIRECTIONS:
            row, column = beside(self.cursor, BY_WORD[command])
            ground = self.view().ground
            self.cursor = max(1, min(ground.height, row)), max(1, min(ground.width, column))
            self.say(Said(sentences.label(self.view(), self.cursor)))
        elif self.paused:
            self.say(Said(f"Paused. {self.around.how_to('pause')} to go on."))
        elif self.cursor is None:
            key = BY_WORD[f"jump {command}" if self.jumping and command in DIRECTIONS else command]
            self.jumping = False
            self._after_play(partial(self.session.move, key, repeat))

    def _after_play(self, play: Callable[[], Said | None]) -> None:
        session = self.session
        was_playing = session.run.state.status == "playing"
        self.say(play())
        if isinstance(session, RoomSession):
            self.sounds += session.sounds
            session.sounds.clear()
        if was_playing and session.run.state.status == "completed":
            self._go_on_from(session)

    def _go_on_from(self, session: Session) -> None:
        course, page = session.course, None
        if course.pack.game == "traps":
            from .menus import closing_page

            page = closing_page(self, course)
        if following := course.following(session.run.observer.score):
            cleared = session.cleared()
            try:
                self._begin(following)
                self.say(cleared._replace(text=sentence(cleared.text, self._opening())))
            except InputError as error:
                self.say(cleared._replace(text=f"{cleared.text} {error}."))
        if page is not None:
            self.pages.open(lambda: page)
            self.settle()

    def _arm_jump(self, repeat: bool) -> None:
        session = self.session
        if not isinstance(session, RoomSession):
            self.say(session.move(Input.JUMP_UP))
        elif session.state.status == "playing":
            self.jumping = True
            self.say(Said("Jump which way?"))
        elif repeat:
            session.jump_is_held()

    def _review(self) -> None:
        view = self.view()
        if self.around.front != "screen":
            self.say(Said(sentences.read_board(view)))
        elif self.cursor is None:
            self.cursor = view.ball
            self.say(
                Said(f"{sentences.label(view, view.ball)} Arrows review. {self.around.how_to('board')} to play on.")
            )
        else:
            self._escape()

    def _escape(self) -> None:
        if self.cursor is not None or self.jumping:
            self.cursor, self.jumping = None, False
            self.say(Said(self.session.situation()))

    def _pause(self) -> None:
        self.paused = not self.paused
        if not self.paused and isinstance(self.session, RoomSession):
            self.session.go_on()
        self.say(Said(f"Paused. {self.around.how_to('pause')} to go on." if self.paused else self.session.situation()))

    def _switch_pace(self) -> None:
        around = self.around
        if not isinstance(self.session, RoomSession) or around.front == "pipe":
            self.say(Said("Only trap rooms on a terminal have a choice of pace."))
        else:
            if self.session.live:
                require_turns(self.session.course.level)
            around.chosen_pace = "turns" if self.session.live else "live"
            self.open(self.session.course, f"{'By turns' if self.session.live else 'Live'}, from the start.")

    def _switch_practice(self) -> None:
        around, session = self.around, self.session
        around.practice = not around.practice
        if not around.practice:
            self.open(session.course.restarted(), "Practice mode is off, and a new run begins.")
        elif session.run.state.status == "completed":
            self.open(session.course.restarted(), "Practice mode.")
        else:
            session.run.allow_undo()
            session.save()
            self.pages.close()
            self.say(Said(f"Practice mode: this run now counts as assisted. {around.how_to('undo')} to undo."))
