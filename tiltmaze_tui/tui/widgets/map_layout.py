"""A pack's rooms as a road that winds down the window, a box for each room, or a month's dailies as a calendar."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len
from textual.geometry import Offset

from ...pages.page import MapRoom
from ...view.art.pixels.cell import HALF_BLOCK
from ...view.art.scene import Row
from ...view.window_size import Size
from ..text_fitting import fitted

MapText = tuple[str, str, int | None]  # text, ink, and the choice that it belongs to
BOX = Size(5, 3)
_BOX, _ROAD = BOX.width, 1


def lay_out_map(rooms: Sequence[MapRoom], width: int, cursor: int, drawn: bool) -> tuple[list[Row], dict[int, Offset]]:
    """The lines, and where each room's box begins."""
    if rooms[-1].weekday is not None:
        return _located(_calendar(rooms, width, cursor, drawn))
    across = max(1, min(12, (width + _ROAD) // (_BOX + _ROAD)))
    margin = max(0, width - across * (_BOX + _ROAD) + _ROAD) // 2
    rows: list[tuple[str, list[int]]] = []
    for region, run in groupby(range(len(rooms)), lambda index: rooms[index].region):
        indexes = list(run)
        rows += [(region if at == 0 else "", indexes[at : at + across]) for at in range(0, len(indexes), across)]
    lines: list[list[MapText]] = []
    column, step = 0, 1
    for number, (region, indexes) in enumerate(rows):
        leaves_at = margin + column * (_BOX + _ROAD) + _BOX // 2
        # A row begins under the end of the last one, if it has room there.
        if not 0 <= column + step * (len(indexes) - 1) < across:
            column = 0 if step > 0 else across - 1
        joint = margin + column * (_BOX + _ROAD) + _BOX // 2
        if number:
            lines.append(_bend(leaves_at, joint, drawn))
        if region:
            lines.append(_signpost(region, joint if number else None, margin, width, drawn))
        left = min(column, column + step * (len(indexes) - 1))
        lines += (_tiles if drawn else _boxes)(rooms, indexes[::step], margin + left * (_BOX + _ROAD), cursor)
        column, step = column + step * (len(indexes) - 1), -step
    return _located(lines)


def _calendar(days: Sequence[MapRoom], width: int, cursor: int, drawn: bool) -> list[list[MapText]]:
    """A first choice that has no weekday leads to the month before."""
    gap = " " * min(3, max(0, width - 7 * _BOX) // 6)
    margin: MapText = (" " * (max(0, width - 7 * _BOX - 6 * len(gap)) // 2), "text", None)
    first = 1 if days[0].weekday is None else 0
    earlier: MapText = (">Earlier<" if cursor == 0 else " Earlier ", "ball" if cursor == 0 else "lesser_button", 0)
    weekdays = gap.join(f"{name:^{_BOX}}" for name in ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"))
    lines = [*[[margin, earlier]] * first, [margin, (weekdays, "accent", None)]]
    shown = {day.number: index for index, day in enumerate(days[first:], first)}
    before_the_first = ((days[first].weekday or 0) - days[first].number + 1) % 7
    for square, number in enumerate([0] * before_the_first + list(range(1, days[first].days_in_month + 1))):
        if square % 7 == 0:
            lines += [[margin] for _ in range(BOX.height)]
        if number in shown:
            tile = [part for _, part, _ in (_tiles if drawn else _boxes)(days, [shown[number]], 0, cursor)]
        else:
            ink = "quiet@panel" if number else "text"
            tile = [(f"{text:^{_BOX}}", ink, None) for text in ("", number or "", "")]
            tile[0] = (HALF_BLOCK * _BOX, "panel/page", None) if drawn and number else tile[0]
        for line, (text, ink, index) in zip(lines[-BOX.height :], tile, strict=True):
            if drawn and not gap:  # a narrower tile, or the week would be one slab
                line += [(text.replace(" <", "<")[: _BOX - 1], ink, index), (" ", "text", index)]
            else:
                line += [(text, ink, index), (gap, "text", None)]
    return lines


def _located(lines: list[list[MapText]]) -> tuple[list[Row], dict[int, Offset]]:
    boxes: dict[int, Offset] = {}
    for y, line in enumerate(lines):
        x = 0
        for text, _, index in line:
            if index is not None:
                boxes.setdefault(index, Offset(x, y))
            x += cell_len(text)
    return [tuple((text, ink) for text, ink, _ in line) for line in lines], boxes


def _road(shape: str, drawn: bool) -> MapText:
    return (" " * len(shape), "wall_dark/wall_dark", None) if drawn else (shape, "quiet", None)


def _bend(leaves_at: int, joint: int, drawn: bool) -> list[MapText]:
    """The road down from the row above, and along to where the next begins."""
    ends = "└┐" if leaves_at < joint else "┌┘"
    shape = "│" if leaves_at == joint else ("─" * (abs(joint - leaves_at) - 1)).join(ends)
    return [(" " * min(leaves_at, joint), "text", None), _road(shape, drawn)]


def _signpost(region: str, joint: int | None, margin: int, width: int, drawn: bool) -> list[MapText]:
    """A region's name, beside the road that leads into it."""
    if joint is None:
        return [(fitted(" " * margin + region, width), "accent", None)]
    if joint > width // 2:
        return [(fitted(" " * margin + region, joint), "accent", None), _road("│", drawn)]
    return [(" " * joint, "text", None), _road("│", drawn), (fitted(f" {region}", width - joint - 1), "accent", None)]


def _tiles(rooms: Sequence[MapRoom], indexes: Sequence[int], x: int, cursor: int) -> list[list[MapText]]:
    """In the drawn style: wood, green once cleared, and the ball's colour under the cursor."""
    lines: list[list[MapText]] = [[(" " * x, "text", None)] for _ in range(3)]
    top, middle, bottom = lines
    for index in indexes:
        room = rooms[index]
        hue = "ball" if index == cursor else "finish" if room.stars else ""
        light, body, text = (
            (f"{hue}.light", f"{hue}.body", f"{hue}.text") if hue else ("wall_light", "wall", "wall_text")
        )
        number = f">{room.number:^3}<" if index == cursor else f"{room.number:^5}"
        gap: MapText = (" ", "text", None)
        top += [(HALF_BLOCK * _BOX, f"{light}/page", index), gap]
        road = gap if index == indexes[-1] else _road("─", drawn=True)
        middle += [(number, f"{text}/{body}/bold", index), road]
        bottom += [(("*" * room.stars).ljust(3, ".").center(_BOX), f"{text}/{body}/bold", index), gap]
    return lines


def _boxes(rooms: Sequence[MapRoom], indexes: Sequence[int], x: int, cursor: int) -> list[list[MapText]]:
    lines: list[list[MapText]] = [[(" " * x, "text", None)] for _ in range(3)]
    top, middle, bottom = lines
    for index in indexes:
        room, first, last = rooms[index], index == indexes[0], index == indexes[-1]
        ink = "ball" if index == cursor else "good" if room.stars else "quiet"
        corners, edge = ("╔╗╚╝", "═") if index == cursor else ("┌┐└┘", "─")
        sides = "║║" if index == cursor else ("│" if first else "┤") + ("│" if last else "├")
        top += [(corners[0] + edge * 3 + corners[1], ink, index), (" ", "text", None)]
        middle += [(f"{sides[0]}{room.number:^3}{sides[1]}", ink, index), (" " if last else "─", "quiet", None)]
        bottom += [(corners[2] + ("*" * room.stars).ljust(3, edge) + corners[3], ink, index), (" ", "text", None)]
    return lines
