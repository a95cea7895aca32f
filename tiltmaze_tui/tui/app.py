"""The Textual app: a screen for the game, the editor or test play, and above it a page or the Boss Key's cover."""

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

from ..control.activities import Activities, Activity
from ..control.controller import Controller
from ..game.clock import Clock
from ..pages import boss_key
from ..sound.audio_output import AudioOutput
from ..storage.folders import shipped
from ..terminal.detection import STOP_SIGNALS, describe_the_terminal_to_rich, has_a_shell_above, title_kept
from ..terminal.keyboard_layouts import in_latin
from .appearance import Appearance
from .ascii_only import AsciiOnly
from .compat.overrides import QuietlyCrashingApp
from .screens.base import BaseScreen, MainScreen
from .screens.boss_key import BossScreen
from .screens.game import GameScreen
from .screens.spoken_game import SpokenGameScreen
from .terminal_writer import TerminalWriter
from .window_focus import WindowFocus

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

    def __init__(self, activities: Activities, audio: AudioOutput | None = None, clock: Clock | None = None) -> None:
        describe_the_terminal_to_rich()
        self._activities, self._audio, self._focus = activities, audio or AudioOutput(), WindowFocus(clock or Clock())
        self._mains = [self._screen_for(activities.top)]  # one for each activity
        self.appearance = Appearance(activities.settings, always_shows_cursor=not self.main.draws_pages)
        self.writer = TerminalWriter(self, self.appearance)
        self._page: BaseScreen | None = None
        self._boss_screen: BossScreen | None = None
        self._ascii_filter = AsciiOnly()
        if not self.appearance.colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
        super().__init__(ansi_color=True)
        self.animation_level = "none"

    @property
    def main(self) -> MainScreen:
        return self._mains[-1]

    def _screen_for(self, activity: Activity) -> MainScreen:
        draws = self._activities.capabilities.draws
        if isinstance(activity, Controller):
            return (GameScreen if draws else SpokenGameScreen)(activity, self._audio)
        from .screens.editor import EditorScreen
        from .screens.spoken_editor import SpokenEditorScreen

        return (EditorScreen if draws else SpokenEditorScreen)(activity, self._activities.settings)

    def run_to_the_end(self) -> None:
        with title_kept():
            self.run()
        if self.crash is not None:
            raise self.crash

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.writer.closed = True
        super().exit(result, return_code, message)

    def get_default_screen(self) -> Screen[None]:
        return self._mains[0]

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
        """Each input is dealt with whole before the next. In Textual's own queues one can overtake another."""
        if isinstance(event, events.Resize) and (size := Size(*self.main.usable_part_of(event.size))) != event.size:
            event.size = event.virtual_size = event.container_size = size
        if isinstance(event, events.AppBlur | events.AppFocus):
            self._set_focused(isinstance(event, events.AppFocus))
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        if (screen := await self._screen_for_input(event)) is None:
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
            self.main.note_input()
            await self.follow()

    def _set_focused(self, is_focused: bool) -> None:
        self._focus.set(is_focused)
        self.main.set_absent("unfocused", not is_focused)

    async def _screen_for_input(self, event: events.InputEvent | events.Paste) -> BaseScreen | None:
        """None if the input is for the window or the terminal, and has been dealt with."""
        while not self.screen.is_mounted and not self.writer.closed and self.crash is None:
            await asyncio.sleep(0.001)  # a key typed ahead of the first frame
        if self.writer.closed or not isinstance(self.screen, BaseScreen):
            return None
        if isinstance(event, events.Key | events.Paste):
            self.writer.take_the_mouse_back()
        if isinstance(event, events.Key | events.MouseDown) and not self.app_focus:
            self.app_focus = True
            self._set_focused(True)
        key = key_of(event) if isinstance(event, events.Key) else ""
        if key == "ctrl+z" and has_a_shell_above():
            self.action_suspend_process()
        elif key == "ctrl+l" and key not in self.main.settings.keymap.names:
            self._redraw()
        elif not self._focus.only_brings_it_back(event):
            return self.screen
        return None

    async def follow(self) -> None:
        """Bring the screens into line with the game or the editor."""
        self._activities.follow()
        if self._activities.is_over:
            self.exit()
            return
        await self._follow_the_activities()
        if attempt := self.main.controller.page_input.take_copy_attempt():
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

    async def _follow_the_activities(self) -> None:
        top, stack = self._activities.top, self._activities.stack
        if top is self.main.controller:
            return
        for cover in (self._boss_screen, self._page):
            if cover is not None:
                await self.pop_screen()
        self._boss_screen = self._page = None
        if len(stack) > len(self._mains):
            self._mains.append(self._screen_for(top))
            await self.push_screen(self.main)
        else:
            self._mains.pop()
            await self.pop_screen()
            self.main.come_back()

    async def _follow_pages(self) -> None:
        controller = self.main.controller
        self.writer.set_title(boss_key.TITLE if controller.hidden else self.main.window_title)
        if self._boss_screen is not None:
            if controller.hidden:
                return
            self._boss_screen = None
            await self.pop_screen()
        if self._page is not None and controller.pages.top is None:
            self._page = None
            await self.pop_screen()
        elif self._page is None and controller.pages.top is not None and self.main.draws_pages:
            from .screens.page import PageScreen  # Textual's list, table and input are slow to import

            self._page = PageScreen(self.main)
            await self.push_screen(self._page)
        if self._page is not None:
            self._page.show()
        if controller.hidden:
            self._boss_screen = BossScreen(controller)
            await self.push_screen(self._boss_screen)
