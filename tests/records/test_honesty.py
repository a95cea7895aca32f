"""A record is what it says."""

import json

import pytest

from tests.kit import ROOT, TRIALS, WHOLE_GAME, obey, pass_time, playlist_of, stored, tiltmaze
from tiltmaze_tui.storage.runs.export_import import import_documents
from tiltmaze_tui.storage.runs.record_json import RecordRejected, verified


def verify(tmp_path, *records):
    (tmp_path / "in.json").write_text(json.dumps(records))
    return tiltmaze("runs", "verify", tmp_path / "in.json")


def with_time(run, milliseconds):
    logs = [log | {"elapsed_ms": milliseconds} for log in run["observations"]["levels"]]
    return run | {"elapsed_ms": milliseconds * len(logs), "observations": run["observations"] | {"levels": logs}}


def test_a_live_run_takes_as_long_as_its_ticks(new_game):
    obey(game := new_game(playlist_of(TRIALS["spikes"])), "wait")
    for _ in range(7):
        pass_time(game, 260)
        obey(game, "menu")
        game.press("escape")
        obey(game, "wait", every_ms=5000)
    (run,) = stored(game)
    assert len(verified(run).inputs) == 91
    with pytest.raises(RecordRejected, match="its 91 live ticks take 1820 ms, but its time is 1 ms"):
        verified(with_time(run, 1))


def test_a_run_of_no_time_sets_no_best_and_an_import_renames_nothing(new_game):
    obey(game := new_game(), *WHOLE_GAME, every_ms=100)
    (run,), store = stored(game), game.context.store
    import_documents(store, [with_time(run, 0) | {"id": "x", "conditions": run["conditions"] | {"title": "Mine now"}}])
    (group,) = store.groups()
    assert (group.runs, group.least_ms, group.label) == (2, run["elapsed_ms"], "Classic")


@pytest.mark.parametrize("rules", [{"rules_version": "1"}, {"rules_version": " 1.0"}, {"game": "Classic"}])
def test_known_rules_written_another_way_are_verified(tmp_path, rules):
    run = next(run for run in json.loads((ROOT / "tests/golden/export-1.json").read_text()) if run["game"] == "classic")
    assert verify(tmp_path, run | rules).returncode == 0
    assert "score is 9999" in verify(tmp_path, run | rules | {"score": 9999}).stderr
    assert tiltmaze("runs", "import", tmp_path / "in.json").returncode == 1
