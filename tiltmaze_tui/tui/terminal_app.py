"""What every Textual app of ours needs in a real terminal: themes, signals, ordered keys, a clean exit."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import Any, ClassVar

from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from textual import events
from textual.binding import BindingType
from textual.constants import COLOR_SYSTEM, DRIVER
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset, Size
from textual.screen import Screen

from ..game.settings import Settings
from ..storage.folders import shipped
from ..terminal.detection import has_a_shell_above, is_served, title_kept
from ..terminal.keyboard_layouts import in_latin
from ..view.art.letters.maze_cells import Span
from ..view.art.palette import PALETTES, SIXTEEN, Palette
from .ascii_only import AsciiOnly, as_ascii
from .board.painter import Painter
from .compat.overrides import QuietlyCrashingApp

_PAD_CENTRE = ("kp_begin", "\ue053")  # the second is the Kitty protocol's
_IN_STYLESHEETS = ("text", "quiet", "accent", "button")


def terminal_is_utf8() -> bool:
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]  # Python itself sets this when it finds the C locale
    locale = next(filter(None, names), "utf8")
    return sys.platform == "win32" or is_served() or "utf8" in locale.lower().replace("-", "")


def key_of(event: events.Key) -> str:
    """The key as the settings name it."""
    character = event.character
    if event.key in _PAD_CENTRE:
        return "center"
    return character if character and character.isprintable() and character != " " else in_latin(event.key)


class TerminalApp(QuietlyCrashingApp, inherit_css=False, inherit_bindings=False):
    CSS_PATH: ClassVar[Any] = [shipped("styles") / "base.tcss"]
    BINDINGS: ClassVar[list[BindingType]] = []
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.leaving = False
        self.largest_window = (10**6, 10**6)  # beyond which the rest of a window stays blank
        self.terminal: Driver | None = None
        self._colourless = bool(os.environ.get("NO_COLOR"))
        if not self._colourless:
            os.environ.pop("NO_COLOR", None)  # an empty one asks for nothing, but Textual would obey it
        colours = Console(force_terminal=True).color_system if COLOR_SYSTEM == "auto" else COLOR_SYSTEM
        self._few_colours = colours in ("standard", "windows")
        self._utf8 = terminal_is_utf8()
        self._ascii_only = AsciiOnly()
        self._looks = self._wanted_looks()
        self._window_title = ""
        self._painter = Painter()
        self._pens: dict[str, str] = {}
        self.inks = _styles(self.palette)
        super().__init__(ansi_color=True)
        if self._colourless:
            os.environ["NO_COLOR"] = "1"  # Textual takes it away, and another app may follow this one

    def get_driver_class(self) -> type[Driver]:
        if sys.platform == "win32" or DRIVER:
            return self.kept_driver(super().get_driver_class())
        from .compat.driver import TolerantDriver

        return self.kept_driver(TolerantDriver)

    def kept_driver(self, driver: type[Driver]) -> type[Driver]:
        """The same driver, which hands itself to this app as `terminal`."""

        def keep(made: Driver, *arguments: Any, **options: Any) -> None:
            driver.__init__(made, *arguments, **options)
            self.terminal = made

        return type(driver.__name__, (driver,), {"__init__": keep})

    def exit(self, result: None = None, return_code: int = 0, message: Any = None) -> None:
        self.leaving = True
        super().exit(result, return_code, message)

    def _wanted_looks(self) -> tuple[str, bool, bool]:
        theme = "terminal" if self._colourless else self.settings["theme"]
        return theme, self.settings["ascii"] or not self._utf8, self.settings["cursor"]

    @property
    def palette(self) -> Palette:
        return (SIXTEEN if self._few_colours else PALETTES)[self._looks[0]]

    def get_theme_variable_defaults(self) -> dict[str, str]:
        colours = {f"ink-{name}": ink.colour for name, ink in self.palette.items() if name in _IN_STYLESHEETS}
        bar = self.palette["bar"]
        colours |= {"page": self.palette["text"].background, "ink-bar": bar.colour, "bar": bar.background}
        named = {name: colour if colour.startswith("#") else f"ansi_{colour}" for name, colour in colours.items()}
        return named | {"bar-style": "bold reverse" if bar.reverse else "bold"}

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_only] if self._looks[1] else filters

    def follow_settings(self) -> None:
        if self._looks != self._wanted_looks():
            self._looks = self._wanted_looks()
            self.inks, self._pens = _styles(self.palette), {}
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
        if self.terminal is not None:
            self.terminal.write(f"\x1b]2;{self._window_title}\x07\x1b[?25{'h' if self._looks[2] else 'l'}")

    def on_load(self) -> None:
        loop = asyncio.get_running_loop()

        # Not the loop's own handlers: those go with the loop, and a late signal would cut the saving short.
        def leave(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(self.exit)

        for name in () if self.is_headless else ("SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), leave)

    def on_ready(self) -> None:
        self.app_suspend_signal.subscribe(self, lambda _: self.set_absent("suspended", True), immediate=True)
        self.app_resume_signal.subscribe(self, self._resumed)
        if not self.is_headless:
            gc.freeze()  # spares the collector everything imported, which shortens its worst pause

    def _resumed(self, _: object) -> None:
        self.set_absent("suspended", False)
        self._tell_terminal()
        self.refresh(layout=True)

    def on_terminal_gone(self) -> None:
        self.exit()

    def within_the_largest(self, size: tuple[int, int]) -> Size:
        return Size(*map(min, size, self.largest_window))

    def set_absent(self, reason: str, absent: bool) -> None:
        """The player cannot see the app, or can again."""

    async def take_input(self, event: events.InputEvent | events.Paste) -> bool:
        """Act on a key, a click or a paste. False leaves it to Textual."""
        return False

    async def on_event(self, event: events.Event) -> None:
        # Input is acted on here, in the order in which it came. Bindings and clicks each
        # travel through a widget's own queue, where a burst of them can overtake another.
        if isinstance(event, events.Resize) and (size := self.within_the_largest(event.size)) != event.size:
            event.size = event.virtual_size = event.container_size = size
        if isinstance(event, events.AppBlur | events.AppFocus):
            self.set_absent("unfocused", isinstance(event, events.AppBlur))
        elif isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            while not self.screen.is_mounted and not self.leaving and self.crash is None:
                await asyncio.sleep(0.001)  # a key typed ahead of the first frame
            if isinstance(event, events.Key | events.MouseDown) and not self.app_focus:
                self.app_focus = True
                self.set_absent("unfocused", False)
            if isinstance(event, events.Key) and key_of(event) == "ctrl+z" and has_a_shell_above():
                self.action_suspend_process()
                return
            if self.leaving or await self.take_input(event):
                return
        await super().on_event(event)

    def overdraw(self, at: Offset, width: int, old: Sequence[Span], new: Sequence[Span]) -> None:
        """Put the changed characters of a row straight on the terminal."""
        if not self._painter:
            asyncio.get_running_loop().call_soon(self.send_overdrawn, self.screen)
        self._painter.change(at.x, at.y, width, old, new)

    def send_overdrawn(self, screen: Screen[Any]) -> None:
        """Now, for a caller that knows that the frame is whole. Otherwise it is sent on the loop's next round."""
        if not self._painter:
            return
        text, (x, y) = self._painter.flush(self._pen), self.cursor_position
        if self.terminal is not None and not self.leaving and self.screen_stack[-1:] == [screen]:
            self.terminal.write(f"{as_ascii(text) if self._looks[1] else text}\x1b[{y + 1};{x + 1}H")

    def _pen(self, ink: str) -> str:
        """The sequence that takes up an ink."""
        if ink not in self._pens:
            style = self.inks[ink].without_color if self._colourless else self.inks[ink]
            codes = style.render(" ", color_system=COLOR_SYSTEMS[self.console.color_system or "standard"])
            self._pens[ink] = "\x1b[0;" + codes[2:].partition(" ")[0] if codes != " " else "\x1b[m"
        return self._pens[ink]

    def run_to_the_end(self) -> None:
        with title_kept():
            self.run()
        if self.crash is not None:
            raise self.crash


def _styles(palette: Palette) -> dict[str, Style]:
    return {
        name: Style(color=colour, bgcolor=background, bold=bold or None, reverse=reverse or None, dim=dim or None)
        for name, (colour, background, bold, reverse, dim) in palette.items()
    }
