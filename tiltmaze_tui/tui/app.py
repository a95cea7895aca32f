"""The game on screen: input goes to the game, and the screens follow what the game then says."""

import asyncio

from textual import events
from textual.errors import NoWidget
from textual.screen import Screen
from textual.widget import Widget

from ..engine.inputs import BY_WORD
from ..play import boss
from ..play.commands import DIRECTIONS
from ..play.game import Game
from ..play.page_text import spoken
from ..play.pages import Page
from ..sound.voices import Voices
from .screens.boss import BossScreen
from .screens.game import GameScreen
from .screens.page import PageScreen
from .terminal_app import TerminalApp, key_of
from .widgets.pad import CommandButton

_FOR_THE_BOARD = frozenset((*BY_WORD, "jump"))
_CLOSE_A_PAGE = ("menu", "help", "results", "campaign", "traps")
_WHEEL_LINES = 3


class GameApp(TerminalApp):
    def __init__(self, game: Game, voices: Voices | None = None) -> None:
        super().__init__(game.around.settings)
        self.game, self._voices = game, voices or Voices()
        self.game_screen = GameScreen(game, self._button_pressed)
        self._page_screen: PageScreen | None = None
        self._boss_screen: BossScreen | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._paint_due = False
        self._spoken: object = None

    def get_default_screen(self) -> Screen[None]:
        return self.game_screen

    async def on_mount(self) -> None:
        await self.follow_game()

    def on_unmount(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()

    def on_resize(self) -> None:
        self.call_later(self.follow_game)

    def set_absent(self, reason: str, absent: bool) -> None:
        self.game.set_absent(reason, absent)
        self.call_later(self.follow_game)

    async def take_input(self, event: events.InputEvent | events.Paste) -> bool:
        page = self._page_screen if self.screen is self._page_screen else None
        if isinstance(event, events.Key | events.Paste):
            if not (page and page.take_text(event)) and isinstance(event, events.Key):
                self._take_key(key_of(event), page)
        elif page and isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            page.scroll_by(_WHEEL_LINES if isinstance(event, events.MouseScrollDown) else -_WHEEL_LINES)
        elif isinstance(event, events.MouseDown):
            self._take_click(event)
        else:
            return isinstance(event, events.MouseUp)
        await self.follow_game()
        return True

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        """A click sent straight to a widget, as Pilot sends it. A Button sees to its own."""
        if event.is_forwarded and (self.game.playback or not isinstance(self._widget_under(event), CommandButton)):
            self._take_click(event, press=False)
            await self.follow_game()

    def _widget_under(self, event: events.MouseEvent) -> Widget | None:
        try:
            return self.get_widget_at(*event.screen_offset)[0]
        except NoWidget:
            return None

    def _take_key(self, key: str, page: PageScreen | None) -> None:
        game, screen = self.game, self.game_screen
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
            text = screen.aside or game.said.text
            game.pages.open(lambda: Page("In full", [text]))
        elif command not in _FOR_THE_BOARD or (screen.focused is screen.board and not screen.too_small):
            game.press(key)

    def _take_click(self, event: events.MouseDown, press: bool = True) -> None:
        screen, widget = self.game_screen, self._widget_under(event)
        if event.button != 1 or self.game.boss:
            return
        if self._page_screen is not None:
            self._page_screen.take_click(event, widget)
            return
        command = screen.command_under(event, widget)
        screen.set_focus(screen.board)
        if command == "repeat":
            self._take_key(self.settings.keymap.first(command), None)
        elif command:
            self.game.obey(command)
        elif press and isinstance(widget, CommandButton):
            widget.press()

    def _button_pressed(self, command: str) -> None:
        self.game.obey(command)
        if command == "restart":
            self.game_screen.set_focus(self.game_screen.board)
        self.call_later(self.follow_game)

    async def follow_game(self) -> None:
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
        if self._page_screen is not None:
            self._page_screen.show()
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
        if self._page_screen is not None and game.pages.top is None:
            self._page_screen = None
            await self.pop_screen()
        elif self._page_screen is None and game.pages.top is not None:
            self._page_screen = PageScreen(game.pages)
            await self.push_screen(self._page_screen)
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
            self.game_screen.paint()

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
            self.call_later(self.follow_game)
        else:
            self._set_alarm()
