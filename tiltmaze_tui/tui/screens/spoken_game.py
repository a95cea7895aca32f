"""The game, in the layout for screen readers."""

from textual import events

from ...control.controller import Controller
from ...control.modes import WatchingReplay, cursor_of
from ...control.narration.announcement import Announcement
from ...english import with_spaces
from ...game.input.command_table import COMMANDS
from ...game.input.commands import Action, AppCommand, ClickCell, Move, PickThing, ShowPage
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
    controller: Controller
    window_title = "tiltmaze"

    def __init__(self, controller: Controller, audio: AudioOutput | None = None) -> None:
        super().__init__(controller, controller.game.context.settings, controller.welcome_back)
        self.game, self._audio = controller.game, audio or AudioOutput()
        self._alarm = Alarm(self, self._advance_clock)
        self._level: object = None

    def note_input(self) -> None:
        self.controller.note_input()

    def usable_part_of(self, window: tuple[int, int]) -> tuple[int, int]:
        host = self.game.context.host
        width, height = map(min, window, host.largest_window if host else window)
        return width, height

    def set_absent(self, reason: str, absent: bool) -> None:
        self.controller.set_absent(reason, absent)

    def on_unmount(self) -> None:
        self._alarm.set(None)

    def showing(self) -> tuple[View, BoardOverlays]:
        controller = self.controller
        overlays = BoardOverlays(
            cursor=cursor_of(controller.mode), picked=controller.said.picked, ghosts=controller.ghosts
        )
        return controller.view(), overlays

    def follow(self, more_input_waits: bool) -> None:
        controller = self.controller
        controller.update_time()
        self.controls.follow(self.controller, hides=False, is_on_a_page=controller.pages.top is not None)
        self.controls.give_up_the_focus_in(self.game.session, self.board)
        news = "" if controller.hidden or controller.pages.top else self.game.take_news()
        if news:
            controller.say(Announcement(with_spaces(news, controller.said.text)))
        told = self.speak(controller.sayings, with_spaces(controller.said.text, self._facts()))
        controller.past_replies.add(told)
        self._audio.follow(controller, told)
        self._alarm.set(controller.ms_until_due())
        if self.is_active:
            self.show()

    def _facts(self) -> str:
        """In a maze, the status at a level's start and after a failure. At the very start, the way to help."""
        if self.controller.pages.top:
            return ""
        view, card, how_to = self.game.session.view(), self.game.session.card(), self.game.context.how_to
        before, self._level = self._level, (self.game.session.run.id, card.number)
        has_failed = any(event.kind is EventKind.BLOCKED for event in self.controller.events)
        self.controller.events = []
        first_help = f"{how_to('help')} for help." if before is None and not self.game.context.test_play else ""
        is_due = (has_failed or before != self._level) and not isinstance(self.controller.mode, WatchingReplay)
        if self.game.room or not is_due:
            return first_help
        facts, place = status(view, card), position(view, self.controller.runs.narrator.speech)
        for said_already in (place, f"Level {card.number} of {card.levels}."):
            if said_already.rstrip(".") in self.controller.said.text:
                facts = facts.replace(f"{said_already} ", "")
        return with_spaces(
            facts, f"{how_to('menu')} for the menu, where Home leads to the puzzles." if first_help else "", first_help
        )

    def _advance_clock(self) -> None:
        self.controller.advance_clock()
        self.post_message(ModelChanged())

    async def use_key(self, key: str) -> None:
        pressed = self.controller.look_up(key)
        command = pressed.command
        if command is AppCommand.REPEAT:
            self.pane.say(self.controller.past_replies.again())
        elif self.controller.pages.top:
            self.controller.take(pressed)
        elif key in ("tab", "shift+tab"):
            reached = self.controls.focus_next(self.board, 1 if key == "tab" else -1)
            self.controller.say(Announcement(reached or with_spaces("Board.", self.controller.situation())))
        elif key in ("enter", "space") and isinstance(self.focused, CommandButton):
            self.focused.press()
            await self.until_handled()
        elif self.focused is not self.board and (isinstance(command, Move) or command is Action.JUMP):
            self.controller.say(
                Announcement("A button has the focus. Press Enter to use it, or Tab to go on to the board.")
            )
        else:
            self.controller.take(pressed)

    def press_button(self, command: str) -> None:
        self.controller.obey(COMMANDS[command].command)

    def on_target_pressed(self, event: TargetPressed) -> None:
        target = event.target
        self.controller.obey(
            ClickCell(target) if event.button == 1 and isinstance(target, tuple) else PickThing(target)
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Where no widget had a use for it."""
        self.controller.obey(ShowPage.MENU if event.button == 1 else ShowPage.COMMANDS)
