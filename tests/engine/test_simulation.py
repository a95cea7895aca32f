from dataclasses import replace

import pytest

from tests.kit import TRIALS, by_turns, room, states_of
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.view.snapshot import view_of


def last(level, script):
    return view_of(states_of(level, by_turns(script))[-1])


def move_ticks(inputs):
    states = states_of(room("S.........E ..........."), inputs)
    return [tick for tick in range(1, len(states)) if states[tick].ball.cell != states[tick - 1].ball.cell]


def test_key_repeat_outruns_nothing():
    assert move_ticks("r" * 35) == [1, 11, 21, 31]


def test_a_resting_ball_moves_on_the_next_tick():
    assert move_ticks("_" * 13 + "r__") == [14]


def test_only_the_newest_early_key_waits_and_wait_cancels_it():
    assert move_ticks("rrrd" + "_" * 40) == [1, 11]
    assert states_of(room("S..E ...."), "rrrd" + "_" * 40)[-1].place == (2, 2)
    assert move_ticks("rr." + "_" * 40) == [1]


@pytest.mark.parametrize(
    ("rows", "ball", "failure"),
    [
        ("SO..E", (1, 3), None),
        ("S#..E", (1, 1), "wall"),
        ("S.#.E", (1, 1), "wall"),
        ("SOO.E", (1, 1), "hole"),
        ("E..S", (1, 4), "wall"),
    ],
)
def test_a_jump_clears_a_hole_but_no_wall_and_nothing_but_a_trap_kills(rows, ball, failure):
    view = last(room(rows), "R")
    assert (view.ball, view.last_failure, view.status) == (ball, failure, "playing")


def test_a_jump_clears_a_hazard_and_a_step_into_it_kills():
    level = room("S...E", {"kind": "saw", "at": [1, 2], "direction": "up"})
    assert (last(level, "R").status, last(level, "r").status) == ("playing", "dead")


def test_there_are_eleven_kinds_nine_marks_and_ten_sounds():
    traits = [kind.traits for kind in TRAPS.values()]
    assert (len(traits), len({t.mark for t in traits}), len({t.sound for t in traits})) == (11, 9, 10)
    assert set(TRIALS) == set(TRAPS)


@pytest.mark.parametrize(
    ("rows", "trap", "script", "ground"),
    [
        ("S...E", {"kind": "crumble", "at": [1, 2]}, "rr....", "SO..E"),
        ("S...E", {"kind": "trapdoor", "at": [1, 4], "trigger": [1, 2]}, "rl...", "S..OE"),
        ("S...E", {"kind": "trapdoor", "at": [1, 4], "trigger": [1, 2]}, "rl........", "S...E"),
        ("S..O.E", {"kind": "rockfall", "at": [[1, 3], [1, 4]], "trigger": [1, 2]}, "r....", "S.#..E"),
        ("S..OO.E", {"kind": "boulder", "at": [1, 3], "direction": "right", "trigger": [1, 2]}, "r.....", "S...O.E"),
        ("S....#E", {"kind": "boulder", "at": [1, 3], "direction": "right", "trigger": [1, 2]}, "r.....", "S...##E"),
    ],
)
def test_traps_change_the_ground(rows, trap, script, ground):
    assert last(room(rows, trap), script).ground.rows == (ground,)


def test_a_dart_stops_at_cover_that_fell_during_its_warning():
    dart = {"kind": "dart", "at": [1, 6], "direction": "left", "trigger": [1, 2]}
    rock = {"kind": "rockfall", "warning_ms": 400, "at": [1, 3], "trigger": [1, 2]}
    assert last(room("S....#E", dart), "r...").status == "dead"
    assert last(room("S....#E", dart, rock), "r...").status == "playing"


def test_mines_chain_with_a_whole_warning_each_and_clear_rubble():
    level = room("S....#E", {"kind": "mine", "at": [1, 4]}, {"kind": "mine", "at": [1, 5]}, rubble=[1, 6])
    assert [(w.mark, w.fires_in_ms) for w in last(level, "RL..").warnings] == [("spark", 420)]
    assert last(level, "RL.....").ground.rows == ("S.....E",)


