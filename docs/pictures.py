"""Takes the README's pictures from the running game: python -m docs.pictures"""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.e2e.picture import picture
from tests.e2e.terminal import Terminal
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes

FOLDER = Path(__file__).parent
KEYS = dict(zip("udlrUDLR.", "wsadWSAD.", strict=True))
SOLVED_PUZZLE = 7
ONTO_THE_SPIKES = "ssdssd.........d"
SHOTS = {
    "home": (None, "m\x1b[A\x1b[A\r", "Continue"),
    "death": (1, ONTO_THE_SPIKES + "....", "slow replay"),
    "map": (2, "c", "Worlds"),
}


@contextmanager
def playing(room, pack="traps"):
    arguments = ("play", pack, "--level", room, "--pace", "turns") if room else ()
    with tempfile.TemporaryDirectory() as home, Terminal(*arguments, TILTMAZE_HOME=home) as terminal:
        terminal.expect("Moves 0")
        terminal.settle()
        yield terminal


def solution_frames():
    """Each picture, and for how many milliseconds it is shown."""
    with playing(SOLVED_PUZZLE, "puzzles") as terminal:
        yield picture(terminal, 17), 2000
        for key in recorded_routes()[load_pack("puzzles").levels[SOLVED_PUZZLE - 1].version]:
            terminal.send(KEYS[key])
            frames = [terminal.read(5)]
            while frame := terminal.read(0.15):
                frames.append(frame)
            # The frames are drawn only now, since drawing one takes longer than the game shows it.
            terminal.output = terminal.output.removesuffix(b"".join(frames))
            for frame in frames:
                terminal.output += frame
                yield picture(terminal, 17), 350 if frame is frames[-1] else 30
        terminal.expect("Cleared in")
        terminal.settle()
        yield picture(terminal, 17), 3000


if __name__ == "__main__":
    for name, (room, keys, awaited) in SHOTS.items():
        with playing(room, "puzzles" if name == "map" else "traps") as terminal:
            terminal.send(keys)
            terminal.expect(awaited)
            terminal.settle(0.02)
            picture(terminal, 17).quantize(128).save(FOLDER / f"{name}.png", optimize=True)
    frames, times = zip(*solution_frames(), strict=True)
    first, *rest = (frame.quantize(128) for frame in frames)
    first.save(FOLDER / "solved.gif", save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
