"""Storing runs and asking about them, with real files and no game."""

import io
import json
import re
import sqlite3
import threading
from contextlib import closing

import pytest

from tests.kit import room
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.records.record import Conditions, Record, RunCounter, outcome_of
from tiltmaze_tui.storage.runs import database, export_import, saver
from tiltmaze_tui.storage.runs.record_json import RecordRejected, from_document, summary_of, to_document, verified
from tiltmaze_tui.storage.runs.repair import repair
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.storage.runs.unsaved_runs import UnsavedRun
from tiltmaze_tui.storage.text import InputError

MAZE = Conditions("classic", 1, Pack("Maze", (room("S.E"),)))
HINTED = Conditions("classic", 1, MAZE.pack, hinted=True)
OTHER = Conditions("classic", 1, Pack("Other", (room("SE"), room("S..E"))))
JUNK = b"not a database" * 99


def run(id, inputs="rr", conditions=MAZE, day=1, ms=None, series=""):
    counter = RunCounter(conditions)
    for key in inputs:
        counter.feed(Input(key))
    logs = tuple(log._replace(elapsed_ms=ms) for log in counter.logs)
    outcome, time = outcome_of(counter.timeline.state.status), f"2026-03-{day:02}T12:00:00Z"
    return Record(id, "pack", conditions, inputs, logs, outcome, time, time, series)


def save(store, *records, source="", resumable=False):
    for record in records:
        store.saver.offer(UnsavedRun(record, source, resumable))
    store.saver.flush()


def take_up(store):
    for unfinished in store.unfinished.free()[:1]:
        assert store.unfinished.claim(unfinished, 1)
        return store.unfinished.record_of(unfinished), unfinished.place
    return None


def ids(store):
    return [document["id"] for document in store.documents()]


def refused(complaint):
    return pytest.raises(InputError, match=re.escape(complaint))


def execute(store, statement):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def new_archive(tmp_path):
    opened = []

    def open_archive(**options):
        opened.append(RunStore(tmp_path / "not" / "yet" / "made", **options))
        return opened[-1]

    yield open_archive
    for store in opened:
        store.close()


@pytest.fixture
def store(new_archive):
    return new_archive()


@pytest.fixture
def damaged(store):
    store.path.parent.mkdir(parents=True)
    store.path.write_bytes(JUNK)
    return store


def kept_aside(store):
    return [path.read_bytes() for path in store.path.parent.glob("runs-damaged-*.sqlite3")]


@pytest.mark.parametrize("written", [True, False])
def test_the_best_score_is_of_other_like_runs_whether_written_yet_or_not(store, monkeypatch, written):
    if not written:
        monkeypatch.setattr(saver, "write_record", None)
    save(store, run("won"), run("left", "r"), run("unlike", "rrrr", OTHER))
    assert len(store.saver.unsaved()) == (0 if written else 3)
    assert [store.best_score(MAZE.conditions_hash, but_for) for but_for in ("left", "won")] == [200, 0]


def test_like_runs_are_grouped_and_listed_newest_first(store):
    save(store, run("a", ms=10), run("b", day=2, ms=15), run("c", "r", day=3), run("h", "?", HINTED, day=4))
    save(store, run("x", "r", OTHER))
    assert [group.conditions_hash for group in store.groups_on(MAZE.levels_hash)] == [
        HINTED.conditions_hash,
        MAZE.conditions_hash,
    ]
    groups = store.group_of(MAZE), store.group_of(HINTED)
    assert [(group.runs, group.completed, group.mean_ms) for group in groups] == [(3, 2, 12), (1, 0, None)]
    assert [summary.id for summary in store.runs_of(MAZE.conditions_hash)] == ["c", "b", "a"]
    assert [(summary.id, summary.elapsed_ms) for summary in store.runs_of(MAZE.conditions_hash, 1, 1)] == [("b", 15)]


def test_a_run_is_found_by_its_id_or_by_a_beginning_that_is_its_alone(store):
    save(store, run("ab"), run("abc"), run("xyz"))
    assert [store.find(prefix)["id"] for prefix in ("ab", "abc", "x")] == ["ab", "abc", "xyz"]
    with refused("more than one run's id begins with a;"):
        store.find("a")
    for prefix in ("q", ""):
        with refused(f"there is no run {prefix};"):
            store.find(prefix)


def test_a_runs_levels_are_stored_once_and_not_in_each_run(store):
    save(store, run("a"), run("b"))
    assert [len(execute(store, f"SELECT * FROM {table}")) for table in ("runs", "level_sets")] == [2, 1]
    assert not any("S.E" in text for (text,) in execute(store, "SELECT document FROM runs"))


