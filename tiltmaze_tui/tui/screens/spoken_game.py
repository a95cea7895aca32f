"""The game, in the layout for screen readers."""

from textual import events

from ...english import sentence
from ...game.input.command_table import COMMANDS
from ...game.input.commands import Action, AppCommand, ClickCell, Move, PickThing, ShowPage
from ...game.modes import WatchingReplay, cursor_of
from ...game.reply import Announcement
from ...pages.game_router import GameRouter
from ...sound.audio_output import AudioOutput
from ...view.events import EventKind
from ...view.snapshot import View
from ...view.speech.status import status
from ...view.speech.turn import position
from ..alarm import Alarm
from ..widgets.board import BoardOverlays
from ..widgets.buttons import CommandButton
from ..widgets.pointer import TargetPressed
from .base import ModelChanged
from .spoken import SpokenScreen


class SpokenGameScreen(SpokenScreen):
    router: GameRouter
    window_title = "tiltmaze"

    def __init__(self, router: GameRouter, audio: AudioOutput | None = None) -> None:
        super().__init__(router, router.game.context.settings, router.game.welcome_back)
        self.game, self._audio = router.game, audio or AudioOutput()
        self._alarm = Alarm(self, self._pump)
        self._level: object = None

    @property
    def is_over(self) -> bool:
        return self.router.over

    def usable_part_of(self, window: tuple[int, int]) -> tuple[int, int]:
        host = self.game.context.host
        width, height = map(min, window, host.largest_window if host else window)
        return width, height

    def set_absent(self, reason: str, absent: bool) -> None:
        self.game.set_absent(reason, absent)

    def on_unmount(self) -> None:
        self._alarm.set(None)

    def showing(self) -> tuple[View, BoardOverlays]:
        game = self.game
        return game.view(), BoardOverlays(cursor=cursor_of(game.mode), picked=self.router.said.picked, ring=game.ring)

    def follow(self, more_input_waits: bool) -> None:
        router = self.router
        router.settle()
        self.controls.follow(self.game, hides=False, is_on_a_page=router.pages.top is not None)
        news = "" if router.hidden or router.pages.top else self.game.take_news()
        if news:
            router.say(Announcement(sentence(news, router.said.text)))
        self._audio.follow(router, self.speak(router.sayings, sentence(router.said.text, self._facts())))
        self._alarm.set(router.ms_to_pump())
        if self.is_active:
            self.show()

    def _facts(self) -> str:
        """The status, at a level's start and after a failure."""
        if self.router.pages.top:
            return ""
        view, card = self.game.session.view(), self.game.session.card()
        before, self._level = self._level, (self.game.session.run.id, card.number)
        has_failed = any(event.kind is EventKind.BLOCKED for event in self.router.events)
        self.router.events = []
        is_due = (has_failed or before != self._level) and not isinstance(self.game.mode, WatchingReplay)
        if not is_due:
            return ""
        facts, how_to = status(view, card), self.game.context.how_to
        if position(view) in self.router.said.text:
            facts = facts.replace(f"{position(view)} ", "")
        if before is not None or self.game.context.test_play:
            return facts
        return sentence(facts, f"{how_to('menu')} for the menu and the other games.", f"{how_to('help')} for help.")

    def _pump(self) -> None:
        self.router.pump()
        self.post_message(ModelChanged())

    async def use_key(self, key: str) -> None:
        command = self.router.command_for(key)
        if command is AppCommand.REPEAT:
            self.pane.say(self.pane.text)
        elif self.router.pages.top:
            self.router.press(key)
        elif key in ("tab", "shift+tab"):
            reached = self.controls.focus_next(self.board, 1 if key == "tab" else -1)
            self.router.say(Announcement(reached or sentence("Board.", self.game.situation())))
        elif key in ("enter", "space") and isinstance(self.focused, CommandButton):
            self.focused.press()
            await self.until_handled()
        elif self.focused is not self.board and (isinstance(command, Move) or command is Action.JUMP):
            self.router.say(
                Announcement("A button has the focus. Press Enter to use it, or Tab to go on to the board.")
            )
        else:
            self.router.press(key)

    def press_button(self, command: str) -> None:
        self.router.obey(COMMANDS[command].command)
        if command == "restart":
            self.set_focus(self.board)

    def on_target_pressed(self, event: TargetPressed) -> None:
        target = event.target
        self.router.obey(ClickCell(target) if event.button == 1 and isinstance(target, tuple) else PickThing(target))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Where no widget had a use for it."""
        self.router.obey(ShowPage.MENU if event.button == 1 else ShowPage.COMMANDS)
