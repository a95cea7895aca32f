from dataclasses import replace
from unittest.mock import Mock

import pytest
from textual import events
from textual.widgets import Button

from tests.kit import TRIALS, WHOLE_GAME, obey, pass_time, playlist_of, room
from tests.tui.screen import SIZES, click, emulator, find, game_app, keys, mouse, running, settle, text, words
from tiltmaze_tui.control.narration.announcement import Announcement
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.levels import playlists
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.packs import load_pack

both_sizes = pytest.mark.parametrize("size", SIZES, ids=str)
OPENING = ("Row 5, column 1", "Moves 0", "Failures 0", "Last failure: none", "Level 1 of 5", "Score 0")


def shows(app, *parts):
    return all(part in words(app) for part in parts)


@both_sizes
async def test_it_opens_whole_with_the_board_focused(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await settle(pilot)
        assert shows(
            app,
            *OPENING,
            "BALL",
            "END",
            "#",
            "O",
            "Up",
            "Down",
            "Left",
            "Right",
            "Restart",
            "The Garden Path",
            "looks inviting.",
        )
        buttons = [button for button in app.screen.query("*") if isinstance(button, Button) and button.display]
        assert all(button.region in app.screen.region for button in buttons)
        up, left, down, right = (button.region.center for button in app.main.controls.tilts)
        assert up[0] == down[0] and left[1] == right[1] and up[1] < left[1] < down[1] and left[0] < up[0] < right[0]
        assert app.focused.id == "board" and len(buttons) == 5


@both_sizes
@pytest.mark.parametrize("by", ["keys", "mouse"])
async def test_a_whole_game(new_game, size, by):
    async with running(app := game_app(new_game()), size) as pilot:
        await settle(pilot)
        if by == "keys":
            await keys(pilot, *WHOLE_GAME[:-2])
            await pilot.press(*WHOLE_GAME[-2:], "left")
        else:
            for way in WHOLE_GAME[:-2]:
                await click(pilot, f" {way.capitalize()} ")
            for way in (*WHOLE_GAME[-2:], "left"):
                await pilot.click(f"#{way}")
        assert shows(app, "Score 1000", "Best 1000", "Level 5 of 5", "Moves 6", "BALL", "puzzles, with marbles.")
        assert sum(strip.text.count("*") for strip in map(app.focused.render_line, range(20))) == 6
        await keys(pilot, "t", "enter")
        assert shows(app, "5 finishes x 200")


@both_sizes
async def test_a_repeated_failure_a_deadlock_frozen_controls_and_restart(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await keys(pilot, "left", "a", "h")
        assert shows(app, "Failures 1", "Last failure: wall", "Another, different one ends the run.")
        await keys(pilot, "tab", "enter")
        assert shows(app, "Failures 2", "Last failure: hole", "Deadlocked") and app.focused.id == "restart"
        await click(pilot, " Right ")
        await keys(pilot, "right")
        assert shows(app, "Moves 0", "Deadlocked") and app.screen.query_one("#right").disabled
        await keys(pilot, "tab", "space")
        assert shows(app, *OPENING)
        await keys(pilot, "right")
        await click(pilot, " Up ")
        assert shows(app, "Row 4, column 2")


@both_sizes
async def test_the_focus_is_seen_without_colour_is_named_and_takes_the_real_cursor(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await settle(pilot)
        assert app.cursor_position == (find(app, "BALL")[0] + 1, find(app, "BALL")[1])
        assert "[ The Garden Path ]" in text(app)
        for name in ("up", "left", "down", "right", "restart"):
            await keys(pilot, "tab", "right", "d", "l")
            underlined = (
                cell.data for row in emulator(app).buffer.values() for cell in row.values() if cell.underscore
            )
            assert app.focused.id == name and "".join(underlined).strip() == name.capitalize()
            assert "[ The Garden Path ]" not in text(app)
            assert shows(app, "Moves 0", f"{name.capitalize()} button.") and app.cursor_position in app.focused.region
        await click(pilot, " Right ")
        assert app.focused.id == "board" and shows(app, "Moves 1")


@pytest.mark.parametrize(
    ("name", "shown"), [("Poles Apart", "[ Poles Apart ]"), ("The Long Way Round", "[ The Long Way …")]
)
async def test_a_name_on_a_narrow_frame_loses_its_margins_before_it_is_cut(new_game, name, shown):
    level = replace(load_pack("puzzles").levels[57], name=name)
    async with running(app := game_app(new_game(playlist_of(level))), (40, 20)) as pilot:
        await settle(pilot)
        assert shown in text(app)


async def test_no_quick_press_is_dropped(new_game):
    async with running(app := game_app(new_game(playlist_of(room("S" + "." * 50 + "E"))))) as pilot:
        await keys(pilot, *["tab"] * 4, *["enter", "space"] * 10)
        await mouse(pilot, find(app, " Right "), *[events.MouseDown, events.MouseUp] * 10)
        assert shows(app, "Moves 30")


@both_sizes
async def test_the_boss_key_hides_all_and_gives_all_back(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await keys(pilot, "right", "tab")
        before, title, pad = text(app), app.title, find(app, " Up ")
        await keys(pilot, "b", "up", "enter", "tab", "r", "m")
        await mouse(pilot, pad, events.MouseDown, events.MouseUp)
        assert shows(app, "make") and "BALL" not in text(app) and "maze" not in app.title
        await keys(pilot, "b")
        assert (text(app), app.title, app.focused.id) == (before, title, "up")
        await keys(pilot, "m", "b", "down", "enter", "b")
        assert shows(app, "Menu", "> Hint")


@both_sizes
async def test_the_review_cursor_and_the_pointer_bring_up_a_cells_label(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await keys(pilot, "v", "up")
        assert shows(app, "Row 4, column 1: hole.", "Moves 0") and text(app).count("[") > 1
        await keys(pilot, "escape")
        await mouse(pilot, find(app, "END"), events.MouseMove, button=0)
        assert shows(app, "Row 1, column 5: finish.")


@both_sizes
async def test_help_and_the_menu_by_mouse(new_game, size):
    async with running(app := game_app(new_game()), size) as pilot:
        await settle(pilot)
        await click(pilot, "help")
        assert shows(app, "gives 200")
        await click(pilot, "Every command")
        await click(pilot, "Rows")
        assert shows(app, "Read row 8")
        for label in ("esc", "esc", "esc", "menu", "Levels of", "The Colonnade"):
            await click(pilot, label)
        assert shows(app, "Level 4 of 5", "Row 1, column 5")


async def test_a_small_window_says_what_it_needs_and_a_large_one_is_used(new_game):
    async with running(app := game_app(new_game()), (39, 20)) as pilot:
        await keys(pilot, "right")
        assert words(app) == "The window is 39x20. It needs to be at least 40x20."
        await pilot.resize_terminal(160, 50)
        await keys(pilot, "right")
        assert shows(app, "Moves 1") and app.focused.region.height > 35


async def test_the_board_says_when_another_level_is_being_made(new_game, slowed):
    slowed(playlists, "endless_pack")
    obey(game := new_game(patience_s=0), "endless puzzles")
    async with running(app := game_app(game)) as pilot:
        await settle(pilot)
        assert shows(app, "MAKING") and not shows(app, "BALL")
        await pilot.press("escape")
        await settle(pilot)
        assert shows(app, "BALL")


async def test_a_resize_needs_no_timer_since_a_busy_machine_skips_them(new_game, monkeypatch):
    async with running(app := game_app(new_game()), (39, 20)) as pilot:
        await settle(pilot)
        monkeypatch.setattr(app, "set_timer", lambda *_: Mock())
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert shows(app, "BALL", "Restart")


@both_sizes
async def test_a_large_maze_scrolls_with_the_ball(new_game, size):
    level = room(" ".join(["S" + "." * 39, *["." * 40] * 38, "." * 39 + "E"]))
    async with running(app := game_app(new_game(playlist_of(level))), size) as pilot:
        for _ in range(11):
            assert "END" not in text(app) or app.main.controller.view().moves > 30
            await keys(pilot, *[("right", "down")[(app.main.controller.view().moves + n) % 2] for n in range(7)])
            assert "BALL" in text(app)
        assert shows(app, "Row 39, column 40", "END")


@both_sizes
async def test_names_are_text_everywhere(new_game, size):
    name = "[/b] [@click=app.quit]\u8ff7"
    playlist = Playlist(PackLevel(), Pack(name, (room("S....E", name=name), room("S.E", name=name))))
    async with running(app := game_app(new_game(playlist)), size) as pilot:
        for pressed in (["i"], ["right", "t"], ["down", "down", "enter", "enter"], ["m", "m"], ["enter"]):
            await keys(pilot, *pressed)
            assert "[/b] [@click" in text(app)


async def test_a_sentence_too_long_for_its_place_can_be_read_in_full(new_game):
    level = room("S.E", intro="Lengthy. " * 30 + "Fin.")
    async with running(app := game_app(new_game(playlist_of(level))), (40, 20)) as pilot:
        await settle(pilot)
        await click(pilot, "g for more")
        assert shows(app, "Fin.")


@pytest.mark.slow
@both_sizes
async def test_every_shipped_room_and_its_introduction_is_whole(new_game, size):
    pack = load_pack("traps")
    async with running(app := game_app(game := new_game("traps")), size) as pilot:
        for number, level in enumerate(pack.levels, 1):
            game.open(Playlist(PackLevel("traps", number), pack))
            game.say(Announcement(f"Cleared in 99 moves, par 99: 3 stars. {game.said.text}"))
            await keys(pilot, "f12")
            board, announcer = app.focused, app.main.announcer
            assert board.fit.shown == (level.grid.width, level.grid.height) and board.region in app.screen.region
            said = " ".join(" ".join(text for row in announcer.rows for text, _ in row).split())
            assert game.said.text in said and shows(app, "Jump", "Wait", f"Room {number} of"), level.name


@pytest.mark.parametrize(("columns", "rows", "size"), [(12, 8, (40, 20)), (16, 18, (80, 24)), (26, 12, (80, 24))])
@pytest.mark.parametrize("extra", [0, 1])
async def test_the_largest_rooms_fit_exactly_and_larger_ones_stop_the_game(new_game, columns, rows, size, extra):
    grid = room(
        " ".join(["S".ljust(columns, "."), *["." * columns] * (rows - 2 + extra), "E".rjust(columns, ".")])
    ).grid
    level = replace(TRIALS["echo"], grid=grid, traps=TRIALS["echo"].traps[:1])
    async with running(app := game_app(new_game(playlist_of(level))), size) as pilot:
        await keys(pilot, "right")
        assert shows(app, "It needs to be at least") if extra else app.focused.region in app.focused.parent.region
        assert app.main.game.session.running != extra


@both_sizes
async def test_a_room_by_mouse_its_warning_its_death_and_the_replay(new_game, letters, size):
    async with running(
        app := game_app(game := new_game(playlist_of(TRIALS["dart"]), chosen_pace="turns")), size
    ) as pilot:
        await settle(pilot)
        for label in ("Jump", "Right"):
            await click(pilot, label)
        assert shows(app, "Row 2, column 3", "=3=", "[click]") and ("@=3" in text(app) or "BALL" in text(app))
        for _ in range(3):
            await click(pilot, "Wait")
        pass_time(game, 1000)
        app.call_later(app.follow)
        await settle(pilot)
        assert shows(app, "Dead. You stayed in the dart's lane.", ")") and game.playback
        await click(pilot, "Wait")
        assert game.playback is None and game.view().status == "dead"
        await click(pilot, "Restart")
        assert shows(app, "Moves 0")


async def test_settings_take_effect_at_once(new_game):
    async with running(app := game_app(new_game())) as pilot:
        await keys(pilot, "m")
        for label in ("Home", "Settings", "The look", "Theme", "ASCII only"):
            await click(pilot, label)
        await keys(pilot, "m")
        assert text(app).isascii() and shows(app, "BALL", "+===")
        assert {app.screen.get_style_at(0, y).bgcolor.name for y in range(1, 24)} == {"#faf8f2"}
