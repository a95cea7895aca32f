"""The game's name, standing on a tilted beam, with the ball rolling off its end; the trophy; and the summit."""

from itertools import product

from ..scene import Row, joined
from .cell import half_block
from .sprites import BALL, pixels_of

_NAME = """
    bbb b b.. bbb b...b .b. bbb bbb
    .b. b b.. .b. bb.bb b.b ..b b..
    .b. b b.. .b. b.b.b bbb .b. bb.
    .b. b b.. .b. b...b b.b b.. b..
    .b. b bbb .b. b...b b.b bbb bbb
"""
TITLE_WIDTH = 36  # at a scale of 1


def title_rows(scale: int) -> list[Row]:
    width, side = TITLE_WIDTH * scale, 4 * scale
    pixels = [["page"] * width for _ in range(8 * scale)]

    def top_of_the_beam(x: int) -> int:
        return 5 * scale + (2 * scale + 1) * x // width

    for x in range(width):
        for y in range(top_of_the_beam(x), min(len(pixels), top_of_the_beam(x) + scale)):
            pixels[y][x] = "wall_dark"
    left = 0
    for letter in zip(*map(str.split, _NAME.strip().splitlines()), strict=True):
        top = top_of_the_beam(left) - 5 * scale
        for y, x in product(range(5 * scale), range(len(letter[0]) * scale)):
            if letter[y // scale][x // scale] == "b":
                pixels[top + y][left + x] = "ball.body" if left < 14 * scale else "marble.body"
        left += (len(letter[0]) + 1) * scale
    for y, row in enumerate(pixels_of(BALL, "ball", None, side, side), top_of_the_beam(left) - side):
        pixels[y][left:] = [colour or "page" for colour in row]
    return [joined(map(half_block, upper, lower)) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


_TROPHY = """
    b....lllllllllll.....
    ..bb.lbbbbbbbbbd.bb.b
    .b..blbbbbxbbbbdb..b.
    .b...lbbxxxxxbbd...b.
    ..b..lbbbxxxbbbd..b..
    ...bb.lbbxbxbbd.bb...
    b......lbbbbbd.......
    .........bbd.......b.
    .........bbd.........
    .......lbbbbbd.......
    ......ttttttttt......
"""


_SUMMIT = """
    .y..............sgggg.......y....
    ........y.......sggg.............
    ............lbb.s.........uu.....
    ...y.......lbbbbs........u..u..y.
    ...........bbbbds........u..u....
    ............bdd.s.........uu.....
    ...........wwwwwwww..............
    ....mm....wwwwwwwwwk.......y.....
    ...mmmm..wwwrwwwwkwkk............
    ...mmmm.rwrrrrwrrkkkkk..pppp.....
    ....mm.rrrrrrrrrrkkkkkk.pppp.....
    ...rrrrrrrrrrrrrkkkkkkkkkkkkk....
    ..rrrrrrrrrrrrrrrkkkkkkkkkkkkk...
    .rrrrrrrrrrrrrrkkkkkkkkkkkkkkkk..
    rrrrrrrrrrrrrrrrkkkkkkkkkkkkkkkkk
"""
_COLOURS = {
    "l": "ball.light",
    "b": "star",
    "d": "ball.dark",
    "y": "star",
    "w": "crystal.wall_light",
    "s": "steel.body",
    "g": "finish.body",
    "m": "marble.body",
    "u": "bubble.body",
    "p": "puck.body",
    "x": "white",
    "t": "wall_dark",
    "r": "crystal.wall",
    "k": "crystal.wall_dark",
}


def _rows_of(picture: str, paper: str) -> list[Row]:
    pixels = [[_COLOURS.get(letter, paper) for letter in row] for row in picture.split()]
    pixels.append([paper] * len(pixels[0]))
    return [joined(map(half_block, upper, lower)) for upper, lower in zip(pixels[::2], pixels[1::2], strict=True)]


def trophy_rows(paper: str) -> list[Row]:
    return _rows_of(_TROPHY, paper)


def summit_rows(paper: str) -> list[Row]:
    """The ball on a mountain's top, with the pieces on their way up."""
    return _rows_of(_SUMMIT, paper)
