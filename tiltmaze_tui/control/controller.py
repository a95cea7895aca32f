"""The controller. It alone looks a key up, changes the mode, opens a page, and starts a task that is waited for."""

from ..engine.grid import Place
from ..engine.inputs import STEPS, Input
from ..english import with_letters_spoken, with_spaces
from ..game.clock import HeldKeys
from ..game.game import Game
from ..game.input.commands import (
    Action,
    AppCommand,
    BoardCommand,
    ChangeSetting,
    ClickCell,
    Command,
    FollowCorridor,
    GameCommand,
    LookAlong,
    Move,
    OpenDaily,
    OptionCommand,
    PageRequest,
    PlaySound,
    Query,
    Question,
    ReadColumn,
    ReadRow,
    Rebind,
    RunCommand,
    ShowDailyResult,
    ShowPage,
)
from ..game.tasks import POLL_MS
from ..pages import menus, sharing
from ..pages.help import HELP_TITLE
from ..pages.page_commands import MarkForComparison, OpenEditor, PageCommand, RemoveCode, SetGuestName
from ..pages.page_text import what_works_on
from ..pages.records.history import HistoryPages
from ..storage.levels.own_packs import remove_a_code
from ..storage.text import InputError
from ..view.events import Event
from ..view.ghosts import Ghost
from ..view.snapshot import Scorecard, View
from ..view.sound_cues import SoundCue
from ..view.speech import cells
from .commands import options, page_requests, replay
from .commands.board import BoardCommands
from .commands.runs import RunCommands
from .keys import KeyPress, command_for, no_command_on
from .modes import Mode, Paused, Playing, ShowingClear, WaitingForTask, WatchingReplay, cursor_of
from .narration.announcement import Announcement
from .narration.past_replies import PastReplies
from .open_pages.page_input import PageInput
from .open_pages.stack import PageStack
from .reply import Reply, Work, says

_CHANGE_NOTHING = Question | ShowPage | ShowDailyResult | LookAlong | PlaySound
_CLOSE_A_DRAWN_PAGE = (
    *(ShowPage.MENU, ShowPage.HELP, ShowPage.RESULTS, ShowPage.CAMPAIGN),
    *(ShowPage.PUZZLES, ShowPage.LEGEND, ShowPage.COMMANDS),
)


