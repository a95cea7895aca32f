"""Takes the README's pictures from the running game: python -m docs.pictures"""

import tempfile
from pathlib import Path

from tests.e2e.picture import picture
from tests.e2e.terminal import Terminal

ROOM = ("play", "traps", "--level", 1, "--pace", "turns")
ONTO_THE_SPIKES = "ssdssd.........d"
SHOTS = {
    "classic": ((), "dwwd", "Moves 4"),
    "warning": (ROOM, ONTO_THE_SPIKES + ".", "Danger: glint here"),
    "death": (ROOM, ONTO_THE_SPIKES + "....", "^^^^^^^^)"),
}

if __name__ == "__main__":
    for name, (arguments, keys, awaited) in SHOTS.items():
        with tempfile.TemporaryDirectory() as home, Terminal(*arguments, TILTMAZE_HOME=home) as terminal:
            terminal.expect("BALL")
            terminal.send(keys)
            terminal.expect(awaited)
            terminal.settle(0.02)
            picture(terminal, 17).quantize(128).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
