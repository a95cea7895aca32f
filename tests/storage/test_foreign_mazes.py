"""Mazes as other programs write them."""

import json
import shlex
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit import obey, tiltmaze
from tiltmaze_tui import PackError, load_pack, solve
from tiltmaze_tui.analysis.maze_solver import shortest_route
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.engine.grid import Grid
from tiltmaze_tui.storage.levels.foreign.signs import Signs
from tiltmaze_tui.storage.levels.packs import parse_pack

POSTS = "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n"


@st.composite
def mazes(draw):
    """Rooms with a wall or a way between each two. The start is the first room, and the finish the last."""
    width, height = 2 * draw(st.integers(2, 5)) + 1, 2 * draw(st.integers(2, 4)) + 1

    def cell(row, column):
        if row in (0, height - 1) or column in (0, width - 1) or row % 2 == column % 2 == 0:
            return "#"
        return "." if row % 2 == column % 2 else draw(st.sampled_from("..#"))

    rows = [[cell(row, column) for column in range(width)] for row in range(height)]
    rows[1][1], rows[-2][-2] = "S", "E"
    return ["".join(row) for row in rows]


def with_posts(rows, post, wide, tall):
    def part(letter, row, column):
        if column % 2 == 0:
            return post if row % 2 == 0 else "|" if letter == "#" else " "
        return "-" * wide if letter == "#" else letter.replace(".", " ").center(wide)

    lines = ["".join(part(letter, r, c) for c, letter in enumerate(row)) for r, row in enumerate(rows)]
    bare = [line.replace("S", " ").replace("E", " ") for line in lines]
    return [text for r, line in enumerate(lines) for text in [line, *[bare[r]] * (tall - 1) * (r % 2)]]


def lettered(rows, letters):
    return [row.translate(str.maketrans(dict(zip("#.SE", letters, strict=True)))) for row in rows]


FORMS = {
    **{f"posts {n}": lambda rows, n=n: with_posts(rows, "+o"[n % 2], n, 1 + n // 4) for n in range(1, 6)},
    "blocks": lambda rows: lettered(rows, "█ SE"),
    "wide blocks": lambda rows: lettered(rows, ["██", "  ", "S ", " E"]),
    "X": lambda rows: lettered(rows, "X SE"),
    "x and dots": lambda rows: lettered(rows, "x.sg"),
    "A and B": lambda rows: lettered(rows, "# AB"),
    "S and F": lambda rows: lettered(rows, "#.SF"),
    "FrozenLake": lambda rows: lettered(rows, "HFSG"),
    "JSON": lambda rows: [json.dumps(rows)],
    "JSON as Python writes it": lambda rows: ["// a maze", repr(rows).replace("]", ",]")],
    "JSON cells": lambda rows: [json.dumps({"maze": [list(row) for row in lettered(rows, "#.SG")]}, indent=1)],
    "a sheet": lambda rows: [",".join(row) for row in lettered(rows, "X.AB")],
}
DRESS = [lambda lines: lines, lambda lines: ["My maze", "", *("  " + line.rstrip() for line in lines), ""]]


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=25)
@given(rows=mazes(), dress=st.sampled_from(DRESS))
def test_any_maze_in_any_form_reads_back_with_the_same_shortest_route(form, rows, dress):
    lines = FORMS[form](rows)
    pack = parse_pack("\n".join(lines if form.startswith(("JSON", "a sheet")) else dress(lines)), "maze")
    assert shortest_route(pack.levels[0].grid) == shortest_route(Grid(tuple(rows)))
    assert pack.read_as and pack.failures == "count"


@pytest.mark.parametrize("draw", [lambda rows: lettered(rows, "# SE"), lambda rows: with_posts(rows, "+", 3, 1)])
@settings(max_examples=25)
@given(rows=mazes())
def test_two_gaps_in_the_border_are_the_start_and_the_finish(draw, rows):
    inside = [row.replace("S", ".").replace("E", ".") for row in rows]
    inside[0], inside[-2] = "#S" + inside[0][2:], inside[-2][:-1] + "E"
    lines = [line.rstrip() for line in draw([row.replace("S", ".").replace("E", ".") for row in inside])]
    assert parse_pack("\n".join(lines), "").levels[0].rows == tuple(inside)


@pytest.mark.parametrize(
    ("text", "steps"),
    [("G#S..G\n.#####\n......", 3), ("S011\n1001\n110E", 5), ("S100\n0110\n001E", 5), ("SFFG", 3)],
)
def test_the_nearest_goal_and_the_only_way_round_for_digits(text, steps):
    assert len(solve(parse_pack(text, ""))) == steps


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 1 0\n0 0 0\n1 1 0", "there is no start and no finish; mark the start with S and the finish with E"),
        ("S0\n1E", "in doubt whether 0 or 1 is a wall; say which, as in: `tiltmaze convert FILE --wall 1`"),
        ("S..E\nA..B", "it has both S and E, and A and B, so it is in doubt"),
        ("# # # ##\n#      #\n########", "its border has 3 gaps, not two"),
        (POSTS.replace("S", " ").replace("G", " "), "its border has no gaps, not two"),
        (POSTS.replace("| G     |", "| G   | |"), "line 4, column 7: '|' is out of line with the posts"),
        (POSTS.replace("+---+   +", "+--+    +"), "line 3: its posts are out of line"),
        ("XXX?XXXX\nXS   E X\nXXXXXXXX", "line 1, column 4 is an unknown letter"),
        ("..#.x\nS...E", "line 1, column 5 is an unknown letter"),
    ],
)
def test_a_doubt_or_a_fault_is_named(text, cause):
    with pytest.raises(PackError) as refused:
        parse_pack(text, "")
    assert cause in str(refused.value)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mouse.txt").write_text(POSTS)
    return tmp_path / "mouse.txt"


