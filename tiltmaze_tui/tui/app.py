"""The Textual app: one main screen, with pages and the Boss Key's cover above it. It hands input on in order."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.constants import DRIVER
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size
from textual.screen import Screen

from ..pages import boss_key
from ..storage.folders import shipped
from ..terminal.detection import STOP_SIGNALS, describe_the_terminal_to_rich, has_a_shell_above, title_kept
from ..terminal.keyboard_layouts import in_latin
from .appearance import Appearance
from .ascii_only import AsciiOnly
from .compat.overrides import QuietlyCrashingApp
from .screens.base import BaseScreen, MainScreen
from .screens.boss_key import BossScreen
from .terminal_writer import TerminalWriter

_PAD_CENTRE = ("kp_begin", "\ue053")  # the second is the Kitty protocol's


def key_of(event: events.Key) -> str:
    """The key as the settings name it."""
    character = event.character
    if event.key in _PAD_CENTRE:
        return "center"
    return character if character and character.isprintable() and character != " " else in_latin(event.key)


class TiltmazeApp(QuietlyCrashingApp, inherit_css=False, inherit_bindings=False):
    CSS_PATH: ClassVar[Any] = sorted(shipped("styles").glob("*.tcss"))
    BINDINGS: ClassVar[list[BindingType]] = []
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, main: MainScreen) -> None:
        describe_the_terminal_to_rich()
        self.main = main
        self.appearance = Appearance(main.settings, always_shows_cursor=not main.draws_pages)
        self.writer = TerminalWriter(self, self.appearance)
        self._page: BaseScreen | None = None
        self._boss_screen: BossScreen | None = None
        self._ascii_filter = AsciiOnly()
        if not self.appearance.colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
        super().__init__(ansi_color=True)
        if self.appearance.colourless:
            os.environ["NO_COLOR"] = "1"  # Textual takes it away, and another app may follow this one
        self.animation_level = "none"

    def run_to_the_end(self) -> None:
        with title_kept():
            self.run()
        if self.crash is not None:
            raise self.crash

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.writer.closed = True
        super().exit(result, return_code, message)

    def get_default_screen(self) -> Screen[None]:
        return self.main

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or DRIVER:
            return self.writer.through(super().get_driver_class())
        from .compat.driver import PacedDriver, TolerantDriver

        return self.writer.through(TolerantDriver if self.main.draws_pages else PacedDriver)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.appearance.css_variables()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_filter] if self.appearance.ascii_only else filters

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()

        # Not the loop's own handlers: those go with the loop, and a late signal would cut the saving short.
        def leave(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.exit)

        for number in () if self.is_headless else STOP_SIGNALS:
            signal.signal(number, leave)

    async def on_mount(self) -> None:
        await self.follow()

    def on_ready(self) -> None:
        self.app_suspend_signal.subscribe(self, lambda _: self.main.set_absent("suspended", True), immediate=True)
        self.app_resume_signal.subscribe(self, self._resumed)
        if not self.is_headless:
            gc.freeze()  # spares the collector everything imported, which shortens its worst pause

    def _resumed(self, _: object) -> None:
        self.main.set_absent("suspended", False)
        self._redraw()

    def _redraw(self) -> None:
        """After another program has had the terminal."""
        self.writer.send_settings()
        self.refresh(layout=True)

    def on_resize(self) -> None:
        self.call_later(self.follow)

    def on_window_disturbed(self) -> None:
        self._redraw()

    def on_terminal_gone(self) -> None:
        self.exit()

    async def on_model_changed(self) -> None:
        await self.follow()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize) and (size := Size(*self.main.usable_part_of(event.size))) != event.size:
            event.size = event.virtual_size = event.container_size = size
        if isinstance(event, events.AppBlur | events.AppFocus):
            self.main.set_absent("unfocused", isinstance(event, events.AppBlur))
        if isinstance(event, events.Key | events.Paste):
            self.writer.take_the_mouse_back()
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._take_input(event)
        else:
            await super().on_event(event)

    async def _take_input(self, event: events.InputEvent | events.Paste) -> None:
        """Each is dealt with whole before the next. In Textual's own queues one of a burst can overtake another."""
        while not self.screen.is_mounted and not self.writer.closed and self.crash is None:
            await asyncio.sleep(0.001)  # a key typed ahead of the first frame
        screen = self.screen
        if self.writer.closed or not isinstance(screen, BaseScreen):
            return
        if isinstance(event, events.Key | events.MouseDown) and not self.app_focus:
            self.app_focus = True
            self.main.set_absent("unfocused", False)
        if isinstance(event, events.Key) and key_of(event) == "ctrl+z" and has_a_shell_above():
            self.action_suspend_process()
            return
        if (
            isinstance(event, events.Key)
            and key_of(event) == "ctrl+l"
            and "ctrl+l" not in self.main.settings.keymap.names
        ):
            self._redraw()
            return
        if isinstance(event, events.Key):
            await screen.take_key(key_of(event))
        elif isinstance(event, events.Paste):
            screen.take_paste(event.text)
        else:
            screen.before_mouse(event)
            await super().on_event(event)
            await screen.until_handled()
        if not isinstance(event, events.MouseMove):
            self.main.router.note_input()
            await self.follow()

    async def follow(self) -> None:
        """Bring the screens into line with the game or the editor."""
        if self.main.is_over:
            self.exit()
            return
        if attempt := self.main.router.take_copy_attempt():
            self.writer.send(attempt.sequence)
            if not attempt.is_known_to_work:
                self.writer.lend_the_mouse()
        if self.appearance.update():
            self.refresh_css(animate=False)
            for screen in self.screen_stack:
                assert isinstance(screen, BaseScreen)
                screen.repaint()
            self.writer.send_settings()
        await self._follow_pages()
        self.main.follow(more_input_waits=self.message_queue_size > 0)

    async def _follow_pages(self) -> None:
        router = self.main.router
        self.writer.set_title(boss_key.TITLE if router.hidden else self.main.window_title)
        if self._boss_screen is not None:
            if router.hidden:
                return
            self._boss_screen = None
            await self.pop_screen()
        if self._page is not None and router.pages.top is None:
            self._page = None
            await self.pop_screen()
        elif self._page is None and router.pages.top is not None and self.main.draws_pages:
            from .screens.page import PageScreen  # Textual's list, table and input are slow to import

            self._page = PageScreen(router, self.main.board.fit)
            await self.push_screen(self._page)
        if self._page is not None:
            self._page.show()
        if router.hidden:
            self._boss_screen = BossScreen(router)
            await self.push_screen(self._boss_screen)
