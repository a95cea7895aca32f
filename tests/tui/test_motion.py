"""Motion on the screen, and the choice of style."""

import pytest

from tests.kit import playlist_of, room
from tests.tui.screen import emulator, game_app, keys, running, text, words
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.tui.board.animation import MOTION_MS
from tiltmaze_tui.tui.terminal_writer import TerminalWriter


def picture(app):
    return [[cell[:3] for _, cell in sorted(row.items())] for _, row in sorted(emulator(app).buffer.items())]


async def after_the_motion(pilot, clock):
    clock.now += MOTION_MS
    await pilot.pause(0.1)
    return picture(pilot.app)


async def test_the_state_changes_at_once_the_picture_catches_up_and_then_nothing_is_sent(new_game, clock):
    async with running(app := game_app(new_game()), motion=True) as pilot:
        await keys(pilot, "right")
        moving = picture(app)
        assert "Row 5, column 2" in words(app) and await after_the_motion(pilot, clock) != moving
        await pilot.pause(0.1)
        assert app.written == []


async def test_keys_during_a_motion_are_all_played_and_end_in_the_picture_without_motion(new_game, clock):
    pictures = []
    for motion in (True, False):
        level = room("S...... ....... ......E", marbles=[2, 1])
        async with running(app := game_app(new_game(playlist_of(level))), motion=motion) as pilot:
            for key in ("right", "right", "down", "left"):
                await keys(pilot, key)
            assert "Moves 4" in words(app)
            pictures.append(await after_the_motion(pilot, clock))
    assert pictures[0] == pictures[1]


async def test_frames_are_dropped_while_the_terminal_is_behind(new_game, clock, monkeypatch):
    async with running(app := game_app(new_game()), motion=True) as pilot:
        await keys(pilot, "right")
        first = picture(app)
        monkeypatch.setattr(TerminalWriter, "is_behind", True)
        assert await after_the_motion(pilot, clock) == first
        monkeypatch.setattr(TerminalWriter, "is_behind", False)
        assert await after_the_motion(pilot, clock) != first


def test_motion_is_off_over_ssh_unless_it_is_asked_for(tmp_path, monkeypatch):
    path = tmp_path / "settings.toml"
    assert Settings(path)["motion"]
    monkeypatch.setenv("SSH_TTY", "/dev/pts/1")
    assert not Settings(path)["motion"]
    path.write_text("motion = true")
    assert Settings(path)["motion"]


@pytest.mark.parametrize(
    ("variables", "is_drawn"),
    [
        ({}, True),
        ({"COLORTERM": ""}, True),
        ({"NO_COLOR": "1"}, False),
        ({"COLORTERM": "", "TERM": "xterm"}, False),
        ({"LANG": "C"}, False),
    ],
    ids=str,
)
async def test_letters_are_chosen_where_the_board_cannot_be_drawn(new_game, monkeypatch, variables, is_drawn):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    async with running(app := game_app(new_game("puzzles"))):
        assert app.main.board.fit.drawn == is_drawn != ("BALL" in text(app))
