"""Damage costs only what was damaged, and no fault passes for an empty history."""

import json
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from tests.kit import ROOT, WHOLE_GAME, choose, exported, obey, stored, tiltmaze
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.game.settings import OPTIONS, Settings
from tiltmaze_tui.storage.runs import database, saver
from tiltmaze_tui.storage.runs.record_json import from_document, verified
from tiltmaze_tui.storage.runs.repair import repair
from tiltmaze_tui.storage.runs.rows import write_record
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.storage.runs.sqlite_pages import rows_in

PAGE = 4096


@pytest.fixture(params=["sealed", "first release"])
def full(request, new_game, home):
    """A database of 300 whole games, and their records by id."""
    obey(game := new_game(), *WHOLE_GAME, every_ms=100)
    (record,) = map(from_document, stored(game))
    game.close()
    with closing(database.open_for_writing(home / "runs.sqlite3")) as connection, database.transaction(connection):
        connection.execute("DELETE FROM runs")
        for n in range(1, 301):
            write_record(connection, record._replace(id=f"run{n:03}"), "classic", None)
        if request.param != "sealed":
            connection.execute(
                """UPDATE runs SET document = substr(document, 1, instr(document, ', "seal"') - 1) || '}'"""
            )
    with closing(store := RunStore(home)):
        return store.path, {run["id"]: run for run in store.documents()}


def read_after(path, data):
    path.write_bytes(data)
    with closing(store := RunStore(path.parent)):
        store.examine(every_run=True)
        return {run["id"]: run for run in store.documents()}, " ".join(store.news)


@pytest.mark.parametrize(
    ("old", "new"), [(b'"outcome"', b'"outcomE"'), (b'": ', b'"\xff '), (b'"inputs": "r', b'"inputs": "d')]
)
@pytest.mark.slow
def test_one_changed_byte_costs_one_run(full, old, new):
    path, runs = full
    data = path.read_bytes()
    at = data.index(old, data.rindex(b'"id": "run151"'))
    path.write_bytes(damaged := data[:at] + new + data[at + len(old) :])
    export = tiltmaze("runs", "export")
    assert json.loads(export.stdout) == [run for id, run in runs.items() if id != "run151"]
    assert "299 runs recovered, and 1 known to be lost" in export.stderr and export.returncode == 0
    assert [kept.read_bytes() for kept in path.parent.glob("runs-damaged-*.sqlite3")] == [damaged]


@pytest.mark.parametrize("pages", [range(4), range(4, 130, 11)])
@pytest.mark.slow
def test_a_zeroed_page_costs_only_the_runs_on_it(full, pages):
    path, runs = full
    data = path.read_bytes()
    for at in (page * PAGE for page in pages if page * PAGE < len(data)):
        found, news = read_after(path, data[:at] + bytes(PAGE) + data[at + PAGE :])
        lost = len(runs) - len(found)
        assert found.items() <= runs.items() and lost <= data[at : at + PAGE].count(b'"id": "run'), at
        assert not lost or f"{300 - lost} runs recovered, and {lost} known to be lost" in news


