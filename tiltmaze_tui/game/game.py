"""Which run is being played, and how one follows another."""

from contextlib import suppress

from ..engine.inputs import Input
from ..engine.level import MAZE_RULES, ROOM_RULES
from ..engine.observations import ObservationKind
from ..engine.rubric import CURRENT
from ..english import with_spaces
from ..records.record import Record
from ..storage.runs.place_text import series_of, source_of
from ..storage.runs.run_store import StoreFault
from ..storage.runs.unsaved_runs import UnsavedRun
from .context import GameContext
from .levels.playlists import Playlist, as_it_now_reads, require_turns
from .progress import Position
from .sessions.live_room import LiveRoomSession
from .sessions.room import RoomSession
from .sessions.run import Run
from .sessions.session import Session
from .tasks import Task

_KEPT_ATTEMPTS = 20


class Game:
    def __init__(self, context: GameContext, playlist: Playlist, taken_up: Record | None = None) -> None:
        self.context, self.progress = context, context.progress
        self.is_a_stand_in = False  # nobody asked for its level, which only lies under the home screen
        self.last_room: Playlist | None = None  # the one most lately cleared
        self._previous: Record | None = None
        self._restarted: list[Run] = []  # the attempts at this room that an undo can bring back
        self._making_next: Task[Playlist] | None = None
        self._hints_given: dict[str, set[object]] = {}  # by the version of a room, until it is cleared
        self._require_a_pace(playlist, taken_up)
        self.session = self._session_on(playlist, taken_up or self._position_in(playlist))
        if context.tasks.patience_s is not None:
            context.store.key_patience_s = context.tasks.patience_s

    @property
    def room(self) -> RoomSession | None:
        return self.session if isinstance(self.session, RoomSession) else None

    @property
    def rests_on_a_clear(self) -> bool:
        """On the drawn screen, a room that is cleared by turns stays until a key."""
        room = self.room
        return bool(room and not room.live and room.state.status == "completed" and self.context.capabilities.draws)

    def close(self) -> None:
        if not self.session.live:
            self.session.finish_pending_moves()
        self.session.leave(resumable=True)
        self.context.tasks.cancel_all()
        self.context.store.close()

    def take_news(self) -> str:
        """Trouble with the settings, with saving or with speech. Each piece is given once."""
        problems, queues = self.context.settings.problems, (self.context.store.news, self.context.news)
        news = [queue.popleft() for queue in queues for _ in range(len(queue))]
        return with_spaces(*(problems.pop(0) for _ in range(len(problems))), *news)

    def latest_record(self) -> Record | None:
        return self.session.run.record() if self.session.run.begun else self._previous

    def open(self, playlist: Playlist) -> None:
        """A room by turns opens where it was left, and all else at its start. Raises InputError, and then stays."""
        self._require_a_pace(playlist)
        # A look at another pack leaves any run to be taken up later. Starting over in the same one ends it.
        self._leave(self._remembers_its_place or self.session.playlist.pack_name != playlist.pack_name)
        self.session = self._session_on(playlist, self._position_in(playlist))

    def take_up(self, position: Position) -> None:
        self._leave(resumable=True)
        self.context.adopt(position.record.conditions)
        self.session = self._session_on(*position)

    def begin_anew(self, playlist: Playlist) -> None:
        self._require_a_pace(playlist)
        self._leave(resumable=False)
        self.session = self._session_on(playlist)

    def restart(self, playlist: Playlist) -> None:
        """`playlist` is the present one at its start, as its file now has it."""
        run, attempts, can_be_undone = self.session.run, self._restarted, self._undo_is_free
        self.begin_anew(playlist)
        if can_be_undone and playlist.level == run.state.level:
            is_worth_keeping = run.counter.timeline.past and run.state.status != "completed"
            self._restarted = [*attempts[-_KEPT_ATTEMPTS:], run] if is_worth_keeping else attempts

    @property
    def can_undo_the_restart(self) -> bool:
        return bool(self._restarted)

    def undo_the_restart(self) -> None:
        abandoned, run = self.session, self._restarted.pop()
        abandoned.leave(resumable=False)
        run.carry_hints(abandoned.run.hints)
        self.session = RoomSession(abandoned.playlist, run, self.context, True, abandoned.hints_given)
        self.session.save()

    def count_a_hint_in(self, playlist: Playlist) -> None:
        """Until that room is next cleared. If it is not being played, the hint is stored as an attempt of its own."""
        if self.room and self.room.state.level == playlist.level and self.room.state.status == "playing":
            self.room.feed(Input.HINT)
            return
        conditions, series = playlist.conditions("turns", 100, False), series_of(playlist.place)
        run = Run(playlist.pack_name, conditions, self.context.clock, self.context.capabilities.keys, series)
        run.feed(Input.HINT)
        self.context.store.saver.offer(UnsavedRun(run.record(), source_of(playlist.place), resumable=False))

    def next_after(self, playlist: Playlist) -> Playlist:
        """A program that plays from a pipe finds no world shut."""
        may_be_shut = self.context.capabilities.keys and not self.context.settings["open_all"]
        return self.progress.room_after(playlist) if may_be_shut else playlist.following()

    def prepare_the_next(self) -> None:
        """Where it takes a search, so that it is ready when the player is."""
        playlist, tasks = self.session.playlist, self.context.tasks
        if playlist.next_is_slow and not tasks.runs_at_once:
            task = tasks.start("Making the next", playlist.following, key=playlist.place)
            if self._making_next is not None and self._making_next is not task:
                self._making_next.cancel()
            self._making_next = task

    @property
    def _undo_is_free(self) -> bool:
        return self.room is not None and not self.room.live and self.context.capabilities.undoes

    @property
    def _remembers_its_place(self) -> bool:
        return self._undo_is_free and self.context.capabilities.keys

    def _require_a_pace(self, playlist: Playlist, taken_up: Record | None = None) -> None:
        if taken_up is None and self.context.pace_in(playlist.level) == "turns":
            require_turns(playlist.level)

    def _leave(self, resumable: bool) -> None:
        self.session.leave(resumable)
        if self.room is None or self.room.state.status == "completed":
            self.session.hints_given.clear()
        self._previous, self._restarted, self.is_a_stand_in = self.latest_record(), [], False

    def _position_in(self, playlist: Playlist) -> Record | None:
        context = self.context
        is_by_turns = playlist.pack.game == ROOM_RULES and context.pace_in(playlist.level) == "turns"
        if not (is_by_turns and context.capabilities.keys and (record := self.progress.take_up_the_room(playlist))):
            return None
        return as_it_now_reads(record, playlist)

    def _session_on(self, playlist: Playlist, taken_up: Record | None = None) -> Session:
        context = self.context
        if taken_up:
            run = Run.resumed(taken_up, context.clock)
        else:
            conditions = playlist.conditions(
                context.pace_in(playlist.level), context.settings["speed"], context.practice
            )
            series = series_of(playlist.place)
            run = Run(playlist.pack_name, conditions, context.clock, context.capabilities.keys, series)
        if run.conditions.game == MAZE_RULES:
            return Session(playlist, run, context, bool(taken_up), set())
        with suppress(StoreFault):  # play goes on without records
            if context.capabilities.undoes:
                run.carry_hints(self.progress.hints_since_the_last_clear(playlist.level))
            if context.capabilities.keys and playlist.source:
                playlist = self._with_the_campaigns_score(playlist)
        kind = LiveRoomSession if run.conditions.pace == "live" else RoomSession
        return kind(playlist, run, context, bool(taken_up), self._hints_given.setdefault(playlist.level.version, set()))

    def _with_the_campaigns_score(self, playlist: Playlist) -> Playlist:
        cleared = [room.place for room in self.progress.cleared_rooms(playlist)]
        score = CURRENT[ROOM_RULES].score({ObservationKind.FINISH: len(cleared)})
        return playlist._replace(carried_levels=len(cleared), carried_score=score, is_counted=playlist.place in cleared)
