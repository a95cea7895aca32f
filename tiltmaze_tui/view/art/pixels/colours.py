"""The drawn style's colours in each theme. A pixel holds a colour's name, so a picture is the same in every theme."""

from ..palette import PALETTES
from .materials import colours_of_materials

Colours = dict[str, str]
TONES = ("light", "body", "dark", "text")  # of a hue. Text is written on its body


def _theme(theme: str, ground: Colours, text: str, **hues: str) -> Colours:
    tones = {
        f"{hue}.{tone}": colour
        for hue, three in hues.items()
        for tone, colour in zip(TONES, [*three.split(), text], strict=True)
    }
    fixed = {"panel": PALETTES[theme]["panel"].background, "unlit": PALETTES[theme]["lesser_button"].background}
    fixed |= {"black": "#000000", "white": "#ffffff", "red": "#ff3b30", "yellow": "#ffe14d"}
    return {"page": PALETTES[theme]["text"].background} | fixed | tones | ground | colours_of_materials(theme, ground)


_BRIGHT_HUES = {
    "ball": "#fff6c8 #ffd23a #d7950f",
    "marble": "#ffffff #7cc0ff #3b82e0",
    "bubble": "#ffffff #c9f7ff #7fd0e0",
    "puck": "#ffffff #f1ece0 #8c8a99",  # no link has a hue near it, so it never looks like its plate
    "timber": "#f0d2a0 #d9a05b #8f5f28",
    "slate": "#c9d4e6 #97a8c4 #5d6c88",
    "brass": "#fff0b0 #d9b84a #8f7420",
    "steel": "#ffffff #ccd3dc #8a93a0",
    "stone": "#ddd6cc #b3aaa0 #80776d",
    "water": "#bfe0ff #6fb1ff #2f74e0",
    "finish": "#e2ffe9 #6fe08f #14683a",
    "link0": "#ffd1ec #ff94d2 #c4508f",
    "link1": "#c8fff7 #55e3d2 #1f9c90",
    "link2": "#e6dcff #c3abff #8467d6",
    "link3": "#eaffc0 #b5e455 #759c24",
    "link4": "#ffdcc4 #ffab7a #c9692f",
}
_DEEP_HUES = {
    "ball": "#ffd9a8 #c23000 #8a2000",
    "marble": "#bfe0ff #1560c8 #0a3578",
    "bubble": "#38b0c8 #00687f #004452",
    "puck": "#6a6a78 #30303a #101014",
    "timber": "#c08a4a #8a5420 #57320f",
    "slate": "#8494b3 #4b5b7d #2e3a54",
    "brass": "#c9a93a #7a6210 #4d3d05",
    "steel": "#7c8696 #4a5361 #2b313b",
    "stone": "#a39a90 #6e655c #8a8076",
    "water": "#bfe0ff #1560c8 #0a3578",
    "finish": "#ffffff #17743c #0b4422",
    "link0": "#e070b4 #a81a70 #6e0f49",
    "link1": "#3fb3ab #006b66 #004542",
    "link2": "#a08cf0 #5f3dc4 #3b2483",
    "link3": "#86b02f #446b00 #2a4300",
    "link4": "#d88a54 #94430c #5e2905",
}

COLOURS: dict[str, Colours] = {
    "dark": _theme(
        "dark",
        {
            "floor": "#3a2e26",
            "other_floor": "#45372d",
            "shadow": "#2b221c",
            "wall": "#b9854c",
            "wall_grain": "#b07b43",
            "wall_light": "#d9ab70",
            "wall_dark": "#80552b",
            "wall_text": "#21140a",
            "mount": "#5c3d1f",
            "pit": "#000000",
            "pit_side": "#1c1612",
            "pit_lip": "#7a6552",
            "pit_text": "#b9a590",
            "marked": "#7d1d18",
            "mark": "#ff7a66",
            "mark_text": "#ffffff",
            "deadly": "#d42a1e",
            "flooded": "#1450c8",
            "reach": "#27505e",
            "bright": "#ffffff",
            "star": "#ffd23a",
        },
        "#14100c",
        **_BRIGHT_HUES,
    ),
    "light": _theme(
        "light",
        {
            "floor": "#fff6df",
            "other_floor": "#f7e8c8",
            "shadow": "#e3cfa6",
            "wall": "#c99659",
            "wall_grain": "#c08b4e",
            "wall_light": "#e3b982",
            "wall_dark": "#8f6130",
            "wall_text": "#21140a",
            "mount": "#e8c896",
            "pit": "#17110d",
            "pit_side": "#54402e",
            "pit_lip": "#b89f78",
            "pit_text": "#d9c7b0",
            "marked": "#ffb0a3",
            "mark": "#b8140a",
            "mark_text": "#4d0500",
            "deadly": "#d42a1e",
            "flooded": "#1f6fe0",
            "reach": "#b5e3f0",
            "bright": "#000000",
            "star": "#e08a00",
        },
        "#ffffff",
        **_DEEP_HUES,
    ),
    "high-contrast": _theme(
        "high-contrast",
        {
            "floor": "#262626",
            "other_floor": "#3a3a3a",
            "shadow": "#262626",
            "wall": "#bcbcbc",
            "wall_grain": "#bcbcbc",
            "wall_light": "#ffffff",
            "wall_dark": "#808080",
            "wall_text": "#000000",
            "mount": "#4e4e4e",
            "pit": "#000000",
            "pit_side": "#875f87",
            "pit_lip": "#d7afd7",
            "pit_text": "#ffffff",
            "marked": "#870000",
            "mark": "#ffff00",
            "mark_text": "#ffffff",
            "deadly": "#af0000",
            "flooded": "#0030d0",
            "reach": "#004d5c",
            "bright": "#ffffff",
            "star": "#ffd23a",
        },
        "#000000",
        **_BRIGHT_HUES | {"stone": "#ffffff #d0c0a8 #9e8c70", "link0": "#ffe3f4 #ffafd7 #c4508f"},
    ),
}
