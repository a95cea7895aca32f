"""A cell as characters, at any size. All ASCII, which is one column wide in every terminal."""

from functools import lru_cache

from ..engine.grid import FINISH, HOLE, WALL, Place
from ..engine.traps.things import Thing
from .frame import View
from .geometry import Size
from .speech.danger import MARK_SHAPES

Run = tuple[str, str]  # text, and the name of its ink
Sprite = tuple[tuple[Run, ...], ...]

_SHAPES = {"ball": "BALL", "finish": "END", "hole": "O", "path": "*", "floor": "."}


SYMBOLS = {"rubble": "&&&", "trigger": "-.-", "plate": "_o_", "gate": "|||", "open gate": "| |"}
_AIMED = {"up": "#A#", "down": "#V#", "left": "#<#", "right": "#>#"}


def _symbol(thing: Thing) -> str:
    if thing.traits:
        return _AIMED[thing.direction] if thing.direction and thing.traits.stands_on == WALL else thing.traits.symbol
    return SYMBOLS["open gate" if thing.state == "open" else thing.kind]


def sprite_at(view: View, place: Place, size: Size) -> Sprite:
    letter = view.ground.at(place)
    floor = "other_floor" if (place[0] + place[1]) % 2 else "floor"
    if place == view.ball:
        shape, ink = "ball", "hazard" if view.status == "dead" else "ball"
    elif place in view.hazards:
        shape, ink = view.hazards[place].traits.lethal_symbol, "hazard"
    elif letter == HOLE:
        shape = ink = "hole"
    elif things := [thing for thing in view.things_at(place) if thing.state != "spent"]:
        shape, ink = _symbol(things[0]), "device" if letter == WALL else "fixture"
    elif letter == WALL:
        shape, ink = "###", "wall"
    elif letter == FINISH:
        shape = ink = "finish"
    else:
        shape, ink = "path" if place in view.trail else "floor", floor
    warning = view.mark_at(place) if view.warnings else None
    return draw(shape, ink, size, MARK_SHAPES[warning.mark] if warning else "")


@lru_cache(maxsize=1024)
def draw(shape: str, ink: str, size: Size, mark: str = "") -> Sprite:
    """A named shape, or a three-letter symbol stretched to fit, under an optional mark."""
    width, height = size
    middle = (height - 1) // 2
    lines = _lines(shape, size, middle)
    if not mark:
        return tuple(((line, ink),) for line in lines)
    marked: list[tuple[Run, ...]] = [((mark * width, "mark"),)] * height
    if ink in ("ball", "hazard", "finish"):
        # What stands on the cell stays in sight, and the mark goes round it.
        core = lines[middle] if height > 1 else lines[0][1:-1]
        marked[middle] = ((core, ink),) if height > 1 else ((mark, "mark"), (core, ink), (mark, "mark"))
    return tuple(marked)


def _lines(shape: str, size: Size, middle: int) -> list[str]:
    width, height = size
    if shape not in _SHAPES:
        left, centre, right = tuple(shape)
        count = width - 2 if left == right == centre or centre in " _" else 2 - width % 2
        line = left + (centre * count).center(width - 2, left if left in "#-_" else " ") + right
        return [line] * height
    text = "@" if shape == "ball" and width < 4 else _SHAPES[shape]
    lines = [" " * width] * height
    lines[middle] = text.center(width)
    if shape in ("ball", "hole", "finish") and height >= 3 and width >= 6:
        corners, edge, sides = ("++++", "-", "||") if shape == "finish" else ("..''", "-", "()")
        inner = 4 if shape == "ball" else 3
        lines[middle - 1] = (corners[0] + edge * inner + corners[1]).center(width)
        lines[middle + 1] = (corners[2] + edge * inner + corners[3]).center(width)
        lines[middle] = (sides[0] + text.center(inner) + sides[1]).center(width)
    elif shape == "ball" and height == 2:
        lines[1] = "'--'".center(width)
    elif shape == "hole":
        lines[middle] = "(O)".center(width)
    return lines
