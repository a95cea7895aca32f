"""The colours of each theme. They only ever repeat what a shape or a word already says."""

from typing import NamedTuple


class Ink(NamedTuple):
    """Text on a background, as colour names that Rich and Textual both read."""

    colour: str
    background: str
    bold: bool = False
    reverse: bool = False
    dim: bool = False  # and not a grey, which some terminals' themes make the background's own colour


Palette = dict[str, Ink]


_BRIGHT_HUES = ("bright_magenta", "bright_cyan", "bright_green", "bright_red")
HUES = 5  # links beyond these share a hue, and still have a letter each


def _hues(text_on: str, machine_text: str, *hues: str) -> Palette:
    """A link's switch and floor traps are written in its hue, and its machines are painted in it."""
    inks = {f"link{n}": Ink(hue, text_on, bold=True) for n, hue in enumerate(hues)}
    return inks | {f"machine{n}": Ink(machine_text, hue, bold=True) for n, hue in enumerate(hues)}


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


def _named(text: str, page: str, accent: str, good: str, *hues: str) -> Palette:
    """In the terminal's own 16 colours. With none at all, reversed text still shows ball, marks and hazards."""
    hues = (*hues, text)
    plain, bold = Ink(text, page), Ink(text, page, bold=True)
    # The terminal's own background may be light or dark, so it cannot be the colour of reversed text.
    dark, light = ("black", "bright_white") if page == "default" else (page, page)
    return _palette(
        page,
        text,
        text,
        accent,
        good,
        "red",
        bar=bold._replace(reverse=True),
        button=bold._replace(reverse=True),
        lesser_button=plain._replace(reverse=True),
        panel=plain,
        **dict.fromkeys(("fixture", "device"), bold),
        **dict.fromkeys(("wall", "rubble", "spent"), plain),
        masonry=plain._replace(dim=True),
        **dict.fromkeys(("floor", "other_floor", "tile", "other_tile"), Ink(accent, page)),
        **dict.fromkeys(("hole", "pit"), Ink("magenta", page)),
        ball=Ink("cyan" if page == "default" else accent, dark, bold=True, reverse=True),
        finish=Ink(good, page, bold=True),
        marble=bold._replace(reverse=True),
        hazard=Ink("red", light, bold=True, reverse=True),
        water=Ink("bright_blue", light, bold=True, reverse=True),
        mark=Ink("yellow", "black", bold=True, reverse=True),
        reach=Ink(accent, page, bold=True),
        **{f"{use}{n}": Ink(hues[n % len(hues)], page, bold=True) for use in ("link", "machine") for n in range(HUES)},
    )


