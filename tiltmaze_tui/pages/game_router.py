"""The game with its pages above it. Every front end talks to this."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from ..engine.inputs import JUMPS, STEPS
from ..play.clock import HeldKeys
from ..play.commands import Above, Act, ChangeSetting, Command, Hear, Move, Rebind, Show
from ..play.game import Game
from ..play.modes import Watching, Working
from ..play.reply import Cleared, Ranking, Reply, Said
from ..storage.text import InputError
from ..view.cues import Cue
from ..view.events import Event
from .router import Router

if TYPE_CHECKING:
    from .choices import PageCommand
    from .history import History

_NO_COMMANDS = "Pasted text is not taken as commands."
_CLOSE_A_DRAWN_PAGE = (Show.MENU, Show.HELP, Show.RESULTS, Show.CAMPAIGN, Show.PUZZLES, Show.TRAPS, Show.COMMANDS)


def _refusal(error: InputError) -> Reply:
    return Reply(Said(f"{error}.", "bad"))


class GameRouter(Router["PageCommand"]):
    def __init__(self, game: Game) -> None:
        super().__init__(game.around.front.draws)
        self.game = game
        self.over = False
        self.said = game.greeting
        self.sayings = 0  # goes up whenever something is said, be it the same again
        self.events: list[Event] = []  # of the last command
        self._sounds: list[Cue] = []
        self._held_keys = HeldKeys(game.around.clock)

    @cached_property
    def _history(self) -> "History":
        from .history import History  # most starts open no page, and the pages are many

        return History(self.game)

    def say(self, said: Said) -> None:
        self.said, self.sayings = said, self.sayings + 1

    def take_sounds(self) -> list[Cue]:
        sounds, self._sounds = self._sounds, []
        return sounds

    def settle(self) -> None:
        """Stop or restart time to suit what is showing."""
        if not self.pages.waiting:
            self.game.around.preparer.cancel()
        self.game.set_absent("covered", self.hidden or self.pages.top is not None)

    def pump(self, hurry: bool = False) -> bool:
        """Let the clock act. False if there is nothing new to draw."""
        if self.pages.waiting and self.game.around.preparer.has_news and not hurry:
            self._show_what_is_ready()
            return True
        try:
            reply = self.game.pump(hurry)
        except InputError as error:  # of work that ran aside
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
        command = self.game.around.settings.keymap.command(key)
        if isinstance(command, Move) and command.key in JUMPS and self.game.session.run.conditions.game == "classic":
            return Move(STEPS[JUMPS.index(command.key)])  # Caps Lock must not stop a maze
        return command

    def above(self, key: str) -> Above | None:
        command = self.command_for(key)
        return command if isinstance(command, Above) else None

    def as_page_key(self, key: str) -> str:
        command = self.game.around.settings.keymap.command(key)
        return command.key.word if self._draws and isinstance(command, Move) and command.key in STEPS else key

    def note_input(self) -> None:
        if host := self.game.around.host:
            host.note_input()

    def press(self, key: str) -> None:
        self.pump(hurry=True)
        if self.pages.top and self.pages.top.passing and not self.hidden and key not in ("enter", "escape", "space"):
            command = self.command_for(key)
            if command is not None and not isinstance(command, Above) and not self.types(key):
                self.pages.close()
        super().press(key)
        self.settle()

    def use_key(self, key: str) -> None:
        command, repeat = self.command_for(key), self._held_keys.is_repeat(key)
        if self.pages.top and self._draws:
            if command in _CLOSE_A_DRAWN_PAGE:
                self.pages.close()
        elif command is not None:
            self.obey(command, repeat)
        elif isinstance(self.game.mode, Watching) and self.game.mode.playback.of_death:
            self.obey(Act.ESCAPE, repeat)
        elif self._draws and (remark := self.unused(key)):
            self.say(Said(remark))

    def unused(self, key: str) -> str:
        """What there is to say of a key that gives no command."""
        if key == "ctrl+z":
            return f"There is no shell to go back to. {self.game.around.how_to('quit')} to quit."
        typed = len(key) == 1 or re.fullmatch(r"ctrl\+\w", key)
        return f"No command on {key}. {self.game.around.how_to('help')} for help." if typed else ""

    def paste(self, text: str) -> None:
        if self.hidden or self.types("a"):
            super().paste(text)
            return
        from . import menus

        if offer := menus.offer_of(text):
            self.pages.open(lambda: offer)
            self.settle()
        elif self.pages.top:
            self.pages.remark = _NO_COMMANDS
        else:
            self.say(Said(_NO_COMMANDS))

    def quit(self) -> None:
        self.over = True

    def obey(self, command: Command, repeat: bool = False) -> None:
        """A command from outside the pages, which closes them."""
        self.events = []
        self.pump(hurry=True)
        try:
            if isinstance(command, Above):
                self._obey_here(command)
            elif not self.hidden:
                self.pages.close()
                reply = self.game.handle(command, repeat)
                self._take(reply._replace(said=Said(reply.remark)) if reply.remark else reply)
        except InputError as error:
            self._take(_refusal(error))
        self.settle()

    def _obey_here(self, command: Above) -> None:
        if command is Above.QUIT:
            self.quit()
        elif command is Above.BOSS:
            self.hidden = not self.hidden
        elif not self.hidden:
            self.say(self.said)

    def carry_out(self, command: "PageCommand") -> str:
        from .choices import Mark, TakeName

        if isinstance(command, Mark):
            self._history.marked = command.run_id
            return "Marked. Open another run to compare the two."
        if isinstance(command, TakeName):
            name = self.game.around.host.take_name(command.text) if self.game.around.host else ""
            self.pages.back()
            return f"You are {name}."
        if isinstance(command, Above):
            self.pages.close()
            self._obey_here(command)
            return ""
        reply = self.game.handle(command)
        if isinstance(command, Rebind):
            self.pages.back()
        elif not isinstance(command, Show | ChangeSetting | Hear) or isinstance(self.game.mode, Working):
            self.pages.close()
        self._take(reply)
        return reply.remark

    def _take(self, reply: Reply) -> None:
        if reply.said is not None:
            self.say(reply.said)
        self.events += reply.events
        self._sounds += reply.sounds
        if (asked := reply.page) is None:
            return
        from . import menus

        if isinstance(asked, Ranking):
            from .day_table import table_page

            self.pages.open(lambda: table_page(self.game, asked))
        elif not isinstance(asked, Cleared):
            self.pages.open(lambda: menus.page_for(self.game, self._history, asked))
        elif build := menus.closing_page(self.game, asked.course, self.said.banner):
            self.pages.open(build, unasked=True)
            self.settle()
