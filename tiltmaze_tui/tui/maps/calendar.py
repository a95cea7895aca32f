"""A month's dailies as a calendar."""

from collections.abc import Sequence

from ...pages.page import DayTile
from ...view.art.pixels.cell import HALF_BLOCK
from .tiles import TileLayout, TileText, located, stars_as_text

_BOX, _BOX_LINES = 5, 3


def lay_out_calendar(days: Sequence[DayTile], width: int, cursor: int, drawn: bool) -> TileLayout:
    """A first choice that has no weekday leads to the month before."""
    gap = " " * min(3, max(0, width - 7 * _BOX) // 6)
    margin: TileText = (" " * (max(0, width - 7 * _BOX - 6 * len(gap)) // 2), "text", None)
    first = 1 if days[0].weekday is None else 0
    earlier: TileText = (">Earlier<" if cursor == 0 else " Earlier ", "ball" if cursor == 0 else "lesser_button", 0)
    weekdays = gap.join(f"{name:^{_BOX}}" for name in ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"))
    lines = [*[[margin, earlier]] * first, [margin, (weekdays, "accent", None)]]
    shown = {day.number: index for index, day in enumerate(days[first:], first)}
    before_the_first = ((days[first].weekday or 0) - days[first].number + 1) % 7
    for square, number in enumerate([0] * before_the_first + list(range(1, days[first].days_in_month + 1))):
        if square % 7 == 0:
            lines += [[margin] for _ in range(_BOX_LINES)]
        if number in shown:
            tile = (_tile if drawn else _box)(days[shown[number]], shown[number], cursor)
        else:
            ink = "quiet@panel" if number else "text"
            tile = [(f"{text:^{_BOX}}", ink, None) for text in ("", number or "", "")]
            tile[0] = (HALF_BLOCK * _BOX, "panel/page", None) if drawn and number else tile[0]
        for line, (text, ink, index) in zip(lines[-_BOX_LINES:], tile, strict=True):
            if drawn and not gap:  # a narrower tile, or the week would be one slab
                line += [(text.replace(" <", "<")[: _BOX - 1], ink, index), (" ", "text", index)]
            else:
                line += [(text, ink, index), (gap, "text", None)]
    return located(lines, heading=first)


def _tile(day: DayTile, index: int, cursor: int) -> list[TileText]:
    """In the drawn style: wood, green once cleared, and the ball's colour under the cursor."""
    hue = "ball" if index == cursor else "finish" if day.stars else ""
    light, body, text = (f"{hue}.light", f"{hue}.body", f"{hue}.text") if hue else ("wall_light", "wall", "wall_text")
    number = f">{day.number:^3}<" if index == cursor else f"{day.number:^5}"
    words = (number, stars_as_text(day.stars).center(_BOX))
    return [(HALF_BLOCK * _BOX, f"{light}/page", index), *((line, f"{text}/{body}/bold", index) for line in words)]


def _box(day: DayTile, index: int, cursor: int) -> list[TileText]:
    ink = "ball" if index == cursor else "good" if day.stars else "quiet"
    corners, edge, side = ("╔╗╚╝", "═", "║") if index == cursor else ("┌┐└┘", "─", "│")
    bottom = corners[2] + ("*" * day.stars).ljust(3, edge) + corners[3]
    return [(line, ink, index) for line in (corners[0] + edge * 3 + corners[1], f"{side}{day.number:^3}{side}", bottom)]
