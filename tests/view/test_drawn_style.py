"""The drawn style: its shapes, its colours and its motion."""

from itertools import combinations, product

import pytest
from coloraide import Color
from rich.color import Color as RichColor

from tests.kit import PUZZLES, SHIPPED_ROOMS, TRIALS, room
from tiltmaze_tui.engine import classic
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.level import MATERIALS
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes
from tiltmaze_tui.tui.appearance import nearest_of_256
from tiltmaze_tui.view.art.legend import legend
from tiltmaze_tui.view.art.pixels import sprites
from tiltmaze_tui.view.art.pixels.board import draw_pixels
from tiltmaze_tui.view.art.pixels.cell import cell_sprite
from tiltmaze_tui.view.art.pixels.colours import COLOURS
from tiltmaze_tui.view.art.pixels.figures import figure_of
from tiltmaze_tui.view.art.pixels.materials import ink_in
from tiltmaze_tui.view.art.pixels.sprites import pixels_of
from tiltmaze_tui.view.art.scene import Motion, Scene
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import Size

CELLS = [Size(4, 2), Size(6, 3), Size(8, 4), Size(12, 6), Size(16, 8)]
VISIONS = [None, "protan", "deutan", "tritan"]
every_size = pytest.mark.parametrize("cell", CELLS, ids=str)
every_theme = pytest.mark.parametrize(("theme", "rounded"), list(product(COLOURS, [False, True])))


def after(level, keys=""):
    state = start(Room.of(level))
    for key in keys:
        state = play_turn(state, Input(key))
    return view_of(state)


def cell_at(view, place, cell=CELLS[2], motion=None):
    row, column = place
    return draw_pixels(Scene(view, cell, range(row, row + 1), range(column, column + 1)), motion)


def text_of(lines):
    return "".join(text for line in lines for text, _ in line).replace("▄", "").replace(" ", "")


def colours_of(lines):
    return {name for line in lines for _, ink in line for name in ink.replace("iron.", "").split("/")}


def hex_of(theme, name, rounded):
    colour = COLOURS[theme][name]
    return nearest_of_256(RichColor.parse(colour)).get_truecolor().hex if rounded else colour


@every_size
def test_no_two_kinds_have_the_same_picture_even_in_one_hue(cell):
    arts = {kind: trap.traits.art.pixels for kind, trap in TRAPS.items()} | {"finish": sprites.FINISH_FLAG}
    for level in SHIPPED_ROOMS:
        for thing in after(level).things:
            if not thing.traits:
                arts.setdefault(thing.kind, figure_of(thing).art)
    assert set(arts) == {*TRAPS, *PIECES, "finish"}
    shapes = {kind: pixels_of(art, "steel", "right", cell.width, cell.width) for kind, art in arts.items()}
    assert [pair for pair in combinations(shapes, 2) if shapes[pair[0]] == shapes[pair[1]]] == []


@every_size
def test_a_ball_on_a_plate_is_a_whole_ball_and_the_plate_still_shows(cell):
    level = room("S...E", gate=[{"at": [1, 4], "plates": [1, 2]}])
    on_the_plate = cell_at(after(level, "r"), (1, 2), cell)
    assert {"ball.body", "ball.light", "link0.light"} <= colours_of(on_the_plate) and text_of(on_the_plate) == "a"


def test_a_shielded_cell_is_drawn_as_safe_and_a_shot_already_fired_as_deadly():
    shielded = after(PUZZLES[64], "rululuru")
    lines = cell_at(shielded, shielded.ball)
    assert text_of(lines) == "safe" and "marked" not in colours_of(lines)
    dead = after(PUZZLES[64], "rululurulll")
    assert dead.status == "dead" and "deadly" in colours_of(cell_at(dead, dead.ball))


