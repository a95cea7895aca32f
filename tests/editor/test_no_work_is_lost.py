"""The kept copy, two editors at once, and saving in the author's own form."""

import os

import pytest

from tests.kit import choose, labels, obey
from tiltmaze_tui.control.editing.editor_controller import EditorController
from tiltmaze_tui.control.editing.switching import editor_for
from tiltmaze_tui.game.context import SCREEN
from tiltmaze_tui.pages.page_commands import OpenEditor
from tiltmaze_tui.storage.levels import pack_patching
from tiltmaze_tui.storage.levels.packs import load_pack

LETTERED = '[[level]]\njumps = 0\nmap = """\nS.C.E\n.....\n$..*c\n"""\n'


def press(editor, *keys):
    for key in keys:
        editor.press(key)
    return editor


def kill(editor):
    """After its copy has been written. The system drops its lock, and leaves the lock's file."""
    editor.after_a_pause()
    editor._open_file.edited._copy._claim.lock.release()
    return editor


def make_older(*paths):
    for path in paths:
        os.utime(path, (path.stat().st_mtime - 10,) * 2)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "p.toml").write_text(LETTERED)
    make_older(path)
    return path


def test_a_copy_is_kept_after_a_pause_offered_after_a_kill_and_removed_by_saving(path):
    killed = kill(press(EditorController(path), "right", "$"))
    declined = press(EditorController(path), "escape", "down", "#")
    declined.after_a_pause()
    assert len(list(path.parent.glob("p.toml.unsaved*"))) == 2
    press(declined, "u").close()
    editor = EditorController(path)
    assert "That copy is newer than the saved file." in editor.pages.top.blocks[0]
    press(editor, "enter", "w").close()
    assert load_pack(path).levels == (killed.level,) and list(path.parent.iterdir()) == [path]


def test_enter_never_takes_a_copy_that_is_older_than_its_file(path):
    kill(press(EditorController(path), "right", "#"))
    make_older(path.with_name("p.toml.unsaved"))
    press(EditorController(path), "escape", "n", "n", "w").close()
    editor = EditorController(path)
    assert "The saved file is newer" in editor.pages.top.blocks[0]
    press(editor, "enter", "w")
    assert len(load_pack(path).levels) == 3


def test_nor_one_that_was_written_later_but_lacks_what_another_editor_saved(path):
    stale = EditorController(path)
    press(EditorController(path), "n", "w").close()
    kill(press(stale, "right", "#"))
    assert labels(EditorController(path))[0] == "Keep the newer file"


@pytest.mark.parametrize("has_room_again", [True, False])
def test_a_write_that_failed_is_tried_again_and_the_last_words_are_true(path, monkeypatch, has_room_again):
    def no_room(_):
        raise OSError(28, "No space left on device")

    (editor := press(EditorController(path), "right", "#")).after_a_pause()
    with monkeypatch.context() as disk:
        disk.setattr("os.fsync", no_room)
        press(editor, "down", "#")
        assert editor.after_a_pause() and "no space left" in editor.said and not editor.after_a_pause()
        if has_room_again:
            disk.undo()
        words = editor.close()
    assert (load_pack(path.with_name("p.toml.unsaved")).levels == (editor.level,)) == has_room_again
    assert words.startswith("Unsaved changes are kept in" if has_room_again else "A copy of your work was not saved")
    assert ("Earlier changes are kept in" in words) != has_room_again


def test_one_game_can_neither_take_nor_delete_the_live_work_of_another(new_game):
    (first := press(editor_for(OpenEditor(), SCREEN), "right", "*")).after_a_pause()
    obey(game := new_game(), "home")
    choose(game, "Make")
    assert not any(label.startswith("Edit") for label in labels(game))
    second = EditorController(first.file.path)
    assert second.pages.top is None
    press(second, "right", "#").after_a_pause()
    press(second, "q", "up", "enter").close()
    assert first.close().endswith("My puzzle 1.toml.unsaved.")
    choose(again := EditorController(first.file.path), "Go on from there")
    assert again.level == first.level


def test_of_two_games_that_offer_one_copy_only_the_first_gets_it(path):
    kill(press(EditorController(path), "right", "#"))
    first, second = EditorController(path), EditorController(path)
    choose(first, "Go on from there")
    choose(second, "Delete it")
    assert second.pages.remark == "Another game has just taken it up." and path.with_name("p.toml.unsaved").exists()


def test_two_new_puzzles_get_a_file_each_before_either_is_changed(home):
    editors = [editor_for(OpenEditor(), SCREEN) for _ in range(2)]
    for editor in editors:
        press(editor, "right", "*", "w").close()
    assert sorted(file.name for file in (home / "levels").iterdir()) == ["My puzzle 1.toml", "My puzzle 2.toml"]


TIMED_GATE = "[[level.gate]] # slow\nat = [2, 4]\nplates = [2, 5]\nopen_ms = 400\n"


@pytest.mark.parametrize(
    "text",
    [
        LETTERED,
        "format = 3\n" + LETTERED + TIMED_GATE,
        LETTERED + "bubbles = [[2, 3]]\n",
        '[[level]]\nmap = ["S.C.E", ".....", "$..*c"]  # listed\n',
        "[[level]]\n  map = '''\n  s . C . e\n  . . . . .\n  $ . . * c\n  '''\n",
        "My room\n\ns,.,C,.,e\n.,.,.,.,.\n$,.,.,*,c\n",
    ],
    ids=["lettered", "with a table", "with a list", "rows in a list", "spaced", "sheet"],
)
@pytest.mark.parametrize("brush", "*%$#&")
def test_one_painted_cell_changes_one_character(path, text, brush):
    if brush == "%" and "bubbles" in text:
        brush = "*"
    path.write_text(text)
    editor = press(EditorController(path), "down", brush, "w")
    changed = [now for was, now in zip(text, path.read_text(), strict=True) if was != now]
    assert changed == [brush] and load_pack(path) == editor.state.pack


def test_a_piece_that_no_letter_can_say_leaves_the_others_in_the_map(path):
    editor = press(EditorController(path), "down", "down", *["right"] * 4, "*", "w")
    assert path.read_text() == LETTERED + "marbles = [[3, 5]]\n" and load_pack(path) == editor.state.pack


def test_a_gate_keeps_its_letter_as_its_plates_change(path):
    press(EditorController(path), "right", "right", "down", "t", "w")
    assert path.read_text() == LETTERED.replace(".....", "..c..")


def test_keeping_a_copy_of_a_large_pack_reads_only_the_level_that_changed(path, monkeypatch):
    path.write_text(LETTERED * 200)
    editor, read, real = EditorController(path), [], pack_patching.parse_toml
    monkeypatch.setattr(pack_patching, "parse_toml", lambda text: read.append(text) or real(text))
    press(editor, "right", "#").after_a_pause()
    assert sum(map(len, read)) < 3 * len(LETTERED)
    assert path.with_name("p.toml.unsaved").read_text() == (LETTERED * 200).replace("S.", "S#", 1)
