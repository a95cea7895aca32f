"""The running game: a command goes in, and a reply comes out."""

import os
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Self, assert_never

from ..engine.grid import Place
from ..engine.level import ROOMS
from ..english import sentence
from ..records.places import EndlessStage
from ..records.record import Record
from ..storage.runs.run_store import StoreFault
from ..view.snapshot import Scorecard, View
from ..view.sound_cues import SoundCue
from ..view.speech import cells
from .context import GameContext
from .controls import options, replay, travel, undoing
from .controls.board import BoardControls
from .host_interface import LeaderboardEntry
from .input.commands import (
    Action,
    ChangeSetting,
    ClickCell,
    FollowCorridor,
    GameCommand,
    LookAlong,
    Move,
    OpenDaily,
    OpenPlaylist,
    OpenShareCode,
    PickThing,
    PlaySound,
    Query,
    ReadRow,
    Rebind,
    ShowDailyResult,
    ShowLeaderboard,
    ShowPage,
    WatchRun,
)
from .levels import daily
from .levels.playlists import Playlist, open_code, open_daily, open_playlist, open_stage, playlist_of, share_code
from .levels.progress import PUZZLE_PACKS, first_uncleared, has_finished_classic
from .modes import (
    ChoosingDirection,
    Mode,
    MovingCursor,
    Paused,
    Playing,
    ShowingClear,
    WaitingForTask,
    WatchingReplay,
    cursor_of,
)
from .playback import Playback
from .reply import Announcement, Leaderboard, Reply, says
from .run_manager import RunManager
from .sessions.room import RoomSession
from .sessions.session import Session
from .tasks import POLL_MS

_CHANGE_NOTHING = Query | ShowPage | ShowDailyResult | LookAlong | PickThing | ReadRow | PlaySound


