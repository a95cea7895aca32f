"""The colours of each theme. They only ever repeat what a shape or a word already says."""

from typing import NamedTuple


class Ink(NamedTuple):
    """Text on a background, as colour names that Rich and Textual both read."""

    colour: str
    background: str
    bold: bool = False
    reverse: bool = False


Palette = dict[str, Ink]


def _palette(page: str, text: str, quiet: str, accent: str, good: str, bad: str, **board: Ink) -> Palette:
    return {
        "text": Ink(text, page),
        "strong": Ink(text, page, bold=True),
        "quiet": Ink(quiet, page),
        "accent": Ink(accent, page, bold=True),
        "good": Ink(good, page, bold=True),
        "bad": Ink(bad, page, bold=True),
        "cursor": Ink(text, page, bold=True, reverse=True),
        "shell": Ink("default", "default"),
        **board,
    }


PALETTES: dict[str, Palette] = {
    "dark": _palette(
        "#11151f",
        "#e4e8f1",
        "#98a3ba",
        "#6cc7ff",
        "#79e2a0",
        "#ff9090",
        bar=Ink("#e4e8f1", "#263252", bold=True),
        button=Ink("#e4e8f1", "#11151f", bold=True),
        floor=Ink("#6cc7ff", "#1d2538"),
        other_floor=Ink("#6cc7ff", "#242e45"),
        wall=Ink("#b4bfd8", "#414c68"),
        hole=Ink("#c4a7ff", "#000000"),
        ball=Ink("#06121d", "#6cc7ff", bold=True),
        finish=Ink("#05170c", "#79e2a0", bold=True),
        fixture=Ink("#e6fbf7", "#1b4a50", bold=True),
        device=Ink("#ffffff", "#6a4f8f", bold=True),
        hazard=Ink("#ffffff", "#b3202f", bold=True),
        mark=Ink("#000000", "#ffd23f", bold=True),
    ),
    "light": _palette(
        "#faf8f2",
        "#1e2430",
        "#596174",
        "#0b5cad",
        "#146c38",
        "#b01926",
        bar=Ink("#1e2430", "#d9e2f2", bold=True),
        button=Ink("#1e2430", "#faf8f2", bold=True),
        floor=Ink("#0b5cad", "#ffffff"),
        other_floor=Ink("#0b5cad", "#eceef3"),
        wall=Ink("#39425a", "#b4bccd"),
        hole=Ink("#e2d4ff", "#241c38"),
        ball=Ink("#ffffff", "#0b5cad", bold=True),
        finish=Ink("#ffffff", "#146c38", bold=True),
        fixture=Ink("#10302e", "#c4e8e4", bold=True),
        device=Ink("#ffffff", "#6a4f8f", bold=True),
        hazard=Ink("#ffffff", "#b01926", bold=True),
        mark=Ink("#000000", "#ffc400", bold=True),
    ),
    "high-contrast": _palette(
        "#000000",
        "#ffffff",
        "#e0e0e0",
        "#00ffff",
        "#5cff8a",
        "#ffb0b0",
        bar=Ink("#000000", "#ffffff", bold=True),
        button=Ink("#ffffff", "#000000", bold=True),
        floor=Ink("#00ffff", "#000000", bold=True),
        other_floor=Ink("#00ffff", "#1c1c1c", bold=True),
        wall=Ink("#ffffff", "#4d4d4d"),
        hole=Ink("#ffb3ff", "#000000", bold=True),
        ball=Ink("#000000", "#00ffff", bold=True),
        finish=Ink("#000000", "#5cff8a", bold=True),
        fixture=Ink("#ffffff", "#000000", bold=True),
        device=Ink("#ffffff", "#5a2d91", bold=True),
        hazard=Ink("#ffffff", "#a00000", bold=True),
        mark=Ink("#000000", "#ffff00", bold=True),
    ),
    "terminal": _palette(
        "default",
        "default",
        "default",
        "cyan",
        "green",
        "red",
        bar=Ink("default", "default", bold=True, reverse=True),
        button=Ink("default", "default", bold=True),
        floor=Ink("cyan", "default"),
        other_floor=Ink("cyan", "default"),
        wall=Ink("default", "default"),
        hole=Ink("magenta", "default"),
        ball=Ink("cyan", "default", bold=True, reverse=True),
        finish=Ink("green", "default", bold=True),
        fixture=Ink("default", "default", bold=True),
        device=Ink("magenta", "default", bold=True),
        hazard=Ink("red", "default", bold=True, reverse=True),
        mark=Ink("yellow", "default", bold=True, reverse=True),
    ),
}
