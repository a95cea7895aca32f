"""Which run is being played, and how one follows another."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self, TypeVar, cast

from ..engine.level import Pack
from ..records.record import Record
from ..storage.text import InputError
from ..view.speech.words import sentence
from .courses import Course, course_of, open_course, require_turns
from .modes import Cheering, Mode, Playing, Working
from .reply import Cleared, Reply, Said, says
from .sessions.run import Run
from .sessions.session import Session
from .surroundings import Surroundings

if TYPE_CHECKING:
    from .errand import Errand
    from .sessions.room import RoomSession

T = TypeVar("T")

_CHEER_MS = 1100


def room_of(session: Session) -> "RoomSession | None":
    """The same session, if it is in a room. Asking by its class would cost a maze's start the import."""
    return cast("RoomSession", session) if session.run.conditions.game == "traps" else None


class Succession:
    def __init__(self, around: Surroundings, course: Course, taken_up: Record | None = None) -> None:
        self.around = around
        self.mode: Mode = Playing()
        self.session = self._session_on(course, taken_up)
        self._absences: set[str] = set()
        self._previous: Record | None = None
        self._last_room: Course | None = None
        self._ahead: tuple[Course, Errand[Course]] | None = None  # a course, and the making of the one after it
        self._told_how_read: Pack | None = None
        self._warned_of_lag = self._told_of_keys = False
        self.greeting = Said(
            sentence("Your unfinished run is taken up." if taken_up else "", self._opening(bool(taken_up)))
        )

    @classmethod
    def where_left(cls, around: Surroundings) -> Self:
        """The newest unfinished run, or else Classic."""
        found = around.archive.take_up() if around.front.keys else None
        if found is None:
            return cls(around, open_course("classic"))
        conditions = found[0].conditions
        # An undo makes a practice run of a room by turns, without the player being in practice mode.
        around.practice = conditions.practice and (conditions.game, conditions.pace) != ("traps", "turns")
        if conditions.game == "traps" and around.front.draws:
            around.choose_pace(conditions.levels[0], conditions.pace)
        return cls(around, course_of(*found), found[0])

    @property
    def room(self) -> "RoomSession | None":
        return room_of(self.session)

    def close(self) -> None:
        self._stop_work()
        self.around.preparer.cancel()
        self._look_ahead(None)
        self.session.hurry()
        self.session.leave(resumable=True)
        self.around.archive.close()

    def latest_record(self) -> Record | None:
        return self.session.run.record() if self.session.run.begun else self._previous

    def take_news(self) -> str:
        """Trouble with saving or with the settings. Each piece is given once."""
        news, problems = self.around.archive.news, self.around.settings.problems
        return sentence(*(problems.pop(0) for _ in range(len(problems))), *(news.popleft() for _ in range(len(news))))

    def _session_on(self, course: Course, taken_up: Record | None = None) -> Session:
        around = self.around
        if taken_up:
            run = Run.resumed(taken_up, around.clock)
        else:
            if (pace := around.pace_in(course.level)) == "turns":
                require_turns(course.level)
            conditions = course.conditions(pace, around.settings["speed"], around.practice)
            run = Run(
                course.pack_name, conditions, around.clock, around.front.keys, course.source * bool(course.series)
            )
        if run.conditions.game == "classic":
            return Session(course, run, around, bool(taken_up))
        from .sessions.live import LiveSession
        from .sessions.room import RoomSession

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
        around, pack = self.around, self.session.course.pack
        if pack.read_as and pack is not self._told_how_read:
            self._told_how_read, text = pack, f"Read as {pack.read_as}. {text}"
        if around.by_ear and self.room and not self._told_of_keys:
            self._told_of_keys = True
            keys = f"{around.how_to('overview')} for an overview. {around.how_to('next thing')} for each thing"
            keys += f", then {around.how_to('go').lower()} to travel to it."
            text = f"{text} {keys} {around.how_to('traps')} for how the traps work."
        if around.remote and self.session.live and not self._warned_of_lag:
            self._warned_of_lag = True
            return f"Over a network, lag eats into warnings. {around.how_to('pace')} to play by turns. {text}"
        return text

    def _aside(self, doing: str, work: Callable[[], T], then: Callable[[T], Reply], for_a_hint: bool = False) -> Reply:
        if self.around.patience_s is None:
            return then(work())
        from .errand import Errand

        return self._wait_for(Working(Errand(work), then, doing, for_a_hint))

    def _wait_for(self, working: Working) -> Reply:
        if working.errand.is_done(self.around.patience_s):
            return working.then(working.errand.result())
        self.mode = working
        return self._still_working(working)

    def _still_working(self, working: Working) -> Reply:
        return says(f"{working.doing}... Press escape to cancel.")

    def _stop_work(self) -> None:
        if isinstance(self.mode, Working):
            self.mode.errand.cancel()
            self._ahead = None if self._ahead and self._ahead[1] is self.mode.errand else self._ahead
            self.mode = Playing()

    def _look_ahead(self, course: Course | None) -> None:
        """Begin to make what follows a course, so that it is ready when the player is."""
        if self._ahead and (course is None or self._ahead[0][:3] != course[:3]):
            self._ahead[1].cancel()
            self._ahead = None
        if course and course.next_is_slow and not self._ahead and self.around.patience_s is not None:
            from .errand import Errand

            self._ahead = course, Errand(course.following)

    def _after_the_clear(self, reply: Reply) -> Reply:
        session = self.session
        course, page = session.course, Cleared(session.course) if self.room else None
        if course.is_last:
            return reply._replace(page=page)

        def go_on(following: Course) -> Reply:
            return Reply(self._go_on_to(following.after(course, session.run.observer.score)), page)

        self._look_ahead(course)
        if self._ahead is None:
            onward = go_on(course.following())
        else:
            onward = self._wait_for(Working(self._ahead[1], go_on, f"{session.cleared().text} Making the next"))
        return onward._replace(events=reply.events, sounds=reply.sounds)

    def _go_on_to(self, following: Course) -> Said:
        """From a completed run. The next opens at once, so that a clear costs no key."""
        session, around = self.session, self.around
        cleared = session.cleared()
        try:
            opened = self._open(following).said
        except InputError as error:
            return cleared._replace(text=f"{cleared.text} {error}.")
        if room := room_of(session):
            self._last_room, (moves, won) = session.course, room.standing()
            retry = f"{around.how_to('last room')} to retry it."
            if around.front.draws:
                lines = (" ".join("*" * won + "." * (3 - won)), "CLEARED", moves)
                self.mode = Cheering(session.view(), session.card(), lines, around.clock.ms() + _CHEER_MS)
            cleared = cleared._replace(text=sentence(cleared.text, retry * (around.by_ear and won < 3)))
        return cleared._replace(text=sentence(cleared.text, opened.text if opened else ""))

    @property
    def has_last_room(self) -> bool:
        return self._last_room is not None

    def _change_setting(self, name: str) -> Reply:
        around, course, now = self.around, self.session.course, self.session.run.conditions
        if name == "pace" and around.front.draws:
            if around.settings[name] == "live":
                require_turns(course.level)
            around.chosen_pace = None
        remark = around.settings.cycle(name)
        wanted = course.conditions(around.pace_in(course.level), around.settings["speed"], now.practice)
        if name in ("pace", "speed") and (wanted.pace, wanted.speed) != (now.pace, now.speed):
            return self._open(course)._replace(remark=f"{remark} The room starts again.")
        return Reply(remark=remark)

    def _switch_pace(self) -> Reply:
        session = self.session
        if not self.room or not self.around.front.keys:
            return says("Only trap rooms on a terminal have a choice of pace.")
        if session.live:
            require_turns(session.course.level)
        self.around.choose_pace(session.course.level, "turns" if session.live else "live")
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
