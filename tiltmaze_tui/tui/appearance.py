"""How the screen looks, given the settings and what the terminal can show."""

import os
import sys

from rich.console import Console
from rich.style import Style
from textual.constants import COLOR_SYSTEM

from ..game.settings import Settings
from ..terminal.detection import is_served
from ..view.art.palette import PALETTES, SIXTEEN, Ink

_IN_STYLESHEETS = ("text", "quiet", "accent", "button", "bar", "ball")


def terminal_is_utf8() -> bool:
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]  # Python itself sets this when it finds the C locale
    locale = next(filter(None, names), "utf8")
    return sys.platform == "win32" or is_served() or "utf8" in locale.lower().replace("-", "")


class Appearance:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.colourless = bool(os.environ.get("NO_COLOR"))
        self.colour_system = Console(force_terminal=True).color_system if COLOR_SYSTEM == "auto" else COLOR_SYSTEM
        self._utf8 = terminal_is_utf8()
        self._chosen: object = None
        self.update()

    def update(self) -> bool:
        """Follow the settings. True if anything has changed."""
        theme = "terminal" if self.colourless else self._settings["theme"]
        self.ascii_only: bool = self._settings["ascii"] or not self._utf8
        self.shows_cursor: bool = self._settings["cursor"]
        before, self._chosen = self._chosen, (theme, self.ascii_only, self.shows_cursor)
        if before == self._chosen:
            return False
        self.palette = (SIXTEEN if self.colour_system in ("standard", "windows") else PALETTES)[theme]
        self.inks = {name: _style_of(ink) for name, ink in self.palette.items()}
        return True

    def css_variables(self) -> dict[str, str]:
        """$ink-NAME, $paper-NAME and $style-NAME for the inks that styles/ uses, and $page."""
        variables = {"page": _css_colour(self.palette["text"].background)}
        for name in _IN_STYLESHEETS:
            ink = self.palette[name]
            variables[f"ink-{name}"] = _css_colour(ink.colour)
            variables[f"paper-{name}"] = _css_colour(ink.background)
            variables[f"style-{name}"] = "bold reverse" if ink.reverse else "bold"
        return variables


def _css_colour(colour: str) -> str:
    return colour if colour.startswith("#") else f"ansi_{colour}"


def _style_of(ink: Ink) -> Style:
    bold, reverse, dim = ink.bold or None, ink.reverse or None, ink.dim or None
    return Style(color=ink.colour, bgcolor=ink.background, bold=bold, reverse=reverse, dim=dim)
