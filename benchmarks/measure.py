"""Timing a program in a pty. Linux only: memory and processor time come from /proc."""

import os
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from tests.e2e.terminal import COMMAND, Terminal


def first_frame(program: Sequence[str], marker: bytes, **variables: object) -> tuple[Terminal, float]:
    terminal = Terminal(program=program, **variables)
    began = time.perf_counter()  # the program has just been executed
    while marker not in terminal.output:
        if not terminal.read(30):
            raise RuntimeError(f"{program} never showed {marker!r}:\n{terminal.text}")
    return terminal, 1000 * (time.perf_counter() - began)


def timed_key(terminal: Terminal, key: str, quiet_s: float = 0.06) -> tuple[float, float, int]:
    """Milliseconds to the first byte and to the last, and the bytes. The reply ends with `quiet_s` of silence."""
    began = time.perf_counter()
    os.write(terminal.master, key.encode())
    size = len(terminal.read(5))
    first = last = time.perf_counter()
    while data := terminal.read(quiet_s):
        last, size = time.perf_counter(), size + len(data)
    return 1000 * (first - began), 1000 * (last - began), size


def peak_memory_mib(pid: int) -> float:
    (kilobytes,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) / 1024


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def timed_command(*arguments: object, output: Path | None = None) -> tuple[float, float]:
    """Seconds and peak MiB of one tiltmaze command, which must succeed."""
    began = time.perf_counter()
    with open(output or os.devnull, "w") as sink:
        process = subprocess.Popen([COMMAND, *map(str, arguments)], stdout=sink)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"tiltmaze {arguments} failed")
    return time.perf_counter() - began, usage.ru_maxrss / 1024


def print_table(*rows: Sequence[object]) -> None:
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
