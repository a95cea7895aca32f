"""With real files and real processes."""

import json
import os
import resource
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext

import pytest

from tests.e2e.terminal import COMMAND, Terminal, environment
from tests.kit import WHOLE_GAME, exported, obey, stored, tiltmaze
from tiltmaze_tui.storage.runs import database, saver
from tiltmaze_tui.storage.runs.run_store import RunStore, StoreFault


def test_a_killed_game_has_saved_by_itself_and_is_taken_up(home):
    with Terminal("--plain") as terminal:
        terminal.expect("Level 1")
        terminal.tilt(WHOLE_GAME[:10])
        terminal.until(lambda: [run["valid_moves"] for run in RunStore(home).documents()] == [10])
        terminal.process.send_signal(signal.SIGKILL)
        terminal.ended()
    with Terminal("--plain", size=(160, 24)) as terminal:
        terminal.expect("as you left it", "after 2 moves", "Score 200")


@pytest.mark.slow
def test_eight_games_at_once_lose_nothing():
    with ThreadPoolExecutor(8) as pool:
        games = list(pool.map(lambda _: tiltmaze("play", lines=[*WHOLE_GAME, "restart"] * 3), range(8)))
    assert not any("Cannot save" in game.stdout + game.stderr for game in games)
    assert [run["score"] for run in exported()] == [1000] * 24


def test_keys_do_not_wait_for_a_locked_database(new_game, home):
    obey(game := new_game(), "right")
    stored(game)
    with closing(sqlite3.connect(home / "runs.sqlite3", isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        obey(game, "restart", *WHOLE_GAME, every_ms=1)
        assert (game.card().score, game.take_news()) == (1000, "")
    assert [run["score"] for run in stored(game)] == [0, 1000]


def assert_plays_on_and_says_once(game):
    assert (game.returncode, (game.stdout + game.stderr).count("Cannot save")) == (0, 1)
    assert "Score 1000" in game.stdout


def test_with_a_full_disk_the_game_goes_on_and_says_so_once():
    tiltmaze("play", lines=["right"])
    no_room = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))}
    assert_plays_on_and_says_once(
        tiltmaze("play", lines=["right", "results", "restart", *WHOLE_GAME, "results"], options=no_room)
    )
    assert [run["valid_moves"] for run in exported()] == [1]


def test_in_a_read_only_folder_the_game_goes_on_and_still_knows_the_best(home):
    tiltmaze("play", lines=WHOLE_GAME[:8])
    for path in (*home.iterdir(), home):
        path.chmod(0o555)
    # Root ignores permissions, unless it gives up the right to.
    unprivileged = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    lines = "\n".join(["status", *WHOLE_GAME, "results"])
    game = subprocess.run([*unprivileged, COMMAND], input=lines, capture_output=True, text=True, env=environment())
    home.chmod(0o755)
    assert_plays_on_and_says_once(game)
    assert "Best 200" in game.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 99,
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data[:5000],
    ],
)
def test_a_damaged_database_is_set_aside_and_never_deleted(home, damage):
    tiltmaze("play", lines=["right"])
    damaged = damage((home / "runs.sqlite3").read_bytes())
    (home / "runs.sqlite3").write_bytes(damaged)
    game = tiltmaze("play", lines=WHOLE_GAME)
    assert (game.stdout + game.stderr).count("damaged.") == 1
    assert [path.read_bytes() for path in home.glob("runs-damaged-*.sqlite3")] == [damaged]
    assert [run["score"] for run in exported()] == [1000]


def test_exporting_a_damaged_database_is_an_error_and_not_an_empty_list(home):
    home.mkdir()
    (home / "runs.sqlite3").write_bytes(b"not a database" * 99)
    export = tiltmaze("runs", "export")
    assert (export.returncode, export.stdout) == (2, "") and "It is kept as" in export.stderr


def test_a_file_whose_name_is_not_text_is_saved_like_any_other(tmp_path):
    (path := tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("S.E")
    tiltmaze("play", path, lines=["right", "right"])
    assert [run["score"] for run in exported()] == [200]


def test_a_database_from_a_newer_release_is_left_untouched(home):
    tiltmaze("play", lines=["right"])
    with closing(sqlite3.connect(home / "runs.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = (home / "runs.sqlite3").read_bytes()
    assert_plays_on_and_says_once(tiltmaze("play", lines=WHOLE_GAME))
    listed = tiltmaze("runs", "list")
    assert listed.returncode == 2 and "newer release" in listed.stderr
    assert (home / "runs.sqlite3").read_bytes() == before


@pytest.mark.parametrize(("statement", "version"), [("CREATE TABLE notes (note)", 2), ("NONSENSE", 1)])
def test_a_migration_is_applied_whole_or_not_at_all(new_game, home, monkeypatch, statement, version):
    obey(game := new_game(), "right")
    before = stored(game)
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, ("ALTER TABLE runs ADD note", statement)))
        with nullcontext() if version == 2 else pytest.raises(StoreFault):
            assert list(RunStore(home).documents()) == before
    with closing(sqlite3.connect(home / "runs.sqlite3")) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (version,)
        assert len(connection.execute("SELECT * FROM runs").fetchone()) == 11 + version


def test_only_an_unfinished_run_that_nobody_holds_is_taken_up(new_game, home, tmp_path):
    def taken_up():
        game = new_game(None)
        game.close()
        return game.view().moves

    for front, commands in (
        ("pipe", ["right"]),
        ("screen", ["right", "restart"]),
        ("screen", ["right", "down", "down", "right", "up"]),
    ):
        obey(game := new_game(front=front), *commands, every_ms=1)
        game.close()
    (tmp_path / "in.json").write_text(json.dumps([run | {"id": f"x{run['id']}"} for run in stored(game)]))
    assert tiltmaze("runs", "import", tmp_path / "in.json").returncode == 0
    assert taken_up() == 0
    obey(holder := new_game(), "right", "up", every_ms=1)
    stored(holder)
    assert taken_up() == 0
    holder.close()
    assert new_game(None, front="pipe").view().moves == 0
    assert (new_game(None).view().moves, taken_up()) == (2, 0)


def test_a_move_made_during_a_write_is_saved_by_the_next(new_game, monkeypatch):
    game, write = new_game(), saver.write_record

    def write_while_the_player_moves(*arguments):
        write(*arguments)
        if game.view().moves == 1:
            obey(game, "up")

    monkeypatch.setattr(saver, "write_record", write_while_the_player_moves)
    obey(game, "right")
    game.context.store.saver.flush()
    assert [run["valid_moves"] for run in stored(game)] == [2]
