"""What a turn in a room costs a slow link: the campaign's solutions, by turns, in an 80x24 pty."""

from statistics import median, quantiles

from docs.pictures import KEYS
from tests.e2e.terminal import COMMAND
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes

from .measure import first_frame, key_to_last_byte, print_table


def run() -> None:
    turns, idle = [], 0
    for number, level in enumerate(load_pack("traps").levels, 1):
        terminal, _ = first_frame([COMMAND, "play", "traps", "--level", str(number), "--pace", "turns"], b"END")
        with terminal:
            terminal.settle(0.4)
            turns += [key_to_last_byte(terminal, KEYS[key], 0.04) for key in recorded_routes()[level.version][:-1]]
            idle += len(terminal.read(0.5))
    times, sizes = zip(*turns, strict=True)
    print_table(
        [f"Of {len(turns)} turns", "Median", "95th percentile", "Target"],
        ["Bytes", f"{median(sizes):.0f}", f"{quantiles(sizes, n=20)[18]:.0f}", "median 1,200"],
        ["Key to last byte", f"{median(times):.1f} ms", f"{quantiles(times, n=20)[18]:.1f} ms", ""],
        ["Bytes while idle", idle, "", 0],
    )
