"""What every Textual app of ours needs in a real terminal: themes, signals, ordered keys, a clean exit."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any, ClassVar

from rich.style import Style
from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.color import TRANSPARENT
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import Screen
from textual.strip import Strip

from ..play.settings import Settings
from ..storage.folders import shipped
from ..view.palette import PALETTES, Palette
from .ascii_only import AsciiOnly


def terminal_is_utf8() -> bool:
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]  # Python itself sets this when it finds the C locale
    locale = next(filter(None, names), "utf8")
    return sys.platform == "win32" or "utf8" in locale.lower().replace("-", "")


def key_of(event: events.Key) -> str:
    """The key as the settings name it."""
    character = event.character
    return character if character and character.isprintable() and character != " " else event.key


class TerminalApp(App[None], inherit_bindings=False):
    CSS_PATH: ClassVar[Any] = [shipped("styles") / "base.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = []
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.crash: BaseException | None = None
        self._colourless = bool(os.environ.get("NO_COLOR"))
        if not self._colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
        self._utf8 = terminal_is_utf8()
        self._ascii_only = AsciiOnly()
        self._looks = self._wanted_looks()
        self._window_title = ""
        self._overdrawn: list[str] = []
        self.inks = _styles(self.palette)
        super().__init__(ansi_color=True)
        if self._colourless:
            os.environ["NO_COLOR"] = "1"  # Textual takes it away, and another app may follow this one

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32":
            return super().get_driver_class()
        from .driver import SturdyDriver

        return SturdyDriver

    def _wanted_looks(self) -> tuple[str, bool, bool]:
        theme = "terminal" if self._colourless else self.settings["theme"]
        return theme, self.settings["ascii"] or not self._utf8, self.settings["cursor"]

    @property
    def palette(self) -> Palette:
        return PALETTES[self._looks[0]]

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = {f"ink-{name}": ink.colour for name, ink in self.palette.items()}
        colours["page"] = self.palette["text"].background
        return {name: colour if colour.startswith("#") else f"ansi_{colour}" for name, colour in colours.items()}

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_only] if self._looks[1] else filters

    def follow_settings(self) -> None:
        if self._looks != self._wanted_looks():
            self._looks = self._wanted_looks()
            self.inks = _styles(self.palette)
            self.refresh_css(animate=False)
            for screen in self.screen_stack:
                for widget in screen.walk_children(with_self=True):
                    widget.refresh()
            self._tell_terminal()

    def set_window_title(self, title: str) -> None:
        if title != self._window_title:
            self.title = self._window_title = title
            self._tell_terminal()

    def _tell_terminal(self) -> None:
        if self._driver is not None:
            self._driver.write(f"\x1b]2;{self._window_title}\x07\x1b[?25{'h' if self._looks[2] else 'l'}")

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()

        # Not the loop's own handlers: those go with the loop, and a late signal would cut the saving short.
        def leave(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.exit)

        for name in () if self.is_headless else ("SIGTERM", "SIGHUP", "SIGINT"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), leave)

    def on_ready(self) -> None:
        self.app_suspend_signal.subscribe(self, lambda _: self.set_absent("suspended", True), immediate=True)
        self.app_resume_signal.subscribe(self, self._resumed)
        if not self.is_headless:
            gc.freeze()  # spares the collector everything imported, which shortens its worst pause
            gc.enable()

    def _resumed(self, _: object) -> None:
        self.set_absent("suspended", False)
        self._tell_terminal()
        self.refresh(layout=True)

    def on_terminal_gone(self) -> None:
        self.exit()

    def set_absent(self, reason: str, absent: bool) -> None:
        """The player cannot see the app, or can again."""

    async def take_input(self, event: events.InputEvent | events.Paste) -> bool:
        """Act on a key, a click or a paste. False leaves it to Textual."""
        return False

    async def on_event(self, event: events.Event) -> None:
        # Input is acted on here, in the order in which it came. Bindings and clicks each
        # travel through a widget's own queue, where a burst of them can overtake another.
        if isinstance(event, events.AppBlur | events.AppFocus):
            self.set_absent("unfocused", isinstance(event, events.AppBlur))
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            while not self.screen.is_mounted and not self._exit and self.crash is None:
                await asyncio.sleep(0.001)  # a key typed ahead of the first frame
            if isinstance(event, events.Key | events.MouseDown) and not self.app_focus:
                self.app_focus = True
                self.set_absent("unfocused", False)
            if isinstance(event, events.Key) and event.key == "ctrl+z":
                self.action_suspend_process()
                return
            if self._exit or await self.take_input(event):
                return
        await super().on_event(event)

    def overdraw(self, at: Offset, strip: Strip) -> None:
        """Put a few characters straight on the terminal.

        Textual would wait for three messages and a timer, and then send each changed line from its widget's
        left edge, which doubles both the delay and the bytes of a move.
        """
        for line_filter in self.get_line_filters():
            strip = strip.apply_filter(line_filter, TRANSPARENT)
        if not self._overdrawn:
            asyncio.get_running_loop().call_soon(self._send_overdrawn, self.screen)
        self._overdrawn.append(f"\x1b[{at.y + 1};{at.x + 1}H{strip.render(self.console)}")

    def _send_overdrawn(self, screen: Screen[Any]) -> None:
        parts, self._overdrawn = self._overdrawn, []
        if self._driver is not None and not self._exit and self.screen_stack[-1:] == [screen]:
            x, y = self.cursor_position
            self._driver.write(f"{''.join(parts)}\x1b[{y + 1};{x + 1}H")

    def _set_pointer_shape(self, shape: str) -> None:
        """Never asked for: an emulator that does not know OSC 22 can take it for a window title."""

    def _fatal_error(self) -> None:
        """Leave the report to the command line, which saves it and prints one sentence."""
        self.crash = self._exception
        self._close_messages_no_wait()

    def run_to_the_end(self) -> None:
        self.run()
        if self.crash is not None:
            raise self.crash


def _styles(palette: Palette) -> dict[str, Style]:
    return {
        name: Style(color=ink.colour, bgcolor=ink.background, bold=ink.bold or None, reverse=ink.reverse or None)
        for name, ink in palette.items()
    }
