"""Reading and clicking a running app, as a player would.

The screen is read from a terminal emulator that is fed what the app writes. Textual's compositor would not do:
a move is written straight to the terminal, and the compositor never sees it.
"""

from contextlib import asynccontextmanager

import pyte
from textual import events
from textual.drivers.headless_driver import HeadlessDriver

from tiltmaze_tui.control.activities import Activities
from tiltmaze_tui.game.context import SCREEN
from tiltmaze_tui.tui.app import TiltmazeApp

SIZES = [(80, 24), (40, 20)]


class _Emulated(HeadlessDriver):
    is_headless = False  # or Textual would draw nothing

    def write(self, data):
        self._app.written.append(data)


@asynccontextmanager
async def running(app, size=(80, 24), motion=False):
    """Without motion unless it is asked for: a fake clock would leave each picture at its first frame."""
    app.main.settings.values["motion"] = motion
    app.written, app.emulator = [], pyte.Screen(*size)
    app.emulated = pyte.Stream(app.emulator)
    app.driver_class = app.writer.through(_Emulated)
    async with app.run_test(size=size, headless=False) as pilot:
        await settle(pilot)
        yield pilot


def emulator(app):
    written, app.written = app.written, []
    app.emulator.resize(app.size.height, app.size.width)
    app.emulated.feed("".join(written))
    return app.emulator


def lines(app):
    return emulator(app).display


def text(app):
    return "\n".join(lines(app))


def words(app):
    return " ".join(text(app).split())


def find(app, label):
    return next((line.index(label), y) for y, line in enumerate(lines(app)) if label in line)


async def settle(pilot):
    for _ in range(1000):
        await pilot.pause(0)
        if not pilot.app.message_queue_size:
            return await pilot.pause(
                0.01 if pilot.app.screen.has_class("page") else 0
            )  # Textual paints those, on a timer
    raise AssertionError("the app never came to rest")


async def keys(pilot, *names):
    """All at once, as a terminal sends a burst. Pilot's own `press` waits after each key."""
    for name in names:
        pilot.app.post_message(events.Key(name, name if len(name) == 1 else " " if name == "space" else None))
    await settle(pilot)


async def mouse(pilot, position, *kinds, button=1):
    for kind in kinds:
        pilot.app.post_message(kind(None, *position, 0, 0, button, False, False, False))
    await settle(pilot)


async def click(pilot, label):
    x, y = find(pilot.app, label)
    await mouse(pilot, (x + len(label) // 2, y), events.MouseDown, events.MouseUp)


def game_app(game):
    context = game.context
    return TiltmazeApp(Activities(game.controller, context.settings, context.capabilities), clock=context.clock)


def editor_app(editor, settings):
    return TiltmazeApp(Activities(editor, settings, SCREEN))
