"""How long a key waits for its first reply, in plain mode, where each has one. And taking up a very long run."""

import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

from docs.pictures import KEYS
from tests.e2e.terminal import COMMAND, Terminal
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.engine.inputs import Input, Route
from tiltmaze_tui.engine.level import Level
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.records.record import Record, RunCounter
from tiltmaze_tui.storage.levels.packs import load_pack, recorded_routes
from tiltmaze_tui.storage.runs.database import open_for_writing
from tiltmaze_tui.storage.runs.rows import write_record

from .measure import first_frame, peak_memory_mib, print_table

_NOW = "2026-01-01T00:00:00Z"


def _first_reply_ms(terminal: Terminal, key: str) -> float:
    began = time.perf_counter()
    os.write(terminal.master, key.encode())
    terminal.read(5)
    waited = 1000 * (time.perf_counter() - began)
    terminal.settle(0.01)
    return waited


def _way_to_die(level: Level) -> Route:
    search = RoomSearch(Room(level))
    routes = {search.opening: list[Input]()}
    for node in (queue := list(routes)):
        for key, after, killer in search.outcomes(node):
            if killer is not None and search.world_of(node).killer_at(after[1]) is None:
                return [*routes[node], key]
            if killer is None and after not in routes and after[1] != search.room.finish:
                routes[after] = [*routes[node], key]
                queue.append(after)
    return []


def _waits() -> None:
    waits: dict[str, list[tuple[float, str]]] = {}
    for pack in ("traps", "trials", "puzzles"):
        for number, level in enumerate(load_pack(pack).levels, 1):
            moves, death = (
                [KEYS[key] for key in route] for route in (recorded_routes()[level.version], _way_to_die(level))
            )
            script = [("A hint", "n"), ("Restart", "r"), *(("A move, also a fatal one", key) for key in death)]
            script += [("Restart", "r"), *(("Overview, things, pages", key) for key in "0;oc")]
            script += [("Escape, from a page", "\x1b"), ("Travel", "\\"), ("Restart", "r")]
            script += [("A move, also a fatal one", key) for key in moves]
            command = [COMMAND, "play", pack, "--level", str(number), "--pace", "turns", "--plain"]
            with first_frame(command, b"Room", size=(200, 200))[0] as terminal:
                terminal.settle(0.05)
                for what, key in script:
                    waits.setdefault(what, []).append((_first_reply_ms(terminal, key), level.name))
    rows = [[what, len(got), "{:.0f} ms, in {}".format(*max(got))] for what, got in waits.items()]
    print_table(["Key, in every shipped room", "Pressed", "Longest wait"], *rows)


def _taking_up(pack: str, number: int, pace: str, inputs: str) -> list[str]:
    conditions = open_playlist(pack, number).conditions(pace, 100, False)
    counter = RunCounter(conditions)
    assert counter.replay(inputs) == len(inputs) and counter.timeline.state.status == "playing"
    record = Record("long", pack, conditions, inputs, tuple(counter.logs), "incomplete", _NOW, _NOW)
    with tempfile.TemporaryDirectory() as home:
        with closing(open_for_writing(Path(home, "runs.sqlite3"))) as connection:
            write_record(connection, record, pack, "nobody")
        terminal, milliseconds = first_frame([COMMAND], b"Moves ", TILTMAZE_HOME=home)
        with terminal:
            return [f"{milliseconds / 1000:.1f} s", f"{peak_memory_mib(terminal.process.pid):.0f} MiB"]


def run() -> None:
    to_and_fro = "".join(key + "_" * 9 for key in "du") * 50_000
    print_table(
        ["Run taken up", "First frame", "Peak memory"],
        ["Ten idle hours, live, in room 1", *_taking_up("traps", 1, "live", "." + "_" * 1_800_000)],
        ["The same in room 20", *_taking_up("traps", 20, "live", "." + "_" * 1_800_000)],
        ["100,000 moves in room 1", *_taking_up("traps", 1, "turns", to_and_fro)],
        ["100,000 moves in Classic", *_taking_up("classic", 1, "turns", "rl" * 50_000)],
    )
    _waits()
