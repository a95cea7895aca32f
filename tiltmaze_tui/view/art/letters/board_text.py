"""The whole board as lines of text."""

from ....engine.level import ROOMS
from ...snapshot import View
from ...window_size import Size
from .maze_cells import maze_sprite
from .room_cells import room_sprite

_ROOM_CELL, _MAZE_CELL = Size(6, 2), Size(4, 1)


def board_text(view: View) -> str:
    lines = []
    for row in range(1, view.ground.height + 1):
        places = [(row, column) for column in range(1, view.ground.width + 1)]
        sprites = [
            room_sprite(view, place, _ROOM_CELL) if view.game == ROOMS else maze_sprite(view, place, _MAZE_CELL)
            for place in places
        ]
        lines += ["".join(text for line in parts for text, _ in line) for parts in zip(*sprites, strict=True)]
    return "\n".join(lines) + "\n"
