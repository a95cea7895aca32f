"""The game beside the floor and two other terminal games, taking turns so that drift hits all alike."""

import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.e2e.terminal import ARROWS, COMMAND
from tests.kit import SHIPPED_ROOMS
from tiltmaze_tui.cli.entry_point import tune_the_collector
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.storage.levels.packs import recorded_routes
from tiltmaze_tui.tui.board import layout
from tiltmaze_tui.tui.board.painter import Painter
from tiltmaze_tui.view.art.pixels.board import draw_pixels
from tiltmaze_tui.view.art.pixels.frame import framed
from tiltmaze_tui.view.art.scene import Motion, Scene
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import Size

from .measure import first_frame, peak_memory_mib, print_table, timed_command, timed_key

ROUNDS = 9
MORE_STARTS = 8  # in each round, of the programs whose starts are compared: a start is one sample, and a noisy one
KEYS = 24
OURS = ("tiltmaze", "plain mode")


class Subject(NamedTuple):
    program: list[str]
    marker: bytes
    ways: tuple[str, ...] = ("right", "left")
    moves_first: int = 0
    quiet_s: float = 0.06
    settings: str = "motion = false"
    checkout: str | None = None  # of another release, to run in place of this one


def _subjects() -> dict[str, Subject]:
    large = Path(os.environ["TILTMAZE_HOME"]) / "large.txt"
    large.write_text("\n".join(["S" + "." * 999, *[".#" * 500, "." * 1000] * 499, "." * 999 + "E"]))
    timed_command("solve", large)
    round_trip = ("right", "up", "up", "down", "down", "left")
    subjects = {
        "floor": Subject([sys.executable, str(Path(__file__).with_name("floor.py"))], b"Presses 0"),
        "tiltmaze": Subject([COMMAND], b"BALL", round_trip),
        "with motion": Subject([COMMAND], b"BALL", round_trip, quiet_s=0.15, settings=""),
        "in letters": Subject([COMMAND], b"BALL", round_trip, settings='board = "letters"'),
        "after 10,000 moves": Subject([COMMAND], b"BALL", round_trip, 10_000),
        "1,000x1,000 maze": Subject([COMMAND, "play", str(large)], b"BALL", ("right", "right", "down", "down")),
        "plain mode": Subject([COMMAND, "--plain"], b"Row 5", round_trip),
    }
    if checkout := os.environ.get("TILTMAZE_BESIDE"):
        if not Path(checkout, "tiltmaze_tui").is_dir():
            sys.exit(f"TILTMAZE_BESIDE: {checkout} is no checkout of tiltmaze.")
        subjects |= {f"{name}, beside": subjects[name]._replace(checkout=checkout) for name in OURS}
    for name, marker, quiet_s in (("usolitaire", b"USolitaire", 0.3), ("nudoku", b"nudoku", 0.06)):
        if found := shutil.which(name, path=os.pathsep.join([str(Path(COMMAND).parent), os.defpath, "/usr/games"])):
            subjects[name] = Subject([found], marker, quiet_s=quiet_s)
        else:
            print(f"{name} is not installed, and is left out.\n")
    return subjects


def _visit(subject: Subject, numbers: dict[str, list[float]], only_start: bool = False) -> None:
    with tempfile.TemporaryDirectory() as home:
        # As for most players, the game has to find the system's folders.
        folders = {"TILTMAZE_HOME": None, "XDG_DATA_HOME": home, "XDG_CONFIG_HOME": home}
        Path(home, "tiltmaze").mkdir()
        Path(home, "tiltmaze", "settings.toml").write_text("" if subject.checkout else subject.settings)
        variables = {"PYTHONPATH": subject.checkout, "COLORTERM": None, **folders}
        terminal, start_ms = first_frame(subject.program, subject.marker, **variables)
        numbers["start"].append(start_ms)
        with terminal:
            if only_start:
                return
            for moves in range(100, subject.moves_first + 1, 100):
                terminal.tilt(["right", "left"] * 50)
                terminal.expect(f"Moves {moves}")
            terminal.settle(0.6)
            for press in range(KEYS):
                key = ARROWS[subject.ways[press % len(subject.ways)]]
                key = key.replace("[", "O") if subject.marker == b"nudoku" else key  # curses asks for this form
                first_ms, last_ms, size = timed_key(terminal, key, subject.quiet_s)
                numbers["first"].append(first_ms)
                numbers["key"].append(last_ms)
                numbers["bytes"].append(size)
            numbers["idle"].append(len(terminal.read(1)))
            numbers["memory"].append(peak_memory_mib(terminal.process.pid))


