"""One world: a row of tabs for the pack's worlds, and a small picture of each of its rooms."""

from collections.abc import Sequence

from rich.cells import cell_len

from ...pages.page import RoomTile, Tile, WorldTile
from ...view.art.pixels.materials import ink_in
from ...view.art.scene import Row
from ...view.art.thumbnail import thumbnail
from ...view.window_size import Size
from ..text_fitting import fitted
from .tiles import TileLayout, TileText, gap, located, stars_as_text

_LARGE_PICTURE, _SMALL_PICTURE = Size(14, 5), Size(12, 4)
_WIDE = 60  # columns, from which a tile has a large picture
_NARROWEST_TILE, _WIDEST_TILE, _TAB = 6, 20, 3


def lay_out_world(tiles: Sequence[Tile], width: int, cursor: int, drawn: bool) -> TileLayout:
    worlds = {index: tile for index, tile in enumerate(tiles) if isinstance(tile, WorldTile)}
    rooms = {index: tile for index, tile in enumerate(tiles) if isinstance(tile, RoomTile)}
    is_wide = width >= _WIDE
    pictures = _pictures(rooms, is_wide, drawn)
    # Twelve rooms stand six to a row, since scrolling would send every picture again.
    across = 6 if len(rooms) > 10 else 5
    least = min(_WIDEST_TILE, (width + 1) // across - 1) if is_wide else _NARROWEST_TILE
    widths = _widths_of_columns([max(least, _width_of(each)) for each in pictures.values()], width, across)
    margin = max(0, width + 1 - sum(widths) - len(widths)) // 2
    lines, indexes = _tabs(worlds, width, cursor, drawn), list(rooms)
    for first in range(0, len(indexes), len(widths)):
        some = indexes[first : first + len(widths)]
        height = max(len(pictures[index]) for index in some)
        columns = [
            _on_its_label(pictures[index], Size(tile_width, height), rooms[index])
            + _label(rooms[index], tile_width, index == cursor)
            for index, tile_width in zip(some, widths, strict=False)
        ]
        lines += [[]] if lines else []
        for parts in zip(*columns, strict=True):
            lines.append([gap(margin)])
            for index, part in zip(some, parts, strict=True):
                lines[-1] += [*((text, ink, index) for text, ink in part), gap(1)]
    return located(lines, heading=0 if worlds else -1)


def _widths_of_columns(tiles: list[int], width: int, most: int) -> list[int]:
    """As many as fit, with a gap between each two."""
    for across in range(min(most, len(tiles)), 1, -1):
        widths = [max(tiles[column::across]) for column in range(across)]
        if sum(widths) + across - 1 <= width:
            return widths
    return [max(tiles)]


def _pictures(rooms: dict[int, RoomTile], is_wide: bool, drawn: bool) -> dict[int, list[Row]]:
    """All at one scale, so that the rooms can be compared."""
    grids = [room.level.grid for room in rooms.values()]
    most = _LARGE_PICTURE if is_wide else _SMALL_PICTURE
    is_doubled = is_wide and all(2 * grid.width <= most.width and grid.height <= most.height for grid in grids)
    most = most if drawn else most._replace(height=_LARGE_PICTURE.height)
    return {index: thumbnail(room.level, most, is_doubled, drawn) for index, room in rooms.items()}


def _width_of(picture: Sequence[Row]) -> int:
    return sum(cell_len(text) for text, _ in picture[0])


def _on_its_label(picture: list[Row], size: Size, room: RoomTile) -> list[Row]:
    spare = size.width - _width_of(picture)
    left, right = (" " * (spare // 2), "text"), (" " * (spare - spare // 2), "text")
    manner = "" if room.is_open else "@dim"
    above: list[Row] = [((" " * size.width, "text"),)] * (size.height - len(picture))
    return above + [(left, *((text, ink + manner) for text, ink in line), right) for line in picture]


def _label(room: RoomTile, width: int, has_the_cursor: bool) -> list[Row]:
    ink = "ball" if has_the_cursor else "good@panel" if room.stars else "text@panel" if room.is_open else "quiet@panel"
    state = "begun" if room.is_begun else "shut" if not room.is_open else "extra" if room.level.extra else ""
    number, stars = (
        f"{'>' if has_the_cursor else ' '}{room.number}",
        stars_as_text(room.stars) if room.is_open and room.stars is not None else "",
    )
    if width >= _SMALL_PICTURE.width:
        texts = [f"{number} {stars} {state}".replace("  ", " "), f" {room.level.name}"]
    else:
        texts = [
            f"{number} {stars}" if len(number) + 3 < width else number + stars,
            f" {state or (room.level.name if room.stars is None else '')}",
        ]
    return [((fitted(text, width), ink),) for text in texts]


def _tabs(worlds: dict[int, WorldTile], width: int, cursor: int, drawn: bool) -> list[list[TileText]]:
    """The world in sight has its number in brackets, and one that is shut in parentheses."""
    tabs: list[TileText] = []
    for index, world in worlds.items():
        left, right = "><" if index == cursor else "[]" if world.is_shown else "  " if world.is_open else "()"
        ink = ink_in(world.material, "wall_text/wall/bold") if drawn else "lesser_button"
        tabs.append(
            (f"{left}{world.number}{right}", "ball" if index == cursor else ink if world.is_open else "quiet", index)
        )
    across = max(1, (width + 1) // (_TAB + 1 + (len(tabs) > 9)))
    lines = []
    for first in range(0, len(tabs), across):
        line = [part for tab in tabs[first : first + across] for part in (tab, gap(1))]
        length = sum(len(text) for text, _, _ in line)
        name: list[TileText] = [("Worlds ", "quiet", None)] if length + 7 <= width else []
        lines.append([gap(max(0, width + 1 - length - 7 * len(name)) // 2), *name, *line])
    return lines
