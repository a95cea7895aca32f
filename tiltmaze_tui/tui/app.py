"""The game on screen: input goes to the game, and the screens follow what the game then says."""

import asyncio
from typing import Any, ClassVar

from textual import events
from textual.screen import Screen

from ..engine.inputs import BY_WORD
from ..play import boss
from ..play.commands import DIRECTIONS
from ..play.game import Game
from ..play.page_text import spoken
from ..play.pages import Page
from ..sound.voices import Voices
from ..storage.folders import shipped
from .paged_app import PagedApp
from .screens.boss import BossScreen
from .screens.game import GameScreen
from .screens.page import PageScreen
from .terminal_app import key_of
from .widgets.pad import CommandButton

_FOR_THE_BOARD = frozenset((*BY_WORD, "jump"))
_CLOSE_A_PAGE = ("menu", "help", "results", "campaign", "traps")


class GameApp(PagedApp):
    CSS_PATH: ClassVar[Any] = [*PagedApp.CSS_PATH, shipped("styles") / "game.tcss"]

    def __init__(self, game: Game, voices: Voices | None = None) -> None:
        super().__init__(game.around.settings, game.pages)
        self.game, self._voices = game, voices or Voices()
        self.game_screen = GameScreen(game, self._button_pressed)
        self._boss_screen: BossScreen | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._paint_due = False
        self._spoken: object = None

    def get_default_screen(self) -> Screen[None]:
        return self.game_screen

    def on_unmount(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def set_absent(self, reason: str, absent: bool) -> None:
        self.game.set_absent(reason, absent)
        self.call_later(self.follow)

    def take_mouse(self, event: events.MouseEvent) -> bool:
        if not isinstance(event, events.MouseDown) or event.button != 1 or self.game.boss:
            return False
        screen, widget = self.game_screen, self.widget_under(event)
        command = screen.command_under(event, widget)
        screen.set_focus(screen.board)
        if command == "repeat":
            self._show_in_full()
        elif command:
            self.game.obey(command)
        elif isinstance(widget, CommandButton):
            widget.press()
        return True

    def _show_in_full(self) -> None:
        text = self.game_screen.aside or self.game.said.text
        self.pages.open(lambda: Page("In full", [text]))

    def take_key(self, event: events.Key, page: PageScreen | None) -> None:
        game, screen, key = self.game, self.game_screen, key_of(event)
        command = "quit" if key == "ctrl+c" else self.settings.keymap.commands.get(key, "")
        if command in ("quit", "boss") or game.boss:
            game.obey(command)
        elif page:
            if not page.take_key(command if command in DIRECTIONS else key) and command in _CLOSE_A_PAGE:
                game.pages.close()
        elif game.playback and game.playback.of_death:
            game.press(key)
        elif key in ("tab", "shift+tab"):
            self._voices.follow(game, screen.move_focus(1 if key == "tab" else -1))
        elif key in ("enter", "space") and isinstance(screen.focused, CommandButton):
            screen.focused.press()
        elif command == "repeat" and screen.announcer.overflows:
            self._show_in_full()
        elif command not in _FOR_THE_BOARD or (screen.focused is screen.board and not screen.too_small):
            game.press(key)

    def _button_pressed(self, command: str) -> None:
        self.game.obey(command)
        if command == "restart":
            self.game_screen.set_focus(self.game_screen.board)
        self.call_later(self.follow)

    async def follow(self) -> None:
        game = self.game
        if game.over:
            self.exit()
            return
        game.settle()
        self.follow_settings()
        self.set_window_title(boss.TITLE if game.boss else "tiltmaze")
        await self._follow_screens()
        self.game_screen.follow_status()
        self._voices.follow(game, self._announcement())
        self._set_alarm()
        if not self.message_queue_size:
            self._paint()
        elif not self._paint_due:
            # In a burst of keys, one repaint at its end serves them all.
            self._paint_due = self.call_later(self._paint)

    async def _follow_screens(self) -> None:
        game = self.game
        if self._boss_screen is not None and not game.boss:
            self._boss_screen = None
            await self.pop_screen()
        if self._boss_screen is not None:
            return
        await self.follow_pages()
        if game.boss:
            self._boss_screen = BossScreen()
            await self.push_screen(self._boss_screen)

    def _announcement(self) -> str:
        """What has not been spoken yet: the page's title and choice, or else the game's sentence."""
        game, page = self.game, self.game.pages.top
        if page is None:
            news = "" if game.boss else game.take_news()
            self.game_screen.tell(news)
            moment: object = game.sayings
            text = f"{news} {game.said.text}".strip()
        else:
            moment = (page, game.pages.cursor)
            text = spoken(game.pages, whole=not isinstance(self._spoken, tuple) or self._spoken[0].title != page.title)
        fresh, self._spoken = moment != self._spoken, moment
        return text if fresh else ""

    def _paint(self) -> None:
        self._paint_due = False
        if self.screen is self.game_screen:
            self.game_screen.show()

    def _set_alarm(self) -> None:
        """The only timer. Classic never sets it, so an idle game costs nothing."""
        if self._alarm is not None:
            self._alarm.cancel()
        due_ms = self.game.ms_to_pump()
        self._alarm = None if due_ms is None else asyncio.get_running_loop().call_later(due_ms / 1000, self._ring)

    def _ring(self) -> None:
        try:
            changed = self.game.pump()
        except Exception as error:  # asyncio would only log it, and the game would freeze
            self._handle_exception(error)
            return
        if changed:
            self.call_later(self.follow)
        else:
            self._set_alarm()
