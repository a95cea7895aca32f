"""How the screen looks, given the settings and what the terminal can show."""

import os
import sys

from rich.color import Color
from rich.console import Console
from rich.palette import Palette
from rich.style import Style
from textual.constants import COLOR_SYSTEM

from ..game.settings import Settings
from ..terminal.detection import is_served
from ..view.art.palette import PALETTES, SIXTEEN, Ink
from ..view.art.pixels.colours import COLOURS

_IN_STYLESHEETS = ("text", "quiet", "accent", "button", "bar", "ball")


def terminal_is_utf8() -> bool:
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]  # Python itself sets this when it finds the C locale
    locale = next(filter(None, names), "utf8")
    return sys.platform == "win32" or is_served() or "utf8" in locale.lower().replace("-", "")


class Appearance:
    def __init__(self, settings: Settings, always_shows_cursor: bool = False) -> None:
        self._settings, self._always_shows_cursor = settings, always_shows_cursor
        self.colourless = bool(os.environ.get("NO_COLOR"))
        self.colour_system = Console(force_terminal=True).color_system if COLOR_SYSTEM == "auto" else COLOR_SYSTEM
        self._utf8 = terminal_is_utf8()
        self._chosen: object = None
        self.update()

    def update(self) -> bool:
        """Follow the settings. True if anything has changed."""
        theme = "terminal" if self.colourless else self._settings["theme"]
        few_colours = self.colour_system in (None, "standard", "windows")
        self.ascii_only: bool = self._settings["ascii"] or not self._utf8
        self.shows_cursor: bool = self._settings["cursor"] or self._always_shows_cursor
        self.draws = self._settings["board"] == "drawn" and theme in COLOURS and not (few_colours or self.ascii_only)
        before, self._chosen = self._chosen, (theme, self.ascii_only, self.shows_cursor, self.draws)
        if before == self._chosen:
            return False
        self.palette = (SIXTEEN if few_colours else PALETTES)[theme]
        if self.colour_system == "256":
            self.palette = {name: _rounded(ink) for name, ink in self.palette.items()}
        # A screen that is about to be drawn again in letters may still ask for the drawn style's inks.
        self._colours = COLOURS.get(theme, COLOURS["dark"])
        self._styles = {name: _style_of(ink) for name, ink in self.palette.items()}
        return True

    def style(self, ink: str) -> Style:
        if ink not in self._styles:
            colour, paper, *bold = ink.split("/")
            self._styles[ink] = Style(color=self._colour(colour), bgcolor=self._colour(paper), bold=bool(bold) or None)
        return self._styles[ink]

    def _colour(self, name: str) -> Color:
        if name == "page":  # as Textual has it, or the frame would have a seam
            return Color.parse(self.palette["text"].background)
        colour = Color.parse(self._colours[name])
        return nearest_of_256(colour) if self.colour_system == "256" else colour

    def css_variables(self) -> dict[str, str]:
        """$ink-NAME, $paper-NAME and $style-NAME for the inks that styles/ uses, and $page, $key-top and $key-edge."""
        edge = self.palette["key_edge"]
        variables = {"page": _css_colour(self.palette["text"].background)}
        variables |= {"key-top": _css_colour(edge.colour), "key-edge": _css_colour(edge.background)}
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


# The terminal's own theme can change the first 16.
_FIXED_COLOURS = Palette([Color.from_ansi(number).get_truecolor() for number in range(16, 256)])


def nearest_of_256(colour: Color) -> Color:
    """Rich's own rounding passes over the greys, and would turn dark wood into red or black."""
    return Color.from_ansi(16 + _FIXED_COLOURS.match(colour.get_truecolor()))


def _rounded(ink: Ink) -> Ink:
    colour, background = (
        nearest_of_256(Color.parse(name)).get_truecolor().hex if name.startswith("#") else name for name in ink[:2]
    )
    return ink._replace(colour=colour, background=background)
