"""Condition 7 of docs/fairness.md, and the contrast of every theme."""

from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from coloraide import Color
from PIL import Image, ImageDraw, ImageFilter

from tests.e2e.picture import font
from tiltmaze_tui.engine.traps.kinds import KINDS
from tiltmaze_tui.view.geometry import ROOM_CELL
from tiltmaze_tui.view.palette import PALETTES
from tiltmaze_tui.view.speech.danger import MARK_SHAPES
from tiltmaze_tui.view.sprites import SYMBOLS, draw

VISIONS = (None, "protan", "deutan")
LEAST_SHAPE_DIFFERENCE = 0.15
LEAST_COLOUR_DIFFERENCE = 10
XTERM = {"cyan": "#00cdcd", "green": "#00cd00", "red": "#cd0000", "magenta": "#cd00cd", "yellow": "#cdcd00"}
OTHER_SYMBOLS = [
    *[(shape, shape) for shape in ("ball", "finish", "hole", "floor")],
    ("path", "floor"),
    ("###", "wall"),
    *[(symbol, "fixture") for symbol in SYMBOLS.values()],
    *[(kind.traits.symbol, "device" if kind.traits.stands_on == "#" else "fixture") for kind in KINDS.values()],
    *{(kind.traits.lethal_symbol, "hazard") for kind in KINDS.values()},
]


@cache
def colours(ink, vision):
    pair = [
        XTERM.get(name, default if name == "default" else name)
        for name, default in zip(ink, ("#e5e5e5", "#000"), strict=False)
    ]
    seen = [Color(name).filter(vision) if vision else Color(name) for name in pair]
    return seen[::-1] if ink.reverse else seen


def lightness(sprite, palette, vision):
    """A cell in DejaVu Sans Mono at 16 pixels, a little out of focus, as lightness from 0 to 1."""
    try:
        font(16)
    except OSError:
        pytest.skip("needs the font DejaVu Sans Mono")
    image, x = Image.new("L", (30, 19)), 0
    pen = ImageDraw.Draw(image)
    for text, name in sprite[0]:
        colour, paper = (round(2.55 * c.convert("lab")["l"]) for c in colours(palette[name], vision))
        for letter in text:
            pen.rectangle((x, 0, x + 9, 19), paper)
            pen.text((x, 0), letter, colour, font(16, palette[name].bold))
            x += 10
    return np.asarray(image.filter(ImageFilter.GaussianBlur(0.7)), float) / 255


def shape_difference(first, second):
    """The mean difference over the eighth of the cell that differs most."""
    return np.sort(abs(first - second), axis=None)[-first.size // 8 :].mean()


def confusions(shapes, palette, vision):
    def drawn(shape, ink, mark=""):
        return lightness(draw(shape, ink, ROOM_CELL, mark), palette, vision)

    others = [(symbol, drawn(*symbol)) for symbol in OTHER_SYMBOLS]
    found = []
    for under in ("floor", "ball"):
        marks = [(name, drawn(under, under, shape)) for name, shape in shapes.items()]
        for (a, first), (b, second) in [*combinations(marks, 2), *product(marks, others)]:
            if shape_difference(first, second) < LEAST_SHAPE_DIFFERENCE:
                found.append((a, b))
    return found


def inks_like_the_marks(palette, vision):
    mark = colours(palette["mark"], vision)[1]
    others = {name: colours(ink, vision)[1] for name, ink in palette.items() if name != "mark"}
    return [name for name, paper in others.items() if mark.delta_e(paper, method="2000") < LEAST_COLOUR_DIFFERENCE]


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", PALETTES)
def test_marks_stay_apart_from_each_other_and_from_all_else(theme, vision):
    assert confusions(MARK_SHAPES, PALETTES[theme], vision) == []
    assert inks_like_the_marks(PALETTES[theme], vision) == []


def test_a_mark_too_like_another_is_rejected():
    assert ("dust", "spark") in confusions(MARK_SHAPES | {"spark": ";"}, PALETTES["dark"], None)


def test_a_colour_that_only_some_eyes_tell_from_the_marks_is_rejected():
    palette = PALETTES["dark"] | {"finish": PALETTES["dark"]["finish"]._replace(background="#9ce83a")}
    assert (inks_like_the_marks(palette, None), inks_like_the_marks(palette, "deutan")) == ([], ["finish"])


def test_the_marks_are_nine_ascii_shapes_in_a_colour_of_their_own():
    assert len(set(MARK_SHAPES.values())) == 9 and "".join(MARK_SHAPES.values()).isascii()
    assert set(MARK_SHAPES) == {kind.traits.mark for kind in KINDS.values()}
    for palette in PALETTES.values():
        own = palette["mark"].colour if palette["mark"].reverse else palette["mark"].background
        assert [name for name, ink in palette.items() if own in ink] == ["mark"]


@pytest.mark.parametrize(("theme", "least"), [("dark", 4.5), ("light", 4.5), ("high-contrast", 7)])
def test_text_contrast(theme, least):
    inks = {name: ink for name, ink in PALETTES[theme].items() if name != "shell"}
    assert {name for name, ink in inks.items() if Color(ink.colour).contrast(ink.background) < least} == set()
