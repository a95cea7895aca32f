"""The solver, the checker and the generators."""

import os
import time
from pathlib import Path
from statistics import mean, median

from tiltmaze_tui.workshop.version_1.mazes import STYLES, generate_maze, survey
from tiltmaze_tui.workshop.version_1.rooms import generate_room

from .measure import print_table, timed_command


def _room_seconds(size: tuple[int, int], seed: int, difficulty: str) -> float:
    began = time.perf_counter()
    generate_room(*size, seed, difficulty)
    return time.perf_counter() - began


def run() -> None:
    maze = Path(os.environ["TILTMAZE_HOME"], "maze.toml")
    rows = [["Command", "Time", "Peak memory", "Target"]]
    for command, target in (
        ("generate --seed 1 --size 250x250", ""),
        ("generate --seed 1 --size 500x500", ""),
        ("generate --seed 1 --size 1000x1000", "15 s"),
        ("solve THAT", "5 s, 500 MB"),
        ("check traps", "30 s"),
    ):
        arguments = [maze if word == "THAT" else word for word in command.split()]
        seconds, memory = timed_command(*arguments, output=maze if command.startswith("generate") else None)
        rows.append([f"`{command}`", f"{seconds:.1f} s", f"{memory:.0f} MiB", target])
    print_table(*rows)
    rows = [["Trap rooms: 30 seeds at each difficulty", "Median", "Slowest (target 3 s)"]]
    for size in ((5, 5), (12, 8), (16, 18)):
        times = [_room_seconds(size, seed, difficulty) for seed in range(30) for difficulty in STYLES]
        rows.append([f"{size[0]}x{size[1]}", f"{median(times):.2f} s", f"{max(times):.2f} s"])
    print_table(*rows)
    rows = [["Mazes of 21x15, mean of 200 seeds", "Shortest route", "Wrong turns"]]
    for difficulty in STYLES:
        found = [found for seed in range(200) if (found := survey(generate_maze(21, 15, seed, difficulty)))]
        rows.append([difficulty, f"{mean(f.steps for f in found):.1f}", f"{mean(f.wrong_turns for f in found):.1f}"])
    print_table(*rows)
