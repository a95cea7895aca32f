"""The whole board in the letters style. It has no motion."""

from collections.abc import Sequence
from itertools import product

from ....engine.grid import FLOOR, Place
from ....engine.inputs import HEADING
from ....engine.level import ROOM_RULES
from ....engine.pieces import piece_named
from ...snapshot import View
from ...ways import BALL
from ...window_size import Size
from ..scene import Motion, Row, Scene, Sprite, characters_of, highlight_of, joined, lines_of
from .maze_cells import maze_sprite
from .room_cells import room_sprite

_ROOM_CELL, _MAZE_CELL = Size(6, 2), Size(4, 1)
_PATTERNS = " #&x*."  # the cursor's brackets may cover these, but never a letter or a count

# Corners first, so that the sides are drawn over those that are no corners of the whole.
_RING = {(-1, -1): "┌", (1, -1): "┐", (-1, 1): "└", (1, 1): "┘", (0, -1): "─", (0, 1): "─", (-1, 0): "│", (1, 0): "│"}


def draw_letters(scene: Scene, motion: Motion | None = None) -> list[Row]:
    view, lit = scene.view, highlight_of(scene.view, scene.picked)
    has_room_for_a_ring = scene.cell.height > 1  # or it would take the place of whole cells

    def sprite_at(place: Place) -> Sprite:
        sprite = (
            room_sprite(view, place, scene.cell, lit, scene.ghosts)
            if view.game == ROOM_RULES
            else maze_sprite(view, place, scene.cell)
        )
        kinds = [part.kind for part in scene.ways.get(place, ())]
        if kinds and view.ground.at(place) == FLOOR and not view.things_at(place):  # elsewhere it would run into a name
            sprite = _with_signs(
                sprite, "~" + "".join("@" if kind == BALL else piece_named(kind).faces[-1] for kind in kinds)
            )
        if place in scene.ring and place != view.ball and not has_room_for_a_ring:
            sprite = tuple(tuple((text, "cursor") for text, _ in line) for line in sprite)
        if place in scene.selected:
            sprite = _selected(sprite)
        return _under_the_cursor(sprite) if place == scene.cursor else sprite

    lines = lines_of(scene, sprite_at)
    lines = _with_stops(lines, scene) if scene.stops else lines
    return _ringed(lines, scene) if scene.ring and has_room_for_a_ring else lines


def board_text(view: View) -> str:
    lines = draw_letters(Scene.whole(view, _ROOM_CELL if view.game == ROOM_RULES else _MAZE_CELL))
    return "".join("".join(text for text, _ in line) + "\n" for line in lines)


def letters_card(stars: int, words: Sequence[str]) -> list[Row]:
    """For a cleared room."""
    texts = [" ".join("*" * stars + "." * (3 - stars)), *words]
    return [((text.center(max(map(len, texts)) + 2), "finish"),) for text in texts]


def _selected(sprite: Sprite) -> Sprite:
    """With a dotted edge, since without colour a piece is in reverse too."""
    texts = ["".join(text for text, _ in line) for line in sprite]
    return tuple(((text if text[0] not in _PATTERNS else f":{text[1:]}", "cursor"),) for text in texts)


def _with_signs(sprite: Sprite, signs: str) -> Sprite:
    """From its top left corner, where that is blank."""
    top, *rest = sprite
    letters = characters_of(top)
    for x, sign in zip(range(len(letters)), signs, strict=False):
        letters[x] = (sign, "accent") if letters[x][0] == " " else letters[x]
    return (joined(letters), *rest)


def _under_the_cursor(sprite: Sprite) -> Sprite:
    texts = ["".join(text for text, _ in line) for line in sprite]
    return tuple(((text if (text[0] + text[-1]).strip(_PATTERNS) else f"[{text[1:-1]}]", "cursor"),) for text in texts)


def _ringed(lines: list[Row], scene: Scene) -> list[Row]:
    """A ring just outside the cells, drawn over the edges of their neighbours."""
    letters, (width, height) = [characters_of(line) for line in lines], scene.cell
    inside = {
        ((column - scene.columns[0]) * width + dx, (row - scene.rows[0]) * height + dy)
        for (row, column), dx, dy in product(scene.ring, range(width), range(height))
    }
    for (dx, dy), shape in _RING.items():
        for x, y in {(x + dx, y + dy) for x, y in inside} - inside:
            on_the_board = 0 <= y < len(letters) and 0 <= x < len(letters[0])
            if on_the_board and (letters[y][x][0] == " " or letters[y][x][1] not in ("ball", "hazard", "mark")):
                letters[y][x] = shape, "accent"
    return [joined(line) for line in letters]


def _with_stops(lines: list[Row], scene: Scene) -> list[Row]:
    """A ! just beyond the side on which each was stopped, wherever that covers no letter."""
    letters, (width, height) = [characters_of(line) for line in lines], scene.cell
    for (row, column), heading, _ in scene.stops:
        down, right = HEADING[heading]
        top, left = (row - scene.rows[0]) * height, (column - scene.columns[0]) * width
        ys = {-1: [top - 1], 0: range(top, top + height), 1: [top + height]}[down]
        xs = {-1: [left - 1], 0: range(left, left + width), 1: [left + width]}[right]
        for y, x in product(ys, xs):
            if 0 <= y < len(letters) and 0 <= x < len(letters[0]) and letters[y][x][0] in " .":
                letters[y][x] = "!", "accent"
    return [joined(line) for line in letters]
