"""A puzzle is made and shared without a word of the file's format, and no work is lost."""

import base64
import re

import pytest

from tests.e2e.terminal import ARROWS, Terminal
from tests.kit import choose, labels
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.editor.brushes import Brush
from tiltmaze_tui.storage.levels.packs import load_pack


def press(editor, *keys):
    for key in keys:
        editor.press(key)
    return editor


def test_a_level_that_becomes_a_puzzle_allows_no_jumps_and_settings_are_in_words(tmp_path):
    editor = press(EditorController(tmp_path / "p.toml"), "right", "*", "k")
    assert "Jumps: not allowed" in labels(editor)
    choose(editor, "Jumps", "Any number")
    assert editor.level.jumps is None and "Jumps: any number" in labels(editor)
    choose(editor, "Jumps", "So many")
    press(editor, "2", "enter", "escape", "right")
    editor.canvas.brush = Brush("gate")
    assert "its plate" in press(editor, "enter").said and editor.level.jumps == 2
    press(editor, "up", "enter", "k")
    assert labels(editor)[:3] == ["Cells: row 3, column 3", "Plates: row 2, column 3", "Stays open: for good"]
    choose(editor, "Stays open", "While held", "Plates")
    press(editor, *"1 2, 1 3", "enter")
    assert dict(editor.level.pieces_of("gate")[0].options) == {"open_ms": 0, "plates": ((1, 2), (1, 3))}


def test_saving_over_a_read_only_file_asks_first(tmp_path):
    (path := tmp_path / "p.txt").write_text("S..E\n....\n")
    path.chmod(0o444)
    editor = press(EditorController(path), "right", "#", "w")
    assert editor.pages.top.title == "A read-only file"
    choose(editor, "Save as p.toml")
    assert path.read_text() == "S..E\n....\n" and load_pack(tmp_path / "p.toml").levels[0].rows[0] == "S#.E"


@pytest.mark.parametrize("flags", [(), ("--plain",), ("--screen-reader",)])
def test_a_puzzle_is_made_shared_and_saved_without_leaving_the_game(home, flags):
    up, down, right = (ARROWS[way] for way in ("up", "down", "right"))
    with Terminal(*flags) as terminal:
        terminal.expect("column 1")
        terminal.send(f"m{up * 2}\r{down * 5}\r")
        terminal.expect("A new puzzle")
        terminal.send("\r")
        terminal.expect("A new file")
        terminal.send(f"{right * 3}%h")
        terminal.until(lambda: re.search(rb"\x1b]52;c;[\w=+/]+\a", terminal.output))
        code = base64.b64decode(re.search(rb"\x1b]52;c;([\w=+/]+)", terminal.output)[1]).decode()
        terminal.expect(code)
        terminal.send("\rwq")
        terminal.expect("Edit My puzzle 1" if "--screen-reader" not in flags else "Make.")
        terminal.send("q")
        assert terminal.ended() == 0 and terminal.is_restored()
    (level,) = load_pack(home / "levels/My puzzle 1.toml").levels
    assert load_pack(code).levels == (level,) and (level.places_of("bubble"), level.jumps) == (((3, 4),), 0)


def test_by_ear_the_whole_room_is_told_and_a_menu_takes_a_number(tmp_path):
    editor = EditorController(tmp_path / "mine.toml", as_a_puzzle=True)
    editor.page_input.takes_numbers = True
    press(editor, "right", "*", "0")
    assert editor.said == (
        "5 rows, 7 columns. Start at row 3, column 1. Finish at row 3, column 7. Marble at row 3, column 2."
    )
    press(editor, "m", "3", "enter")
    assert editor.said == "Saved as mine.toml."


def test_naming_a_new_puzzle_names_its_pack_and_keeps_the_comments(tmp_path):
    path = tmp_path / "My puzzle 1.toml"
    for name in ("Plug It", "Ear one"):
        editor = EditorController(path, as_a_puzzle=True)
        editor.press("N")
        editor.page_input.enter(name)
        assert editor.announcement() == f"Named {name}."
        editor.press("w")
        assert (load_pack(path).title, load_pack(path).levels[0].name) == (name, name)
        path.write_text(path.read_text() + "# mine\n")
    assert path.read_text().count("# mine") == 2 and "# mine" not in path.read_text().partition("[[level]]")[0]
