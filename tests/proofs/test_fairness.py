"""Conditions 1, 3 and 4 of docs/fairness.md, and that each rejects a broken room."""

import pytest

from tests.kit import SHIPPED_ROOMS, TRIALS, room, states_of
from tiltmaze_tui.engine.stream import Stream
from tiltmaze_tui.engine.traps.kinds.floors import Rockfall
from tiltmaze_tui.engine.traps.room import Room
from tiltmaze_tui.proofs.fairness import check_level
from tiltmaze_tui.view.board.geometry import Size
from tiltmaze_tui.view.board.layers import MARK_SHAPES
from tiltmaze_tui.view.board.tiles import room_sprite
from tiltmaze_tui.view.frame import view_of


def broken_rules(level, **options):
    return {(problem.rule, problem.trap) for problem in check_level("traps", level, **options)}


@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
def test_every_shipped_room_passes_with_nothing_unproved(level):
    assert check_level("traps", level) == []


@pytest.mark.parametrize("level", SHIPPED_ROOMS, ids=lambda level: level.name)
def test_under_random_input_a_mark_is_drawn_on_each_cell_for_its_whole_warning(level):
    for seed in range(4):
        stream = Stream(seed)
        states = states_of(level, "".join(stream.pick("rrdduulRDUL" + "_" * 30) for _ in range(250)))
        for tick in range(1, len(states)):
            for cell, trap in states[tick].world.hot - states[tick - 1].world.hot:
                warning = level.traps[trap].warning_ms // 20
                assert tick > warning
                for state in (*states[tick - warning : tick : 6], states[tick - 1]):
                    for size in (Size(3, 1), Size(4, 2)):
                        lines = room_sprite(view_of(state), level.grid.place(cell), size)
                        assert any(
                            ink == "mark" and text[0] in MARK_SHAPES.values() for line in lines for text, ink in line
                        )


@pytest.mark.parametrize("fault", ["beside the mark", "early"])
def test_a_trap_that_cheats_is_rejected(monkeypatch, fault):
    if fault == "early":
        monkeypatch.setattr(
            Rockfall, "warn", lambda self, scene, cells: scene.timers.append((20, 1, self.index, cells))
        )
    else:
        monkeypatch.setattr(Rockfall, "fire", lambda self, scene, cells: self.burn(scene, (cells[0] - 1,)))
    Room.of.cache_clear()
    assert ("announced", 1) in broken_rules(TRIALS["rockfall"])
    Room.of.cache_clear()


def test_two_kinds_with_one_sound_are_rejected():
    level = room("S......E ........", {"kind": "crumble", "at": [1, 2]}, {"kind": "mine", "at": [1, 6]})
    assert broken_rules(level) == {("sound", 2)}


def test_a_room_larger_than_the_screen_is_rejected():
    assert broken_rules(room("S" + "." * 40 + "E", {"kind": "crumble", "at": [1, 2]})) == {("on-screen", None)}


@pytest.mark.parametrize(
    ("warning_ms", "rules"), [(100, {"reaction"}), (220, {"reaction"}), (360, {"reaction"}), (420, set())]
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


def test_a_room_too_large_to_prove_is_unproved_and_never_passed():
    assert broken_rules(TRIALS["echo"], budget=50) == {("unproved", None)}
