"""The legend, the mouse, a clear and the map."""

import re
from itertools import combinations, product

import pytest
from textual import events

from tests.kit import OLD_PACK, SHIPPED_ROOMS, TRIALS, Sitting, obey, pass_time, playlist_of, room
from tests.tui.screen import (
    SIZES,
    click,
    emulator,
    game_app,
    keys,
    lines,
    mouse,
    running,
    settle,
    text,
    words,
)
from tiltmaze_tui.engine.grid import Grid
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.game.input.command_table import COMMANDS, TOPICS
from tiltmaze_tui.game.input.commands import ShowPage
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.tui.board import layout
from tiltmaze_tui.tui.key_hints import key_hints
from tiltmaze_tui.view.art.legend import legend, merged
from tiltmaze_tui.view.art.letters import room_cells
from tiltmaze_tui.view.art.letters.room_cells import room_sprite
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import Size, room_fits

both_sizes = pytest.mark.parametrize("size", SIZES, ids=str)
FIRST_ROOM = "SDS.....DDwD"


async def at_cell(pilot, place, *kinds, button=1):
    await mouse(pilot, pilot.app.main.board.screen_offset_of(place), *kinds, button=button)


async def later(pilot, milliseconds):
    pass_time(Sitting(pilot.app.main.controller), milliseconds)
    pilot.app.call_later(pilot.app.follow)
    await settle(pilot)


def reversed_cells(app):
    board, screen = app.main.board, emulator(app)
    ground = app.main.controller.view().ground
    places = product(range(1, ground.height + 1), range(1, ground.width + 1))
    return {place for place in places if screen.buffer[(at := board.screen_offset_of(place)).y][at.x].reverse}


@both_sizes
@pytest.mark.parametrize("by", ["pointer", "right button", "cursor", "list"])
async def test_picking_a_trigger_lights_its_dart_and_lane_without_colour_and_says_it(new_game, monkeypatch, size, by):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(app := game_app(new_game(playlist_of(TRIALS["dart"]), chosen_pace="turns")), size) as pilot:
        assert reversed_cells(app) == {(2, 1)} and "*" not in text(app)
        if by in ("cursor", "list"):
            await keys(pilot, *(["v", "right", "right"] if by == "cursor" else ["]"]))
        else:
            await at_cell(
                pilot,
                (2, 3),
                *[events.MouseMove if by == "pointer" else events.MouseDown],
                button=3 * (by != "pointer"),
            )
        assert reversed_cells(app) == {(2, 1), (2, 3), (2, 11)} and text(app).count("*") >= 8
        assert "Fires the dart." in words(app) and app.main.controller.view().moves == 0


async def test_the_legend_is_beside_the_board_and_picks_too(new_game):
    async with running(app := game_app(new_game("traps", 24)), (100, 45)) as pilot:
        assert all(part in words(app) for part in ("trigger", "mine", "hit in 3"))
        await click(pilot, "mine")
        assert "Mine, " in words(app) and "Reaches 3 cells." in words(app)


async def test_in_a_small_window_the_legend_is_one_key_away(new_game, letters):
    async with running(app := game_app(new_game("traps", 24)), (40, 20)) as pilot:
        await keys(pilot, "o")
        assert "trigger: starts the saw that has its letter" in words(app)


@both_sizes
async def test_a_click_steps_jumps_or_walks_and_a_walk_stops_at_a_trigger(new_game, size):
    level = room("S.O.......E", {"kind": "rockfall", "at": [1, 1 + 1], "trigger": [1, 8]})
    async with running(game_app(game := new_game(playlist_of(level), chosen_pace="turns")), size) as pilot:
        for place, moves in (((1, 2), 1), ((1, 4), 2), ((1, 11), 3)):
            await at_cell(pilot, place, events.MouseDown)
            assert game.view().moves == moves
        await later(pilot, 1000)
        assert game.view().ball == (1, 11)  # it can jump the trigger, and so does
        await keys(pilot, "r", "right", "space", "right", "i")
        await at_cell(pilot, (1, 8), events.MouseDown)
        await later(pilot, 1000)
        assert game.view().ball == (1, 8) and "4 moves. Trigger A sets off" in words(pilot.app)


@both_sizes
async def test_every_command_can_be_reached_by_mouse(new_game, size):
    async with running(app := game_app(game := new_game("trials", 5, chosen_pace="turns")), size) as pilot:
        await click(pilot, "Moves 0")
        offered = [choice.command for topic in game.pages.top.choices for choice in topic.command.build().choices]
        assert all(topic in text(app) for topic in TOPICS)
        for_guests = ["table"]  # tests/host/test_leaderboard.py finds it there
        assert [
            name for name, entry in COMMANDS.items() if entry.command not in (*offered, ShowPage.COMMANDS)
        ] == for_guests
        await click(pilot, "Reading the board")
        await click(pilot, "Read the whole board")
        await at_cell(pilot, (2, 3), events.MouseDown)
        assert "Row 2, column 3: trigger A." in words(app) and game.view().moves == 0


