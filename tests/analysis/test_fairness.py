"""Conditions 1, 3 and 4 of docs/fairness.md, and that each rejects a broken room."""

import pytest

from tests.kit import ROOT, SHIPPED_ROOMS, TRIALS, obey, playlist_of, room, states_of, stored
from tiltmaze_tui.analysis.fairness.check_level import CheckBudget, check_level
from tiltmaze_tui.analysis.naive_walk import play_by_turns
from tiltmaze_tui.analysis.room_search import RoomSearch
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.seeded_random import SeededRandom
from tiltmaze_tui.engine.traps.floors import Rockfall
from tiltmaze_tui.engine.world.state import Timer
from tiltmaze_tui.storage.levels.packs import load_pack
from tiltmaze_tui.storage.runs.record_json import verified
from tiltmaze_tui.view.art.letters.layers import MARK_SHAPES
from tiltmaze_tui.view.art.letters.room_cells import room_sprite
from tiltmaze_tui.view.snapshot import view_of
from tiltmaze_tui.view.window_size import Size


def broken_rules(level, **options):
    return {(problem.rule, problem.trap) for problem in check_level("traps", level, **options).problems}


@pytest.mark.parametrize("level", TRIALS.values(), ids=lambda level: level.name)
@pytest.mark.slow
def test_every_trial_is_proved(level):
    """The campaign takes longer, and is proved by .ci/run."""
    problems, proof, states = check_level("traps", level)
    assert problems == [] and proof in ("every tick", "every beat") and states > 100


@pytest.mark.slow
@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
def test_under_random_input_a_mark_is_drawn_on_each_cell_for_its_whole_warning(level):
    for seed in range(4):
        stream = SeededRandom(seed)
        states = states_of(level, "".join(stream.pick("rrdduulRDUL" + "_" * 30) for _ in range(250)))
        for tick in range(1, len(states)):
            for cell, trap in states[tick].world.hot - states[tick - 1].world.hot:
                warning = level.traps[trap].warning_ms // 20
                assert tick > warning
                for state in (*states[tick - warning : tick : 6], states[tick - 1]):
                    if view_of(state).is_shielded(level.grid.place(cell)):
                        # It is drawn as shielded, which must be true unless a tilt moves the shield.
                        left = view_of(state).mark_at(level.grid.place(cell)).fires_in_ms // 20
                        assert cell not in state.room.elapse(state.world, state.ball.cell, left)[1]
                        continue
                    for size in (Size(3, 1), Size(4, 2)):
                        lines = room_sprite(view_of(state), level.grid.place(cell), size)
                        assert any(
                            ink == "mark" and text[0] in MARK_SHAPES.values() for line in lines for text, ink in line
                        )


@pytest.mark.parametrize("fault", ["beside the mark", "early"])
def test_a_trap_that_cheats_is_rejected(monkeypatch, fault):
    if fault == "early":
        monkeypatch.setattr(
            Rockfall, "warn", lambda self, world, cells: world.timers.append(Timer(20, 1, self.index, cells))
        )
    else:
        monkeypatch.setattr(Rockfall, "fire", lambda self, world, cells: self.burn(world, (cells[0] - 1,)))
    Room.of.cache_clear()
    assert ("announced", 1) in broken_rules(TRIALS["rockfall"])
    Room.of.cache_clear()


def test_two_kinds_with_one_sound_are_rejected():
    level = room("S......E ........", {"kind": "crumble", "at": [1, 2]}, {"kind": "mine", "at": [1, 6]})
    assert broken_rules(level) == {("sound", 2)}


def test_a_room_larger_than_the_screen_is_rejected():
    assert broken_rules(room("S" + "." * 40 + "E", {"kind": "crumble", "at": [1, 2]})) == {("on-screen", None)}


@pytest.mark.parametrize(
    ("warning_ms", "rules"), [(100, {"reaction"}), (220, {"reaction"}), (360, {"reaction"}), (440, set())]
)
def test_a_warning_too_short_to_react_to_is_rejected(warning_ms, rules):
    trap = {"kind": "trapdoor", "warning_ms": warning_ms, "at": [[1, 3], [1, 4]], "trigger": [1, 2]}
    assert {rule for rule, _ in broken_rules(room("S....E ......", trap))} == rules


def test_a_long_warning_with_nowhere_to_go_is_rejected():
    dart = {"kind": "dart", "at": [1, 12], "direction": "left", "trigger": [1, 2], "warning_ms": 600}
    assert ("reaction", 1) in broken_rules(room("S..........# #######E####", dart))


