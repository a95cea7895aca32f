import pytest

from tests.kit import by_turns, course_of, obey, room, states_of
from tiltmaze_tui.view.frame import view_of
from tiltmaze_tui.view.speech import words
from tiltmaze_tui.view.speech.danger import all_danger, danger, trap_guide
from tiltmaze_tui.view.speech.sentences import position


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("right", "Row 5, column 2. Open up, left, right."),
        ("up", "Hole up. One failure. Another, different one ends the run."),
        ("look", "Up: hole. Down: edge. Left: edge. Right: open."),
        ("finish", "Finish: 4 up and 4 right, at row 1, column 5."),
        ("row 5", "Row 5: ball, open times 3, hole."),
        ("row 6", "There is no row 6: the board has 5 rows."),
        ("status", "Row 5, column 1. Moves 0. Failures 0. Last failure: none. Level 1 of 5. Score 0. Best 0."),
    ],
)
def test_sentences_in_a_maze(new_game, command, reply):
    assert obey(new_game(front="plain"), command) == reply


def test_danger_says_what_where_and_when_with_the_balls_own_cell_first():
    rock = {"kind": "rockfall", "at": [[1, 2], [1, 3]], "trigger": [1, 2]}
    level = room("S....E ......", {"kind": "saw", "at": [2, 2], "direction": "left", "trigger": [1, 5]}, rock)
    view = view_of(states_of(level, by_turns("r."))[-1])
    assert danger(view) == "Danger: dust here, right in 2 turns; saw down now."
    assert all_danger(view) == "Dust in 2 turns at row 1, columns 2 to 3. Saw now at row 2, column 2."


def test_a_distant_gate_is_heard_and_danger_behind_a_wall_is_not(new_game):
    level = room(
        "S...E ##### .....",
        {"kind": "saw", "at": [3, 2], "direction": "up"},
        gate=[{"at": [1, 4], "plates": [1, 2], "open_ms": 0}],
    )
    game = new_game(course_of(level), front="plain")
    assert obey(game, "right") == "Gate opens 2 right. Row 1, column 2. Open left, right."
    assert obey(game, "left").startswith("Gate shuts 3 right.")


def test_numbers_in_words():
    assert [words.duration(ms) for ms in (None, 0, 1299, 61_000)] == ["unknown", "0.0 s", "1.2 s", "1 min 1.0 s"]
    assert [words.percent(*pair) for pair in ((1, 8), (2, 3), (0, 0))] == ["13%", "67%", "none"]
    assert words.spans([(1, 4), (2, 4), (3, 4), (5, 4)]) == "rows 1 to 3, column 4 and row 5, column 4"


def test_danger_names_where_a_jump_would_land(new_game):
    game = new_game(course_of(room("S...E", {"kind": "spikes", "at": [1, 3]})), front="plain")
    assert obey(game, "wait").startswith("Danger: glint 2 right in 3 turns.")


def test_a_lethal_cell_is_called_deadly_and_never_open(new_game):
    level = room("S..E ....", {"kind": "saw", "at": [1, 2], "direction": "right", "trigger": [2, 4]})
    game = new_game(course_of(level), front="plain")
    assert position(game.view()) == "Row 1, column 1. Open down."
    assert "Right: deadly saw." in obey(game, "look")


def test_the_guide_gives_a_traps_own_cells_and_its_triggers():
    level = room("S...E .....", {"kind": "rockfall", "at": [1, 4], "trigger": [[2, 1], [2, 2]]})
    (line,) = trap_guide(view_of(states_of(level, "")[0]))
    assert "Rockfall at row 1, column 4:" in line and "Trigger at row 2, columns 1 to 2." in line
