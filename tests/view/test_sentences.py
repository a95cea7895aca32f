import pytest

from tests.kit import obey, playlist_of, room
from tiltmaze_tui.english import spans
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.view.speech import words

SAW = {"kind": "saw", "at": [1, 2], "direction": "right", "trigger": [2, 4]}


@pytest.fixture
def hear(new_game):
    return lambda level, *commands: obey(new_game(playlist_of(level), front="plain"), *commands)


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("right", "Row 5, column 2. Open up, left, right."),
        ("up", "Hole up. One failure. Another, different one ends the run."),
        ("look", "Up: hole. Down: edge. Left: edge. Right: floor."),
        ("finish", "Finish: up 4, right 4, at row 1, column 5."),
        ("row 5", "Row 5: ball at 1; floor at 2 to 4; hole at 5."),
        ("row 6", "There is no row 6: the board has 5 rows."),
        ("look right", "Right: 3 floor, hole, edge."),
        ("status", "Row 5, column 1. Moves 0. Failures 0. Last failure: none. Level 1 of 5. Score 0."),
    ],
)
def test_sentences_in_a_maze(new_game, command, reply):
    assert obey(new_game(front="plain"), command) == reply


def test_a_turn_says_what_happened_then_danger_with_the_balls_own_cell_first_then_the_safe_ways(hear):
    rock = {"kind": "rockfall", "at": [[1, 2], [1, 3]], "trigger": [1, 2]}
    level = room("S....E ......", {"kind": "saw", "at": [2, 2], "direction": "left", "trigger": [1, 5]}, rock)
    danger = "Danger: rockfall in 3 turns, here, right; saw deadly, down."
    assert hear(level, "right") == f"R1C2. Trigger A. {danger} Safe: left, jump right."
    assert hear(level, "right", "look").endswith("Rockfall in 3 turns at R1C2 to R1C3. Saw deadly at R2C2.")


def test_a_distant_gate_is_heard_and_danger_behind_a_wall_is_not(hear):
    gate = [{"at": [1, 4], "plates": [1, 2], "open_ms": 800}]
    level = room("S...E ##### .....", {"kind": "saw", "at": [3, 2], "direction": "up"}, gate=gate)
    assert hear(level, "right") == "R1C2. Plate A, pressed. Gate A, opens while held. Open left, right."
    assert hear(level, "right", "left") == "R1C1. Plate A, released. Gate A, shuts in 4 turns. Open right."
    assert hear(level, "right", "left", "wait").startswith("Gate A, shuts in 3 turns.")
    assert hear(level, "right", "left", *["wait"] * 4).startswith("Gate A, shuts. ")


def test_numbers_in_words():
    assert [words.duration(ms) for ms in (None, 0, 1299, 61_000)] == ["unknown", "0.0 s", "1.2 s", "1 min 1.0 s"]
    assert [words.percent(*pair) for pair in ((1, 8), (2, 3), (0, 0))] == ["13%", "67%", "none"]
    assert spans([(1, 4), (2, 4), (3, 4), (5, 4)]) == "rows 1 to 3, column 4 and row 5, column 4"


def test_danger_names_where_a_jump_would_land(hear):
    level = room("S...E", {"kind": "spikes", "at": [1, 3]})
    assert hear(level, "wait") == "Danger: spikes in 3 turns, far right. Safe: right."


def test_a_lethal_cell_is_called_deadly_and_never_open(hear):
    assert hear(room("S..E ....", SAW), "wait") == "Danger: saw deadly, right. Safe: down, jump right."
    assert "Right: deadly saw." in hear(room("S..E ....", SAW), "look")


def test_a_finish_under_a_hazard_is_not_called_deadly(hear):
    dart = {"kind": "dart", "at": [1, 4], "direction": "left", "trigger": [1, 2], "strike_ms": 1000}
    level, there = room("S.E# ....", dart), ("right", "down", "right", "wait")
    assert "Open up," in hear(level, *there) and "Up: finish." in hear(level, *there, "look")


def test_the_guide_gives_a_traps_own_cells_and_its_triggers(new_game):
    level = room("S...E .....", {"kind": "rockfall", "at": [1, 4], "trigger": [[2, 1], [2, 2]]})
    obey(game := new_game(playlist_of(level), front="plain"), "traps")
    (line,) = game.pages.top.blocks
    assert "At R1C4." in line and "Trigger A at R2C1 to R2C2." in line


def test_a_look_along_a_line_counts_like_cells(hear):
    level = room("S....OOO.#E ...........", gate=[{"at": [2, 10], "plates": [1, 9]}])
    assert hear(level, "line", "right") == "Right: 4 floor, 3 holes, plate A, wall."


def test_rows_past_nine_are_read_by_two_keys_and_by_the_cursor(new_game):
    game = new_game(playlist_of(room(" ".join(["S.", *[".."] * 10, "OE"]))), front="plain")
    assert obey(game, "row 9", "next row", "next row", "next row", "next row") == "Row 12: hole at 1; finish at 2."
    assert obey(game, "previous row").startswith("Row 11:")
    assert obey(game, "cursor", *["down"] * 20) == "Row 12, column 1: hole." and game.view().moves == 0


def test_compass_words_are_said_and_understood(new_game, home):
    home.mkdir()
    (home / "settings.toml").write_text('directions = "compass"')
    talk = Conversation(new_game(playlist_of(room("S..E ....", SAW)), front="pipe"))
    said = " ".join(map(talk.line, ["wait", "things", "overview", "look", "finish", "hint", "hint", "hint", "south"]))
    assert "Safe: south, jump east." in said and talk.controller.view().ball == (2, 1)
    assert not {"up", "down", "left", "right", "top"} & set(said.lower().replace(",", "").replace(".", "").split())


def test_the_overview_names_what_stands_in_the_way(hear):
    level = room(
        "S.OO..E", {"kind": "rockfall", "at": [1, 3], "trigger": [1, 2]}, gate=[{"at": [1, 6], "plates": [1, 5]}]
    )
    assert "The finish is at R1C7. In the way: gate B and holes too wide to jump. Gate B needs plate B." in hear(
        level, "overview"
    )


def test_stranded_is_said_once(new_game):
    game = new_game(playlist_of(room("S...E", {"kind": "rockfall", "at": [1, 4], "trigger": [1, 2]})), front="plain")
    assert sum("Stranded" in obey(game, command) for command in ("right", *["wait"] * 6, "left")) == 1