PALETTES: dict[str, Palette] = {
    "dark": _palette(
        "#11151f",
        "#e4e8f1",
        "#98a3ba",
        "#6cc7ff",
        "#79e2a0",
        "#ff9090",
        bar=Ink("#e4e8f1", "#263252", bold=True),
        button=Ink("#ffffff", "#4a5680", bold=True),
        lesser_button=Ink("#e4e8f1", "#2c344a"),
        panel=Ink("#b9854c", "#1c2233"),
        floor=Ink("#6cc7ff", "#1d2538"),
        other_floor=Ink("#6cc7ff", "#242e45"),
        wall=Ink("#b4bfd8", "#414c68"),
        hole=Ink("#c4a7ff", "#000000"),
        ball=Ink("#06121d", "#6cc7ff", bold=True),
        finish=Ink("#05170c", "#79e2a0", bold=True),
        tile=Ink("#323d59", "#1d2538"),
        other_tile=Ink("#394564", "#242e45"),
        masonry=Ink("#3f4963", "#4d5875"),
        spent=Ink("#98a3ba", "#1d2538"),
        pit=Ink("#7f7a96", "#000000"),
        marble=Ink("#11151f", "#ffffff", bold=True),
        rubble=Ink("#e0cdb8", "#5c4634"),
        fixture=Ink("#d5dcec", "#2f3a55", bold=True),
        device=Ink("#11151f", "#d5dcec", bold=True),
        water=Ink("#ffffff", "#1450c8", bold=True),
        reach=Ink("#ffffff", "#2a6478", bold=True),
        **_hues("#2f3a55", "#11151f", "#ff9ad5", "#6fe8dc", "#ffb59a", "#c3b2ff", "#d3f5d0"),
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
        button=Ink("#1e2430", "#b9cbea", bold=True),
        lesser_button=Ink("#1e2430", "#ddd8ca"),
        panel=Ink("#80552b", "#f1ede1"),
        floor=Ink("#0b5cad", "#ffffff"),
        other_floor=Ink("#0b5cad", "#eceef3"),
        wall=Ink("#39425a", "#b4bccd"),
        hole=Ink("#e2d4ff", "#241c38"),
        ball=Ink("#ffffff", "#0b5cad", bold=True),
        finish=Ink("#ffffff", "#146c38", bold=True),
        tile=Ink("#d9dde6", "#ffffff"),
        other_tile=Ink("#cfd4df", "#eceef3"),
        masonry=Ink("#8f99b0", "#a2abbf"),
        spent=Ink("#596174", "#ffffff"),
        pit=Ink("#9a92b3", "#241c38"),
        marble=Ink("#ffffff", "#7a2fb8", bold=True),
        rubble=Ink("#3d2a17", "#d9c3ab"),
        fixture=Ink("#1e2430", "#dfe4ee", bold=True),
        device=Ink("#ffffff", "#39425a", bold=True),
        water=Ink("#ffffff", "#1f6fe0", bold=True),
        reach=Ink("#06222b", "#a5dcec", bold=True),
        **_hues("#dfe4ee", "#ffffff", "#a81a70", "#006662", "#94430c", "#5f3dc4", "#3f6200"),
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
        button=Ink("#000000", "#ffffff", bold=True),
        lesser_button=Ink("#ffffff", "#444444"),
        panel=Ink("#ffffff", "#000000"),
        floor=Ink("#00ffff", "#000000", bold=True),
        other_floor=Ink("#00ffff", "#1c1c1c", bold=True),
        wall=Ink("#ffffff", "#4d4d4d"),
        hole=Ink("#ffb3ff", "#000000", bold=True),
        ball=Ink("#000000", "#00ffff", bold=True),
        finish=Ink("#000000", "#5cff8a", bold=True),
        tile=Ink("#8a8a8a", "#000000"),
        other_tile=Ink("#8a8a8a", "#1c1c1c"),
        masonry=Ink("#505050", "#6b6b6b"),
        spent=Ink("#c0c0c0", "#000000"),
        pit=Ink("#ffb3ff", "#2e002e", bold=True),
        marble=Ink("#000000", "#ffffff", bold=True),
        rubble=Ink("#ffffff", "#5c3a1a", bold=True),
        fixture=Ink("#ffffff", "#000000", bold=True),
        device=Ink("#000000", "#ffffff", bold=True),
        water=Ink("#ffffff", "#0030d0", bold=True),
        reach=Ink("#ffffff", "#004d5c", bold=True),
        **_hues("#000000", "#000000", "#ff9ad5", "#6fe8dc", "#ffb59a", "#c3b2ff", "#d3f5d0"),
        hazard=Ink("#ffffff", "#a00000", bold=True),
        mark=Ink("#000000", "#ffff00", bold=True),
    ),
    # Of the terminal's own colours, only these can be read on both black and white.
    "terminal": _named("default", "default", "default", "default", "magenta", "red"),
}
# Rounding a theme's colours to the nearest of 16 would make walls, floor and holes all black.
SIXTEEN: dict[str, Palette] = {
    "dark": _named("white", "black", "cyan", "green", *_BRIGHT_HUES),
    "light": _named("black", "bright_white", "blue", "green", "magenta", "blue", "red"),
    "high-contrast": _named("bright_white", "black", "bright_cyan", "bright_green", *_BRIGHT_HUES),
    "terminal": PALETTES["terminal"],
}
TEXTURES = ("tile", "other_tile", "masonry")  # faint on purpose: it is their backgrounds that differ
