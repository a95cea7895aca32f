"""Ghosts, stops and the like."""

from itertools import combinations

import pytest
from coloraide import Color

from tests.kit import obey, playlist_of, room
from tests.view.test_drawn_style import CELLS, after, cell_at, colours_of, every_size, text_of
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.view.art.letters.board import draw_letters
from tiltmaze_tui.view.art.pixels import sprites
from tiltmaze_tui.view.art.pixels.board import draw_pixels
from tiltmaze_tui.view.art.pixels.colours import COLOURS
from tiltmaze_tui.view.art.scene import Scene
from tiltmaze_tui.view.ghosts import ghosts_of

STOPS = [
    ("S.*E ....", "right", "A marble cannot enter the finish."),
    ("S... $..E", "right", "A puck cannot enter the finish."),
    ("S..E *^..", "right", "The ramp leads only up."),
    ("S<.E *...", "right", "The ramp leads only left."),
    ("S..E $.B. b...", "right", "The shut gate stops the puck."),
    ("S..E *.%.", "right", "The marble gets that cell before the bubble."),
    ("*S#E $...", "right", "The ball stops the marble."),
    ("S..E **#.", "right", "Another marble stops the marble."),
    ("S..E *#..", "right", ""),
]


@pytest.mark.parametrize(("rows", "tilt", "why"), STOPS)
def test_what_stops_a_piece_is_shown_and_said_unless_it_is_a_wall(new_game, rows, tilt, why):
    game = new_game(playlist_of(room(rows, jumps=0)))
    assert obey(game, tilt) == why
    scene = Scene.whole(game.view(), CELLS[2])
    assert ("bright" in colours_of(draw_pixels(scene._replace(stops=game.said.stops)))) == bool(why)
    listener = new_game(playlist_of(room(rows, jumps=0)), front="pipe")
    assert not why or (why not in obey(listener, tilt) and why in obey(listener, "replay"))


@every_size
def test_each_ghost_looks_like_its_own_piece(cell):
    level = room("S...E *.... $....", jumps=0)
    scene = Scene.whole(after(level), cell)._replace(ghosts=ghosts_of(after(level, "r")))
    for (row, column), hue in (((1, 2), "ball"), ((2, 2), "marble"), ((3, 5), "puck")):
        part = scene._replace(rows=range(row, row + 1), columns=range(column, column + 1))
        assert {name.partition(".")[0] for name in colours_of(draw_pixels(part)) if "." in name} == {hue}
    in_letters = text_of(draw_letters(scene))
    assert in_letters.count("?") == 3


def test_a_timed_gate_shows_its_time_while_it_is_shut():
    view = after(room("S...E", gate=[{"at": [1, 4], "plates": [1, 2], "open_ms": 1000}]))
    assert text_of(cell_at(view, (1, 4))) == "a5" and "5" in text_of(draw_letters(Scene.whole(view, CELLS[2])))


@pytest.mark.parametrize("cell", CELLS[1:], ids=str)
@pytest.mark.parametrize("letter", "*%$")
def test_the_whole_rim_of_a_plate_shows_round_a_piece(cell, letter):
    kind = {"*": "marbles", "%": "bubbles", "$": "pucks"}[letter]
    view = after(room("S..E ....", gate=[{"at": [1, 3], "plates": [2, 1]}], jumps=0, **{kind: [2, 1]}))
    for line in cell_at(view, (2, 1), cell):
        assert line[0][1].startswith("link0.") and "link0." in line[-1][1]


@pytest.mark.parametrize("theme", COLOURS)
def test_a_puck_has_no_links_hue_and_the_floor_has_its_grid(theme):
    colours = COLOURS[theme]
    links = [Color(colours[f"link{number}.body"]) for number in range(5)]
    assert min(Color(colours["puck.body"]).delta_e(link, method="2000") for link in links) > 15
    assert Color(colours["floor"]).delta_e(colours["other_floor"], method="2000") > 2


def test_linked_traps_keep_a_body_of_their_own_and_take_the_links_hue_as_an_accent():
    level = room("S...E .....", {"kind": "rockfall", "at": [2, 3], "trigger": [1, 2]})
    rock, trigger = (colours_of(cell_at(after(level), place, CELLS[0])) for place in ((2, 3), (1, 2)))
    assert {"slate.body", "link0.body"} <= rock and "slate.body" not in trigger
    hues = [TRAPS[kind].traits.art.pixels.hue for kind in ("rockfall", "dart", "trapdoor", "spikes", "crumble")]
    assert all(one != other for one, other in combinations(hues, 2))


def test_a_warning_leaves_the_thing_under_it_in_sight():
    level = room("S...E .....", {"kind": "rockfall", "at": [2, 3], "trigger": [1, 2]})
    marked = cell_at(after(level, "r"), (2, 3), CELLS[0])
    assert "slate.body" in colours_of(marked[:1]) and "marked" in colours_of(marked)


@every_size
def test_a_deaths_ring_lies_outside_the_cell_of_the_death(cell):
    view = after(room("S...E .....", {"kind": "spikes", "at": [1, 2]}), "r.....")
    ringed = Scene.whole(view, cell)._replace(ring=(view.ball,))
    assert view.status == "dead" and "bright" in colours_of(draw_pixels(ringed))
    assert draw_pixels(ringed._replace(rows=range(1, 2), columns=range(2, 3))) == cell_at(view, view.ball, cell)


def test_in_cells_of_one_line_a_deaths_ring_lights_its_cells_and_covers_nothing():
    view = after(room("S...E .....", {"kind": "spikes", "at": [1, 3]}), "r")
    scene = Scene.whole(view, CELLS[0]._replace(width=3, height=1))
    plain, ringed = draw_letters(scene), draw_letters(scene._replace(ring=((1, 3),)))
    assert ringed != plain and all(
        "".join(text for text, _ in one) == "".join(text for text, _ in other)
        for one, other in zip(plain, ringed, strict=True)
    )


@pytest.mark.parametrize("side", [12, 16])
def test_a_large_finish_is_only_whole_squares(side):
    pixels = sprites.pixels_of(sprites.FINISH_FLAG, "finish", None, side, side)
    assert all(pixels[y][x] == pixels[y // 4 * 4][x // 4 * 4] for y in range(side) for x in range(side))


@every_size
def test_without_colour_a_marble_is_not_the_ball(cell):
    ball, marble = (
        sprites.pixels_of(art, "steel", None, cell.width, cell.width) for art in (sprites.BALL, PIECES["marble"].sprite)
    )
    assert sum(row.count("steel.light") for row in marble) >= 2 * sum(row.count("steel.light") for row in ball)
