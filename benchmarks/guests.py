"""Fifty guests on screen through a real sshd, with their ssh clients on the same machine."""

import json
import os
import select
import subprocess
import time
from contextlib import ExitStack
from statistics import median, quantiles

from tests.e2e.hosting import Host, installation

from .measure import print_table, processor_seconds

GUESTS, SECONDS, KEYS_A_SECOND = 50, 30, 2


def _proportional_mib(host: Host, pid: int) -> float:
    """The account itself must ask, where root may not look into other accounts' processes."""
    account = {"user": host.account, "group": host.account} if host.flags else {}
    rollup = subprocess.run(["cat", f"/proc/{pid}/smaps_rollup"], capture_output=True, text=True, **account).stdout
    return int(rollup.partition("Pss:")[2].split()[0]) / 1024


def run() -> None:
    with installation() as installed, Host(installed) as host, ExitStack() as leaving:
        terminals = {}
        for number in range(GUESTS):
            terminal = leaving.enter_context(host.login(f"guest{number}", size=(80, 24)))
            terminal.until(lambda terminal=terminal: b"BALL" in terminal.output)
            terminals[terminal.master] = terminal
        time.sleep(1)
        for terminal in terminals.values():
            terminal.settle(0)
        games, waits, asked = host.games(), [], {}
        used, began = sum(map(processor_seconds, games)), time.perf_counter()
        for press in range(GUESTS * SECONDS * KEYS_A_SECOND + GUESTS):
            while (left := began + press / (GUESTS * KEYS_A_SECOND) - time.perf_counter()) > 0:
                for master in select.select(list(terminals), [], [], left)[0]:
                    os.read(master, 65536)
                    waits += [1000 * (time.perf_counter() - asked.pop(master))] if master in asked else []
            if press < GUESTS * SECONDS * KEYS_A_SECOND:
                asked.setdefault(master := list(terminals)[press % GUESTS], time.perf_counter())
                os.write(master, b"da"[press // GUESTS % 2 :][:1])
        load = 100 * (sum(map(processor_seconds, games)) - used) / (time.perf_counter() - began)
        memory = [_proportional_mib(host, pid) for pid in games]
        for terminal in terminals.values():
            terminal.process.kill()
        while host.games():
            time.sleep(0.2)
        kept = [json.loads(host.send(f"guest{number}", "export").stdout) for number in range(GUESTS)]
    whole = sum([run["valid_moves"] for run in runs] == [SECONDS * KEYS_A_SECOND] for runs in kept)
    print_table(
        [f"{GUESTS} guests, {KEYS_A_SECOND} keys a second each, {SECONDS} s", "Measured"],
        [f"Key to reply, median of {len(waits):,}", f"{median(waits):.0f} ms"],
        ["Key to reply, 99th percentile", f"{quantiles(waits, n=100)[98]:.0f} ms"],
        ["A game's proportional set size, median", f"{median(memory):.1f} MiB"],
        ["Processor, all the games", f"{load:.0f}% of a core"],
        ["Runs stored whole after every link is dropped", f"{whole} of {GUESTS}"],
    )
