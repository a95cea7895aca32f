"""The commands that open a level, and what follows when one is finished."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import assert_never

from ...engine.inputs import Input
from ...engine.level import ROOM_RULES
from ...english import with_spaces
from ...game.game import Game
from ...game.input.commands import (
    Begin,
    Command,
    Move,
    OpenDaily,
    OpenPlaylist,
    OpenShareCode,
    RunCommand,
    TakeUp,
    WatchRoute,
    WatchRun,
)
from ...game.levels import daily
from ...game.levels.par import route_at_par
from ...game.levels.playlists import Playlist, kept_among_the_codes, open_code, open_daily, open_playlist, open_stage
from ...game.sessions.outcomes import Outcome
from ...game.sessions.room import RoomSession
from ...game.sessions.run import Run
from ...game.sessions.session import Session
from ...pages import daily_pages, menus
from ...pages.clear_pages import clear_page, news_of_the_worlds
from ...pages.page_commands import GamePage
from ...records.places import EndlessStage
from ...storage.runs.run_store import StoreFault
from ...storage.text import InputError
from ...view.events import EventKind
from ...view.sound_cues import cues_of
from ...view.speech.changes import whole_position
from ..modes import Playing, ShowingClear
from ..narration import endings
from ..narration.announcement import Announcement
from ..narration.narrator import Narrator
from ..narration.openings import FirstAdvice, opening
from ..playback import Playback
from ..reply import Reply, Work, says
from . import replay
from .questions import BoardQueries

_CLEAR_SHOWN_MS = 1100
_ROUTE_SPEED = 50  # percent


class RunCommands:
    """It also keeps what goes with the present session: its narrator, and what the player has chosen in it."""

    def __init__(self, game: Game) -> None:
        self.game, self._context, self.advice = game, game.context, FirstAdvice()
        self._follow_the_game()
        self._finishing_key: Input | None = None  # the move that has just finished a level

    def _follow_the_game(self) -> None:
        self.narrator, self.queries = Narrator(self.game.session), BoardQueries()

    def obey(self, command: RunCommand) -> Reply:
        game, context = self.game, self._context
        match command:
            case Begin.RESTART:
                playlist = game.session.playlist.restarted()
                if context.capabilities.keys and not context.host and playlist.has_changed_on_disk:
                    return Reply(work=Work("Opening", playlist.read_again, self._restart, opens_a_level=True))
                return self._restart(playlist)
            case Begin.NEXT_ROOM:
                if not game.rests_on_a_clear:
                    return says("No room has just been cleared.")
                return Reply(page=self.page_of_the_clear()) if game.session.playlist.is_last else self._next_room()
            case Begin.NEXT_PUZZLE:
                return self._open_when_ready("Opening", self._next_puzzle)
            case Begin.LAST_ROOM:
                return self.open(game.last_room) if game.last_room else says("No room has been cleared yet.")
            case Begin.CLASSIC | Begin.TRIALS:
                return self.open(open_playlist(command.value))
            case Begin.ENDLESS | Begin.ENDLESS_PUZZLES:
                stage = EndlessStage("mazes" if command is Begin.ENDLESS else "puzzles", int.from_bytes(os.urandom(3)))
                return self._open_when_ready("Making the level", partial(open_stage, stage))
            case OpenPlaylist(playlist_or_source):
                if isinstance(playlist_or_source, Playlist):
                    return self.open(playlist_or_source)
                return self._open_when_ready("Opening", partial(open_playlist, playlist_or_source))
            case OpenShareCode(text):
                return self._open_when_ready("Opening", partial(self._playlist_in, text))
            case OpenDaily(day):
                today = context.clock.today()
                if context.capabilities.keys and daily.is_finished(context.store, day or today):
                    return Reply(page=partial(daily_pages.result_page, game, day or today))
                return self.open(open_daily(day or today, today))
            case TakeUp(run_id):
                if run_id != game.session.run.id:
                    if (position := game.progress.take_up(run_id)) is None:
                        raise InputError("That run cannot be taken up now: another game may have it")
                    game.take_up(position)
                return self.opened()
            case WatchRun(record):
                frames = partial(Playback.of_record, record, context.clock)
                return Reply(work=Work("Loading", frames, partial(replay.watch_run, context)))
            case WatchRoute(playlist, turns):
                return Reply(
                    work=Work("Loading", partial(self._playback_of, playlist, turns), partial(self._watch, command))
                )
            case _:
                assert_never(command)

    def _playlist_in(self, code: str) -> Playlist:
        host = self._context.host
        playlist = open_code(code, host.code_cells if host else None)
        return kept_among_the_codes(playlist) if self._context.capabilities.keys and not host else playlist

    def _playback_of(self, playlist: Playlist, turns: str | None) -> Playback:
        if not (route := turns or "".join(route_at_par(ROOM_RULES, playlist.level) or ())):
            raise InputError("This room has too many possibilities to search for its par")
        clock = self._context.clock
        playback = Playback.of_record(Run.along(route, playlist.conditions("turns", 100, False), clock).record(), clock)
        playback.speed = _ROUTE_SPEED
        return playback

    def _watch(self, command: WatchRoute, playback: Playback) -> Reply:
        if command.turns is None:
            self.game.count_a_hint_in(command.playlist)
        return replay.watch_run(self._context, playback)

    def is_held_from_the_finish(self, command: Command | None, repeat: bool) -> bool:
        """Ask for every key, since any other shows that the finishing one was let go."""
        if not (repeat and isinstance(command, Move) and command.key is self._finishing_key):
            self._finishing_key = None
        return self._finishing_key is not None

    def open(self, playlist: Playlist, preface: str = "") -> Reply:
        self.game.open(playlist)
        return self.opened(preface)

    def opened(self, preface: str = "") -> Reply:
        """After the game has gone to another session."""
        self._follow_the_game()
        session = self.game.session
        text = self.advice.added_to(opening(session, self.narrator.situation()), session, is_new=not preface)
        return says(with_spaces(preface, text), mode=Playing())

    def _open_when_ready(self, label: str, find: Callable[[], Playlist]) -> Reply:
        return Reply(work=Work(label, find, self.open, opens_a_level=True))

    def _next_puzzle(self) -> Playlist:
        with suppress(StoreFault):  # play goes on without records
            return self.game.progress.next_room(open_playlist("puzzles"))
        return open_playlist("puzzles")

    def _restart(self, playlist: Playlist) -> Reply:
        self.game.restart(playlist)
        return self.opened("Restarted.")

    def undo_the_restart(self) -> Reply:
        self.game.undo_the_restart()
        self._follow_the_game()
        view, narrator = self.game.session.view(), self.narrator
        is_over = view.status != "playing"
        position = whole_position(view, narrator.speech) if view.loose and not is_over else narrator.situation()
        return says(with_spaces("Restart undone.", position if self._context.by_ear or is_over else ""), mode=Playing())

    def reply_to(self, outcome: Outcome | None) -> Reply:
        """For anything that may have moved the ball. If that has finished the run, the next one follows."""
        session = self.game.session
        events = session.take_events()
        sounds = cues_of(session.view(), events) if events and self._context.capabilities.keys else ()
        finish = next((event for event in events if event.kind is EventKind.FINISHED), None)
        if finish:
            self._finishing_key = next(
                (event.key for event in reversed(events) if event.key is not Input.NOTHING), None
            )
        if session.run.state.status == "completed" and (
            finish or not session.playlist.is_last or self.game.rests_on_a_clear
        ):
            return self._after_the_clear(session)._replace(events=events, sounds=sounds)
        self.game.prepare_the_next()
        return Reply(self.narrator.tell(outcome), events=events, sounds=sounds)

    def _after_the_clear(self, session: Session) -> Reply:
        playlist = session.playlist
        session.look_for_par()
        clear = endings.cleared(session) if isinstance(session, RoomSession) or not playlist.is_last else None
        if clear and isinstance(session, RoomSession) and not session.par.is_over:
            work = Work("Finding par", session.par.search, lambda _: self._after_the_clear(session), session.par)
            return Reply(work=work._replace(preface=clear.text))
        if clear and self.game.rests_on_a_clear:
            self.game.last_room = playlist
            return Reply(clear, page=self.page_of_the_clear())
        page = menus.closing_page(self.game, playlist, clear.banner) if clear and self.game.room else None
        if clear is None or playlist.is_last:
            is_told_by_the_page = page and clear and self._context.by_ear and self._context.capabilities.keys
            return Reply(clear if is_told_by_the_page else endings.ended(session), page=page, is_unasked=True)

        def go_on(following: Playlist) -> Reply:
            reply = self._go_on_to(following.after(playlist, session.run.counter.score), clear)
            return reply._replace(page=page, is_unasked=True)

        if playlist.next_is_slow:
            return Reply(work=Work("Making the next", playlist.following, go_on, playlist.place, clear.text))
        return go_on(self.game.next_after(playlist))

    def page_of_the_clear(self) -> Callable[[], GamePage] | None:
        """While the game rests on one."""
        game, room = self.game, self.game.room
        if room is None or not game.rests_on_a_clear:
            return None
        day = room.playlist.day
        return partial(daily_pages.result_page, game, day) if day else partial(clear_page, game, room)

    def _next_room(self) -> Reply:
        playlist, score = self.game.session.playlist, self.game.session.run.counter.score

        def go_on(following: Playlist) -> Reply:
            return self.open(following.after(playlist, score))

        if playlist.next_is_slow:
            return Reply(work=Work("Making the next", playlist.following, go_on, playlist.place, opens_a_level=True))
        return go_on(self.game.next_after(playlist))

    def _go_on_to(self, following: Playlist, clear: Announcement) -> Reply:
        """In a live room, by ear and from a pipe, the next opens at once."""
        finished, context, retry = self.game.room, self._context, ""
        try:
            opened = self.open(following)
        except InputError as error:
            return Reply(clear._replace(text=f"{clear.text} {error}."))
        if finished:
            self.game.last_room = finished.playlist
            if context.by_ear and finished.stars < 3:
                retry = f"{context.how_to('last room')} to retry it."
            if not context.capabilities.draws:
                retry = with_spaces(retry, news_of_the_worlds(self.game, finished.playlist, following))
            if context.capabilities.draws:
                shown = finished.view(), finished.card(), finished.stars, endings.against_par(finished)
                opened = opened._replace(
                    mode=ShowingClear(finished.run.id, *shown, context.clock.ms() + _CLEAR_SHOWN_MS)
                )
        assert opened.said is not None
        return opened._replace(said=clear._replace(text=with_spaces(clear.text, retry, f"Next: {opened.said.text}")))
