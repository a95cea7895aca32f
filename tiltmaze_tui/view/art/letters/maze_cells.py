"""A maze's cell as characters, at any size. All ASCII, which is one column wide in every terminal."""

from functools import lru_cache

from ....engine.grid import FINISH, HOLE, WALL, Place
from ...snapshot import View
from ...window_size import Size
from ..scene import Sprite

_SHAPES = {"ball": "BALL", "finish": "END", "hole": "O", "path": "*", "floor": "."}
_GROUND = {HOLE: "hole", WALL: "wall", FINISH: "finish"}


def maze_sprite(view: View, place: Place, size: Size) -> Sprite:
    if shape := "ball" if place == view.ball else _GROUND.get(view.ground.at(place)):
        return draw(shape, shape, size)
    return draw("path" if place in view.trail else "floor", "other_floor" if sum(place) % 2 else "floor", size)


@lru_cache(maxsize=256)
def draw(shape: str, ink: str, size: Size) -> Sprite:
    lines = ["#" * size.width] * size.height if shape == "wall" else _lines(shape, size)
    return tuple(((line, ink),) for line in lines)


def _lines(shape: str, size: Size) -> list[str]:
    (width, height), middle = size, (size.height - 1) // 2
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
