"""What a run's inputs add up to, what makes two runs alike, and what verification refuses."""

from dataclasses import replace

import pytest

from tests.kit import by_turns, room
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.observations import ObservationKind
from tiltmaze_tui.records.record import Conditions, LevelLog, Record, RunCounter, outcome_of
from tiltmaze_tui.records.verification import differences, discrepancy

MAZES = Conditions("classic", 1, Pack("Mazes", (room("S.E"), room("S..E"))))
ROOM = Conditions("traps", 1, Pack("Rooms", (room("S..E O...", {"kind": "spikes", "at": [1, 3]}),), "count"))


def but(conditions, **changes):
    return replace(conditions, **changes)


def observed(conditions, inputs):
    counter = RunCounter(conditions)
    for key in inputs:
        counter.feed(Input(key))
    return counter


def record_of(conditions, inputs):
    counter = observed(conditions, inputs)
    outcome = outcome_of(counter.timeline.state.status)
    return Record("id", "pack", conditions, inputs, tuple(counter.logs), outcome, "", "")


def test_in_a_room_a_failure_is_a_new_place_key_and_obstacle():
    counter = observed(ROOM, by_turns("uulddru"))
    assert counter.logs == [LevelLog(valid_moves=1, wall_contacts=4, hole_contacts=2, failures=4)]
    assert counter.timeline.state.moves == 1


@pytest.mark.parametrize("script", ["rr..", "r..r."])
def test_a_death_is_counted_once(script):
    assert observed(ROOM, by_turns(script)).logs == [LevelLog(valid_moves=2, deaths=1)]


def test_hints_and_undos_are_counted_and_a_redo_is_not():
    assert observed(but(MAZES, practice=True), "?r<><??").logs == [LevelLog(valid_moves=1, hints=3, undos=2)]


def test_waiting_out_a_beat_is_no_step_for_undo():
    state = observed(but(ROOM, practice=True), by_turns("r_") + "<").timeline.state
    assert (state.place, state.ticks) == ((1, 1), 0)


@pytest.mark.parametrize(("inputs", "number"), [("rrrrr<", 6), ("r.", 2), ("rR", 2)])
def test_classic_takes_no_wait_no_jump_and_no_undo_of_the_last_finish(inputs, number):
    assert f"input {number} " in discrepancy(record_of(but(MAZES, practice=True), inputs))


def test_the_path_and_the_visited_cells_include_the_start():
    state = observed(but(MAZES, first_level=2), "rr").timeline.state
    assert (list(state.path), set(state.visited)) == ([(1, 3), (1, 2), (1, 1)], {(1, 1), (1, 2), (1, 3)})


def test_a_log_gives_the_rubric_every_count():
    assert LevelLog(9, 5, 3, 2, 4, 7, 8, True).counts() == {
        ObservationKind.MOVE: 9,
        ObservationKind.CONTACT: 2,
        ObservationKind.REPEATED_CONTACT: 6,
        ObservationKind.FINISH: 1,
        ObservationKind.DEATH: 4,
        ObservationKind.HINT: 7,
        ObservationKind.UNDO: 8,
        ObservationKind.TIME: 0,
    }


@pytest.mark.parametrize(("times", "total"), [((0, 30), 30), ((None, 30), None)])
def test_a_runs_time_is_the_sum_of_its_levels_if_all_are_known(times, total):
    logs = tuple(LevelLog(elapsed_ms=time) for time in times)
    assert record_of(MAZES, "r")._replace(logs=logs).elapsed_ms == total


@pytest.mark.parametrize(
    ("conditions", "possible"),
    [
        (but(ROOM, pace="live", speed=50), True),
        (ROOM, True),
        (but(ROOM, speed=50), False),
        (but(MAZES, speed=75), False),
        (but(MAZES, pace="live"), False),
        (but(ROOM, pack=Pack("Rooms", ROOM.pack.levels, "deadlock")), False),
    ],
)
def test_only_conditions_that_a_game_offers_verify(conditions, possible):
    assert (discrepancy(record_of(conditions, "r")) is None) is possible


@pytest.mark.parametrize(("pace", "possible"), [("live", True), ("turns", False)])
def test_a_move_within_a_beat_verifies_only_in_live_play(pace, possible):
    assert (discrepancy(record_of(but(ROOM, pace=pace), "r_d")) is None) is possible


def test_a_wrong_count_is_named_by_its_levels_number_in_the_pack():
    record = record_of(but(MAZES, first_level=2), "r")._replace(logs=(LevelLog(valid_moves=2),))
    assert discrepancy(record).startswith("level 2 has valid_moves 2")


def test_runs_differ_by_exactly_the_conditions_that_were_changed():
    assert differences(ROOM, but(ROOM, first_level=7)) == []
    assert differences(ROOM, but(ROOM, pace="live", speed=50, hinted=True, practice=True)) == [
        "pace: turns against live",
        "speed: 100% against 50%",
        "assists: none against hint, practice",
    ]


def test_the_hashes_that_group_stored_runs_do_not_change():
    assisted = but(ROOM, pace="live", speed=50, hinted=True, practice=True)
    assert [(c.levels_hash, c.conditions_hash) for c in (MAZES, but(MAZES, first_level=2), assisted)] == [
        ("6dfff759702294d8", "7654518158845ff5"),
        ("c14fdab96b22355b", "b98de6afd45661d5"),
        ("6f666603776bfa97", "b51ecfc94e937661"),
    ]


def test_a_label_tells_unlike_runs_apart():
    assert MAZES.label == "Mazes"
    assert but(MAZES, first_level=2, hinted=True).label == "Mazes, from level 2, hint"
    assert but(ROOM, pace="live", speed=50).label == "Rooms: Level 1, live, 50% speed"


def test_gates_alone_or_rubble_alone_make_the_trap_game():
    levels = room("S..E", gate=[{"at": [1, 3], "plates": [1, 2]}]), room("S#E", rubble=[1, 2]), room("S.E")
    assert [Pack("", (level,)).game for level in levels] == ["traps", "traps", "classic"]
