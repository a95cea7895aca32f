"""How the screen looks, given the settings and what the terminal can show."""

import os

from rich.color import Color, blend_rgb
from rich.console import Console
from rich.palette import Palette
from rich.style import Style
from textual.constants import COLOR_SYSTEM

from ..english import with_spaces
from ..game.settings import Settings
from ..terminal.detection import terminal_is_utf8
from ..view.art.palette import PALETTES, SIXTEEN, Ink
from ..view.art.pixels.colours import COLOURS

_DIMMED = 0.72  # of the way to the page's colour
_IN_STYLESHEETS = ("text", "quiet", "accent", "good", "button", "lesser_button", "bar", "ball", "panel")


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
        self.takes_the_mouse: bool = self._settings["mouse"]
        before, self._chosen = (
            self._chosen,
            (theme, self.ascii_only, self.shows_cursor, self.draws, self.takes_the_mouse),
        )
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
        """Any ink may end in @panel, for text on a panel, or in @dim, for what lies behind a dialog."""
        if ink not in self._styles:
            self._styles[ink] = self._new_style(*ink.rsplit("@", 1))
        return self._styles[ink]

    def _new_style(self, ink: str, manner: str = "") -> Style:
        if manner == "panel":
            return self.style(ink) + Style(bgcolor=self.style("panel").bgcolor)
        if manner == "dim":
            return self._dimmed(self.style(ink))
        colour, paper, *bold = ink.split("/")
        return Style(color=self._colour(colour), bgcolor=self._colour(paper), bold=bool(bold) or None)

    def _dimmed(self, style: Style) -> Style:
        page = self.style("text").bgcolor
        if not (page and page.triplet and style.color and style.bgcolor):  # the terminal's own colours do not blend
            return self.style("text") + Style(dim=True)
        colour, paper = (
            blend_rgb(each.get_truecolor(), page.triplet, _DIMMED) for each in (style.color, style.bgcolor)
        )
        return Style(color=self._shown(Color.from_triplet(colour)), bgcolor=self._shown(Color.from_triplet(paper)))

    def _shown(self, colour: Color) -> Color:
        return nearest_of_256(colour) if self.colour_system == "256" else colour

    def _colour(self, name: str) -> Color:
        if name in ("page", "panel"):  # as Textual has them, or a picture would have a seam
            return Color.parse(self.palette["text" if name == "page" else name].background)
        return self._shown(Color.parse(self._colours[name]))

    def css_variables(self) -> dict[str, str]:
        """$ink-NAME, $paper-NAME and $style-NAME for the inks that styles/ uses, and $page."""
        variables = {"page": _css_colour(self.palette["text"].background)}
        for name in _IN_STYLESHEETS:
            ink, name = self.palette[name], name.replace("_", "-")
            variables[f"ink-{name}"] = _css_colour(ink.colour)
            variables[f"paper-{name}"] = _css_colour(ink.background)
            variables[f"style-{name}"] = (
                with_spaces("bold" if ink.bold else "", "reverse" if ink.reverse else "") or "none"
            )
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