@pytest.mark.slow
@pytest.mark.parametrize("tenths", [1, 5, 9])
def test_a_file_cut_short_does_not_pass_for_a_small_loss(full, tenths):
    path, runs = full
    data = path.read_bytes()
    found, news = read_after(path, data[: len(data) * tenths // 10])
    said = re.search(rf" {len(found)} runs? recovered, and (at least (\d+)|an unknown number) lost, .* cut short", news)
    assert found.items() <= runs.items() and int(said[2] or 0) <= 300 - len(found)


@pytest.mark.slow
def test_a_game_that_meets_the_damage_shows_what_is_left(full, new_game):
    path, _ = full
    path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
    obey(game := new_game(), "history")
    news = game.take_news()
    choose(game, "Every room")
    assert game.pages.top.choices[0].cells[2] == "300" and "300 runs recovered" in news


@pytest.mark.slow
def test_no_scribble_on_the_first_releases_database_is_more_than_damage(home):
    home.mkdir()
    data, stream = (ROOT / "tests/golden/runs-1.sqlite3").read_bytes(), SeededRandom("scribbles")
    for _ in range(25):
        scribbled = bytearray(data)
        for _ in range(30):
            scribbled[100 + stream.below(len(data) - 100)] = stream.below(256)
        shutil.rmtree(home), home.mkdir()
        found, _ = read_after(home / "runs.sqlite3", bytes(scribbled))
        assert found and all(map(verified, found.values()))


def test_the_pages_are_read_as_sqlite_reads_them_with_its_log_and_long_rows(tmp_path):
    rows = [(n, -(7**n % 2**62), "é" * (n * 331 % 9000), None) for n in range(1, 80)]
    with closing(sqlite3.connect(tmp_path / "d", isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t (a, b, c, d)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?, ?)", rows)
        connection.executescript("PRAGMA wal_checkpoint; DELETE FROM t WHERE a > 40")
        found = rows_in((tmp_path / "d").read_bytes(), (tmp_path / "d-wal").read_bytes())
    assert sorted(tuple(row.values) for row in found if len(row.values) == 4) == rows[:40]


def test_a_database_cut_to_nothing_is_told_of(home):
    tiltmaze("play", lines=["right"])
    (home / "runs.sqlite3").write_bytes(b"")
    assert tiltmaze("play", lines=["right"]).stdout.count("cut to 0 bytes") == 1


def test_a_home_that_is_a_file_is_named(home, new_game):
    home.touch()
    listed = tiltmaze("runs", "list")
    assert listed.returncode == 2 and f"{home} is a file, and not a folder" in listed.stderr
    for page in ("history", "campaign"):
        obey(game := new_game(), page)
        assert "is a file, and not a folder" in game.pages.top.blocks[0]


@pytest.mark.parametrize("logged_before", [False, True])
def test_without_shared_memory_runs_are_saved_all_the_same(new_game, monkeypatch, logged_before):
    if logged_before:
        tiltmaze("play", lines=["right"])
    connect = database._connect
    monkeypatch.setattr(database, "_connect", lambda path, option, s: connect(path, option + "&vfs=unix-none", s))
    obey(game := new_game(), "right")
    game.close()
    assert (len(list(RunStore(game.context.store.path.parent).documents())), game.take_news()) == (
        1 + logged_before,
        "",
    )


def test_no_folder_gets_a_write_ahead_log_and_that_of_an_older_release_is_given_up(tmp_path):
    path = tmp_path / "odd ?#%41" / "runs.sqlite3"
    for _ in range(2):
        with closing(database.open_for_writing(path)) as connection:
            assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
            connection.execute("PRAGMA journal_mode = WAL")
    assert path.exists()


def test_a_read_only_copy_is_read_with_its_log(home, tmp_path, monkeypatch):
    for _ in range(2):
        tiltmaze("play", lines=["right"])
    with closing(sqlite3.connect(home / "runs.sqlite3", isolation_level=None)) as older_release:
        older_release.execute("PRAGMA journal_mode = WAL")
        record = from_document(exported()[0])
        write_record(older_release, record._replace(id="only-in-the-log"), "classic", None)
        copy = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    connect = database._connect

    def read_only(path, option, patience_s):  # as root, no permission would make it so
        return connect(path / "nothing" if path.parent == copy and option == "mode=rw" else path, option, patience_s)

    monkeypatch.setattr(database, "_connect", read_only)
    with closing(store := RunStore(copy, strict=True)):
        assert len(list(store.documents())) == 3


@pytest.mark.parametrize(("reserved", "claimed"), [(32, 32), (0, 32)])
def test_long_runs_are_recovered_from_pages_with_reserved_bytes(new_game, home, reserved, claimed):
    obey(game := new_game(), *["right", "left"] * 3000)
    (record,) = map(from_document, stored(game))
    game.close()
    with closing(sqlite3.connect(empty := home / "empty")) as connection:
        connection.execute("PRAGMA user_version = 0")
    data = bytearray(empty.read_bytes())
    data[20], data[105:107] = reserved, (PAGE - reserved).to_bytes(2)
    empty.write_bytes(data)
    with closing(database.writer(empty)) as connection:
        for number in range(6):
            write_record(connection, record._replace(id=f"run{number}"), "classic", None)
    data = bytearray(empty.read_bytes())
    data[20], data[PAGE * 7 : PAGE * 8] = claimed, bytes(PAGE)  # an index
    found, news = read_after(home / "runs.sqlite3", bytes(data))
    assert len(found) == 6 and "6 runs recovered" in news


@pytest.mark.slow
def test_a_repair_that_cannot_replace_the_file_leaves_no_copy(full, monkeypatch):
    path, _ = full
    path.write_bytes(b"\xff" * 100 + path.read_bytes()[100:])

    def refuse(*_):
        raise PermissionError(13, "Sharing violation")

    with monkeypatch.context() as patch, pytest.raises(PermissionError):
        patch.setattr(type(path), "replace", refuse)
        repair(path)
    assert not list(path.parent.glob("*damaged*")) and repair(path).saved == 300


def test_a_setting_that_cannot_be_saved_names_the_true_cause(home):
    home.mkdir()
    (home / ".settings.lock").mkdir()
    assert "is a directory" in Settings(home / "settings.toml").cycle("sound")


def test_a_share_stays_in_the_path_of_its_uri_and_no_query_needs_a_new_sqlite():
    assert database._uri(PureWindowsPath(r"\\server\home\runs")) == "file:////server/home/runs"
    assert database._uri(PureWindowsPath(r"C:\runs")) == "file:///C:/runs"
    assert not any("FILTER (" in path.read_text() for path in (ROOT / "tiltmaze_tui").rglob("*.py"))


def test_games_that_change_different_settings_at_once_keep_every_change(home):
    games = [Settings(home / "settings.toml") for _ in OPTIONS]
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(Settings.cycle, games, OPTIONS))
    assert Settings(home / "settings.toml").values == {name: option.values[1] for name, option in OPTIONS.items()}


def test_new_folders_are_the_owners_alone(home):
    tiltmaze("play", lines=["right", "mute"], TILTMAZE_HOME=home / "deep")
    assert {path.stat().st_mode & 0o777 for path in (home, home / "deep")} == {0o700}


def test_leaving_while_another_program_has_the_lock_loses_nothing(new_game, home, monkeypatch):
    monkeypatch.setattr(saver, "_PATIENCE_S", 0.01)
    obey(game := new_game(), "right")
    stored(game)
    with closing(sqlite3.connect(home / "runs.sqlite3", isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        obey(game, "up")
        game.close()
    assert game.take_news().endswith("locked the run database. Your play is kept aside, and will be stored next time.")
    assert new_game(None).view().moves == 2 and not list((home / "unsaved").iterdir())
