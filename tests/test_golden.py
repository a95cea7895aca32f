"""What a release has stored must open in every later one. The files in tests/golden are never rewritten."""

import csv
import io
import json
import shutil
from contextlib import closing
from datetime import date

import pytest

from tests.kit import ROOT, contains, exported, states_of, tiltmaze
from tiltmaze_tui import load_pack
from tiltmaze_tui.engine.level import digest
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.generators.endless import endless_pack
from tiltmaze_tui.generators.mazes import generate_maze
from tiltmaze_tui.host import leaderboard
from tiltmaze_tui.host.host_folder import HostFolder
from tiltmaze_tui.records.places import EndlessStage
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.view.snapshot import view_of

GOLDEN = ROOT / "tests/golden"
EXPORT = json.loads((GOLDEN / "export-1.json").read_text())
FACTS = json.loads((GOLDEN / "facts-1.json").read_text())


@pytest.fixture
def old_home(home):
    home.mkdir()
    shutil.copy(GOLDEN / "runs-1.sqlite3", home / "runs.sqlite3")


def test_the_database_opens_whole(old_home):
    assert contains(exported(), EXPORT)
    sheets = tiltmaze("runs", "export", "--format", "csv").stdout, (GOLDEN / "export-1.csv").read_text(encoding="utf-8")
    assert contains(*(list(csv.DictReader(io.StringIO(sheet))) for sheet in sheets))


def test_its_bests_still_count_and_its_unfinished_run_is_taken_up(old_home, new_game):
    assert new_game().card().best == "Best 1000"
    assert new_game("trials", 4, chosen_pace="turns").card().best.startswith("Best 5")
    assert (new_game(None).card().score, new_game(None).card().score) == (200, 0)


def test_the_export_verifies_and_imports():
    assert tiltmaze("runs", "verify", GOLDEN / "export-1.json").returncode == 0
    assert tiltmaze("runs", "import", GOLDEN / "export-1.json").returncode == 0
    assert contains(exported(), EXPORT)


def test_the_pack_the_share_code_and_the_settings_open():
    assert [level.version for level in load_pack(GOLDEN / "pack-1.toml").levels] == FACTS["pack versions"]
    assert load_pack(FACTS["share code"]).levels[0] == load_pack(GOLDEN / "pack-1.toml").levels[0]
    settings = Settings(GOLDEN / "settings-1.toml")
    assert settings.problems == [] and contains(settings.values, FACTS["settings"])
    assert settings.keymap.names["f5"] == "restart"


def test_a_record_with_undone_moves_and_its_levels_idea_come_back_whole():
    (record,) = json.loads((GOLDEN / "export-1-undone.json").read_text())
    assert record["kept_moves"] < record["valid_moves"] and record["conditions"]["levels"][0]["idea"]
    assert tiltmaze("runs", "import", GOLDEN / "export-1-undone.json").returncode == 0
    assert contains(exported(), [record])


def behaviour(level):
    """A hash of what the player sees, tick by tick, under seeded input."""
    seen = []
    for seed in range(6):
        stream = SeededRandom(seed)
        for state in states_of(level, "".join(stream.pick("rrrdduulRRDUL." + "_" * 20) for _ in range(300))):
            view = view_of(state)
            marks = [(warning.mark, warning.cells, warning.fires_in_ms) for warning in view.warnings]
            seen.append((view.ball, view.status, view.ground.rows, sorted(view.hazards), sorted(marks)))
            seen += [(marble.id, marble.cells, view.jumps) for marble in view.loose]
    return digest(seen)


def test_traps_behave_as_under_rules_version_1():
    assert {level.name: behaviour(level) for level in load_pack(GOLDEN / "pack-1.toml").levels} == FACTS["behaviour"]


def test_a_seed_gives_the_maze_that_it_always_gave():
    found = {f"endless {n}": endless_pack(EndlessStage("mazes", 5, n)).levels[0].version for n in (1, 4, 9)}
    for difficulty in ("easy", "normal", "hard"):
        for seed in (0, 1, -7, 2**70):
            found[f"maze {difficulty} {seed}"] = digest(generate_maze(21, 14, seed, difficulty).rows)
    assert contains(FACTS["generated"], found)


def test_a_pack_a_share_code_and_a_record_with_marbles_open_and_play_as_they_did():
    facts, pack = json.loads((GOLDEN / "facts-2.json").read_text()), load_pack(GOLDEN / "pack-2.toml")
    assert {level.version: behaviour(level) for level in pack.levels} == facts["behaviour"]
    assert load_pack(facts["share code"]).levels == pack.levels[:1]
    assert tiltmaze("runs", "import", GOLDEN / "export-1-marbles.json").returncode == 0
    assert contains(exported(), json.loads((GOLDEN / "export-1-marbles.json").read_text()))


def test_a_hosts_folder_opens_with_its_limits_names_bars_and_sealed_and_waiting_runs(tmp_path):
    host_folder, profile = HostFolder(shutil.copytree(GOLDEN / "host-1", tmp_path / "house")), "ab" * 32
    assert (host_folder.limits.games, host_folder.is_barred("cd" * 32), host_folder.is_barred(profile)) == (
        60,
        True,
        False,
    )
    assert host_folder.name_of(profile) == "Zoë"
    assert leaderboard.entries(host_folder, date(2027, 1, 4), profile) == []  # its entry is on another puzzle
    with pytest.raises(ValueError, match="taken"):
        host_folder.take_name("ef" * 32, "ZOË")
    with closing(store := RunStore(host_folder.profiles / profile, strict=True)):
        store.examine(every_run=True)
        assert [run["outcome"] for run in store.documents()] == ["completed", "completed", "incomplete"]
        assert not store.news and list(store.finished_days()) == [date(2027, 1, 4)]


@pytest.mark.slow
def test_a_pack_codes_and_a_daily_with_the_later_pieces_open_and_play_as_they_did():
    facts, pack = json.loads((GOLDEN / "facts-3.json").read_text()), load_pack(GOLDEN / "pack-3.toml")
    assert {level.version: behaviour(level) for level in pack.levels} == facts["behaviour"]
    for code, version in facts["share codes"].items():
        assert load_pack(code).levels[0].version == version
    assert {code[:5] for code in facts["share codes"]} == {"tilt3", "tilt4"}
    assert tiltmaze("runs", "import", GOLDEN / "export-1-daily-3.json").returncode == 0
    assert contains(exported(), json.loads((GOLDEN / "export-1-daily-3.json").read_text()))
