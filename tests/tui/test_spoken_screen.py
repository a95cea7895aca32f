"""The layout for screen readers, read from a terminal emulator."""

import pytest

from tests.kit import WHOLE_GAME
from tests.tui.screen import SIZES, click, emulator, game_app, keys, lines, running
from tiltmaze_tui.cli import launch
from tiltmaze_tui.game.input.commands import ShowPage
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.tui.widgets import spoken_pane

both_sizes = pytest.mark.parametrize("size", SIZES, ids=str)


@pytest.fixture(autouse=True)
def short_gap(monkeypatch):
    monkeypatch.setattr(spoken_pane, "GAP_MS", 5)


def spoken_app(new_game, *playlist):
    return game_app(new_game(*playlist, front="spoken"))


async def hear(pilot, *names):
    await keys(pilot, *names)
    for _ in range(500):
        if text := " ".join(" ".join(lines(pilot.app)[pilot.app.main.pane.region.y :]).split()):
            return text
        await pilot.pause(0.01)
    raise AssertionError("the pane stayed empty")


@both_sizes
async def test_outside_the_pane_only_colours_change(new_game, size):
    async with running(app := spoken_app(new_game), size) as pilot:
        await hear(pilot)
        top = app.main.pane.region.y
        characters, colours = lines(app)[:top], set()
        for key in [
            *WHOLE_GAME[:10],
            "tab",
            "m",
            "down",
            "escape",
            "shift+tab",
            "f3",
            "right",
            ".",
            "f6",
            "enter",
            "right",
            ":",
            "up",
        ]:
            await hear(pilot, key)
            await pilot.pause(0.02)
            assert lines(app)[:top] == characters, key
            colours.add(str([emulator(app).buffer[y] for y in range(top)]))
        assert len(colours) > 12


@both_sizes
async def test_the_status_comes_at_the_start_and_after_a_failure_and_the_cursor_ends_the_text(new_game, size):
    async with running(app := spoken_app(new_game), size) as pilot:
        assert (
            "Row 5, column 1." in await hear(pilot) and "Failures 0. Last failure: none. Score 0." in app.main.pane.text
        )
        assert await hear(pilot, "right") == "Row 5, column 2. Open up, left, right."
        cursor = emulator(app).cursor
        assert lines(app)[cursor.y][: cursor.x].endswith("right.")
        assert "Moves 1. Failures 1. Last failure: wall." in await hear(pilot, "down")


async def test_quick_keys_are_all_played_and_the_newest_reply_is_written(new_game):
    async with running(spoken_app(new_game)) as pilot:
        assert await hear(pilot, "right", "up", "up") == "Row 3, column 2. Open down, left, right."


@both_sizes
async def test_the_focus_and_a_menu_are_spoken_and_the_pad_works_both(new_game, size):
    async with running(app := spoken_app(new_game), size) as pilot:
        names = [await hear(pilot, "tab") for _ in range(6)]
        assert names[:5] == [f"{name} button." for name in ("Up", "Left", "Down", "Right", "Restart")] and names[
            5
        ].startswith("Board.")
        first = await hear(pilot, "m")
        await click(pilot, "Down")
        assert first.startswith("Menu. ") and " 1 of " in first and " 2 of " in await hear(pilot)
        await click(pilot, "Left")
        assert (await hear(pilot)).startswith("Back in the game.") and app.main.controller.view().moves == 0


async def test_a_long_reply_is_read_in_full_a_paneful_at_a_time(new_game):
    async with running(app := spoken_app(new_game, "traps", 12), (40, 20)) as pilot:
        parts = [await hear(pilot, "v")]
        while parts[-1].endswith("Press space for more."):
            parts.append(await hear(pilot, "space"))
        assert all(part.removesuffix(" Press space for more.").endswith(".") for part in parts)
        assert len(parts) > 2 and " ".join(parts).replace(" Press space for more.", "") == " ".join(
            app.main.controller.said.text.split()
        )


async def test_a_space_too_many_on_a_page_chooses_nothing(new_game):
    async with running(app := spoken_app(new_game, "traps", 12), (40, 20)) as pilot:
        part = await hear(pilot, "?")
        while part.endswith("Press space for more."):
            part = await hear(pilot, "space")
        assert (await hear(pilot, "space")).startswith("That is all. Every key. 1 of")
        assert app.main.controller.pages.top.title == "Help"


async def test_a_page_of_text_says_that_it_is_open_and_so_does_a_key_that_it_has_no_use_for(new_game):
    async with running(spoken_app(new_game, "puzzles", 21)) as pilot:
        assert "Score" not in await hear(pilot) and await hear(pilot, "up") == "Edge blocks up."
        assert (await hear(pilot, "o")).startswith("The page In this room is open. Escape goes back. Gate A")
        assert await hear(pilot, "down") == "The page In this room is open. Escape goes back."


async def test_a_changed_setting_is_said_once(new_game):
    async with running(app := spoken_app(new_game)) as pilot:
        app.main.controller.obey(ShowPage.SETTINGS)
        assert await hear(pilot, "enter", "enter") == "Theme: light."


async def test_a_board_that_cannot_be_drawn_is_left_out(new_game, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(app := spoken_app(new_game)) as pilot:
        assert (await hear(pilot, "right")).startswith("Row 5, column 2.")
        assert set(" ".join(lines(app)[:18]).replace("▀", "").split()) == {
            "Up",
            "Down",
            "Left",
            "Right",
            "Jump",
            "Wait",
            "Undo",
            "Restart",
        }


@pytest.mark.parametrize(
    ("flags", "variables", "saved", "layout"),
    [
        ({"screen_reader": True}, {"TILTMAZE_PLAIN": "1"}, "", "screen_reader"),
        ({}, {"TILTMAZE_SCREEN_READER": "1"}, "plain = true", "screen_reader"),
        ({"plain": True}, {}, "screen_reader = true", "plain"),
        ({}, {}, "screen_reader = true", "screen_reader"),
        ({"screen_reader": False}, {"TILTMAZE_SCREEN_READER": "1"}, "screen_reader = true", ""),
    ],
)
def test_a_flag_comes_before_a_variable_and_that_before_a_setting(
    tmp_path, monkeypatch, flags, variables, saved, layout
):
    monkeypatch.setattr(launch, "FLAGS", flags)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "settings.toml").write_text(saved)
    assert launch._chosen_layout(Settings(tmp_path / "settings.toml")) == layout
