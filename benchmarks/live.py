"""Live play in a pty: lost ticks, processor time, and how soon a warning is drawn and heard."""

import os
import re
import sys
import time
from array import array
from collections.abc import Generator
from pathlib import Path
from statistics import quantiles

from tests.e2e.terminal import COMMAND
from tiltmaze_tui.engine.world.timing import TICK_MS
from tiltmaze_tui.sound.tone_player import QUEUED_MS, TonePlayer
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.view.sound_cues import SoundCue

from .measure import first_frame, print_table, processor_seconds

SECONDS = 60
PERIOD_MS = 300
ROOM = '[[level]]\nmap = """\nS.........E\n' + "...........\n" * 7 + '"""\n'
SPIKES = """[[level.trap]]
kind = "spikes"
warning_ms = 240
period_ms = 600
offset_ms = {}
at = [[{row}, 4], [{row}, 5]]
"""
# The game as it is, but for one line that tells the benchmark when its clock began.
TELLING = """
import os, pathlib
from tiltmaze_tui.cli import main
from tiltmaze_tui.game.clock import TickCounter
begin = TickCounter.__init__
def telling(self, *arguments):
    begin(self, *arguments)
    pathlib.Path(os.environ["TILTMAZE_HOME"], "origin").write_text(str(self._origin))
TickCounter.__init__ = telling
main()
"""


def _warnings(home: Path) -> tuple[list[float], int, int]:
    (home / "room.toml").write_text(ROOM + SPIKES.format(0, row=3) + SPIKES.format(PERIOD_MS, row=6))
    terminal, _ = first_frame([sys.executable, "-c", TELLING, "play", str(home / "room.toml")], b"Moves 0")
    with terminal:
        terminal.settle(1)
        terminal.send(".")
        drawn, end = [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            if re.search(rb"[mHC]2\x1b", terminal.read(0.05)):  # a new mark's count
                drawn.append(1000 * time.monotonic())
        stopped = 1000 * time.monotonic()
        terminal.send("q")
        terminal.ended()
    origin = float((home / "origin").read_text())
    due = [origin + TICK_MS + n * PERIOD_MS for n in range(SECONDS * 1000 // PERIOD_MS - 1)]
    (record,) = RunStore(home).documents()
    delays = [next(at for at in drawn if at >= tick) - tick for tick in due]
    return delays, len(record["observations"]["inputs"]), int((stopped - origin) / TICK_MS)


def _load(*arguments: str) -> float:
    terminal, _ = first_frame([COMMAND, "play", *arguments], b"Moves 0")
    with terminal:
        terminal.settle(1)
        terminal.send(".")
        began, used = time.monotonic(), processor_seconds(terminal.process.pid)
        while time.monotonic() < began + 15:
            terminal.read(0.1)
        if "to restart" in terminal.text:
            raise RuntimeError("the ball died while it stood at the start")
        return 100 * (processor_seconds(terminal.process.pid) - used) / (time.monotonic() - began)


def _sound_delays() -> list[float]:
    began: list[float] = []

    class Timed(TonePlayer):
        def mix(self) -> "Generator[array[int], int, None]":
            mixer = super().mix()
            wanted = yield next(mixer)
            while True:
                if self._waiting:
                    began.append(time.perf_counter())
                wanted = yield mixer.send(wanted)

    speaker, asked = Timed("NULL"), []
    speaker.prepare().join()
    for _ in range(100):
        asked.append(time.perf_counter())
        speaker.play(SoundCue("click"))
        time.sleep(0.053)
    speaker.close()
    return [1000 * (start - ask) + QUEUED_MS for ask, start in zip(asked, began, strict=True)]


def run() -> None:
    delays, played, counted = _warnings(Path(os.environ["TILTMAZE_HOME"]))
    load = max(_load("traps", "--level", str(room)) for room in (1, 5, 15, 20))
    print_table(
        ["Figure", "Measured"],
        [f"Ticks lost, of {counted} due when the quit key was sent", max(0, counted - played)],
        [
            f"Tick to terminal, 99th percentile of {len(delays)} warnings",
            f"{quantiles(delays, n=100)[98]:.1f} ms",
        ],
        ["Processor with no key pressed, most of campaign rooms 1, 5, 15 and 20", f"{load:.1f}% of a core"],
        ["The same with three warnings a second", f"{_load(os.environ['TILTMAZE_HOME'] + '/room.toml'):.1f}%"],
        ["Warning to sound, worst of 100, with the device's queue", f"{max(_sound_delays()):.0f} ms"],
    )
