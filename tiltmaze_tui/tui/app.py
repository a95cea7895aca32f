"""The game on screen: input goes to the game, and the screens follow what the game then says."""

import asyncio
from typing import Any, ClassVar

from textual import events
from textual.geometry import Size
from textual.screen import Screen

from ..game.input.command_table import COMMANDS
from ..game.input.commands import Action, AppCommand, Move, ShowPage
from ..pages.game_router import GameRouter
from ..pages.page import Choice, Page
from ..pages.page_text import spoken
from ..sound.audio_output import AudioOutput
from ..storage.folders import shipped
from .paged_app import PagedApp
from .screens.game import GameScreen
from .widgets.buttons import CommandButton


class GameApp(PagedApp):
    CSS_PATH: ClassVar[Any] = [*PagedApp.CSS_PATH, shipped("styles") / "game.tcss"]

    def __init__(self, router: GameRouter, audio: AudioOutput | None = None) -> None:
        super().__init__(router.game.context.settings, router, "tiltmaze")
        self.router, self.game, self._audio = router, router.game, audio or AudioOutput()
        self.game_screen = GameScreen(router, self._button_pressed)
        self._alarm: asyncio.TimerHandle | None = None
        self._paint_due = False
        self._spoken: object = None
        self._told_of_the_window = False
        if host := self.game.context.host:
            self.largest_window = host.largest_window

    def within_the_largest(self, size: tuple[int, int]) -> Size:
        used = super().within_the_largest(size)
        if used != size and not self._told_of_the_window:
            self._told_of_the_window = True
            self.game_screen.tell("This host uses at most {}x{} of a window.".format(*self.largest_window))
        return used

    def get_default_screen(self) -> Screen[None]:
        return self.game_screen

    def on_unmount(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def set_absent(self, reason: str, absent: bool) -> None:
        self.game.set_absent(reason, absent)
        self.call_later(self.follow)

    def take_mouse(self, event: events.MouseEvent) -> bool:
        screen, widget = self.game_screen, self.widget_under(event)
        if isinstance(event, events.MouseMove) and screen.point(event, widget):
            self.call_later(self.follow)
        if not isinstance(event, events.MouseDown):
            return False
        command = screen.command_under(event, widget)
        screen.set_focus(screen.board)
        if command is AppCommand.REPEAT:
            self._show_in_full()
        elif command is not None:
            self.router.obey(command)
        elif isinstance(widget, CommandButton):
            widget.press()
        elif screen.playback and screen.playback.of_death:
            self.router.obey(Action.ESCAPE)
        return True

    def _show_in_full(self) -> None:
        """A long sentence takes the row of keys, so the way to them is offered with it."""

        text = self.game_screen.aside or self.router.said.text
        self.router.pages.open(lambda: Page("In full", [text], [Choice("Every command", ShowPage.COMMANDS)]))

    def take_key(self, key: str) -> None:
        router, screen, command = self.router, self.game_screen, self.router.command_for(key)
        for_the_board = isinstance(command, Move) or command is Action.JUMP
        if screen.playback and screen.playback.of_death:
            router.press(key)
        elif key in ("tab", "shift+tab"):
            self._audio.follow(router, screen.move_focus(1 if key == "tab" else -1))
        elif key in ("enter", "space") and isinstance(screen.focused, CommandButton):
            screen.focused.press()
        elif command is AppCommand.REPEAT and screen.announcer.overflows:
            self._show_in_full()
        elif not for_the_board or (screen.focused is screen.board and not screen.too_small):
            router.press(key)

    def _button_pressed(self, command: str) -> None:
        self.router.obey(COMMANDS[command].command)
        if command == "restart":
            self.game_screen.set_focus(self.game_screen.board)
        self.call_later(self.follow)

    async def follow(self) -> None:
        if self.router.over:
            self.exit()
            return
        self.router.settle()
        self.follow_settings()
        await self.follow_pages()
        self.game_screen.follow_status()
        self._audio.follow(self.router, self._announcement())
        self._set_alarm()
        if not self.message_queue_size:
            self._paint()
        elif not self._paint_due:
            # In a burst of keys, one repaint at its end serves them all.
            self._paint_due = self.call_later(self._paint)

    def _announcement(self) -> str:
        """What has not been spoken yet: the page's title and choice, or else the game's sentence."""
        router, page = self.router, self.router.pages.top
        if page is None:
            news = "" if router.hidden else self.game.take_news()
            self.game_screen.tell(news)
            moment: object = router.sayings
            text = f"{news} {router.said.text}".strip()
        else:
            moment = (page, router.pages.cursor)
            text = spoken(
                router.pages, whole=not isinstance(self._spoken, tuple) or self._spoken[0].title != page.title
            )
        fresh, self._spoken = moment != self._spoken, moment
        return text if fresh else ""

    def _paint(self) -> None:
        self._paint_due = False
        if self.screen is self.game_screen:
            self.game_screen.show()
            self.send_overdrawn(self.game_screen)

    def _set_alarm(self) -> None:
        """The only timer. Classic never sets it, so an idle game costs nothing."""
        if self._alarm is not None:
            self._alarm.cancel()
        due_ms = self.router.ms_to_pump()
        self._alarm = None if due_ms is None else asyncio.get_running_loop().call_later(due_ms / 1000, self._ring)

    def _steady(self) -> object:
        """What the status and the title show of a live room."""
        room = self.game.room
        return room and (room, room.state.moves, room.state.failures, room.stranded, self.game.is_checking)

    def _ring(self) -> None:
        router, screen, steady = self.router, self.game_screen, self._steady()
        try:
            changed = router.pump() or screen.is_pointing
            if changed and self.game.session.running and steady == self._steady() and self.screen is screen:
                # Only counts and traps have moved on, which is too frequent to send round Textual's queue.
                screen.follow_sayings()
                self._audio.follow(router, self._announcement())
                screen.show(only_the_clock_moved=True)
                changed = False
        except Exception as error:  # asyncio would only log it, and the game would freeze
            self.call_later(_raise, error)
            return
        if changed:
            self.call_later(self.follow)
        else:
            self._set_alarm()


def _raise(error: Exception) -> None:
    raise error
