"""Which run is being played, and how one follows another."""

from collections.abc import Callable
from typing import TypeVar

from ..engine.level import MAZES, Pack
from ..english import sentence
from ..records.record import Record
from ..storage.runs.place_text import series_of
from ..storage.text import InputError
from ..view.sound_cues import cues_of
from ..view.speech.changes import whole_position
from .context import GameContext
from .levels.playlists import Playlist, require_turns
from .modes import Playing, ShowingClear, WaitingForTask
from .reply import Announcement, Reply, RoomCleared, says
from .sessions.live_room import LiveRoomSession
from .sessions.room import RoomSession
from .sessions.run import Run
from .sessions.session import Session
from .tasks import Task

T = TypeVar("T")
_CLEAR_SHOWN_MS = 1100
_KEPT_ATTEMPTS = 20


class RunManager:
    def __init__(self, context: GameContext, playlist: Playlist, taken_up: Record | None = None) -> None:
        self.context = context
        self.session = self._session_on(playlist, taken_up)
        self.last_room: Playlist | None = None  # the one most lately cleared
        self._previous: Record | None = None
        self._restarted: list[Run] = []  # the attempts at this room that an undo can bring back
        self._making_next: Task[Playlist] | None = None
        self._told_how_read: Pack | None = None
        self._warned_of_lag = self._told_of_keys = False

    def latest_record(self) -> Record | None:
        return self.session.run.record() if self.session.run.begun else self._previous

    def _session_on(self, playlist: Playlist, taken_up: Record | None = None) -> Session:
        context = self.context
        if taken_up:
            run = Run.resumed(taken_up, context.clock)
        else:
            if (pace := context.pace_in(playlist.level)) == "turns":
                require_turns(playlist.level)
            conditions = playlist.conditions(pace, context.settings["speed"], context.practice)
            run = Run(
                playlist.pack_name, conditions, context.clock, context.capabilities.keys, series_of(playlist.place)
            )
        if run.conditions.game == MAZES:
            return Session(playlist, run, context, bool(taken_up))
        kind = LiveRoomSession if run.conditions.pace == "live" else RoomSession
        return kind(playlist, run, context, bool(taken_up))

    def open(self, playlist: Playlist, preface: str = "") -> Reply:
        """Leave the present run, and begin a new one."""
        session = self._session_on(playlist)
        # A look at another pack leaves a run to be taken up later. Starting over in the same one ends it.
        self.session.leave(resumable=self.session.playlist.pack_name != playlist.pack_name)
        self._previous = self.latest_record()
        self.session, self._restarted = session, []
        return says(sentence(preface, self.opening_words()))

    def restart(self) -> Reply:
        session, attempts = self.session, self._restarted
        reply = self.open(session.playlist.restarted(), "Restarted.")
        if isinstance(session, RoomSession) and not session.live and self.context.capabilities.undoes:
            is_worth_keeping = session.run.counter.timeline.past and session.state.status != "completed"
            self._restarted = [*attempts[-_KEPT_ATTEMPTS:], session.run] if is_worth_keeping else attempts
        return reply

    @property
    def can_undo_the_restart(self) -> bool:
        return bool(self._restarted)

    def undo_the_restart(self) -> Reply:
        self.session.leave(resumable=False)
        self.session = session = RoomSession(self.session.playlist, self._restarted.pop(), self.context, taken_up=True)
        session.save()
        view = session.view()
        position = (
            whole_position(view, session.speech) if view.loose and view.status == "playing" else session.situation()
        )
        return says(sentence("Restart undone.", position if self.context.by_ear or view.status != "playing" else ""))

    def opening_words(self, taken_up: bool = False) -> str:
        """With the advice that a player needs only once."""
        text = self.session.so_far() if taken_up else self.session.opening()
        context, pack = self.context, self.session.playlist.pack
        if pack.how_read and pack is not self._told_how_read:
            self._told_how_read, text = pack, f"{pack.how_read} {text}"
        if context.by_ear and isinstance(self.session, RoomSession) and not self._told_of_keys:
            self._told_of_keys = True
            keys = f"{context.how_to('overview')} for an overview. {context.how_to('next thing')} for each thing"
            level = self.session.playlist.level
            if self.session.view().loose:
                keys += f". {context.how_to('places')} for where the pieces are."
            else:
                keys += f", then {context.how_to('go').lower()} to travel to it."
            text = sentence(text, keys, f"{context.how_to('traps')} for how the traps work." if level.traps else "")
        if context.remote and self.session.live and not self._warned_of_lag:
            self._warned_of_lag = True
            return f"Over a network, lag eats into warnings. {context.how_to('pace')} to play by turns. {text}"
        return text

    def run_task(
        self, label: str, work: Callable[[], T], then: Callable[[T], Reply], for_a_hint: bool = False
    ) -> Reply:
        """The reply of `then`, or else word that the task is still running."""
        return self._wait_for(WaitingForTask(self.context.tasks.start(label, work), then, label, for_a_hint))

    def _wait_for(self, waiting: WaitingForTask) -> Reply:
        if waiting.task.is_done(self.context.tasks.patience_s):
            return waiting.then(waiting.task.result())
        self.session.mode = waiting
        return waiting.notice

    def cancel_task(self) -> None:
        if isinstance(self.session.mode, WaitingForTask):
            self.session.mode.task.cancel()
            self.session.mode = Playing()

    def play(self, act: Callable[[], Announcement | None]) -> Reply:
        """Do something that may move the ball, and go on to the next level if that finishes this one."""
        session, was_playing = self.session, self.session.run.state.status == "playing"
        said, events = act(), session.take_events()
        sounds = cues_of(session.view(), events) if events and self.context.capabilities.keys else ()
        if session.run.state.status == "completed" and (was_playing or not session.playlist.is_last):
            return self._after_the_clear(said)._replace(events=events, sounds=sounds)
        if session.playlist.next_is_slow and not self.context.tasks.runs_at_once:
            self._start_making_next()  # so that it is ready when the player is
        return Reply(said, None, events, sounds)

    def _start_making_next(self) -> Task[Playlist]:
        playlist = self.session.playlist
        task = self.context.tasks.start("Making the next", playlist.following, key=playlist.place)
        if self._making_next is not None and self._making_next is not task:
            self._making_next.cancel()
        self._making_next = task
        return task

    def _after_the_clear(self, said: Announcement | None) -> Reply:
        session, playlist = self.session, self.session.playlist
        if isinstance(session, RoomSession) and not session.par.is_over:
            return self._wait_for_the_stars(session)
        page = RoomCleared(playlist) if isinstance(session, RoomSession) else None
        if playlist.is_last:
            return Reply(said, page)

        def go_on(following: Playlist) -> Reply:
            return Reply(self._go_on_to(following.after(playlist, session.run.counter.score)), page)

        if not playlist.next_is_slow:
            return go_on(playlist.following())
        task = self._start_making_next()
        return self._wait_for(WaitingForTask(task, go_on, f"{session.cleared().text} {task.label}"))

    def _wait_for_the_stars(self, session: RoomSession) -> Reply:
        def with_par(_: object) -> Reply:
            session.par.take_result()
            return self._after_the_clear(session.ended())

        task = session.par.start()
        return self._wait_for(WaitingForTask(task, with_par, f"{session.cleared().text} {task.label}"))

    def _go_on_to(self, following: Playlist) -> Announcement:
        """From a completed run. The next opens at once, so that a clear costs no key."""
        finished, context = self.session, self.context
        cleared, retry = finished.cleared(), ""
        try:
            opened = self.open(following).said
        except InputError as error:
            return cleared._replace(text=f"{cleared.text} {error}.")
        if isinstance(finished, RoomSession):
            self.last_room, (moves, won) = finished.playlist, finished.standing()
            if context.by_ear and won < 3:
                retry = f"{context.how_to('last room')} to retry it."
            if context.capabilities.draws:
                until_ms = context.clock.ms() + _CLEAR_SHOWN_MS
                self.session.mode = ShowingClear(
                    finished.run.id, finished.view(), finished.card(), won, moves, until_ms
                )
        return cleared._replace(text=sentence(cleared.text, retry, f"Next: {opened.text}" if opened else ""))
