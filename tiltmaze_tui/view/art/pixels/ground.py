"""Floor, walls and holes as pixels. Each cell is drawn to join up with its neighbours."""

import math
from typing import Literal, NamedTuple

from .materials import is_grain

TerrainKind = Literal["floor", "wall", "hole", "mount"]  # a mount is a wall that holds a trap


class Terrain(NamedTuple):
    kind: TerrainKind
    colour: str = "floor"  # of the floor, also round a hole
    joins: str = ""  # the sides, of "udlr", on which the next cell is of the same kind
    shaded: bool = False  # by a wall above it
    material: str = "wood"


def terrain_pixels(terrain: Terrain, width: int, height: int) -> list[list[str]]:
    colour_at = {"floor": _floor, "wall": _wall, "hole": _hole, "mount": _mount}[terrain.kind]
    return [[colour_at(terrain, x, y, width, height) for x in range(width)] for y in range(height)]


def as_a_label(terrain: Terrain, pixels: list[list[str]]) -> list[list[str]]:
    """For a cell of two lines, whose lower one has a sign on it. An edge there would be broken by the sign."""
    width = len(pixels[0])
    if terrain.kind == "wall":
        return [*pixels[:2], ["wall"] * width, ["wall"] * width]
    if terrain.kind != "hole":
        return pixels
    middle = (width - 1) // 2
    rows = (("pit_side", 1), ("pit", 2), ("pit", 2), ("pit", 1))
    return [[colour if abs(x - middle) <= reach else terrain.colour for x in range(width)] for colour, reach in rows]


def _edge(height: int) -> int:
    """How thick an edge is at this size."""
    return 1 if height < 12 else 2


def _floor(terrain: Terrain, x: int, y: int, width: int, height: int) -> str:
    is_bare = terrain.colour in ("floor", "other_floor")
    return "shadow" if terrain.shaded and is_bare and height > 4 and y < _edge(height) else terrain.colour


def _wall(terrain: Terrain, x: int, y: int, width: int, height: int) -> str:
    """Lit from the top left, with its front in sight."""
    edge, has_sides = _edge(height), height > 4
    if "d" not in terrain.joins and y >= height - max(1, height // 4):
        return "wall_dark"
    if "u" not in terrain.joins and y < edge:
        return "wall_light"
    if has_sides and "l" not in terrain.joins and x < edge:
        return "wall_light"
    return "wall_grain" if height > 4 and is_grain(terrain.material, x, y, width) else "wall"


def _mount(terrain: Terrain, x: int, y: int, width: int, height: int) -> str:
    return "mount"


def _hole(terrain: Terrain, x: int, y: int, width: int, height: int) -> str:
    """Round where it stands alone, and one pit with the holes beside it. Its far side is dim, and its lip lit."""
    if not _is_in_the_hole(terrain, x, y, width, height):
        return _floor(terrain, x, y, width, height)
    if "d" not in terrain.joins and not _is_in_the_hole(terrain, x, y + 1, width, height):
        return "pit_lip"
    return "pit" if _is_in_the_hole(terrain, x, y - max(1, height // 4), width, height) else "pit_side"


def _is_in_the_hole(terrain: Terrain, x: int, y: int, width: int, height: int) -> bool:
    across, down = x + 0.5 - width / 2, y + 0.5 - height / 2
    if ("l" if across < 0 else "r") in terrain.joins:
        across = 0
    if ("u" if down < 0 else "d") in terrain.joins:
        down = 0
    radius = min(width, height) / 2 - (0 if height <= 6 else _edge(height) * 0.6)
    return math.hypot(across, down) <= radius
