"""Seeded nonsense at every size. After each burst the terminal must show what a full repaint would."""

import pytest
from textual import events
from textual.geometry import Size

from tests.kit import choose, pass_time, playlist_of, room, stored
from tests.tui.screen import editor_app, game_app, keys, lines, mouse, running, settle
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.editor.check_summary import LevelCheck
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.storage.runs.record_json import verified

KEYS = [*"wasdwasdwasdWASD..>uyrnzoev:;][\\*,'0=-1fgtcmmm?p/<_x", "enter", "enter", "escape", "space", "tab"]
KEYS += ["up", "down", "down", "left", "right", "ctrl+up", "pagedown", "f2", "f3", "f6"]
EDITOR_KEYS = [*".#ose&*atdx+-[]nNkXuy?", "enter", "escape", "tab", "up", "down", "right", "shift+right", "shift+down"]
SIZES = [(80, 24), (80, 24), (40, 20), (40, 20), (120, 40), (72, 24), (80, 5), (80, 3), (5, 30), (1, 1), (39, 19)]


async def resize(pilot, size):
    pilot.app.post_message(events.Resize(Size(*size), Size(*size)))
    await pilot.pause(0.01)
    await settle(pilot)


async def check_against_a_repaint(pilot):
    app = pilot.app
    await pilot.pause(0.01)
    shown = list(lines(app))
    app.screen.show()
    for widget in app.screen.walk_children(with_self=True):
        widget.refresh()
    await pilot.pause(0.01)
    assert "\n".join(shown) == "\n".join(lines(app))


async def pester(pilot, stream, names, rounds, between=lambda: None):
    size = (80, 24)
    for number in range(rounds):
        chance = stream.below(10)
        if chance < 6:
            await keys(pilot, *(stream.pick(names) for _ in range(stream.pick([1, 1, 4]))))
        elif chance < 8:
            place = stream.below(size[0]), stream.below(size[1])
            await mouse(pilot, place, stream.pick([events.MouseDown, events.MouseMove]), button=stream.pick([1, 1, 3]))
        elif chance < 9:
            await resize(pilot, size := stream.pick(SIZES))
        else:
            between()
            pilot.app.call_later(pilot.app.follow)
            await settle(pilot)
        if pilot.app.writer.closed:
            return
        if number % 3 == 0:
            await check_against_a_repaint(pilot)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 9))])
async def test_the_game(new_game, seed):
    stream = SeededRandom("monkey", seed)
    pack = ("traps", "puzzles", "classic")[seed % 3]
    game = new_game(pack, 1 + stream.below(5 if pack == "classic" else 20), chosen_pace=stream.pick(["turns", "live"]))
    async with running(game_app(game)) as pilot:
        await pester(pilot, stream, KEYS, 150, lambda: pass_time(game, stream.pick([60, 400, 1500])))
    assert all(map(verified, stored(game)))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_the_editor(tmp_path, home, seed, monkeypatch):
    monkeypatch.setattr(LevelCheck, "update", lambda *_: None)
    async with running(editor_app(EditorController(tmp_path / "new.toml"), Settings(home / "settings.toml"))) as pilot:
        await pester(pilot, SeededRandom("editor", seed), EDITOR_KEYS, 150)


@pytest.mark.slow
@pytest.mark.parametrize("size", SIZES[6:], ids=str)
async def test_a_question_in_a_tiny_window(new_game, size):
    async with running(app := game_app(game := new_game())) as pilot:
        await keys(pilot, "m")
        choose(game, "Home", "Puzzles", "Play a share code")
        await keys(pilot, "x")
        await resize(pilot, size)
        await keys(pilot, "y")
        await resize(pilot, (80, 24))
        assert "xy" in "".join(lines(app)).split()


async def test_a_burst_with_a_restart_in_it_leaves_no_stale_trail(new_game):
    async with running(app := game_app(new_game(playlist_of(room("..... ..... ..S.. ..... ....E"))))) as pilot:
        await keys(pilot, "d")
        await keys(pilot, "d")
        for key in "raaw":
            app.post_message(events.Key(key, key))
        await mouse(pilot, (0, 0), events.MouseMove)
        assert "".join(lines(app)).count("*") == 3
        await check_against_a_repaint(pilot)