def test_scenery_is_rejected_but_a_harmless_tool_is_not():
    assert broken_rules(room("S..E#.", {"kind": "spikes", "at": [1, 6]})) == {("scenery", 1)}
    assert broken_rules(room("S.OO.E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})) == set()


def test_a_room_that_cannot_be_finished_is_rejected():
    assert broken_rules(room("S.OO.E", {"kind": "crumble", "at": [1, 2]})) == {("finishable", None)}


@pytest.mark.slow
def test_a_room_too_large_to_solve_is_unproved_and_never_passed():
    assert broken_rules(TRIALS["echo"], budget=CheckBudget(50, 50, 50)) == {("unproved", None)}


@pytest.mark.parametrize(
    ("budget", "proof"),
    [(CheckBudget(), "every tick"), (CheckBudget(ticks=10), "every beat"), (CheckBudget(beats=3), "sampled")],
)
def test_a_room_gets_the_strongest_proof_that_fits_and_the_same_verdict_from_each(budget, proof):
    assert check_level("traps", TRIALS["dart"], budget)[:2] == ([], proof)
    assert broken_rules(CORNER, budget=budget) == {("reaction", 1)}


def corridor(*traps):
    return room("S........E", *({"kind": "spikes", "at": [[1, 6], [1, 7], [1, 8], [1, 9]]} | trap for trap in traps))


CORNER = room("S...#### ###.#### ###....E", {"kind": "trapdoor", "warning_ms": 240, "at": [2, 4], "trigger": [1, 4]})
UNFAIR = {
    "round a corner": CORNER,
    "under a slow mark": corridor({"warning_ms": 5000, "period_ms": 5200}, {"warning_ms": 240, "trigger": [1, 5]}),
    "after a long wait": corridor({"warning_ms": 240, "offset_ms": 8000}),
    **{
        f"released room {n}": load_pack(ROOT / "tests/golden/traps-1.toml").levels[n - 1]
        for n in (10, 13, 16, 17, 21, 33)
    },
}


@pytest.mark.parametrize("name", UNFAIR)
def test_an_unfair_room_is_rejected_with_commands_after_which_the_ball_cannot_live(new_game, name):
    problem = check_level("traps", UNFAIR[name]).problems[0]
    obey(game := new_game(playlist_of(UNFAIR[name]), front="json"), *problem.commands)
    state = game.session.state
    assert problem.rule == "reaction" and not RoomSearch(state.room).can_get_clear(state)
    assert ("tick" in problem.commands) == (name[-2:] in ("10", "13")) and verified(stored(game)[0])


def test_a_slow_mark_does_not_excuse_a_quick_one_on_the_same_cell():
    """The ball is caught at once, and not only 25 turns on, when the slow mark has run out."""
    assert check_level("traps", UNFAIR["under a slow mark"]).problems[0].commands == [
        "jump right",
        "jump right",
        "right",
    ]


def test_a_short_warning_is_fair_where_it_cannot_touch_the_ball():
    dart = {"kind": "dart", "warning_ms": 200, "at": [1, 1], "direction": "right", "trigger": [3, 3]}
    assert broken_rules(room("#...### ####### S.....E", dart, gate=[{"at": [3, 6], "plates": [1, 4]}])) == set()


def test_a_trap_that_can_only_strand_the_ball_is_no_scenery():
    dart = {"kind": "dart", "at": [2, 1], "direction": "right", "trigger": [5, 1]}
    boulder = {"kind": "boulder", "at": [1, 4], "direction": "down", "trigger": [4, 4]}
    level = room("###.#### #.....## ######## .S....E# .#######", dart, boulder, gate=[{"at": [4, 6], "plates": [2, 6]}])
    assert broken_rules(level) == set()


def test_to_be_cornered_by_water_in_plain_sight_is_not_unfair():
    assert (
        broken_rules(room("E#### .#### S....", {"kind": "flood", "at": [3, 2], "trigger": [3, 3], "warning_ms": 440}))
        == set()
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "skipped"),
    [("plate-a1", False), ("gate-1", False), ("jump", True), ("trigger-b", True), ("crumble-1", True)],
)
def test_a_room_that_can_be_finished_without_what_it_says_it_uses_fails_with_that_route(name, skipped):
    traps = {"kind": "crumble", "at": [2, 3]}, {"kind": "spikes", "at": [2, 5], "trigger": [2, 4]}
    level = room("S.....E ......#", *traps, gate=[{"at": [1, 6], "plates": [1, 2]}], uses=[name])
    problems = [problem for problem in check_level("traps", level).problems if problem.rule == "uses"]
    assert [play_by_turns(Room(level), problem.route).status for problem in problems] == ["completed"] * skipped


@pytest.mark.slow
def test_raised_values_and_unknown_words_are_reported_and_still_load():
    traps = {"kind": "spikes", "at": [2, 3], "period_ms": 400}, {"kind": "echo", "delay_ms": 200, "trigger": [1, 3]}
    level = room("S...E .....", *traps, intro="{wait} or {hop}. {show ^}", uses="trigger z")
    said = " ".join(problem.message for problem in check_level("traps", level).problems)
    assert (
        "period_ms = 400, and plays as if it were 800" in said and "delay_ms = 200, and plays as if it were 600" in said
    )
    assert "its intro has {hop}," in said and said.count("its intro") == 1 and "uses names trigger-z" in said
