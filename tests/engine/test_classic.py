import ast
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiltmaze_tui
from tests.kit import ROOT, WHOLE_GAME
from tests.oracle import classic as oracle
from tiltmaze_tui import PackError, load_pack, new_game, solve, step

CLASSIC = load_pack()
SPELLINGS = ("{}", " {} ", "Arrow{}", "tilt {}", "tilt-{}")
directions = st.builds(str.format, st.sampled_from(SPELLINGS), st.sampled_from([*oracle.WAYS, "UP", "Left"]))
nonsense = st.sampled_from(["", " ", "north", "u", "upp", "jump up", "wait", None, 3, b"up", ["up"]])


def after(*commands):
    return reduce(step, commands, new_game(CLASSIC))


def test_the_oracle_imports_nothing():
    for path in (ROOT / "tests/oracle").glob("*.py"):
        assert not [
            node for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Import | ast.ImportFrom)
        ]


def test_the_oracle_confirms_the_mazes():
    assert (
        [oracle.distance(maze) for maze in oracle.MAZES] == [len(route) for route in oracle.ROUTES] == [8, 8, 8, 8, 6]
    )
    for maze in oracle.MAZES:
        assert maze["walls"] and maze["holes"] and not maze["walls"] & maze["holes"]
        assert oracle.obstacle(maze, maze["start"]) is oracle.obstacle(maze, maze["finish"]) is None
    assert reduce(oracle.step, WHOLE_GAME, oracle.opening())["status"] == "completed"


def test_the_shipped_mazes_are_the_oracles():
    for level, maze in zip(CLASSIC.levels, oracle.MAZES, strict=True):
        cells = {(r, c): letter for r, row in enumerate(level.rows, 1) for c, letter in enumerate(row, 1)}
        drawn = (
            {maze["start"]: "S", maze["finish"]: "E"}
            | dict.fromkeys(maze["walls"], "#")
            | dict.fromkeys(maze["holes"], "O")
        )
        assert cells == {(r, c): drawn.get((r, c), ".") for r in range(1, 6) for c in range(1, 6)}
    assert [len(solve(CLASSIC, number)) for number in range(1, 6)] == [8, 8, 8, 8, 6]


def test_five_finishes_make_a_thousand_and_leave_the_last_board():
    state = after(*WHOLE_GAME)
    assert (state.status, state.score, state.level, state.completed_levels, len(state.path)) == (
        "completed",
        1000,
        5,
        5,
        7,
    )
    assert step(state, "left") is state


def test_from_the_start_left_is_the_edge_and_up_a_hole():
    assert (after("left").last_failure, after("up").last_failure) == ("wall", "hole")
    assert (after("left", "left").status, after("left", "up").status) == ("playing", "deadlocked")


def test_restart_equals_a_fresh_game():
    assert after(*WHOLE_GAME[:10], "up", "up", "left", "left", "left", "restart") == new_game(CLASSIC) != after("right")


@given(
    st.integers(0, 38),
    st.lists(st.one_of(directions, directions, directions, nonsense, st.just("restart")), max_size=40),
)
def test_product_and_oracle_agree_on_any_commands(head, commands):
    ours, theirs = new_game(CLASSIC), oracle.opening()
    for command in WHOLE_GAME[:head] + commands:
        ours, theirs = step(ours, command), oracle.step(theirs, command)
        assert (ours.status, ours.level, ours.completed_levels) == (theirs["status"], theirs["level"], theirs["done"])
        assert (ours.score, ours.moves) == (200 * theirs["done"], len(theirs["path"]) - 1)
        assert (list(ours.path), (ours.row, ours.column)) == (theirs["path"], theirs["path"][-1])
        assert (ours.failures, ours.last_failure) == (len(theirs["failures"]), theirs["last"])


def test_a_pack_that_counts_failures_never_deadlocks(tmp_path):
    (tmp_path / "p.toml").write_text('failures = "count"\n[[level]]\nmap = "S.E"')
    state = reduce(step, ["up", "down", "left"], new_game(load_pack(tmp_path / "p.toml")))
    assert (state.status, state.failures) == ("playing", 3)


def test_a_very_long_path_compares_and_is_freed_without_recursion():
    assert after(*["right", "left"] * 20_000) == after(*["right", "left"] * 20_000)


def test_the_public_surface_is_as_documented():
    assert sorted(tiltmaze_tui.__all__) == [
        "PackError",
        "State",
        "check",
        "generate",
        "load_pack",
        "new_game",
        "solve",
        "step",
    ]
    with pytest.raises(PackError, match="has no level 6"):
        solve(CLASSIC, 6)
