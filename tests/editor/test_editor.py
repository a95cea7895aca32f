from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from textual import events

from tests.kit import ROOT, TRIALS, choose, room
from tests.tui.screen import SIZES, click, editor_app, keys, mouse, running, settle, words
from tiltmaze_tui import load_pack
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.editor import check_summary
from tiltmaze_tui.editor.brushes import Brush, brushes
from tiltmaze_tui.editor.properties import keys_of
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.pieces import PIECES
from tiltmaze_tui.engine.placements import Trap
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.storage.levels.level_tables import level_keys
from tiltmaze_tui.storage.levels.pack_toml import pack_toml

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
    *".#ose&*atdx+-[]nXuy",
]
KEYS += [f"shift+{way}" for way in ("up", "down", "left", "right")]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "pack.toml").write_text(COMMENTED)
    return tmp_path / "pack.toml"


def edited(path, *pressed):
    editor = EditorController(path)
    for key in pressed:
        editor.press(key)
    return editor


@pytest.mark.slow
@settings(suppress_health_check=list(HealthCheck), max_examples=150)
@given(st.sampled_from(brushes(room("S.E"), shows_traps=True)), st.lists(st.sampled_from(KEYS), max_size=40))
def test_any_edits_save_a_pack_that_loads_as_edited_and_all_can_be_undone(path, brush, pressed):
    path.write_text(COMMENTED)
    editor = EditorController(path)
    original, editor.canvas.brush = editor.state.pack, brush
    for key in ("right", "space", *pressed, "w"):
        editor.press(key)
    assert (editor.said, load_pack(path)) == (f"Saved as {path.name}.", editor.state.pack)
    for key in "u" * 41 + "w":
        editor.press(key)
    assert editor.state.pack == original and path.read_text() == COMMENTED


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
    assert edited(path, "right", "right", "#").said == "That takes away 1 spike. Press u to undo."


def test_comments_survive_a_form_that_cannot_be_patched(path):
    path.write_text('# top\nlevel = [\n  {map = "S..E"}, # inline\n]\n')
    edited(path, "right", "o", "w")
    assert load_pack(path).levels[0].rows == ("SO.E",) and "# top\n# inline\n" in path.read_text()


def test_a_shipped_pack_is_saved_byte_for_byte(path):
    path.write_bytes(original := (ROOT / "levels/traps.toml").read_bytes())
    assert edited(path, "w").said == f"Saved as {path.name}." and path.read_bytes() == original


def test_a_sheet_stays_a_sheet_until_it_needs_to_be_a_pack(path):
    path.write_bytes(b"My maze\r\n\r\nS;.;.;E\r\n.;.;.;.\r\n")
    editor = edited(path, "right", "#", "w")
    assert path.read_bytes() == b"My maze\r\n\r\nS;#;.;E\r\n.;.;.;.\r\n"
    editor.canvas.brush = Brush("spikes")
    for key in ("down", "space", "w"):
        editor.press(key)
    assert load_pack(path).levels[0].traps[0].kind == "spikes" and path.read_bytes().startswith(b"# My maze\r\n")


def test_it_asks_before_overwriting_a_file_that_changed(path):
    editor = edited(path, "right", "o")
    path.write_text("theirs")
    editor.press("w")
    assert (editor.pages.top.title, path.read_text()) == ("Changed on disk", "theirs")
    editor.page_input.choose(1)
    assert load_pack(path) == editor.state.pack


