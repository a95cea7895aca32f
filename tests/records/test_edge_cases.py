import io
import json

import pytest

from tests.kit import ROOT, WHOLE_GAME, obey, stored, tiltmaze
from tests.oracle.classic import ROUTES
from tiltmaze_tui.engine.observations import ObservationKind
from tiltmaze_tui.engine.rubric import RUBRICS
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.pages.page_text import block_lines
from tiltmaze_tui.pages.records import reports
from tiltmaze_tui.storage.runs import export_import


def logs(document, key):
    return [log[key] for log in document["observations"]["levels"]]


def test_1_a_blocked_first_input_is_one_contact_and_one_failure(new_game):
    obey(game := new_game(), "up")
    (run,) = stored(game)
    assert (run["blocked_contacts"], logs(run, "hole_contacts"), logs(run, "failures"), run["valid_moves"]) == (
        1,
        [1],
        [1],
        0,
    )


def test_2_the_same_blocked_input_ten_times_is_ten_contacts_and_one_failure(new_game):
    obey(game := new_game(), *["left"] * 10)
    (run,) = stored(game)
    assert (logs(run, "wall_contacts"), logs(run, "failures"), run["outcome"]) == ([10], [1], "incomplete")


def test_3_the_clock_starts_at_a_levels_first_input_and_stops_on_arrival(new_game, clock):
    game = new_game()
    for route in ROUTES:
        clock.now += 5000
        obey(game, *route, every_ms=100)
    clock.now += 5000
    game.close()
    assert logs(stored(game)[0], "elapsed_ms") == [700, 700, 700, 700, 500]


def test_4_restart_keeps_the_attempt_and_a_run_with_no_input_leaves_none(new_game):
    game = new_game()
    obey(game, "restart", "status", "restart", "right", "restart", "left", "up", "restart", every_ms=1)
    game.close()
    assert [run["outcome"] for run in stored(game)] == ["incomplete", "deadlocked"]


@pytest.mark.parametrize("away", ["pause", "boss", "menu", "unfocused", "closed"])
def test_5_pause_boss_key_menus_and_time_away_are_not_counted(new_game, clock, away):
    game = new_game()
    obey(game, "right", "up", every_ms=100)
    if away == "unfocused":
        game.set_absent(away, True)
    else:
        game.close() if away == "closed" else game.obey(away)
    clock.now += 60_000
    if away == "closed":
        game = new_game(None)
        clock.now += 60_000
        obey(game, "status", "up")
    game.pages.close()
    game.set_absent(away, False)
    game.obey(away if away in ("pause", "boss") else "status")
    obey(game, "down", every_ms=100)
    assert stored(game)[0]["elapsed_ms"] == 200


def test_6_input_after_completion_changes_nothing(new_game):
    obey(game := new_game(), *WHOLE_GAME, every_ms=10)
    before = stored(game)
    obey(game, "left", "up", "hint", "undo", every_ms=10)
    game.close()
    assert stored(game) == before and before[0]["score"] == 1000


def test_7_the_next_level_is_the_same_run_and_another_choice_a_new_one(new_game):
    obey(game := new_game(), *WHOLE_GAME[:9], every_ms=1)
    game.open(open_playlist("classic", 5))
    obey(game, "up", every_ms=1)
    assert [(logs(run, "valid_moves"), run["conditions"]["first_level"]) for run in stored(game)] == [
        ([8, 1], 1),
        ([1], 5),
    ]


def test_8_missing_time_is_unknown_null_or_empty_and_stays_out_of_averages(new_game):
    obey(piped := new_game(front="pipe"), *WHOLE_GAME, every_ms=10)
    (run,) = stored(piped)
    assert run["elapsed_ms"] is None and "time unknown" in " ".join(
        block_lines(reports.details(run, piped.context.store))
    )
    export_import.export_csv([run], sheet := io.StringIO())
    header, row = (line.split(",") for line in sheet.getvalue().splitlines())
    assert row[header.index("elapsed_ms")] == ""
    obey(timed := new_game(), *WHOLE_GAME, every_ms=100)
    stored(timed)
    (group,) = timed.context.store.groups()
    assert (group.runs, group.mean_ms, group.least_ms) == (2, 3300, 3300)


def test_9_only_the_first_finish_of_a_level_scores(new_game):
    game = new_game(practice=True)
    obey(game, *ROUTES[0], "undo", "up", "undo", "redo")
    assert game.card().score == stored(game)[0]["score"] == 200


def test_10_other_rules_versions_are_kept_labelled_and_neither_rescored_nor_compared(new_game, tmp_path):
    obey(game := new_game(), *WHOLE_GAME)
    (ours,) = stored(game)
    foreign = ours | {"id": "future", "rules_version": 7, "score": 4321, "observations": {"new": "shape"}}
    (tmp_path / "f.json").write_text(json.dumps([foreign]))
    assert tiltmaze("runs", "import", tmp_path / "f.json").returncode == 0
    assert foreign in stored(game) and new_game().card().best == "Best 1000"
    assert "rules version 7 (unknown to this release, not rescored)" in tiltmaze("runs", "show", "future").stdout
    compared = tiltmaze("runs", "compare", ours["id"], "future")
    assert compared.returncode == 1 and "Rules version: 1 against 7" in compared.stdout


@pytest.mark.parametrize("rubric", RUBRICS.values(), ids=lambda rubric: rubric.game)
def test_every_event_has_exactly_one_treatment_and_the_docs_give_it(rubric):
    assert sorted(row.event for row in rubric.rows) == sorted(ObservationKind)
    rows = "".join(f"| {row.event} | {row.condition} | {row.value} | {row.adds_up} |\n" for row in rubric.rows)
    section = (
        (ROOT / "docs/scoring.md").read_text().split(f"### {rubric.game.capitalize()}, version {rubric.version}\n")[1]
    )
    assert section.split("|---|---|---|---|\n")[1].split("\n\n")[0] + "\n" == rows


def test_an_assisted_or_partial_run_never_sets_the_best_of_a_full_one(new_game):
    for options, commands in (
        ({"level": 2}, WHOLE_GAME[8:]),
        ({}, [*WHOLE_GAME[:20], "hint"]),
        ({"practice": True}, WHOLE_GAME),
    ):
        obey(game := new_game(**options), *commands)
        assert stored(game) and new_game().card().best == ""
    obey(game := new_game(), *ROUTES[0], "restart")
    assert game.card().best == "Best 200"


def test_only_a_finished_run_sets_the_fewest_moves_and_the_least_time(new_game):
    obey(game := new_game(), "right", "restart", every_ms=10)
    assert stored(game) and game.context.store.groups()[0].fewest_moves is None
    obey(game, *WHOLE_GAME, every_ms=10)
    stored(game)
    (group,) = game.context.store.groups()
    assert (group.runs, group.fewest_moves, group.least_ms) == (2, 38, 330)