def test_the_newest_resumable_run_is_taken_up_once_its_game_has_ended_and_only_once(new_archive):
    save(first := new_archive(), left := run("left", "r"), source="maze.txt", resumable=True)
    save(first, run("given-up", "r", day=2))
    assert take_up(new_archive()) is None
    first.close()
    assert take_up(new_archive()) == (left, PackLevel("maze.txt"))
    assert take_up(new_archive()) is None


def test_the_lock_file_of_a_killed_game_holds_no_run(new_archive):
    save(first := new_archive(), left := run("left", "r"), source="caf\udce9.txt", resumable=True)
    (lock,) = (first.path.parent / "locks").iterdir()
    first.close()
    lock.touch()
    assert (take_up(new_archive()), lock.exists()) == ((left, PackLevel()), False)


def test_a_run_is_written_unasked_and_so_is_the_next(store, monkeypatch):
    written, write = threading.Semaphore(0), saver.write_record
    monkeypatch.setattr(saver, "_BATCH_S", 0.001)
    monkeypatch.setattr(saver, "write_record", lambda *arguments: (write(*arguments), written.release()))
    for id in "ab":
        store.saver.offer(UnsavedRun(run(id), "", False))
        assert written.acquire(timeout=30)
        store.saver.flush()


def test_closing_writes_what_is_still_waiting(store):
    store.saver.offer(UnsavedRun(run("a"), "", False))
    store.close()
    assert (store.saver.unsaved(), ids(store)) == ([], ["a"])


def test_a_failed_save_is_told_once_and_made_good_when_the_disk_has_room(store, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(saver, "write_record", full_disk)
        save(store, run("a"))
        save(store, run("b"))
    store.saver.flush()
    assert (ids(store), store.saver.unsaved()) == (["a", "b"], [])
    assert ["Cannot save: no space left on device." in news for news in store.news] == [True]


def test_saving_follows_a_database_that_another_game_has_set_aside(new_archive):
    save(store := new_archive(), run("a"))
    for path in list(store.path.parent.glob("runs.sqlite3*")):
        path.rename(path.with_name(f"old-{path.name}"))
    save(store, run("b"))
    assert (ids(new_archive()), list(store.news)) == (["b"], [])


@pytest.mark.parametrize(
    ("meet", "stored"),
    [
        (ids, []),
        (lambda store: save(store, run("a")), ["a"]),
        (lambda store: export_import.import_documents(store, [to_document(run("a"))]), ["a"]),
    ],
    ids=["reading", "saving", "importing"],
)
def test_whatever_meets_a_damaged_database_keeps_it_aside_and_says_so(damaged, meet, stored):
    meet(damaged)
    assert ["It is kept as runs-damaged-" in news for news in damaged.news] == [True]
    assert (kept_aside(damaged), ids(damaged)) == ([JUNK], stored)


def test_to_a_strict_reader_damage_is_an_error(damaged, new_archive):
    with refused("It is kept as"):
        ids(new_archive(strict=True))


def test_a_missing_table_is_damage(store):
    save(store, run("a"))
    store.close()
    execute(store, "DROP TABLE likenesses")
    assert (ids(store), len(kept_aside(store))) == (["a"], 1)


def test_a_database_that_another_game_has_already_replaced_is_not_set_aside(store):
    store.path.parent.mkdir(parents=True)
    repair(store.path)
    save(store, run("a"))
    repair(store.path)
    assert (ids(store), kept_aside(store)) == (["a"], [])


def test_a_newer_database_is_neither_written_nor_taken_for_damage(new_archive):
    save(first := new_archive(), run("a"))
    first.close()
    execute(first, "PRAGMA user_version = 99")
    save(game := new_archive(), run("b"))
    assert ["newer release" in news for news in game.news] == [True]
    with pytest.raises(InputError, match=f"^{re.escape(str(first.path))} is from a newer release"):
        ids(game)
    with refused("newer release"):
        export_import.import_documents(game, [to_document(run("c"))])
    assert execute(first, "SELECT id FROM runs") == [("a",)]


def test_a_new_database_waits_for_a_rival_that_is_writing_to_it(tmp_path):
    with closing(
        sqlite3.connect(path := tmp_path / "runs.sqlite3", isolation_level=None, check_same_thread=False)
    ) as rival:
        rival.execute("VACUUM")
        rival.execute("BEGIN IMMEDIATE")
        threading.Timer(0.1, rival.rollback).start()
        with closing(database.open_for_writing(path)) as connection:
            assert connection.execute("SELECT count(*) FROM runs").fetchone() == (0,)


def test_a_stored_run_that_is_no_json_costs_only_itself(store):
    save(store, run("a"), run("b"))
    execute(store, "UPDATE runs SET document = 'oops' WHERE id = 'a'")
    assert ids(store) == ["b"] and "1 run recovered, and 1 known to be lost" in store.news[0]


ROOMS = Pack("Rooms", (room("S.E"),), "count", from_rooms=True)


@pytest.mark.parametrize(
    "record",
    [
        run("a", "?r<", Conditions("traps", 1, ROOMS, 7, "live", 50, practice=True, hinted=True), ms=5),
        run("a", "rrr", Conditions("classic", 1, OTHER.pack, 2), series="daily/2026-03-01/1"),
    ],
    ids=["room", "maze"],
)
def test_every_condition_of_a_run_comes_back_from_its_document(record):
    assert verified(json.loads(json.dumps(to_document(record)))) == record


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ({"id": "caf\xe9"}, "id must be"),
        ({"id": "a" * 65}, "id must be"),
        ({"rules_version": None}, "rules_version is missing"),
        ({"format": 2}, "it is in format 2"),
        ({"elapsed_ms": 2**42 + 1}, "elapsed_ms must be at most"),
        ({"score": -(2**53) - 1}, "score must be at least"),
        ({"series": "daily/soon"}, "series must be"),
        ({"series": "endless/\u0661/1"}, "series must be"),
        ({"ended_at": "noon"}, "ended_at must be a time"),
        ({"observations": {"inputs": "rx"}}, "observations: input 2, 'x', is not an input"),
        ({"observations": {"inputs": ""}}, "there are no inputs"),
        ({"conditions": {"levels": []}}, "conditions: levels must hold"),
        ({"conditions": {"levels": [{}, {}]}, "game": "traps"}, "levels must hold"),
        ({"conditions": to_document(run("a"))["conditions"] | {"first_level": 2}}, "first_level must be at most 1"),
    ],
)
def test_a_malformed_record_is_refused_with_the_cause(keys, complaint):
    with refused(complaint):
        from_document(to_document(run("a")) | keys)