def test_a_save_that_fails_leaves_the_old_file_and_the_work(path, monkeypatch):
    def no_room(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", no_room)
    editor = edited(path, "right", "o", "w")
    assert (editor.said, editor.unsaved) == ("Not saved: no space left on device.", True)
    assert path.read_text() == COMMENTED and [file.name for file in path.parent.iterdir()] == [path.name]


@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_painting_by_mouse_the_verdict_and_the_question_before_quitting(tmp_path, home, size):
    editor = EditorController(tmp_path / "new.toml")
    async with running(app := editor_app(editor, Settings(home / "settings.toml")), size) as pilot:
        await settle(pilot)
        await keys(pilot, "tab", "tab")
        for row in (1, 2, 5):
            await mouse(
                pilot,
                app.main.board.screen_offset_of((row, 3)),
                events.MouseMove if row > 1 else events.MouseDown,
            )
        assert [row[2] for row in editor.level.rows] == ["O"] * 5
        while editor.check.summary is None:
            await pilot.pause(0.05)
        await settle(pilot)
        assert "The finish cannot be reached." in words(app)
        await keys(pilot, "u")
        assert not editor.unsaved
        await keys(pilot, "y", "q")
        assert "Unsaved changes" in words(app) and not editor.is_over
        await keys(pilot, "down", "enter")
    assert load_pack(tmp_path / "new.toml").levels[0].rows[0] == "..O...."


def set_key(editor, label, text):
    editor.press("k")
    choose(editor, *label.split("/"))
    editor.page_input.enter(text)
    remark = editor.pages.remark
    editor.pages.close()
    return remark


def test_every_key_of_a_room_a_trap_and_a_gate_can_be_set(path):
    editor = edited(path, "right", "right")
    for label, text in (("Repeats every", "1600"), ("First after", "0"), ("Triggers", "1 2")):
        assert set_key(editor, label, text) == ""
    assert "must be a multiple of 20" in set_key(editor, "Deadly for", "333")
    assert "Type a number" in set_key(editor, "Deadly for", "long")
    editor.canvas.brush = Brush("gate")
    for key in ("right", "space"):
        editor.press(key)
    for label, text in (
        ("Stays open/For a time", "400"),
        ("The room's/First hint", "Be [quick]"),
        ("The room's/Every solution", "gate 1, jump"),
        ("The room's/Name", "none"),
    ):
        assert set_key(editor, label, text) == ""
    editor.press("w")
    level = load_pack(path).levels[0]
    assert (level.traps[0].period_ms, level.traps[0].offset_ms, level.traps[0].trigger) == (1600, 0, ((1, 2),))
    assert (level.pieces[0].option("open_ms"), level.idea, level.uses, level.name) == (
        400,
        "Be [quick]",
        ("gate-1", "jump"),
        "Level 1",
    )
    pieces = {piece.file_key for piece in PIECES.values()}
    offered = {key for kind in TRAPS for key in keys_of(replace(level, traps=(Trap(kind, 600),)), 0)}
    assert offered == set(Trap._fields) - {"kind"} and set(keys_of(level, None)) == set(level_keys()) - {
        "map",
        "trap",
        *pieces,
    }


def test_a_file_changed_on_disk_is_read_again_unless_that_would_lose_work(path):
    editor = edited(path)
    assert not editor.after_a_pause()
    path.write_text(COMMENTED.replace("S...E", "S..OE"))
    assert editor.after_a_pause() and editor.level.rows[0] == "S..OE" and not editor.unsaved
    path.write_text("[[level]]\nmap = 'S..'")
    assert editor.after_a_pause() and "there is no finish" in editor.said and not editor.after_a_pause()
    path.write_text(COMMENTED)
    editor = edited(path, "right", "o")
    path.write_text(COMMENTED.replace("One", "Uno"))
    assert editor.after_a_pause() and "has changed on disk" in editor.said and editor.level.rows[0] == "SO..E"


async def test_the_editor_draws_links_and_has_the_boss_key(tmp_path, home, letters):
    (path := tmp_path / "p.toml").write_text(pack_toml(Pack("P", (TRIALS["dart"],))))
    async with running(app := editor_app(EditorController(path), Settings(home / "settings.toml"))) as pilot:
        assert "(a)" in words(app) and "a <" in words(app)
        await keys(pilot, "b", "x")
        assert "make" in words(app) and "(a)" not in words(app)
        await keys(pilot, "b")
        assert "(a)" in words(app)


def test_how_a_foreign_file_was_read_is_said_once_and_hides_no_later_message(tmp_path):
    (path := tmp_path / "maze.txt").write_text("XXXXX\nXA BX\nXXXXX\n")
    editor = EditorController(path)
    assert editor.said == "Read as A the start, B the finish, X a wall."
    editor.press("v")
    assert editor.said == "The check is still running."


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("by_mouse", [False, True])
async def test_the_check_can_be_cancelled_and_begun_again(tmp_path, home, slowed, size, by_mouse):
    go, stopped = slowed(check_summary, "summarise_check")
    editor = EditorController(tmp_path / "new.toml")
    async with running(app := editor_app(editor, Settings(home / "settings.toml")), size) as pilot:
        while not editor.check.running:
            await pilot.pause(0.02)
        await (click(pilot, "Checking...") if by_mouse else keys(pilot, "escape"))
        assert stopped.wait(30) and "Not checked." in words(app)
        await (click(pilot, "Not checked") if by_mouse else keys(pilot, "down", "#"))
        assert "Checking..." in words(app)
        go.set()
        while "Check: passes" not in words(app):
            await pilot.pause(0.02)
