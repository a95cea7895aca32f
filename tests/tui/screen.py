"""Reading and clicking a running app, as a player would."""

from textual import events

SIZES = [(80, 24), (40, 20)]


def lines(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


def text(app):
    return "\n".join(lines(app))


def words(app):
    return " ".join(text(app).split())


def find(app, label):
    return next((line.index(label), y) for y, line in enumerate(lines(app)) if label in line)


async def settle(pilot):
    while True:
        await pilot.pause(0)
        if not pilot.app.message_queue_size:
            return await pilot.pause(0)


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
    await mouse(pilot, find(pilot.app, label), events.MouseDown, events.MouseUp)
