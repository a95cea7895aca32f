"""The game with its pages above it. Every front end talks to this."""

import re

from ..engine.inputs import JUMPS, STEPS, Input
from ..engine.level import MAZES
from ..english import with_letters_spoken
from ..game.clock import HeldKeys
from ..game.game import Game
from ..game.input.commands import (
    Action,
    AppCommand,
    ChangeSetting,
    Command,
    Move,
    PlaySound,
    Rebind,
    ShowDailyResult,
    ShowPage,
)
from ..game.modes import WaitingForTask, WatchingReplay
from ..game.reply import Announcement, Leaderboard, Reply, RoomCleared
from ..game.tasks import POLL_MS
from ..storage.text import InputError
from ..view.events import Event
from ..view.sound_cues import SoundCue
from . import daily_pages, menus, sharing
from .help import HELP_TITLE
from .page_commands import MarkForComparison, OpenEditor, PageCommand, SetGuestName
from .records.history import HistoryPages
from .records.leaderboard import table_page
from .router import Router

_NO_COMMANDS = "Pasted text is not taken as commands."
_CLOSE_A_DRAWN_PAGE = (
    ShowPage.MENU,
    ShowPage.HELP,
    ShowPage.RESULTS,
    ShowPage.CAMPAIGN,
    ShowPage.PUZZLES,
    ShowPage.LEGEND,
    ShowPage.COMMANDS,
)


def _refusal(error: InputError) -> Reply:
    return Reply(Announcement(f"{error}.", "bad"))


