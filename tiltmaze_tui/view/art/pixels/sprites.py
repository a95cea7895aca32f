"""The sprites that belong to no trap or piece, and any sprite as pixels of a given size."""

from collections import defaultdict
from functools import lru_cache

from ....engine.world.things import PixelArt

Pixels = tuple[tuple[str, ...], ...]  # rows of colours' names, empty where it is clear

BALL = PixelArt(
    """
    ..bbbb..  .bbbb.  .lb.
    .blbbbb.  blbbbb  lbbb
    bllbbbbb  bbbbbb  bbbd
    bbbbbbbb  bbbbbd  .bd.
    bbbbbbbd  bbbbdd
    bbbbbbdd  .bddd.
    .bbbbdd.
    ..dddd..
    """,
    "ball",
)
DEAD_BALL = PixelArt(
    """
    ..bbbb..  .bbbb.  .bb.
    .kbbbbk.  bkbbkb  bkkb
    bbkbbkbb  bbkkbb  bkkb
    bbbkkbbb  bbkkbb  .bb.
    bbbkkbbb  bkbbkb
    bbkbbkbb  .bbbb.
    .kbbbbk.
    ..bbbb..
    """,
    "ball",
)
FINISH_FLAG = PixelArt(
    """
    bbddbbdd  bbddbb  bdbd
    bbddbbdd  bbddbb  dbdb
    ddbbddbb  ddbbdd  bdbd
    ddbbddbb  ddbbdd  dbdb
    bbddbbdd  bbddbb
    bbddbbdd  bbddbb
    ddbbddbb
    ddbbddbb
    """,
    "finish",
)
BURST = PixelArt(
    """
    y..yy..y  y.yy.y  y..y
    .y.yy.y.  .ywwy.  .ww.
    ..wwww..  ywwwwy  .ww.
    yywwwwyy  ywwwwy  y..y
    yywwwwyy  .ywwy.
    ..wwww..  y.yy.y
    .y.yy.y.
    y..yy..y
    """,
)
STAR = PixelArt(
    """
    ...bb...  ..bb..  .bb.
    ...bb...  bbbbbb  bbbb
    bbbbbbbb  .bbbb.  .bb.
    .bbbbbb.  .bbbb.  b..b
    ..bbbb..  bb..bb
    .bbbbbb.  ......
    .bb..bb.
    .b....b.
    """,
    "ball",
)
PATH = PixelArt(
    """
    ........  ......  ....
    ........  ......  .dd.
    ........  ..dd..  .dd.
    ...dd...  ..dd..  ....
    ...dd...  ......
    ........  ......
    ........
    ........
    """,
    "ball",
)

OPEN_HATCH = PixelArt(
    """
    d.......  d.....  d...
    b.......  b.....  b...
    b.......  b.....  d...
    b.......  b.....  ....
    b.......  d.....
    b.......  ......
    d.......
    ........
    """,
)

_TONES = {"l": "light", "b": "body", "d": "dark"}
_FIXED = {".": "", "k": "black", "w": "white", "r": "red", "y": "yellow"}


@lru_cache(maxsize=1024)
def pixels_of(art: PixelArt, hue: str, direction: str | None, width: int, height: int) -> Pixels:
    names = _FIXED | {letter: f"{hue}.{tone}" for letter, tone in _TONES.items()}
    rows = _at_size(art.pictures, max(width, height))
    rows = _resampled(_facing(rows, direction if art.turns else None), width, height)
    return tuple(tuple(names[letter] for letter in row) for row in rows)


def _at_size(pictures: str, side: int) -> list[str]:
    """The picture that was drawn for this size, or for half of it, or else the largest."""
    drawn: dict[int, list[str]] = defaultdict(list)
    for row in pictures.split():
        drawn[len(row)].append(row)
    if side in drawn:
        return drawn[side]
    return _doubled(drawn[side // 2]) if side // 2 in drawn else drawn[max(drawn)]


def _doubled(rows: list[str]) -> list[str]:
    """By the Scale2x rule, which keeps a slope a slope and not a staircase."""
    last = len(rows) - 1

    def quarter(y: int, x: int) -> str:
        row, column, down, right = y // 2, x // 2, y % 2 * 2 - 1, x % 2 * 2 - 1

        def at(rows_on: int, columns_on: int) -> str:
            return rows[max(0, min(last, row + rows_on))][max(0, min(last, column + columns_on))]

        # Where only two corners touch, as on the finish, there is no slope, and smoothing would leave specks.
        is_a_corner = at(down, 0) == at(0, right) == at(down, right)
        on_a_slope = is_a_corner and at(down, 0) != at(-down, 0) and at(0, right) != at(0, -right)
        return at(down, 0) if on_a_slope else at(0, 0)

    return ["".join(quarter(y, x) for x in range(2 * len(rows))) for y in range(2 * len(rows))]


def _facing(rows: list[str], direction: str | None) -> list[str]:
    if direction in ("left", "up"):
        rows = [row[::-1] for row in rows]
    return ["".join(column) for column in zip(*rows, strict=True)] if direction in ("up", "down") else rows


def _resampled(rows: list[str], width: int, height: int) -> list[str]:
    def nearest(size: int) -> list[int]:
        return [(2 * at + 1) * len(rows) // (2 * size) for at in range(size)]

    return ["".join(rows[y][x] for x in nearest(width)) for y in nearest(height)]