class Game:
    def __init__(self, context: GameContext, playlist: Playlist, taken_up: Record | None = None) -> None:
        self.context = context
        self.runs = RunManager(context, playlist, taken_up)
        self._board = BoardControls(self.runs)
        self._absences: set[str] = set()
        self.first_page: ShowPage | ShowDailyResult | None = None
        preface = "Your unfinished run is taken up." if taken_up else ""
        self.greeting = Announcement(sentence(preface, self.runs.opening_words(taken_up is not None)))
        if context.tasks.patience_s is not None:
            context.store.key_patience_s = context.tasks.patience_s

    @classmethod
    def where_left(cls, context: GameContext) -> Self:
        """The newest unfinished run, or else Classic. Once that has been finished, the home screen lies over it."""
        found = context.store.take_up() if context.capabilities.keys else None
        if found is None:
            starts_at_home = False
            with suppress(StoreFault):
                starts_at_home = context.capabilities.keys and has_finished_classic(context.store)
            game = cls(context, open_playlist("classic"))
            if starts_at_home:
                game.open_at(ShowPage.HOME)
            return game
        record, place = found
        conditions = record.conditions
        # An undo makes a practice run of a room by turns, without the player being in practice mode.
        context.practice = conditions.practice and (conditions.game, conditions.pace) != (ROOMS, "turns")
        if conditions.game == ROOMS and context.capabilities.draws:
            context.choose_pace(conditions.levels[0], conditions.pace)
        return cls(context, playlist_of(record, place), record)

    def open_at(self, page: ShowPage | ShowDailyResult) -> None:
        self.first_page, self.greeting = page, Announcement("")

    def close(self) -> None:
        self.session.hurry()
        self.session.leave(resumable=True)
        self.context.tasks.cancel_all()
        self.context.store.close()

    @property
    def session(self) -> Session:
        return self.runs.session

    @property
    def room(self) -> RoomSession | None:
        return self.session if isinstance(self.session, RoomSession) else None

    @property
    def mode(self) -> Mode:
        return self.session.mode

    @property
    def is_checking(self) -> bool:
        """A check for a stranded ball has run long enough to be shown, and so can be cancelled."""
        return self.room is not None and self.room.check.showing

    def view(self) -> View:
        return self.mode.playback.view() if isinstance(self.mode, WatchingReplay) else self.session.view()

    def card(self) -> Scorecard:
        return self.mode.playback.card() if isinstance(self.mode, WatchingReplay) else self.session.card()

    @property
    def ring(self) -> tuple[Place, ...]:
        """The cells to draw a ring round."""
        if isinstance(self.mode, WatchingReplay):
            return self.mode.playback.ring
        return self.room.hint_ring if self.room else ()

    def take_news(self) -> str:
        """Trouble with the settings, with saving or with speech. Each piece is given once."""
        problems, queues = self.context.settings.problems, (self.context.store.news, self.context.news)
        news = [queue.popleft() for queue in queues for _ in range(len(queue))]
        return sentence(*(problems.pop(0) for _ in range(len(problems))), *news)

    def set_absent(self, reason: str, absent: bool) -> None:
        """A page covers the game, say, or the terminal has lost the focus. Time stops or restarts to suit."""
        if absent:
            self._absences.add(reason)
        else:
            self._absences.discard(reason)
        mode = self.mode
        self.session.hold(
            bool(self._absences or cursor_of(mode)) or isinstance(mode, Paused | WatchingReplay | WaitingForTask)
        )
        if self._absences and isinstance(mode, WatchingReplay) and not mode.playback.of_death:
            mode.playback.play(False)

    def ms_to_pump(self) -> float | None:
        due_ms = self._ms_to_the_modes_pump()
        return min(POLL_MS, POLL_MS if due_ms is None else due_ms) if self.session.par.is_running else due_ms

    def _ms_to_the_modes_pump(self) -> float | None:
        match self.mode:
            case WaitingForTask():
                return POLL_MS
            case ShowingClear(until_ms=until_ms):
                return max(0.0, until_ms - self.context.clock.ms())
            case WatchingReplay(playback):
                return playback.ms_to_pump()
        return self.session.ms_to_pump()

    def pump(self, hurry: bool = False) -> Reply:
        """Let the clock act: live ticks, a journey, a task or a replay.

        With `hurry` a command waits: a journey by turns is made at once, and news that its reply would drown is kept.
        """
        par_has_come = self.session.par.take_result()
        reply = self._pump_the_mode(hurry)
        return reply._replace(redraw=True) if par_has_come else reply

    def _pump_the_mode(self, hurry: bool) -> Reply:
        session, mode = self.session, self.mode
        if isinstance(mode, WatchingReplay):
            return replay.pump(mode.playback, self.context)
        if isinstance(mode, WaitingForTask):
            if not mode.task.is_done() or (hurry and mode.for_a_hint):
                return Reply(redraw=False)
            session.mode = Playing()
            return mode.then(mode.task.result())
        if isinstance(mode, ShowingClear):
            return self._enter(Playing(), Reply()) if self._ms_to_the_modes_pump() == 0 else Reply(redraw=False)
        if self.room and self.room.replay_at is not None and session.ms_to_pump() == 0:
            return self._act(Action.REPLAY, repeat=False)
        if session.ms_to_pump() is None:
            return Reply(redraw=False)
        looks = session.looks(), self.is_checking
        reply = self.runs.play(session.catch_up if hurry else session.pump)
        return reply._replace(redraw=bool(reply.said or reply.sounds) or looks != (session.looks(), self.is_checking))

    def handle(self, command: GameCommand, repeat: bool = False) -> Reply:
        """`repeat` is set for a key that is being held. Raises InputError, and has then changed nothing."""
        session = self.session
        if isinstance(session.mode, WatchingReplay):
            session.mode, reply = replay.handle(session.mode, command, repeat, session)
            if reply is not None:
                return reply
        if isinstance(waiting := session.mode, WaitingForTask) and not isinstance(command, _CHANGE_NOTHING):
            moves = isinstance(command, Move | ClickCell | FollowCorridor)
            if command is Action.HINT or (moves and not waiting.for_a_hint):
                return waiting.notice
            self.runs.cancel_task()
            if command is Action.ESCAPE:
                return says("Cancelled.")
        if isinstance(session.mode, ShowingClear):
            session.mode = Playing()
        was_reviewing = cursor_of(session.mode) is not None
        reply = self._obey(command, repeat)
        if was_reviewing and cursor_of(self.mode) is None and self.context.by_ear:
            said = reply.said or Announcement("")
            return reply._replace(said=said._replace(text=sentence("Review ended.", said.text)))
        return reply

    def situation(self) -> str:
        """How things stand, for a player who comes back to the board."""
        mode, session = self.mode, self.session
        if isinstance(mode, WatchingReplay):
            return mode.playback.describe()
        if cursor := cursor_of(mode):
            return f"Reviewing. {cells.label(session.view(), cursor, session.speech)}"
        return sentence("Paused." if isinstance(mode, Paused) else "", session.situation())

    def welcome_back(self) -> str:
        return sentence(
            f"Back in the {'replay' if isinstance(self.mode, WatchingReplay) else 'game'}.", self.situation()
        )

    def _obey(self, command: GameCommand, repeat: bool) -> Reply:
        session, runs, context = self.session, self.runs, self.context
        match command:
            case LookAlong(key) if isinstance(self.mode, WatchingReplay):
                return says(cells.look_along(self.view(), key, session.speech))
            case Move() | FollowCorridor() | LookAlong():
                return self._board.obey(command, repeat)
            case ClickCell(place):
                return self._board.click(place)
            case PickThing(target):
                return Reply(travel.pick(session, self.view(), target))
            case Action():
                return self._act(command, repeat)
            case Query():
                if command is Query.STATUS:
                    session.look_for_par()
                reply = session.queries.answer(command, self.view(), self.card(), session.speech, cursor_of(self.mode))
                steps = command in (Query.NEXT_THING, Query.PREVIOUS_THING)
                if steps and cursor_of(self.mode) and (origin := session.queries.origin(self.view())):
                    session.mode = MovingCursor(origin)
                return reply
            case ReadRow(row):
                return session.queries.read_row(self.view(), row, session.speech)
            case ShowPage.SHARE:
                runs.cancel_task()
                code = partial(share_code, session.playlist.pack, session.run.state.level)
                return runs.run_task("Making the code", code, lambda _: Reply(page=ShowPage.SHARE))
            case ShowPage() | ShowDailyResult():
                return Reply(page=command)
            case OpenPlaylist(str() as source):
                return runs.run_task("Opening", partial(open_playlist, source), runs.open)
            case OpenPlaylist(playlist):
                assert isinstance(playlist, Playlist)
                return runs.open(playlist)
            case OpenShareCode(text):
                most_cells = context.host.code_cells if context.host else None
                return runs.run_task("Opening", partial(open_code, text, most_cells), runs.open)
            case OpenDaily(day):
                today = context.clock.today()
                if context.capabilities.keys and daily.is_finished(context.store, day or today):
                    return Reply(page=ShowDailyResult(day or today))
                return runs.open(open_daily(day or today, today))
            case ShowLeaderboard(day):
                return self._show_leaderboard(day or context.clock.today())
            case WatchRun(record):
                frames = partial(Playback.of_record, record, context.clock)
                return runs.run_task("Loading", frames, lambda found: self._enter(*replay.watch_run(found, context)))
            case ChangeSetting(name):
                return options.change_setting(runs, name)
            case Rebind(name, keys):
                return Reply(remark=context.settings.rebind(name, keys))
            case PlaySound(sound):
                muted = "" if context.settings["sound"] else "Sound is muted."
                return Reply(sounds=[SoundCue(sound)], remark=sentence(f"[{sound}]", muted))
            case _:
                assert_never(command)

    def _act(self, action: Action, repeat: bool) -> Reply:
        session, runs, board, context = self.session, self.runs, self._board, self.context
        match action:
            case Action.JUMP:
                return board.begin_a_jump(repeat)
            case Action.FOLLOW:
                return board.ask_direction(ChoosingDirection(FollowCorridor), "Follow?")
            case Action.LINE:
                return board.ask_direction(ChoosingDirection(LookAlong), "Look which way?")
            case Action.GO:
                return board.go()
            case Action.WAIT_ON:
                return board.wait_until_change()
            case Action.TICK:
                return board.one_tick()
            case Action.BOARD if not context.capabilities.draws:
                return says(cells.read_board(self.view(), session.speech))
            case Action.BOARD | Action.CURSOR:
                return board.switch_cursor(action)
            case Action.PAUSE:
                return board.switch_pause()
            case Action.ESCAPE:
                return board.escape()
            case Action.REPLAY:
                return self._enter(*replay.watch_death(session, self.mode))
            case Action.HINT:
                search = session.hint_search()
                return runs.run_task("Looking for a hint", search, lambda hint: Reply(session.take_hint(hint)), True)
            case Action.UNDO | Action.REDO | Action.REWIND:
                return undoing.obey(runs, action)
            case Action.RESTART:
                return runs.restart()
            case Action.NEXT_PUZZLE:
                return runs.run_task("Opening", self._next_puzzle, runs.open)
            case Action.LAST_ROOM:
                return runs.open(runs.last_room) if runs.last_room else says("No room has been cleared yet.")
            case Action.CLASSIC | Action.TRIALS:
                return runs.open(open_playlist(action.value))
            case Action.ENDLESS | Action.ENDLESS_PUZZLES:
                stage = EndlessStage("mazes" if action is Action.ENDLESS else "puzzles", int.from_bytes(os.urandom(3)))
                return runs.run_task("Making the level", partial(open_stage, stage), runs.open)
            case Action.PACE:
                return options.switch_pace(runs)
            case Action.PRACTICE:
                return options.switch_practice(runs)
            case Action.MUTE:
                return says(context.settings.cycle("sound"))
            case Action.SPACING:
                spacing = "single" if context.settings["spacing"] == "double" else "double"
                return says(context.settings.set("spacing", spacing))
            case _:
                assert_never(action)

    def _next_puzzle(self) -> Playlist:
        with suppress(StoreFault):  # play goes on without records
            return first_uncleared(self.context.store, *PUZZLE_PACKS)
        return open_playlist(PUZZLE_PACKS[0])

    def _show_leaderboard(self, day: date) -> Reply:
        if (host := self.context.host) is None:
            return says("Only a host has a table of the day's best.")

        def entries() -> list[LeaderboardEntry]:
            host.enter()
            return host.table(day)

        return self.runs.run_task("Replaying the entries", entries, lambda found: Reply(page=Leaderboard(day, found)))

    def _enter(self, mode: Mode, reply: Reply) -> Reply:
        self.session.mode = mode
        return reply
