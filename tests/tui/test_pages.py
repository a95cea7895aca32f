"""Menus, tables and text entry."""

import pytest
from textual import events

from tests.kit import PUZZLES, obey
from tests.tui.screen import SIZES, click, emulator, find, game_app, keys, mouse, running, settle, text, words
from tiltmaze_tui.game.levels.playlists import open_playlist


def with_many_records(game):
    for number in range(1, 29):
        game.open(open_playlist("puzzles", number))
        obey(game, "right", "down", "left", "up", every_ms=1000)
    game.open(open_playlist("classic"))
    return game


@pytest.mark.parametrize("size", [(80, 24), (100, 32)], ids=["on a sheet", "in a frame"])
async def test_the_wheel_reaches_the_end_of_a_long_table(new_game, size):
    async with running(app := game_app(with_many_records(new_game())), size) as pilot:
        await keys(pilot, "m")
        for label in ("Home", "Records", "Every room"):
            await click(pilot, label)
        assert PUZZLES[0].name not in words(app)
        for _ in range(12):
            await mouse(pilot, (2, 5), events.MouseScrollDown)
        await click(pilot, PUZZLES[0].name)
        assert app.main.controller.pages.top.title == f"Puzzles: {PUZZLES[0].name}"


@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [[], ["Home"], ["Home", "Records", "Every room"], ["Home", "Traps", "The map"]], ids=str
)
async def test_a_key_in_a_menu_costs_under_4_kb_also_when_it_scrolls(new_game, path):
    async with running(app := game_app(with_many_records(new_game()))) as pilot:
        await keys(pilot, "m")
        for label in path:
            await click(pilot, label)
        costs = []
        for _ in range(24):
            await pilot.pause(0.02)
            emulator(app)
            await keys(pilot, "tab")
            await pilot.pause(0.02)
            costs.append(len("".join(app.written).encode()))
        assert 0 < min(costs) <= max(costs) < 4000, costs


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_the_choice_is_marked_without_colour_and_has_the_real_cursor(new_game, monkeypatch, size):
    monkeypatch.setenv("NO_COLOR", "1")
    async with running(app := game_app(new_game()), size) as pilot:
        for pressed, marked in ((["m", "up"], "> Quit"), (["up", "enter", "down"], "> Daily")):
            await keys(pilot, *pressed)
            await pilot.pause(0.02)
            assert app.cursor_position == find(app, marked)


async def test_a_burst_is_typed_edited_and_entered_in_order(new_game):
    async with running(app := game_app(game := new_game())) as pilot:
        await keys(pilot, "m")
        for label in ("Home", "Puzzles", "Play a share code"):
            await click(pilot, label)
        await keys(pilot, *"tiq", "backspace", "t", "left", "l", "end")
        app.post_message(events.Paste("9-1-a\x1b"))
        await settle(pilot)
        assert " tilt9-1-a " in text(app)
        await keys(pilot, "enter")
        assert "it is in format 9" in words(app) and not game.is_over


async def test_a_page_without_text_does_not_scroll_as_the_long_one_before_it_did(new_game):
    for number in (1, 2):
        obey(game := new_game("puzzles", number), "right", "down")
        game.close()
    obey(game := new_game(), "history")
    async with running(app := game_app(game), (40, 20)) as pilot:
        await keys(pilot, "enter", "down")
        assert "Rooms played" in words(app) and "more below" not in words(app) and game.pages.cursor == 1
