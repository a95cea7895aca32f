import copy
import csv
import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.kit import TRIALS, WHOLE_GAME, obey, playlist_of, room, stored
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.packs import parse_pack
from tiltmaze_tui.storage.runs import export_import
from tiltmaze_tui.storage.runs.record_json import RecordRejected, verified
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.storage.text import InputError


@pytest.fixture
def runs(new_game):
    game = new_game(chosen_pace="turns")
    obey(game, "left", *WHOLE_GAME, every_ms=50)
    game.open(playlist_of(TRIALS["dart"]))
    obey(game, *["right"] * 6, every_ms=50)
    return stored(game)


def changed(document, path, value):
    document = target = copy.deepcopy(document)
    for key in path[:-1]:
        target = target[key]
    target[path[-1]] = value
    return document


def paths(value, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*path, key)
        yield from paths(item, (*path, key))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_comes_back_whole_and_twice_adds_nothing(runs, tmp_path, encoding):
    export_import.export_json(runs, text := io.StringIO())
    (tmp_path / "runs.json").write_text(
        f"```json\n{text.getvalue().replace(': 1000,', ': 1000.0,')}```", encoding=encoding, newline="\r\n"
    )
    elsewhere = RunStore(tmp_path / "elsewhere")
    assert [
        export_import.import_documents(elsewhere, export_import.read_export(tmp_path / "runs.json")) for _ in range(2)
    ] == [
        2,
        0,
    ]
    assert list(elsewhere.documents()) == runs


@pytest.mark.parametrize(
    ("run", "path", "value", "complaint"),
    [
        (0, ["score"], 1200, "score is 1200"),
        (0, ["valid_moves"], 30, "valid_moves is 30"),
        (0, ["blocked_contacts"], 0, "blocked_contacts is 0"),
        (0, ["elapsed_ms"], 5, "elapsed_ms is 5"),
        (0, ["observations", "levels", 0, "wall_contacts"], 0, "level 1 has wall_contacts 0, but its inputs give 1"),
        (0, ["observations", "inputs"], "r", "counts for 5 levels"),
        (0, ["observations", "inputs"], "lur", "input 3 .right. could not have been made"),
        (0, ["observations", "inputs"], "r<", "input 2 .undo. could not have been made"),
        (0, ["conditions", "levels", 0, "map", 0], "..#OE", "level 1's version"),
        (0, ["conditions", "pace"], "live", "cannot occur together"),
        (0, ["conditions", "assists"], ["hint"], "assists"),
        (1, ["outcome"], "completed", "its inputs give dead"),
        (1, ["observations", "inputs"], "r_r", "input 3 .right. could not have been made"),
        (1, ["conditions", "levels", 0, "trap", 0, "warning_ms"], 620, "its inputs give"),
    ],
)
def test_a_record_that_does_not_follow_from_its_inputs_is_rejected(runs, run, path, value, complaint):
    verified(runs[run])
    with pytest.raises(RecordRejected, match=complaint):
        verified(changed(runs[run], path, value))


@settings(suppress_health_check=list(HealthCheck), max_examples=300)
@given(st.data())
def test_no_mangled_record_raises_anything_but_a_refusal(runs, tmp_path, data):
    run = data.draw(st.sampled_from(runs))
    value = data.draw(st.sampled_from([None, True, -1, 10**30, 1.5, "", "x\ud800", [], [[]], {}, {"a": 1}]))
    (tmp_path / "m.json").write_text(json.dumps([changed(run, data.draw(st.sampled_from(list(paths(run)))), value)]))
    try:
        export_import.import_documents(
            store := RunStore(tmp_path / "m"), export_import.read_export(tmp_path / "m.json")
        )
    except InputError as error:
        assert "record 1" in str(error)
    else:
        export_import.export_csv(store.documents(), io.StringIO())


def test_a_bad_import_names_the_record_and_changes_nothing(runs, tmp_path):
    elsewhere = RunStore(tmp_path / "elsewhere")
    with pytest.raises(RecordRejected, match=rf"record 2 \({runs[1]['id']}\): score is 9"):
        export_import.import_documents(elsewhere, [runs[0], runs[1] | {"score": 9}])
    with pytest.raises(RecordRejected, match=r"record 2 .*a different run with this id"):
        export_import.import_documents(elsewhere, [runs[0], runs[1] | {"id": runs[0]["id"]}])
    assert list(elsewhere.documents()) == []


def test_a_run_exported_twice_keeps_its_longer_telling(new_game, tmp_path):
    obey(game := new_game(), "right")
    early = stored(game)
    obey(game, "up")
    elsewhere = RunStore(tmp_path / "elsewhere")
    assert [export_import.import_documents(elsewhere, export) for export in (early, stored(game), early)] == [1, 1, 0]
    assert list(elsewhere.documents()) == stored(game)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "'); DROP TABLE runs; --"])
def test_a_name_stays_text_in_sql_and_in_a_spreadsheet(new_game, name):
    obey(game := new_game(Playlist(PackLevel(), Pack(name, (room("S.E", name=name),)))), "right")
    assert stored(game)[0]["conditions"]["levels"][0]["name"] == name
    export_import.export_csv(stored(game), sheet := io.StringIO())
    (row,) = csv.DictReader(io.StringIO(sheet.getvalue()))
    assert (
        row["pack"] == row["level_names"]
        and row["pack"].startswith("'")
        and row["pack"].replace("'", "") == name.replace("'", "")
    )


def test_a_levels_version_follows_play_and_not_names_or_line_ends():
    versions = [parse_pack(text, "").levels[0].version for text in ("S.E\n...", "Title\n\ns,.,e\n.,.,.", "S.E\n..#")]
    assert versions[0] == versions[1] != versions[2]


@pytest.mark.parametrize("theirs", [["right", "right"], ["right", "right", "up"], ["left"]], ids=len)
def test_an_import_never_replaces_a_run_with_one_that_went_another_way(new_game, theirs):
    obey(game := new_game(), "right", "up", "restart", *theirs)
    ours, other = before = stored(game)
    with pytest.raises(RecordRejected, match="a different run with this id"):
        export_import.import_documents(game.context.store, [other | {"id": ours["id"]}])
    assert stored(game) == before