class Controller:
    def __init__(self, game: Game, first: Command | None = None) -> None:
        """With `first`, that is obeyed in place of opening the level."""
        self.game, self._context, capabilities = game, game.context, game.context.capabilities
        self.mode: Mode = Playing()
        self.pages = PageStack[PageCommand]()
        self.page_input = PageInput(self.pages, capabilities, self._obey_a_choice)
        self.runs, self._history = RunCommands(game), HistoryPages(game)
        self._board = BoardCommands(self.runs)
        self._held_keys = HeldKeys(game.context.clock)
        self._work: Work | None = None  # that the mode waits for
        self._absences: set[str] = set()
        self.hidden = False  # by the Boss Key
        self.is_over = False
        self.to_edit: OpenEditor | None = None  # until the editor has been opened
        self.said, self.sayings = Announcement(""), 0  # the count goes up at every saying, be it the same again
        self.events: list[Event] = []  # of the last command
        self._sounds: list[SoundCue] = []
        self._tilt: Input | None = None
        self._last_command: Command | None = None  # of a key
        self.past_replies = PastReplies()  # a front end that reads pages out adds what it has said
        if first:
            self.obey(first)
        else:
            self._carry_out(self.runs.opened())

    def look_up(self, key: str) -> KeyPress:
        """Once for each key, since it also notes the rhythm by which a held key is known."""
        command = command_for(key, self.game)
        if isinstance(command, ReadRow) and command == self._last_command and not self.pages.top:
            command = ReadColumn(command.row)  # a row's key, pressed again
        if command is not AppCommand.REPEAT:
            self.past_replies.stop_going_back()
        self._last_command = command
        return KeyPress(key, command, self._held_keys.is_repeat(key))

    def press(self, key: str) -> None:
        self.take(self.look_up(key))

    def take(self, pressed: KeyPress) -> None:
        """A key goes to the top page if there is one, and else its command is obeyed."""
        key, command, repeat = pressed
        self._finish_pending_moves()
        page, is_typed = self.pages.top, not self.hidden and self.page_input.types(key)
        before = self._what_is_told()
        if key == "ctrl+c" or (command in (AppCommand.QUIT, AppCommand.BOSS) and not is_typed):
            self.obey(AppCommand.BOSS if command is AppCommand.BOSS else AppCommand.QUIT)
        elif self.hidden:
            pass
        elif page and not (page.passing and not is_typed and _passes_a_page(pressed)):
            self._give_to_the_page(pressed)
        elif command is not None:
            self.obey(command, repeat)
        elif isinstance(self.mode, WatchingReplay) and self.mode.playback.of_death:
            self.obey(Action.ESCAPE, repeat)
        elif self.page_input.has_a_bar and (remark := no_command_on(key, self._context)):
            self.say(Announcement(remark))
        if self._context.by_ear and not repeat and before == self._what_is_told():
            self._break_the_silence(pressed)
        self.update_time()

    def _what_is_told(self) -> object:
        pages = self.pages
        page = pages.top and (id(pages.top), pages.cursor, pages.typed, pages.remark)
        return self.sayings, page, self.hidden, self.is_over

    def _break_the_silence(self, pressed: KeyPress) -> None:
        """A listener cannot tell a key that does nothing from a game that has hung."""
        pages, session = self.pages, self.game.session
        if pages.top:
            pages.rebuild()
            pages.remark = what_works_on(pages.top)
        elif not (self.hidden or session.live):
            unknown = no_command_on(pressed.key, self._context) if pressed.command is None else ""
            self.say(Announcement(unknown or self.situation()))

    def _give_to_the_page(self, pressed: KeyPress) -> None:
        command, pages = pressed.command, self.pages
        if pages.top and pages.top.is_a_result and self.runs.is_held_from_the_finish(command, pressed.repeat):
            return
        if self.page_input.press(pressed.key, pressed.arrow) or command is None or pages.top is None:
            return
        if not self.page_input.has_a_bar or (pages.top.is_a_result and isinstance(command, RunCommand | PageRequest)):
            self.obey(command, pressed.repeat)
        elif command is ShowPage.HELP and pages.top.title != HELP_TITLE:
            self._obey_a_choice(command)
        elif command is ShowPage.MENU and pages.first_title != menus.MENU_TITLE:
            self.obey(command)
        elif command in _CLOSE_A_DRAWN_PAGE:
            pages.close()

    def paste(self, text: str) -> None:
        refusal = "Pasted text is not taken as commands."
        if self.hidden or self.page_input.paste(text):
            return
        if offer := sharing.offer_of(text):
            self.pages.open(lambda: offer)
            self.update_time()
        elif self.pages.top:
            self.pages.remark = refusal
        else:
            self.say(Announcement(refusal))

    def obey(self, command: Command, repeat: bool = False) -> None:
        """A command from outside the pages, which closes them. `repeat` is set for a key that is being held."""
        self.events = []
        self._finish_pending_moves()
        try:
            if command is AppCommand.QUIT:
                self.is_over = True
            elif command is AppCommand.BOSS:
                self.hidden = not self.hidden
            elif self.hidden:
                pass
            elif command is AppCommand.REPEAT:
                self.said, self.sayings = self.said._replace(text=self.past_replies.again()), self.sayings + 1
            else:
                self.pages.close()
                reply = self._reply_to(command, repeat)
                self._carry_out(reply._replace(said=Announcement(reply.remark)) if reply.remark else reply)
        except InputError as error:
            self.say(Announcement(f"{error}.", "bad"))
        self.update_time()

    def _obey_a_choice(self, command: PageCommand) -> str:
        """Gives a remark for the page, if that stays open. Raises InputError."""
        if isinstance(command, MarkForComparison):
            self._history.marked = command.run_id
            return "Marked. Open another run to compare the two."
        if isinstance(command, SetGuestName):
            name = self._context.host.take_name(command.text) if self._context.host else ""
            self.pages.back()
            return f"You are {name}."
        if isinstance(command, OpenEditor):
            self.to_edit = command
            return ""
        if isinstance(command, RemoveCode):
            remove_a_code(command.path)
            self.pages.back()  # from the question
            self.pages.back()  # from the code's page
            return "Removed."
        if isinstance(command, AppCommand):
            self.pages.close()
            self.obey(command)
            return ""
        reply = self._reply_to(command, repeat=False)
        leads_on = reply.page is not None and isinstance(command, ShowPage | ShowDailyResult | OpenDaily)
        if isinstance(command, Rebind):
            self.pages.back()
        elif not (leads_on or isinstance(command, ChangeSetting | PlaySound)):
            self.pages.close()
        self._carry_out(reply)
        return reply.remark

    def _reply_to(self, command: GameCommand, repeat: bool) -> Reply:
        """Raises InputError."""
        if reply := self._interrupt_the_mode(command, repeat):
            return reply
        mode, runs = self.mode, self.runs
        if isinstance(command, BoardCommand):
            reply = self._board.obey(command, mode, repeat)
        elif isinstance(command, Question):
            if command is Query.STATUS:
                self.game.session.look_for_par()
            reply = runs.queries.answer(command, self.view(), self.card(), runs.narrator.speech, cursor_of(mode))
        elif isinstance(command, RunCommand):
            reply = runs.obey(command)
        elif isinstance(command, OptionCommand):
            reply = options.obey(command, runs)
        else:
            reply = page_requests.obey(command, self.game, self._history, self.view())
        reply = self._with_its_work_begun(reply)
        if cursor_of(mode) and cursor_of(reply.mode or mode) is None and self._context.by_ear:
            said = reply.said or Announcement("")
            return reply._replace(said=said._replace(text=with_spaces("Review ended.", said.text)))
        return reply

    def _interrupt_the_mode(self, command: GameCommand, repeat: bool) -> Reply | None:
        """A replay or a wait may answer a command itself. If not, it gives way, or goes on beside the command."""
        mode = self.mode
        if isinstance(mode, WatchingReplay):
            if reply := replay.obey(command, mode.playback, repeat, self.runs.narrator):
                if isinstance(reply.mode, Playing) and not mode.playback.of_death:
                    self.is_over |= self._context.only_replays
                    return reply._replace(page=self.runs.page_of_the_clear())
                return reply
            self.mode = Playing() if mode.playback.of_death else mode
        elif isinstance(mode, ShowingClear):
            self.mode = Playing()
        elif self._work and (command is ShowPage.SHARE or not isinstance(command, _CHANGE_NOTHING)):
            moves = isinstance(command, Move | ClickCell | FollowCorridor)
            if command is Action.HINT or (moves and not self._work.yields_to_a_move):
                return says(_notice_of(self._work))
            self._enter(Playing())
            return says("Cancelled.") if command is Action.ESCAPE else None
        return None

    def _with_its_work_begun(self, reply: Reply) -> Reply:
        """Most work is done within a moment, and its result then takes its place. For the rest the mode waits."""
        tasks = self._context.tasks
        while (work := reply.work) is not None:
            task = tasks.start(work.label, work.do, work.key)
            if not task.is_done(tasks.patience_s):
                return reply._replace(
                    said=Announcement(_notice_of(work)), mode=WaitingForTask(task, work.opens_a_level)
                )
            result = work.then(task.result())
            reply = result._replace(mode=result.mode or reply.mode, events=reply.events, sounds=reply.sounds)
        return reply

    def _enter(self, mode: Mode, work: Work | None = None) -> None:
        if isinstance(self.mode, WaitingForTask) and not isinstance(mode, WaitingForTask):
            self.mode.task.cancel()
        self.mode, self._work = mode, work

    def _carry_out(self, reply: Reply) -> None:
        if reply.mode is not None:
            self._enter(reply.mode, reply.work)
        if reply.said is not None:
            self.say(reply.said)
        self.events += reply.events
        self._sounds += reply.sounds
        self._tilt = next((event.key for event in reversed(reply.events) if event.key in STEPS), self._tilt)
        if reply.page is not None:
            self.pages.open(reply.page, reply.is_unasked)
            self.update_time()

    def ms_until_due(self) -> float | None:
        """When `advance_clock` is next needed, if it is."""
        mode, session = self.mode, self.game.session
        if self.pages.waiting_for or isinstance(mode, WaitingForTask):
            return POLL_MS
        if isinstance(mode, ShowingClear):
            due_ms: float | None = max(0.0, mode.until_ms - self._context.clock.ms())
        else:
            due_ms = (mode.playback if isinstance(mode, WatchingReplay) else session).ms_until_due()
        return min(POLL_MS, POLL_MS if due_ms is None else due_ms) if session.par.is_running else due_ms

    def advance_clock(self) -> bool:
        """Let live ticks, a journey, a task or a replay go on. False if there is nothing new to draw."""
        if self.pages.waiting_for and self.pages.waiting_for.is_done():
            if fault := self.pages.show_what_is_ready():
                self.say(Announcement(fault, "bad"))
            return True
        return self.game.session.par.take_result() | self._let_time_pass(a_command_waits=False)

    def _finish_pending_moves(self) -> None:
        """Before a command. A journey is made at once, and news that the command's reply would drown is kept."""
        self._let_time_pass(a_command_waits=True)

    def _let_time_pass(self, a_command_waits: bool) -> bool:
        session, before = self.game.session, self._drawn_state()
        try:
            reply = self._reply_to_the_clock(a_command_waits)
            if reply is None:
                return False
            self._carry_out(reply := self._with_its_work_begun(reply))
        except InputError as error:  # raised by a task
            self.say(Announcement(f"{error}.", "bad"))
            return True
        is_quiet = not (reply.said or reply.sounds or isinstance(self.mode, WatchingReplay))
        return not is_quiet or session is not self.game.session or before != self._drawn_state()

    def _reply_to_the_clock(self, a_command_waits: bool) -> Reply | None:
        mode, work, session, room = self.mode, self._work, self.game.session, self.game.room
        if isinstance(mode, WatchingReplay):
            return replay.advance_clock(mode.playback, self._context)
        if isinstance(mode, WaitingForTask):
            if work is None or not mode.task.is_done() or (a_command_waits and work.yields_to_a_move):
                return None
            self._enter(Playing())
            return work.then(mode.task.result())
        if isinstance(mode, ShowingClear):
            return Reply(mode=Playing()) if mode.until_ms <= self._context.clock.ms() else None
        if (due_ms := session.ms_until_due()) is None:
            return None
        if room and room.replay_at is not None and due_ms == 0:
            return replay.watch_death(room, self.runs.narrator)
        return self.runs.reply_to(session.finish_pending_moves() if a_command_waits else session.advance_clock())

    def _drawn_state(self) -> object:
        return self.game.session.drawn_state(), self.is_checking, self.mode

    def set_absent(self, reason: str, absent: bool) -> None:
        """The terminal has lost the focus, say, or has it again."""
        self._absences = self._absences | {reason} if absent else self._absences - {reason}
        self.update_time()

    def update_time(self) -> None:
        """Stop or restart the run's time, to suit the mode and what is showing."""
        mode, is_away = self.mode, bool(self._absences or self.hidden or self.pages.top)
        is_held = bool(cursor_of(mode)) or isinstance(mode, Paused | WatchingReplay | WaitingForTask)
        self.game.session.hold(is_away or is_held)
        if is_away and isinstance(mode, WatchingReplay) and not mode.playback.of_death:
            mode.playback.play(False)

    def say(self, said: Announcement) -> None:
        self.said = said._replace(text=with_letters_spoken(said.text)) if self._context.by_ear else said
        self.sayings += 1
        if self._context.capabilities.draws:
            self.past_replies.add(self.said.text)

    def note_input(self) -> None:
        """A key, a click or a line has come."""
        if host := self._context.host:
            host.note_input()

    def take_sounds(self) -> list[SoundCue]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def take_tilt(self) -> Input | None:
        """The newest since this was last asked, also one that moved nothing."""
        tilt, self._tilt = self._tilt, None
        return tilt

    @property
    def is_checking(self) -> bool:
        """A check for a stranded ball has run long enough to be shown, and so can be cancelled."""
        return self.game.room is not None and self.game.room.check.showing

    def view(self) -> View:
        return (self.mode.playback if isinstance(self.mode, WatchingReplay) else self.game.session).view()

    def card(self) -> Scorecard:
        return (self.mode.playback if isinstance(self.mode, WatchingReplay) else self.game.session).card()

    @property
    def ring(self) -> tuple[Place, ...]:
        """The cells to draw a ring round."""
        return self.mode.playback.ring if isinstance(self.mode, WatchingReplay) else ()

    @property
    def ghosts(self) -> tuple[Ghost, ...]:
        room = self.game.room
        return room.ghosts if room and not isinstance(self.mode, WatchingReplay) else ()

    def situation(self) -> str:
        """How things stand, for a player who comes back to the board."""
        mode, narrator = self.mode, self.runs.narrator
        if isinstance(mode, WatchingReplay):
            return mode.playback.describe()
        if cursor := cursor_of(mode):
            return f"Reviewing. {cells.label(self.view(), cursor, narrator.speech)}"
        return with_spaces("Paused." if isinstance(mode, Paused) else "", narrator.situation())

    def welcome_back(self) -> str:
        return f"Back in the {'replay' if isinstance(self.mode, WatchingReplay) else 'game'}. {self.situation()}"


def _notice_of(work: Work) -> str:
    return with_spaces(work.preface, f"{work.label}... Press escape to cancel.")


def _passes_a_page(pressed: KeyPress) -> bool:
    """It is for the game, and does not work the page."""
    is_for_the_game = pressed.command is not None and not isinstance(pressed.command, AppCommand)
    return is_for_the_game and pressed.key not in ("enter", "escape", "space")
