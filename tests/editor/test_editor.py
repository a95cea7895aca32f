import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from textual import events

from tests.kit import ROOT
from tests.tui.screen import SIZES, click, keys, mouse, running, settle, words
from tiltmaze_tui import load_pack
from tiltmaze_tui.editor.state import BRUSHES, Editor
from tiltmaze_tui.play.settings import Settings
from tiltmaze_tui.tui.editor_app import EditorApp

COMMENTED = '''# About the pack
title = "Mine" # short

# About one
[[level]]
name = "One" # first
map = """
S...E
#####
""" # drawn twice

# About the spikes
[[level.trap]]
kind = "spikes"
warning_ms = 600 # generous
at = [1, 3]

# About two
[[level]]
map = ["S.E"]
# The end
'''
COMMENTS = ["# " + line.split("# ")[1] for line in COMMENTED.splitlines() if "# " in line]
KEYS = [
    *["up", "down", "left", "right", "right", "down", "space", "space", "tab", "tab", "shift+tab"],
    *".#ose&atdx+-[]nXuy",
]
KEYS += [f"shift+{way}" for way in ("up", "down", "left", "right")]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "pack.toml").write_text(COMMENTED)
    return tmp_path / "pack.toml"


def edited(path, *pressed):
    editor = Editor(path)
    for key in pressed:
        editor.press(key)
    return editor


@settings(suppress_health_check=list(HealthCheck), max_examples=150)
@given(st.sampled_from(BRUSHES), st.lists(st.sampled_from(KEYS), max_size=40))
def test_any_edits_save_a_pack_that_loads_as_edited_and_all_can_be_undone(path, brush, pressed):
    path.write_text(COMMENTED)
    editor = Editor(path)
    original, editor.brush = editor.sheet.pack, brush
    for key in ("right", "space", *pressed, "w"):
        editor.press(key)
    assert (editor.said, load_pack(path)) == ("Saved.", editor.sheet.pack)
    for key in "u" * 41 + "w":
        editor.press(key)
    assert editor.sheet.pack == original and path.read_text() == COMMENTED


def test_saving_changes_only_what_was_edited(path):
    edited(path, "right", "right", "+", "right", "o", "w")
    assert path.read_text() == COMMENTED.replace("S...E", "S..OE").replace("600", "640")


def test_comments_stay_with_their_level_when_another_is_deleted(path):
    edited(path, "X", "n", "w")
    assert [comment for comment in COMMENTS if comment in path.read_text()] == [
        "# About the pack",
        "# short",
        "# About two",
        "# The end",
    ]


def test_a_comment_inside_an_edited_list_is_kept(path):
    path.write_text(COMMENTED.replace("at = [1, 3]", "at = [\n  [1, 3], # the middle\n]"))
    edited(path, "right", "right", "right", "a", "w")
    assert load_pack(path).levels[0].traps[0].at == ((1, 3), (1, 4)) and "# the middle" in path.read_text()


def test_painting_over_a_trap_says_that_it_is_gone(path):
    assert edited(path, "right", "right", "#").said == "A trap or gate is deleted. Press u to undo."


def test_comments_survive_a_form_that_cannot_be_patched(path):
    path.write_text('# top\nlevel = [\n  {map = "S..E"}, # inline\n]\n')
    edited(path, "right", "o", "w")
    assert load_pack(path).levels[0].rows == ("SO.E",) and "# top\n# inline\n" in path.read_text()


def test_a_shipped_pack_is_saved_byte_for_byte(path):
    path.write_bytes(original := (ROOT / "levels/traps.toml").read_bytes())
    assert edited(path, "w").said == "Saved." and path.read_bytes() == original


def test_a_sheet_stays_a_sheet_until_it_needs_to_be_a_pack(path):
    path.write_bytes(b"My maze\r\n\r\nS;.;.;E\r\n.;.;.;.\r\n")
    editor = edited(path, "right", "#", "w")
    assert path.read_bytes() == b"My maze\r\n\r\nS;#;.;E\r\n.;.;.;.\r\n"
    for key in ("down", *["tab"] * 6, "space", "w"):
        editor.press(key)
    assert load_pack(path).levels[0].traps[0].kind == "spikes" and path.read_bytes().startswith(b"# My maze\r\n")


def test_it_asks_before_overwriting_a_file_that_changed(path):
    editor = edited(path, "right", "o")
    path.write_text("theirs")
    editor.press("w")
    assert (editor.pages.top.title, path.read_text()) == ("Changed on disk", "theirs")
    editor.choose(1)
    assert load_pack(path) == editor.sheet.pack


def test_a_save_that_fails_leaves_the_old_file_and_the_work(path, monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", no_room)
    editor = edited(path, "right", "o", "w")
    assert (editor.said, editor.unsaved) == ("Not saved: no space left on device.", True)
    assert path.read_text() == COMMENTED and [file.name for file in path.parent.iterdir()] == [path.name]


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_painting_by_mouse_the_verdict_and_the_question_before_quitting(tmp_path, home, size):
    editor = Editor(tmp_path / "new.toml")
    async with running(app := EditorApp(editor, Settings(home / "settings.toml")), size) as pilot:
        await settle(pilot)
        await click(pilot, "hole")
        for row in (1, 2, 5):
            await mouse(
                pilot,
                app.editor_screen.board.screen_offset_of((row, 3)),
                events.MouseMove if row > 1 else events.MouseDown,
            )
        assert [row[2] for row in editor.level.rows] == ["O"] * 5
        while app.editor_screen.verdict is None:
            await pilot.pause(0.05)
        await settle(pilot)
        assert "The finish cannot be reached." in words(app)
        await keys(pilot, "u")
        assert not editor.unsaved
        await keys(pilot, "y", "q")
        assert "Unsaved changes" in words(app) and not editor.leaving
        await keys(pilot, "down", "enter")
    assert load_pack(tmp_path / "new.toml").levels[0].rows[0] == "..O...."
