"""Runs on a room that its pack no longer holds."""

import json
import sqlite3
from contextlib import closing
from dataclasses import replace

from tests.kit import OTHER_OLD_PUZZLES, ROOT, contains, exported, finish, obey, room, tiltmaze
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.game.progress import Progress
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.pack_toml import pack_toml
from tiltmaze_tui.storage.runs.record_json import from_document

GOLDEN = ROOT / "tests/golden/export-1-replaced-rooms.json"
RUNS = json.loads(GOLDEN.read_text())


def test_they_verify_and_keep_their_stars_in_records_and_the_new_rooms_are_still_to_clear(new_game):
    assert tiltmaze("runs", "verify", GOLDEN).returncode == tiltmaze("runs", "import", GOLDEN).returncode == 0
    assert contains(exported(), RUNS)
    listed = " ".join(tiltmaze("runs", "list").stdout.split())
    for name, par in {"The Cellar": 18, "Nothing to It": 16, "The Porch": 16, "Fishing Trip": 20}.items():
        assert f"{name} 3 {par}, par {par}" in listed
    store = new_game().context.store
    assert not any(Progress(store).totals_in(OTHER_OLD_PUZZLES[number - 1]).cleared for number in (4, 17, 20, 22))


def test_an_unfinished_one_is_taken_up_alone(new_game):
    (old_room,) = next(from_document(run).conditions.levels for run in RUNS if run["outcome"] == "incomplete")
    old_pack = Pack("More puzzles", (*OTHER_OLD_PUZZLES[:21], old_room, *OTHER_OLD_PUZZLES[22:]), "count")
    obey(game := new_game(Playlist(PackLevel("puzzles-2", 22), old_pack)), "right", "up")
    game.close()
    later = new_game(None, front="plain")
    assert (later.card().name, later.card().number, later.view().moves) == ("Fishing Trip", 1, 2)
    obey(later, "restart")
    assert finish(later).startswith("Cleared in 20 moves, par 20: 3 stars. Press t for results")
    assert later.pages.top is None


def test_one_that_was_edited_out_of_a_players_pack_is_played_alone_and_ends_no_world(new_game, tmp_path):
    first, second = (room(rows, jumps=0, world="Cellar") for rows in ("S.E *..", "S..E *..."))
    (path := tmp_path / "mine.toml").write_text(pack_toml(Pack("Mine", (first, second))))
    obey(game := new_game(path), "right")
    game.close()
    path.write_text(pack_toml(Pack("Mine", (replace(first, jumps=1), second))))
    later = new_game(None, front="plain")
    assert obey(later, "right").startswith("Cleared in 2 moves") and later.pages.top is None


def test_a_repair_does_not_move_one_to_the_room_that_took_its_place(home):
    tiltmaze("play", "puzzles", "--level", "22", lines=["up"])
    on_todays_room = exported()
    tiltmaze("runs", "import", GOLDEN)
    with closing(sqlite3.connect(home / "runs.sqlite3", isolation_level=None)) as connection:
        connection.execute("DELETE FROM level_sets")
    export = tiltmaze("runs", "export")
    assert json.loads(export.stdout) == on_todays_room
    assert "1 run recovered, and 5 known to be lost" in export.stderr
