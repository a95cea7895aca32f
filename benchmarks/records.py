"""Starting the game and opening Records, with no runs stored and with 100,000."""

import os
import subprocess
import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from tests.e2e.terminal import COMMAND, environment
from tests.kit import WHOLE_GAME
from tiltmaze_tui.storage.runs.database import open_for_writing, transaction
from tiltmaze_tui.storage.runs.record_json import from_document
from tiltmaze_tui.storage.runs.rows import write_record
from tiltmaze_tui.storage.runs.run_store import RunStore

from .measure import first_frame, print_table, timed_key

RUNS = 100_000


def _fill(home: Path) -> None:
    """Copies of one whole game, under four sets of conditions."""
    lines = "\n".join(WHOLE_GAME)
    subprocess.run([COMMAND], input=lines, text=True, env=environment(TILTMAZE_HOME=home), capture_output=True)
    (record,) = map(from_document, RunStore(home).documents())
    ways = [replace(record.conditions, practice=bool(n & 1), hinted=bool(n & 2)) for n in range(4)]
    with closing(open_for_writing(home / "runs.sqlite3")) as connection, transaction(connection):
        for number in range(1, RUNS):
            began = (datetime(2025, 1, 1, tzinfo=UTC) + timedelta(minutes=number)).isoformat()
            copy = record._replace(id=os.urandom(6).hex(), started_at=began, conditions=ways[number % 4])
            write_record(connection, copy, "classic", None)


def _saves(home: Path) -> None:
    record, rows = from_document(next(iter(RunStore(home).documents()))), []
    for name, mode in (("The rollback journal, as used", "DELETE"), ("The write-ahead log", "WAL")):
        with closing(open_for_writing(home / f"{mode}.sqlite3")) as connection:
            connection.execute(f"PRAGMA journal_mode = {mode}")
            times = []
            for number in range(300):
                began = time.perf_counter()
                with transaction(connection):
                    write_record(connection, record._replace(id=f"{number:012}"), "classic", None)
                times.append(1000 * (time.perf_counter() - began))
        rows.append([name, f"{median(times):.1f} ms"])
    print_table(["Saving a run", "Median of 300"], *rows)


def run() -> None:
    homes = {"none": Path(os.environ["TILTMAZE_HOME"], "empty"), f"{RUNS:,}": Path(os.environ["TILTMAZE_HOME"], "full")}
    _fill(homes[f"{RUNS:,}"])
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in homes}
    for _ in range(7):
        for name, home in homes.items():
            terminal, start_ms = first_frame([COMMAND, "play"], b"BALL", TILTMAZE_HOME=home)
            with terminal:
                terminal.send("m")
                terminal.click("Home")
                click = terminal.click_bytes("Records")
                terminal.settle(0.3)
                samples[name].append((start_ms, timed_key(terminal, click, 0.5)[1]))
                terminal.expect("Every room played")
    rows = [[name, *(f"{median(column):.0f} ms" for column in zip(*got, strict=True))] for name, got in samples.items()]
    print_table(["Runs stored", "First frame", "Records open"], *rows)
    _saves(homes[f"{RUNS:,}"])