def test_the_legend_has_the_boards_own_art_and_whole_words():
    gates = [{"at": [1, 4], "plates": [1, 2]}, {"at": [1, 5], "plates": [1, 3], "open_ms": 0}]
    view = after(room("S....E", gate=gates))
    entries = {entry.gist: cell_sprite(entry.picture, CELLS[2]) for entry in legend(view, CELLS[2])}
    for gist, place in (("opens for good", (1, 4)), ("open while held", (1, 5))):
        hues = (
            {name for name in colours_of(lines) if "link" in name} for lines in (entries[gist], cell_at(view, place))
        )
        assert next(hues) == next(hues) != set()


@every_theme
def test_text_on_the_art_has_contrast(theme, rounded):
    inks = set()
    for level in [*SHIPPED_ROOMS[:11], *SHIPPED_ROOMS[11::3]]:
        state = start(Room.of(level))
        for key in recorded_routes()[level.version][:6]:
            state = play_turn(state, key)
            lines = draw_pixels(Scene.whole(view_of(state), CELLS[1]))
            inks |= {ink for line in lines for text, ink in line if text.strip("▄ ")}
    lines = draw_pixels(Scene.whole(view_of(classic.start(load_pack("classic"), 0)), CELLS[2]))
    inks |= {ink for line in lines for text, ink in line if text.strip("▄ ")}
    inks = {ink_in(material, ink) for ink in inks for material in MATERIALS}
    inks |= {ink_in(material, "wall_text/wall") for material in MATERIALS}
    least = 7 if theme == "high-contrast" else 4.5
    ratios = {
        ink: Color(hex_of(theme, ink.split("/")[0], rounded)).contrast(hex_of(theme, ink.split("/")[1], rounded))
        for ink in inks
    }
    assert len(inks) > 10 and {ink: round(ratio, 1) for ink, ratio in ratios.items() if ratio < least} == {}


@every_theme
@pytest.mark.parametrize("vision", VISIONS)
def test_what_must_not_be_confused_differs_for_every_kind_of_colour_vision(theme, rounded, vision):
    def seen(name):
        colour = Color(hex_of(theme, name, rounded))
        return colour.filter(vision) if vision else colour

    on_the_floor = [
        "wall",
        "pit_lip",
        "mark",
        "deadly",
        "flooded",
        *(name for name in COLOURS[theme] if name.endswith(".body")),
    ]
    pairs = [
        *product(on_the_floor, ["floor", "other_floor"]),
        ("ball.body", "marble.body"),
        ("wall", "pit"),
        ("mark", "marked"),
    ]
    pairs = {(ink_in(material, one), ink_in(material, other)) for one, other in pairs for material in MATERIALS}
    assert [pair for pair in sorted(pairs) if seen(pair[0]).delta_e(seen(pair[1]), method="2000") < 10] == []


def test_the_ball_and_a_marble_are_between_their_cells_on_the_way():
    level = room("S.. ... ..E", marbles=[2, 1])
    before, now = after(level), after(level, "r")
    for row, colour in ((1, "ball.body"), (2, "marble.body")):
        shown = [
            [colour in colours_of(cell_at(now, (row, column), motion=motion)) for column in (1, 2)]
            for motion in (Motion(before, 0.5, Input.RIGHT), None)
        ]
        assert shown == [[True, True], [False, True]]


def test_a_hole_stays_open_until_the_marble_has_dropped_in():
    level = room("S.. .O. ..E", marbles=[2, 1])
    before, now = after(level), after(level, "r")
    assert {"pit", "marble.body"} <= colours_of(cell_at(now, (2, 2), motion=Motion(before, 0.8, Input.RIGHT)))
    assert colours_of(cell_at(now, (2, 2))) == {"floor"}


def test_a_warning_is_in_the_first_frame():
    before, now = after(TRIALS["dart"], "r"), after(TRIALS["dart"], "rr")
    assert text_of(cell_at(now, (2, 6), motion=Motion(before, 0.1, Input.RIGHT))) == "3"