FOREIGN = {"id": "f", "pack": "P", "rules_version": 9, "outcome": "dead", "score": -(2**53)}
FOREIGN |= {"valid_moves": 1, "blocked_contacts": 2, "elapsed_ms": 2**42}


def test_a_run_under_unknown_rules_is_kept_as_it_came_and_grouped_by_its_rules(store):
    documents = [FOREIGN, FOREIGN | {"id": "g"}, FOREIGN | {"id": "h", "rules_version": 10}]
    assert [export_import.import_documents(store, documents) for _ in range(2)] == [3, 0]
    assert list(store.documents()) == documents
    assert sorted((group.runs, group.label.split(" (")[0]) for group in store.groups()) == [
        (1, "P, rules version 10"),
        (2, "P, rules version 9"),
    ]
    assert summary_of(FOREIGN) == ("f", "", "dead", -(2**53), 1, 2, 2**42)
    for rival in (FOREIGN | {"score": 1}, to_document(run("f"))):
        with pytest.raises(RecordRejected, match="a different run with this id"):
            export_import.import_documents(store, [rival])


def test_a_csv_row_needs_no_conditions_and_hides_a_formula_behind_a_quote():
    export_import.export_csv([FOREIGN | {"pack": '"=1'}], out := io.StringIO())
    assert out.getvalue().split("\n")[1] == f"""f,"'""=1",,9,dead,{-(2**53)},1,2,{2**42}""" + "," * 10


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (" \n", "runs.json: the file is empty"),
        ('"id","pack"', "this is a CSV export"),
        ("[\n{", "not valid JSON at line 2, column 2"),
        ("[" * 100_000, "nested too deeply"),
        ("5", "expected a list of records"),
        (json.dumps([FOREIGN, 5]), "record 2: expected a table"),
        (json.dumps(FOREIGN | {"score": 1.5}), "record 1 (f): score must be a whole number"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_file_that_is_no_export_is_refused_with_the_cause(tmp_path, text, complaint):
    (tmp_path / "runs.json").write_text(text)
    with refused(complaint):
        export_import.read_export(tmp_path / "runs.json")


def test_an_export_of_no_runs_reads_back_as_none(tmp_path):
    with (tmp_path / "runs.json").open("w") as file:
        export_import.export_json([], file)
    assert export_import.read_export(tmp_path / "runs.json") == []
