"""The solver, the checker and the generators."""

import gc
import os
import time
from pathlib import Path
from statistics import mean, median

from tiltmaze_tui.analysis.solver import moves_in, par_route
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.generators.mazes import STYLES, generate_maze, measure
from tiltmaze_tui.storage.levels.packs import load_pack

from .measure import print_table, timed_command


def _room_seconds(size: tuple[int, int], seed: int, difficulty: str) -> float:
    from tiltmaze_tui.generators.trap_rooms import generate_room

    began = time.perf_counter()
    generate_room(*size, seed, difficulty)
    return time.perf_counter() - began


def _proofs() -> None:
    # Not before the commands are timed: numpy would count towards their peak memory.
    from tiltmaze_tui.analysis.fairness.check_level import CheckBudget, prove

    gc.disable()  # as `check` does
    began = time.perf_counter()
    states = sum(prove(Room(level), [], CheckBudget(ticks=0))[0].states for level in load_pack("traps").levels)
    seconds = time.perf_counter() - began
    gc.enable()
    print_table(
        ["The campaign at every beat, on one core", "States a second"],
        [f"{states:,} states", f"{states / seconds:,.0f}"],
    )


def _puzzles() -> None:
    made = Path(os.environ["TILTMAZE_HOME"], "puzzle.toml")
    rows = [["Puzzles, 30 seeds", "Median par", "Median", "Slowest"]]
    for difficulty in STYLES:
        times, pars = [], []
        for seed in range(30):
            options = "--seed", seed, "--difficulty", difficulty
            times.append(timed_command("generate", "--puzzle", *options, output=made)[0])
            pars.append(moves_in(par_route("traps", load_pack(made).levels[0]) or []))
        rows.append([difficulty, f"{median(pars):g}", f"{median(times):.1f} s", f"{max(times):.1f} s"])
    print_table(*rows)


def _suggestions() -> None:
    from tiltmaze_tui.generators.puzzles.suggestions import Suggester
    from tiltmaze_tui.storage.levels.dailies import every_daily

    times, offered = [], []
    for level in [level for level in every_daily() if level.grid.width * level.grid.height == 30][:30]:
        began = time.perf_counter()
        offered.append(len(Suggester(level).try_some_more()))
        times.append(time.perf_counter() - began)
    row = [f"{min(offered)} to {max(offered)} changes", f"{median(times):.2f} s", f"{max(times):.2f} s"]
    print_table(["Suggest's first answer, in 30 dailies of 6x5", "Median", "Slowest"], row)


def run() -> None:
    maze = Path(os.environ["TILTMAZE_HOME"], "maze.toml")
    rows = [["Command", "Time", "Peak memory"]]
    for command in (
        "generate --seed 1 --size 250x250",
        "generate --seed 1 --size 500x500",
        "generate --seed 1 --size 1000x1000",
        "solve THAT",
        "check traps",
        "check puzzles",
    ):
        arguments = [maze if word == "THAT" else word for word in command.split()]
        seconds, memory = timed_command(*arguments, output=maze if command.startswith("generate") else None)
        rows.append([f"`{command}`", f"{seconds:.1f} s", f"{memory:.0f} MiB"])
    print_table(*rows)
    _proofs()
    rows = [["Trap rooms: 10 seeds at each difficulty", "Median", "Slowest"]]
    for size in ((5, 5), (12, 8), (16, 18)):
        times = [_room_seconds(size, seed, difficulty) for seed in range(10) for difficulty in STYLES]
        rows.append([f"{size[0]}x{size[1]}", f"{median(times):.2f} s", f"{max(times):.2f} s"])
    print_table(*rows)
    _puzzles()
    _suggestions()
    rows = [["Mazes of 21x15, mean of 200 seeds", "Shortest route", "Wrong turns"]]
    for difficulty in STYLES:
        found = [found for seed in range(200) if (found := measure(generate_maze(21, 15, seed, difficulty)))]
        rows.append([difficulty, f"{mean(f.steps for f in found):.1f}", f"{mean(f.wrong_turns for f in found):.1f}"])
    print_table(*rows)
