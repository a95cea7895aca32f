"""Takes the README's pictures from the running game: python -m docs.pictures"""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.e2e.picture import picture
from tests.e2e.terminal import Terminal
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes

FOLDER = Path(__file__).parent
KEYS = dict(zip("udlrUDLR.", "wsadWSAD.", strict=True))
SOLVED_ROOM = 7
ONTO_THE_SPIKES = "ssdssd.........d"
SHOTS = {
    "classic": (None, "dwwd", "Moves 4"),
    "death": (1, ONTO_THE_SPIKES + "....", "^^)"),
    "map": (1, "SDS.....DDwDc", "The Works"),
}


@contextmanager
def playing(room):
    arguments = ("play", "traps", "--level", room, "--pace", "turns") if room else ()
    with tempfile.TemporaryDirectory() as home, Terminal(*arguments, TILTMAZE_HOME=home) as terminal:
        terminal.expect("BALL", "Moves 0")
        terminal.settle()
        yield terminal


def solution_frames():
    with playing(SOLVED_ROOM) as terminal:
        yield picture(terminal, 17)
        for key in recorded_routes()[load_pack("traps").levels[SOLVED_ROOM - 1].version]:
            terminal.send(KEYS[key])
            terminal.read(5)
            terminal.settle(0.15)
            yield picture(terminal, 17)
        terminal.expect("CLEARED")


if __name__ == "__main__":
    for name, (room, keys, awaited) in SHOTS.items():
        with playing(room) as terminal:
            terminal.send(keys)
            terminal.expect(awaited)
            terminal.settle(0.02)
            picture(terminal, 17).quantize(128).save(FOLDER / f"{name}.png", optimize=True)
    first, *rest = (frame.quantize(128) for frame in solution_frames())
    times = [2500, *[900] * (len(rest) - 1), 3000]
    first.save(FOLDER / "solved.gif", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