def test_every_command_says_once_how_it_read_the_file_and_one_writes_a_pack(path):
    for command in ("solve", "check", "share", "convert", "play"):
        done = tiltmaze(command, path, lines=["up", "left", "down", "restart"])
        assert (done.stdout + done.stderr).lower().count("read as a drawing of posts") == 1 and done.returncode == 0
        assert "Deadlocked" not in done.stdout
    assert parse_pack(tiltmaze("convert", path).stdout, "") == replace(load_pack(path), read_as="")


def test_a_run_on_one_is_taken_up(path, new_game):
    obey(game := new_game(path), "right")
    game.close()
    assert new_game(None).view().ball == (2, 3)


@pytest.mark.parametrize(
    ("choice", "files"),
    [(0, {"mouse.txt": True, "mouse.toml": False}), (1, {"mouse.txt": True}), (2, {"mouse.txt": False})],
)
def test_the_editor_asks_before_it_overwrites_one(path, choice, files):
    editor = EditorController(path)
    for key in ("right", "o", "w"):
        editor.press(key)
    assert path.read_text() == POSTS
    editor.page_input.choose(choice)
    assert {file.name: file.read_text() == POSTS for file in path.parent.glob("mouse*")} == files
    assert editor.unsaved == (choice == 1) and load_pack(editor.file.path).levels[0].rows[1][2] == "O."[choice == 1]


