"""What a turn in a room costs a slow link: the campaign's solutions, by turns, at 80x24 and 256 colours as over SSH."""

from statistics import median, quantiles

from docs.pictures import KEYS
from tests.e2e.terminal import COMMAND
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes

from .measure import first_frame, print_table, timed_key


def run() -> None:
    turns, idle = [], 0
    for number, level in enumerate(load_pack("traps").levels, 1):
        command = [COMMAND, "play", "traps", "--level", str(number), "--pace", "turns"]
        terminal, _ = first_frame(command, b"Moves 0", COLORTERM=None, SSH_TTY="slow")
        with terminal:
            terminal.settle(0.4)
            turns += [timed_key(terminal, KEYS[key], 0.04) for key in recorded_routes()[level.version][:-1]]
            idle += len(terminal.read(0.5))
    _, times, sizes = zip(*turns, strict=True)
    print_table(
        [f"Of {len(turns)} turns", "Median", "95th percentile"],
        ["Bytes", f"{median(sizes):.0f}", f"{quantiles(sizes, n=20)[18]:.0f}"],
        ["Key to last byte", f"{median(times):.1f} ms", f"{quantiles(times, n=20)[18]:.1f} ms"],
        ["Bytes while idle", idle, ""],
    )
