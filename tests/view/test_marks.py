"""Condition 7 of docs/fairness.md, and the contrast of every theme."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from coloraide import Color
from PIL import Image, ImageDraw, ImageFilter

from tests.e2e.picture import font
from tests.kit import SHIPPED_ROOMS, by_turns, states_of
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.view.art.letters.layers import BALL, MARK_SHAPES
from tiltmaze_tui.view.art.letters.room_cells import WarningMark, room_sprite, tile
from tiltmaze_tui.view.art.palette import PALETTES, SIXTEEN, TEXTURES
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import ROOM_CELL, Size

THEMES = PALETTES | {f"{name} in 16 colours": palette for name, palette in SIXTEEN.items() if name != "terminal"}
VISIONS = (None, "protan", "deutan")
LEAST_SHAPE_DIFFERENCE = 0.15
LEAST_COLOUR_DIFFERENCE = 10
XTERM = {"cyan": "#00cdcd", "green": "#00cd00", "red": "#cd0000", "magenta": "#cd00cd", "yellow": "#cdcd00"}
XTERM |= {"black": "#000000", "white": "#e5e5e5", "blue": "#0000ee", "bright_white": "#ffffff", "bright_red": "#ff0000"}
XTERM |= {"bright_blue": "#5c5cff", "bright_cyan": "#00ffff", "bright_green": "#00ff00", "bright_magenta": "#ff00ff"}


@cache
def all_the_art(size):
    """Every unmarked cell that is drawn along the shipped solutions."""
    sprites = set()
    for level in SHIPPED_ROOMS:
        for view in map(view_of, states_of(level, by_turns(recorded_routes()[level.version]))[::10]):
            places = {(1, 1), view.ball, view.finish, *view.hazards, *(c for thing in view.things for c in thing.cells)}
            sprites |= {room_sprite(view, place, size) for place in places if not view.mark_at(place)}
    return sorted(sprites)


@cache
def colours(ink, vision):
    pair = [
        XTERM.get(name, default if name == "default" else name)
        for name, default in zip(ink, ("#e5e5e5", "#000"), strict=False)
    ]
    seen = [Color(name).filter(vision) if vision else Color(name) for name in pair]
    return seen[::-1] if ink.reverse else seen


@cache
def greys(ink, vision):
    return [round(2.55 * colour.convert("lab")["l"]) for colour in colours(ink, vision)]


def lightness(sprite, palette, vision):
    """A cell in DejaVu Sans Mono at 16 pixels, a little out of focus, as lightness from 0 to 1."""
    try:
        font(16)
    except OSError:
        pytest.skip("needs the font DejaVu Sans Mono")
    image, x = Image.new("L", (30, 19)), 0
    pen = ImageDraw.Draw(image)
    for text, name in sprite[0]:
        colour, paper = greys(palette[name], vision)
        for letter in text:
            pen.rectangle((x, 0, x + 9, 19), paper)
            pen.text((x, 0), letter, colour, font(16, palette[name].bold))
            x += 10
    return np.asarray(image.filter(ImageFilter.GaussianBlur(0.7)), float) / 255


def shape_difference(first, second, shapes):
    """The mean difference over the pixels that differ most: a sixteenth of the cell for each shape drawn in it."""
    return np.sort(abs(first - second), axis=None)[-first.size * shapes // 16 :].mean()


def confusions(shapes, palette, vision):
    others = [(sprite, lightness(sprite, palette, vision)) for sprite in all_the_art(ROOM_CELL)]
    found = []
    for under, drawn in (((), 2), ((BALL,), 1)):
        marks = [
            (name, lightness(tile(under, WarningMark(shape, "2"), ROOM_CELL), palette, vision))
            for name, shape in shapes.items()
        ]
        for (a, first), (b, second) in [*combinations(marks, 2), *product(marks, others)]:
            if shape_difference(first, second, drawn) < LEAST_SHAPE_DIFFERENCE:
                found.append((a, b))
    return found


def inks_like_the_marks(palette, vision):
    mark = colours(palette["mark"], vision)[1]
    others = {name: colours(ink, vision)[1] for name, ink in palette.items() if name != "mark"}
    return [name for name, paper in others.items() if mark.delta_e(paper, method="2000") < LEAST_COLOUR_DIFFERENCE]


@pytest.mark.slow
@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", THEMES)
def test_marks_stay_apart_from_each_other_and_from_all_else(theme, vision):
    assert confusions(MARK_SHAPES, THEMES[theme], vision) == []
    assert inks_like_the_marks(THEMES[theme], vision) == []


def test_a_mark_too_like_another_is_rejected():
    assert ("dust", "spark") in confusions(MARK_SHAPES | {"spark": ";"}, PALETTES["dark"], None)


def test_a_colour_that_only_some_eyes_tell_from_the_marks_is_rejected():
    palette = PALETTES["dark"] | {"finish": PALETTES["dark"]["finish"]._replace(background="#9ce83a")}
    assert (inks_like_the_marks(palette, None), inks_like_the_marks(palette, "deutan")) == ([], ["finish"])


def test_the_marks_are_nine_ascii_shapes_in_a_colour_of_their_own():
    assert len(set(MARK_SHAPES.values())) == 9 and "".join(MARK_SHAPES.values()).isascii()
    assert set(MARK_SHAPES) == {kind.traits.mark for kind in TRAPS.values()}
    for palette in THEMES.values():
        own = palette["mark"].colour if palette["mark"].reverse else palette["mark"].background
        assert [name for name, ink in palette.items() if own in ink] == ["mark"]


@pytest.mark.parametrize(("theme", "least"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_text_contrast(theme, least):
    inks = {name: ink for name, ink in PALETTES[theme].items() if name not in ("shell", *TEXTURES)}
    assert {name for name, ink in inks.items() if Color(ink.colour).contrast(ink.background) < least} == set()


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", ["dark", "light", "high-contrast"])
def test_walls_floor_holes_and_danger_differ_by_their_backgrounds(theme, vision):
    papers = {name: colours(ink, vision)[1] for name, ink in PALETTES[theme].items()}
    pairs = [
        *product(("masonry", "hazard", "water"), ("tile", "other_tile", "pit")),
        ("pit", "other_tile"),
        ("water", "hazard"),
    ]
    assert [(a, b) for a, b in pairs if papers[a].delta_e(papers[b], method="2000") < LEAST_COLOUR_DIFFERENCE] == []


@pytest.mark.slow
@pytest.mark.parametrize("size", [ROOM_CELL, Size(4, 2), Size(5, 2), Size(8, 3), Size(12, 5)], ids=str)
def test_the_art_is_ascii_fills_its_cell_and_needs_no_hue_to_be_told_apart(size):
    texts = {}
    for sprite in all_the_art(size):
        lines = tuple("".join(text for text, _ in line) for line in sprite)
        assert [len(line) for line in lines] == [size.width] * size.height and "".join(lines).isascii()
        texts.setdefault(lines, set()).add(frozenset(ink.removeprefix("other_") for line in sprite for _, ink in line))
    assert {lines: inks for lines, inks in texts.items() if len(inks) > 1} == {}
