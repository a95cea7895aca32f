"""What walls and floor are made of. Wood has the plain names of colours, and the others such as "ice.wall"."""

from ..scene import Row

PARTS = ("wall", "wall_grain", "wall_light", "wall_dark", "floor", "other_floor", "shadow")
_BY_THEME = {
    "dark": {
        "glass": "#57a19c #69b4af #8ac4c0 #266a66 #1e3231 #283e3c #142524",
        "ice": "#a1c3db #b4d6ef #cee9fd #6e8a9f #262f36 #313b42 #1b2328",
        "stone": "#8a857e #7b7770 #aeaaa4 #56524c #2f2e2b #3a3937 #222120",
        "sand": "#ccb484 #bca575 #efdcb4 #927e54 #332d20 #403829 #262116",
        "felt": "#519160 #428252 #80b38a #225a31 #213324 #2b3f2f #17261a",
        "iron": "#ac776a #9c685b #cb9f93 #71463b #392a26 #463430 #2b1e1b",
        "crystal": "#a58ac5 #b89dd9 #c8b3e4 #6e5788 #312a3b #3d3548 #251e2c",
    },
    "light": {
        "glass": "#6db7b2 #80cac5 #a0dbd6 #3d7e7a #f3fdfc #d7f0ed #b6d9d6",
        "ice": "#95b6ce #a8c9e2 #c1dcf0 #627e93 #f6fbfe #e0ebf4 #c3d4e0",
        "stone": "#9f9b93 #908b84 #c4c0ba #69655f #fbfaf9 #ebe9e6 #d3d1cd",
        "sand": "#c6ae7e #b69f6f #e9d5ae #8c784e #fdfaf3 #f1e9d8 #dcd0b8",
        "felt": "#66a774 #579766 #96caa0 #376f44 #f4fdf5 #daf1dd #bbdbc0",
        "iron": "#c38c7e #b27d6f #e2b5a9 #86594d #fff8f7 #f9e4df #e7c9c2",
        "crystal": "#bba0dc #ceb3f0 #dfc9fb #826b9e #fbf9ff #eee5fb #d8cae9",
    },
}


def colours_of_materials(theme: str, wood: dict[str, str]) -> dict[str, str]:
    """A theme that has no materials of its own, as high contrast, shows all as it shows wood."""
    return {
        f"{material}.{part}": colour if theme in _BY_THEME else wood[part]
        for material, colours in _BY_THEME.get(theme, _BY_THEME["dark"]).items()
        for part, colour in zip(PARTS, colours.split(), strict=True)
    }


def ink_in(material: str, ink: str) -> str:
    if material == "wood":
        return ink
    return "/".join(f"{material}.{name}" if name in PARTS else name for name in ink.split("/"))


def row_in(material: str, row: Row) -> Row:
    return tuple((text, ink_in(material, ink)) for text, ink in row)


def is_grain(material: str, x: int, y: int, width: int) -> bool:
    """The pattern on top of a wall."""
    match material:
        case "glass" | "ice" | "crystal":  # a glint
            return (x + y) % width == width * 2 // 3
        case "stone":  # joints
            return y % 4 == 3 or x == (y // 4 % 2) * width // 2 + width // 4
        case "iron":  # rivets
            return y == 2 and x in (2, width - 2)
        case "sand":
            return (3 * x + 5 * y) % 11 == 0
        case "felt":
            return False
    return (x + 3 * y) % width < width // 2 and y % 3 == 2