@both_sizes
@pytest.mark.parametrize(
    ("pack", "number", "others", "leads_with"),
    [
        ("classic", 1, ["restart"], "Level 1 of 5"),
        ("puzzles", 1, ["undo", "restart"], "Moves 0, par 8"),
        ("traps", 1, ["jump", "wait", "undo", "restart"], "Moves 0, par 7"),
    ],
)
async def test_every_game_has_the_same_screen_and_only_buttons_that_work(
    new_game, size, pack, number, others, leads_with
):
    async with running(app := game_app(new_game(pack, number, chosen_pace="turns")), size):
        assert [button.id for button in app.main.controls.in_tab_order()] == ["up", "left", "down", "right", *others]
        status = ["".join(text for text, _ in row) for row in app.main.status.rows]
        assert (
            status[0].strip().startswith(leads_with)
            and len(key_hints(app.main.controller, app.main.controller.view(), app.main.legend.display)) <= 6
        )
        numbered = "Level 1 of" if pack == "classic" else "Room 1 of"
        for fact in ("Row ", "Moves 0", "Failures 0", "Last failure: none", numbered, "Score 0"):
            assert fact in " ".join(status)


def play_live(game, *before):
    obey(game, *before)
    for key in recorded_routes()[game.session.playlist.level.version]:
        game.obey(key.word)
        pass_time(game, 200)


@both_sizes
async def test_a_live_clear_has_its_moment_and_holds_nobody_up(new_game, size):
    play_live(game := new_game("traps"), "hint")
    async with running(app := game_app(game), size) as pilot:
        assert all(part in words(app) for part in ("CLEARED", "7 moves, par 7", "Room 1 of", "< retries the last room"))
        await later(pilot, 1200)
        assert "Room 2 of" in words(app) and "7 moves, par 7: 1 star" in words(app)
        await keys(pilot, "<")
        assert (game.card().number, game.card().score) == (1, 100)
        play_live(game)
        await keys(pilot, "d")
        await later(pilot, 40)
        assert "Room 2 of" in words(app) and "Moves 1" in words(app) and "CLEARED" not in text(app)


@both_sizes
async def test_the_map_has_a_picture_of_each_room_with_their_stars_at_either_pace(new_game, letters, size):
    game = new_game("traps", chosen_pace="turns")
    for key in FIRST_ROOM:
        game.press(key)
    async with running(app := game_app(game), size) as pilot:
        await keys(pilot, "enter", "/", "c")
        await keys(pilot, *["left"] * (game.card().number - 1))
        assert ">1 ***" in words(app) and "@" in words(app) and "3 stars, best 7, par 7." in words(app)
        await keys(pilot, "down")
        assert f"Room {7 if size[0] == 80 else 4}," in words(app)
        await click(pilot, "3 ·")
        assert (game.card().number, game.view().pace) == (3, "live")


async def test_live_counts_change_once_a_beat_at_most(new_game, letters):
    level = room("S...E", {"kind": "spikes", "at": [1, 3], "warning_ms": 1000, "strike_ms": 800})
    async with running(app := game_app(new_game(playlist_of(level)))) as pilot:
        await keys(pilot, ".")
        at, shown = app.main.board.screen_offset_of((1, 3)), []
        for _ in range(90):
            await later(pilot, 20)
            shown.append(
                next(c for line in lines(app)[at.y : at.y + 3] for c in line[at.x - 2 : at.x + 3] if c.isdigit())
            )
        assert "".join(shown) == "".join(count * 10 for count in "543214321")


def test_what_fitted_a_window_still_fits_and_no_two_parts_overlap():
    def fitted_in_the_first_release(columns, rows, width, height):
        beside = width >= max(72, 3 * columns + 32) and height >= max(24, rows + 6)
        return beside or (width >= max(40, 3 * columns + 2) and height >= max(20, rows + 12))

    windows = product((40, 59, 72, 77, 78, 80, 109, 110, 160), (20, 23, 24, 33, 34, 50))
    for (width, height), columns, rows in product(windows, (2, 9, 12, 16, 20, 26, 40), (1, 8, 12, 17, 18, 30)):
        grid, window = Grid(("." * columns,) * rows), Size(width, height)
        assert room_fits(grid, window) == fitted_in_the_first_release(columns, rows, width, height)
        for may_draw in (False, True) if room_fits(grid, window) else ():
            arranged = layout.arrange("traps", grid, window, may_draw)
            boxes = [box for box in arranged[2:] if box]
            assert arranged.fit.shown == (columns, rows)
            assert all(b.x >= 0 <= b.y and b.x + b.width <= width and b.y + b.height <= height for b in boxes), arranged
            for a, b in combinations(boxes, 2):
                assert a.x + a.width <= b.x or b.x + b.width <= a.x or a.y + a.height <= b.y or b.y + b.height <= a.y