@pytest.mark.parametrize("sign", "*%@=")
def test_the_sign_that_forms_the_border_is_the_wall(sign):
    pack = parse_pack("#####\n#S# #\n#  E#\n#####".replace("#", sign), "")
    assert (pack.levels[0].rows, pack.read_as) == (("#####", "#S#.#", "#..E#", "#####"), f"{sign} a wall")


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("%%%%%\n%P .%\n%%%%%", "##### #S.E# #####", "P the start, . the finish, % a wall"),
        ("S.#\n..X", "S.# ..E", "X the finish"),
        ("####\n#F.#\n##.#", "#### #E.# ##S#", "F the finish, the border's one gap the start"),
        ("0000\n   0\n00 0", "#### S..# ##E#", "0 a wall, the border's two gaps the start and the finish"),
    ],
)
def test_an_end_is_read_from_the_form_and_the_note_is_true_of_the_file(text, rows, note):
    pack = parse_pack(text, "")
    assert (" ".join(pack.levels[0].rows), pack.read_as) == (rows, note)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 3\n0 0\n1 2\n.*.\n...", "lines 1 to 3 hold numbers.*mark the start with S"),
        ("S,.,E,A long remark of many words\n.,#,.,checked", "row 1, column 4 holds more than one letter"),
        ("S,,,,Remarks\n,,#,,checked\n,,,E,checked", "row 1, column 5 holds more than one letter"),
    ],
)
def test_numbers_above_a_maze_and_remarks_beside_it_are_named(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_pack(text, "")


@pytest.mark.parametrize("first", ["sep=,", '"sep=,"'])
def test_excels_separator_line_is_no_row(first):
    sheet = "#,.,#,#\n#,.,.,#\n#,#,.,#\n"
    assert parse_pack(f"{first}\n{sheet}", "Sheet").levels[0].rows == ("#S##", "#..#", "##E#")


@pytest.mark.parametrize(
    ("text", "steps", "note"),
    [
        ("X,X,X,X\nX,A,O,X\nX,X,O,X\nX,B,O,X", 4, "O floor"),
        ("#####\n#SOO#\n###O#\n#EOO#", 6, "O floor"),
        ("Sx  \n    \nxxx \n xF ", 7, "every space floor"),
        (" S#\n ##\n  E", 5, "every space floor"),
        ("S # #\n#   #\n# # E", 6, "every space floor"),
    ],
)
def test_of_two_readings_the_only_one_with_a_way_is_taken_and_named(text, steps, note):
    assert len(solve(pack := parse_pack(text, ""))) == steps and pack.read_as.endswith(note)


def test_no_way_is_never_told_of_a_guess_without_the_doubt(tmp_path):
    (path := tmp_path / "m.txt").write_text("XXXXX\nXA OX\nXXXBX\n")
    for command in ("solve", "check", "play"):
        assert "`tiltmaze convert FILE --floor O`" in tiltmaze(command, path).stderr
    assert parse_pack("S#E\n.#.", "").read_as == ""


@pytest.mark.parametrize("size", ["10", "10 3", "10x3"])
def test_a_line_with_just_the_size_is_no_row_and_no_title(size):
    pack = parse_pack(f"{size}\n#S########\n#.......G#\n##########", "file")
    assert (pack.title, len(solve(pack)), pack.left_out) == ("file", 8, f'line 1 ("{size}")')


@pytest.mark.parametrize(
    ("text", "quoted", "steps"),
    [
        ("#####\n#S==#\n###=#\n#E==#", "'='", 6),
        ("11111\n1m001\n11101\n1e001\n11111", "'m'", 6),
        ("My maze\n\nwwwww\nwS__w\nwww_w\nwE__w", "'w'", 6),
        ("S.0\n..E", "the digit 0", 3),
        ("S0\n1E", "0 or 1", 2),
        ("S..E\nA..B", "both S and E, and A and B", 3),
    ],
)
def test_a_refusal_quotes_the_files_own_sign_and_gives_a_command_that_reads_it(tmp_path, text, quoted, steps):
    (path := tmp_path / "my maze.txt").write_text(text)
    with pytest.raises(PackError, match=quoted) as refused:
        load_pack(path)
    program, *arguments = shlex.split(str(refused.value).split("`")[1])
    assert program == "tiltmaze" and len(solve(parse_pack(tiltmaze(*arguments).stdout, ""))) == steps


@pytest.mark.parametrize(
    ("text", "signs", "rows"),
    [
        ("My maze\n\n1111\n1m01\n1he1", {"start": "m", "finish": "e", "hole": "h", "wall": "1"}, "#### #S.# #OE#"),
        ("E,|,S\n.,.,.", {"start": "E", "finish": "S", "wall": "|"}, "S#E ..."),
        ("xAo\nxoB", {"wall": "X", "floor": "O"}, "#S. #.E"),
        ("XAOBX", {"hole": "O"}, "#SOE#"),
    ],
)
def test_signs_that_are_given_win_over_every_guess(text, signs, rows):
    pack = parse_pack(text, "My maze", Signs(**signs))
    assert (pack.title, " ".join(pack.levels[0].rows)) == ("My maze", rows)


def test_signs_that_cannot_be_right_are_refused():
    with pytest.raises(PackError, match="'x' cannot be both a wall and floor"):
        parse_pack("SxE", "", Signs(wall="x", floor="x"))
    with pytest.raises(PackError, match="this is a pack"):
        parse_pack('[[level]]\nmap = "SE"', "", Signs(wall="x"))
    with pytest.raises(PackError, match=r"^there is no start and no finish"):
        parse_pack("**X*\nX*X*\n****", "")