class GameRouter(Router[PageCommand]):
    def __init__(self, game: Game) -> None:
        super().__init__(game.context.capabilities.draws or game.context.capabilities.has_a_pane)
        self.game, self.draws_pages = game, game.context.capabilities.draws
        self.over = False
        self.sayings = 0  # goes up whenever something is said, be it the same again
        self.say(game.greeting)
        self.events: list[Event] = []  # of the last command
        self._sounds: list[SoundCue] = []
        self._tilt: Input | None = None
        self._history = HistoryPages(game)
        self._held_keys = HeldKeys(game.context.clock)
        self.to_edit: OpenEditor | None = None  # the front end then ends, and is begun again after the editor
        if game.first_page:
            self.obey(game.first_page)

    def say(self, said: Announcement) -> None:
        self.said = said._replace(text=with_letters_spoken(said.text)) if self.game.context.by_ear else said
        self.sayings += 1

    def take_sounds(self) -> list[SoundCue]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def take_tilt(self) -> Input | None:
        """The newest since this was last asked, also one that moved nothing."""
        tilt, self._tilt = self._tilt, None
        return tilt

    def settle(self) -> None:
        """Stop or restart time to suit what is showing."""
        self.game.set_absent("covered", self.hidden or self.pages.top is not None)

    def ms_to_pump(self) -> float | None:
        """When `pump` is next needed, if it is."""
        return POLL_MS if self.pages.waiting_for else self.game.ms_to_pump()

    def pump(self, hurry: bool = False) -> bool:
        """Let the clock act. False if there is nothing new to draw."""
        if self.pages.waiting_for and self.pages.waiting_for.is_done() and not hurry:
            self._show_what_is_ready()
            return True
        try:
            reply = self.game.pump(hurry)
        except InputError as error:  # raised by a task
            reply = _refusal(error)
        self._take(reply)
        return reply.redraw

    def _show_what_is_ready(self) -> None:
        pages = self.pages
        try:
            pages.rebuild()
            pages.cursor = pages.top.first_choice if pages.top else 0
        except InputError as error:
            pages.back()
            pages.remark = f"{error}." if pages.top else ""
            self._take(_refusal(error))

    def command_for(self, key: str) -> Command | None:
        command, session = self.game.context.settings.keymap.command(key), self.game.session
        if key == "enter" and (session.playlist.source, session.run.state.status) == ("classic", "completed"):
            return Action.NEXT_PUZZLE
        if isinstance(command, Move) and command.key in JUMPS and self.game.session.run.conditions.game == MAZES:
            return Move(STEPS[JUMPS.index(command.key)])  # Caps Lock must not stop a maze
        return command

    def above(self, key: str) -> AppCommand | None:
        command = self.command_for(key)
        return command if isinstance(command, AppCommand) else None

    def as_page_key(self, key: str) -> str:
        command = self.game.context.settings.keymap.command(key)
        return command.key.word if self._draws and isinstance(command, Move) and command.key in STEPS else key

    def note_input(self) -> None:
        if host := self.game.context.host:
            host.note_input()

    def press(self, key: str) -> None:
        self.pump(hurry=True)
        if self.pages.top and self.pages.top.passing and not self.hidden and key not in ("enter", "escape", "space"):
            command = self.command_for(key)
            if command is not None and not isinstance(command, AppCommand) and not self.types(key):
                self.pages.close()
        super().press(key)
        self.settle()

    def use_key(self, key: str) -> None:
        command, repeat = self.command_for(key), self._held_keys.is_repeat(key)
        if self.pages.top and self._draws:
            if command is ShowPage.HELP and self.pages.top.title != HELP_TITLE:
                self.carry_out(command)
            elif command is ShowPage.MENU and self.pages.first_title != menus.MENU_TITLE:
                self.obey(command)
            elif command in _CLOSE_A_DRAWN_PAGE:
                self.pages.close()
        elif command is not None:
            self.obey(command, repeat)
        elif isinstance(self.game.mode, WatchingReplay) and self.game.mode.playback.of_death:
            self.obey(Action.ESCAPE, repeat)
        elif self._draws and (remark := self.unused(key)):
            self.say(Announcement(remark))

    def unused(self, key: str) -> str:
        """What there is to say of a key that gives no command."""
        if key == "ctrl+z":
            return f"There is no shell to go back to. {self.game.context.how_to('quit')} to quit."
        typed = len(key) == 1 or re.fullmatch(r"ctrl\+\w", key)
        return f"No command on {key}. {self.game.context.how_to('help')} for help." if typed else ""

    def paste(self, text: str) -> None:
        if self.hidden or self.types("a"):
            super().paste(text)
            return

        if offer := sharing.offer_of(text):
            self.pages.open(lambda: offer)
            self.settle()
        elif self.pages.top:
            self.pages.remark = _NO_COMMANDS
        else:
            self.say(Announcement(_NO_COMMANDS))

    def quit(self) -> None:
        self.over = True

    def obey(self, command: Command, repeat: bool = False) -> None:
        """A command from outside the pages, which closes them."""
        self.events = []
        self.pump(hurry=True)
        try:
            if isinstance(command, AppCommand):
                self._obey_here(command)
            elif not self.hidden:
                self.pages.close()
                reply = self.game.handle(command, repeat)
                self._take(reply._replace(said=Announcement(reply.remark)) if reply.remark else reply)
        except InputError as error:
            self._take(_refusal(error))
        self.settle()

    def _obey_here(self, command: AppCommand) -> None:
        if command is AppCommand.QUIT:
            self.quit()
        elif command is AppCommand.BOSS:
            self.hidden = not self.hidden
        elif not self.hidden:
            self.say(self.said)

    def carry_out(self, command: PageCommand) -> str:
        if isinstance(command, MarkForComparison):
            self._history.marked = command.run_id
            return "Marked. Open another run to compare the two."
        if isinstance(command, OpenEditor):
            self.to_edit, self.over = command, True
            return ""
        if isinstance(command, SetGuestName):
            name = self.game.context.host.take_name(command.text) if self.game.context.host else ""
            self.pages.back()
            return f"You are {name}."
        if isinstance(command, AppCommand):
            self.pages.close()
            self._obey_here(command)
            return ""
        reply = self.game.handle(command)
        stays_open = isinstance(command, ChangeSetting | PlaySound) or isinstance(
            reply.page, ShowPage | ShowDailyResult
        )
        if isinstance(command, Rebind):
            self.pages.back()
        elif not stays_open or isinstance(self.game.mode, WaitingForTask):
            self.pages.close()
        self._take(reply)
        return reply.remark

    def _take(self, reply: Reply) -> None:
        if reply.said is not None:
            self.say(reply.said)
        self.events += reply.events
        self._sounds += reply.sounds
        self._tilt = next((event.key for event in reversed(reply.events) if event.key in STEPS), self._tilt)
        if (asked := reply.page) is None:
            return
        if isinstance(asked, Leaderboard):
            self.pages.open(lambda: table_page(self.game, asked))
        elif isinstance(asked, ShowDailyResult):
            self.pages.open(lambda: daily_pages.result_page(self.game, asked.day))
        elif not isinstance(asked, RoomCleared):
            self.pages.open(lambda: menus.page_for(self.game, self._history, asked))
        elif build := menus.closing_page(self.game, asked.playlist, self.said.banner):
            self.pages.open(build, unasked=True)
            self.settle()