async def test_the_end_of_a_world_in_live_play_gives_the_clear_and_costs_no_key_either(new_game):
    play_live(game := new_game("traps", 12))
    async with running(app := game_app(game)) as pilot:
        assert "The Cellar Door: cleared in 20 moves, par 20: 3" in words(app)
        await keys(pilot, "down")
        await later(pilot, 40)
        assert "Room 13 of" in words(app) and "Moves 1" in words(app)


@both_sizes
@pytest.mark.parametrize(
    ("target", "then"), [("u undo", "Undone."), ("Restart", "Restarted."), ("m menu", "Results, sharing")]
)
async def test_the_first_click_after_a_death_is_obeyed(new_game, size, target, then):
    level = room("S.......E .........", {"kind": "rockfall", "at": [1, 2], "trigger": [1, 2]})
    async with running(game_app(game := new_game(playlist_of(level), chosen_pace="turns")), size) as pilot:
        await keys(pilot, *"d...")
        await later(pilot, 10_000)
        assert game.playback.of_death
        await click(pilot, target)
        assert game.playback is None and then in words(pilot.app)


async def test_where_there_are_no_jumps_a_click_two_cells_away_walks(new_game):
    async with running(game_app(game := new_game(playlist_of(room("S....E", jumps=0))))) as pilot:
        await at_cell(pilot, (1, 3), events.MouseDown)
        await later(pilot, 200)
        assert (game.view().ball, game.view().moves) == ((1, 3), 2)


@pytest.mark.slow
@pytest.mark.parametrize("cell", [Size(3, 1), Size(4, 2), Size(5, 2), Size(7, 3), Size(9, 4)], ids=str)
def test_the_legend_has_every_lone_capital_that_a_shipped_solution_draws(cell):
    for level in SHIPPED_ROOMS:
        state = start(Room.of(level))
        for key in recorded_routes()[level.version][:-1]:
            view = view_of(state := play_turn(state, key))
            samples = " ".join(key.sample[0] for key in legend(view, cell))
            initials = {word[0] for word in samples.split()} | set(" ".join(re.findall(r" ([A-Z]+)\b", samples)))
            for place in {*view.hazards, *(place for thing in view.things for place in thing.cells)}:
                drawn = " ".join(text for line in room_sprite(view, place, cell) for text, ink in line if ink != "mark")
                assert set(re.findall("(?<![A-Z])[A-Z](?![A-Z])", drawn)) <= {*initials, "E"}, (level.name, drawn)


async def test_a_room_too_large_to_show_is_not_drawn_whole(new_game, monkeypatch):
    drawn = []
    monkeypatch.setattr(room_cells, "room_sprite", lambda *arguments: (drawn.append(1), room_sprite(*arguments))[1])
    level = room(" ".join(["S" + "." * 199, *["." * 200] * 198, "." * 199 + "E"]), {"kind": "crumble", "at": [9, 9]})
    async with running(game_app(new_game(playlist_of(level)))) as pilot:
        assert "It needs to be at least 602x212" in words(pilot.app) and 0 < len(drawn) < 80 * 24


async def test_with_few_colours_a_rooms_walls_are_dim_and_its_first_five_links_differ(new_game, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("COLORTERM")
    app = game_app(new_game("traps"))
    assert app.appearance.style("masonry").dim and len({app.appearance.style(f"link{n}").color for n in range(5)}) == 5


def test_the_legend_tells_two_open_gates_apart():
    gates = [{"at": [1, 3], "plates": [1, 1]}, {"at": [1, 4], "plates": [1, 2], "open_ms": 600}]
    view = view_of(play_turn(start(Room.of(room("S...E", gate=gates))), Input.RIGHT))
    samples = {key.gist: key.sample[0] for key in legend(view, Size(5, 2))}
    assert (samples["open for good"], samples["counts until it shuts"]) == ("'a'", "`b`")


async def test_the_legend_names_both_pairs_of_plates_and_gates(new_game):
    async with running(app := game_app(new_game(OLD_PACK, 31))):
        assert all(said in words(app) for said in ("3 at once: gate a", "opens gate b", "gate a,b"))


def test_the_legend_has_the_letter_of_every_link_in_every_shipped_room():
    for level in SHIPPED_ROOMS:
        view = view_of(start(Room.of(level)))
        kinds = merged(legend(view, Size(6, 3)), lambda entry: entry.name)
        listed = {(entry.name, letter) for entry in kinds for letter in entry.letters}
        assert listed == {(thing.kind, thing.label) for thing in view.things if thing.label}