def test_a_saw_turns_at_obstacles_and_is_lost_through_a_trapdoor():
    saw = {"kind": "saw", "at": [2, 1], "direction": "right"}
    assert [next(iter(last(room("S..E ...#", saw), "." * n).hazards))[1] for n in (2, 4, 6, 8, 10)] == [1, 2, 3, 2, 1]
    door = {"kind": "trapdoor", "at": [2, 2], "trigger": [1, 2]}
    assert not last(room("S..E ...#", saw, door), "rl" + "." * 12).hazards


def test_a_flood_is_held_by_a_dam_and_flows_when_it_breaks():
    flood, mine = {"kind": "flood", "at": [1, 7]}, {"kind": "mine", "at": [1, 4]}
    level = room("S...#.. E######", flood, mine, rubble=[1, 5])
    assert set(last(level, "." * 15).hazards) == {(1, 6), (1, 7)}
    assert (1, 5) in last(level, "RL" + "." * 9).hazards


def test_a_gate_needs_all_plates_at_once_and_an_echo_can_hold_one():
    gate = [{"at": [1, 7], "plates": [[1, 2], [1, 6]]}]
    assert last(room("S......E", gate=gate), "rrrrrrr").ball == (1, 6)
    assert last(room("S......E", {"kind": "echo"}, gate=gate), "rrrrrrr").status == "completed"


@pytest.mark.parametrize(
    ("other", "ground"),
    [
        ({"kind": "mine", "at": [2, 3], "warning_ms": 300}, "S......E"),
        ({"kind": "crumble", "at": [1, 4], "warning_ms": 100}, "S.....#E"),
        ({"kind": "trapdoor", "at": [1, 5], "trigger": [2, 2], "warning_ms": 100, "strike_ms": 200}, "S....##E"),
    ],
    ids=["blown up during its warning", "the floor goes from under it", "the hole ahead shuts"],
)
def test_a_boulder_among_other_traps(other, ground):
    boulder = {"kind": "boulder", "at": [1, 3], "direction": "right", "trigger": [2, 2]}
    rows = "S......E ........" if other["kind"] == "mine" else "S.....#E ........"
    view = last(room(rows, boulder, other), "drl" + "." * 15)
    assert (view.ground.rows[0], dict(view.hazards)) == (ground, {})


def test_a_plate_under_the_start_is_down():
    assert last(room("S..E", gate=[{"at": [1, 3], "plates": [1, 1]}]), "rrr").status == "completed"


def test_a_gate_does_not_shut_on_the_ball():
    level = room("S...E", gate=[{"at": [1, 3], "plates": [1, 2], "open_ms": 0}])
    assert (last(level, "rr...").ground.rows, last(level, "rrr").ground.rows) == (("S...E",), ("S.#.E",))


@pytest.mark.parametrize("kind", TRIALS)
def test_skipping_quiet_ticks_equals_playing_them(kind):
    stream = SeededRandom(kind)
    for state in states_of(TRIALS[kind], "".join(stream.pick("rrrRud_____") for _ in range(150)))[::7]:
        world, struck = state.world, {}
        for _ in range(25):
            world, hit = state.room.elapse(world, state.ball.cell, 1)
            struck = hit | struck
        assert state.room.elapse(state.world, state.ball.cell, 25) == (world, struck)


def test_the_finish_wins_whatever_is_on_it():
    level = room("S.E#", {"kind": "dart", "at": [1, 4], "direction": "left", "trigger": [1, 2], "strike_ms": 1000})
    assert (1, 3) in last(level := replace(level, grid=room("S.E# ....").grid), "rd..").hazards
    assert last(level, "rd.ru").status == "completed"


def test_a_dart_is_armed_again_one_beat_after_its_strike_ends():
    dart = {"kind": "dart", "at": [2, 4], "direction": "left", "trigger": [1, 2], "strike_ms": 400}
    states = states_of(room("S..E ...#", dart), "r" + "_" * 130)
    begun = [tick for tick, state in enumerate(states) if state.room.fresh_warnings(state.world)]
    assert begun == [1, 61, 121]  # 30 ticks of warning, 20 of strike and 10 of rest
