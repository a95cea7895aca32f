"""The focus, and the editor and test play as screens of the game's own app."""

import inspect

import pytest
from textual import events

from tests.kit import choose, obey
from tests.oracle.classic import ROUTES
from tests.tui.screen import SIZES, click, game_app, keys, running, settle, words
from tiltmaze_tui.engine import timeline


@pytest.mark.parametrize("front", ["screen", "spoken"])
@pytest.mark.parametrize("focus_is_reported", [True, False])
async def test_a_click_on_an_unfocused_window_only_brings_the_focus_back(new_game, front, focus_is_reported):
    obey(game := new_game(front=front), *ROUTES[0])
    async with running(app := game_app(game)) as pilot:
        app.post_message(events.AppBlur())
        await settle(pilot)
        if focus_is_reported:
            app.post_message(events.AppFocus())
        await click(pilot, "Restart")
        assert game.card().score == 200
        await click(pilot, "Restart")
        assert game.card().score == 0


async def test_a_click_long_after_the_focus_came_back_is_obeyed(new_game, clock):
    obey(game := new_game(), *ROUTES[0])
    async with running(app := game_app(game)) as pilot:
        for event in (events.AppBlur(), events.AppFocus()):
            app.post_message(event)
            await settle(pilot)
        clock.now += 1000
        await click(pilot, "Restart")
        assert game.card().score == 0


@pytest.mark.parametrize("front", ["screen", "spoken"])
async def test_the_board_has_the_focus_in_a_room_that_is_opened(new_game, front):
    async with running(app := game_app(new_game("puzzles", front=front))) as pilot:
        await keys(pilot, "tab")
        assert app.focused is not app.main.board
        await keys(pilot, "c", "down", "enter", "enter" if front == "spoken" else "i")
        assert app.main.controller.pages.top is None and app.screen.focused is app.main.board


@pytest.mark.parametrize("size", SIZES)
async def test_the_editor_test_play_and_the_solution_are_screens_of_one_app(new_game, size):
    obey(game := new_game(), "home")
    choose(game, "Make")
    async with running(app := game_app(game), size) as pilot:
        await click(pilot, "A new puzzle")
        editor = app.main.controller
        while editor.check.summary is None:
            await pilot.pause(0.02)
        await keys(pilot, "p")
        assert "Test play" in words(app)
        await keys(pilot, "q", "v")
        assert "Replay" in words(app)
        await keys(pilot, "escape")
        assert app.main.controller is editor and "Back in the editor" in words(app)
        await keys(pilot, "q")
        assert app.main.controller is game.controller and "A new puzzle" in words(app)


@pytest.mark.parametrize("source", ["classic", "puzzles"])
async def test_an_arrow_reaches_the_engine_in_few_frames_and_never_returns_to_a_file(new_game, monkeypatch, source):
    stacks, advance = [], timeline.advance

    def noting(*arguments):
        stacks.append([frame.filename for frame in inspect.stack(0)[::-1] if "/tiltmaze_tui/" in frame.filename])
        return advance(*arguments)

    async with running(game_app(new_game(source))) as pilot:
        monkeypatch.setattr(timeline, "advance", noting)
        await keys(pilot, "right")
    files = [file for index, file in enumerate(stacks[0]) if file not in stacks[0][index - 1 : index]]
    assert len(stacks[0]) <= 10 and len(files) == len(set(files)), stacks[0]