def _frames_of_motion() -> list[float]:
    """Milliseconds to draw each frame and turn it into bytes, along the solutions of every fourth room."""
    tune_the_collector()  # as in the game
    times = []
    for level in SHIPPED_ROOMS[::4]:
        cell = layout.arrange("traps", level.grid, Size(200, 55), True).fit.cell
        state, shown, width = start(Room.of(level)), [], level.grid.width * cell.width
        for key in recorded_routes()[level.version][:8]:
            before, state = view_of(state), play_turn(state, key)
            for frame in range(1, 7):
                began, painter, motion = time.perf_counter(), Painter(), Motion(before, frame / 6, key)
                rows = framed(draw_pixels(Scene.whole(view_of(state), cell), motion), width, level.material, motion)
                for y, (old, new) in enumerate(zip(shown, rows, strict=False)):
                    if old != new:
                        painter.change(0, y, width + 2, old, new)
                painter.flush(str)
                times += [1000 * (time.perf_counter() - began)] if shown else []
                shown = rows
    return times


def run() -> None:
    subjects = _subjects()
    samples: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in subjects}
    for _ in range(ROUNDS):
        for name, subject in subjects.items():
            _visit(subject, samples[name])
        for name in [name for name in subjects if name.startswith(("floor", *OURS))] * MORE_STARTS:
            _visit(subjects[name], samples[name], only_start=True)
    rows = [
        [
            "Program",
            "First frame",
            "Key to first byte",
            "To last byte",
            "Bytes a key (most)",
            "Bytes idle",
            "Peak memory",
        ]
    ]
    for name, got in samples.items():
        times = f"{median(got['start']):.0f} ms", f"{median(got['first']):.1f} ms", f"{median(got['key']):.1f} ms"
        sizes = f"{median(got['bytes']):.0f} ({max(got['bytes'])})", f"{max(got['idle'])}"
        rows.append([name, *times, *sizes, f"{median(got['memory']):.1f} MiB"])
    print_table(*rows)

    def ratio(figure: str, ours: str, theirs: str) -> str:
        return f"{median(samples[ours][figure]) / median(samples[theirs][figure]):.2f}" if ours in samples else ""

    ratios = [["Ratio of medians", "Measured", "Beside"]]
    for label, figure, ours, theirs in (
        ("First frame, to the floor's", "start", "tiltmaze", "floor"),
        ("Plain mode's, to the floor's", "start", "plain mode", "floor"),
        ("A key, to the floor's", "key", "tiltmaze", "floor"),
        ("A key's first byte with motion, to the floor's", "first", "with motion", "floor"),
        ("A key, to usolitaire's", "key", "tiltmaze", "usolitaire"),
        ("A key at 1,000x1,000, to 5x5", "key", "1,000x1,000 maze", "tiltmaze"),
        ("A key after 10,000 moves, to 5x5", "key", "after 10,000 moves", "tiltmaze"),
    ):
        if theirs in samples:
            ratios.append([label, ratio(figure, ours, theirs), ratio(figure, f"{ours}, beside", theirs)])
    print_table(*ratios)
    frames = _frames_of_motion()
    print_table(
        ["A frame of motion at 200x55", "Median", "Slowest"],
        [f"{len(frames)} frames", f"{median(frames):.1f} ms", f"{max(frames):.1f} ms"],
    )
