"""Where files go, and what saving a pack or a setting keeps."""

from dataclasses import replace

import pytest

from tests.kit import room
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.storage import folders
from tiltmaze_tui.storage.levels import editable_pack
from tiltmaze_tui.storage.levels.editable_pack import EditablePack
from tiltmaze_tui.storage.levels.packs import load_pack, user_pack_files
from tiltmaze_tui.storage.settings_file import read_settings, write_setting
from tiltmaze_tui.storage.text import InputError

LEVEL = '[[level]]\nname = "One"  # the first\nmap = "S....E"\n'
NEAR = '\n# near\n[[level.trap]]\nkind = "spikes"\nwarning_ms = 600\nat = [1, 2]\n'
FAR = '\n# far\n[[level.trap]]\nkind = "spikes"\nwarning_ms = 800\nat = [1, 4]\nperiod_ms = 2000\n'


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "pack.toml").write_text(LEVEL + NEAR + FAR)
    return EditablePack(path)


def save_traps(file, *traps):
    level = replace(file.pack.levels[0], traps=traps)
    file.save(Pack(file.pack.title, (level,)), [0])
    return file.path.read_text()


def test_the_home_variable_holds_runs_settings_and_levels(home):
    assert folders.data_folder() == home
    assert (folders.settings_path(), folders.levels_folder()) == (home / "settings.toml", home / "levels")


@pytest.mark.parametrize(
    ("platform", "named", "made", "data", "settings"),
    [
        ("linux", False, "", ".local/share", ".config"),
        ("linux", True, "", "data", "config"),
        ("darwin", False, "", "Library/Application Support", "Library/Application Support"),
        ("darwin", True, "", "Library/Application Support", "Library/Application Support"),
        ("darwin", True, "data,config", "data", "config"),
        ("darwin", True, "data,Library/Application Support", *["Library/Application Support"] * 2),
    ],
)
def test_without_the_home_variable_the_platforms_folders_are_used(
    monkeypatch, tmp_path, platform, named, made, data, settings
):
    monkeypatch.delenv("TILTMAZE_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(folders.sys, "platform", platform)
    for name in ("data", "config"):
        monkeypatch.setenv(f"XDG_{name.upper()}_HOME", str(tmp_path / name) * named)
    for name in filter(None, made.split(",")):
        (tmp_path / name / "tiltmaze").mkdir(parents=True)
    assert folders.data_folder() == tmp_path / data / "tiltmaze"
    assert folders.settings_path() == tmp_path / settings / "tiltmaze/settings.toml"


def test_a_players_packs_are_the_visible_files_of_the_levels_folder(home):
    (home / "levels" / "folder").mkdir(parents=True)
    for name in ("b.toml", ".hidden", "a.txt"):
        (home / "levels" / name).touch()
    assert [path.name for path in user_pack_files(folders.levels_folder())] == ["a.txt", "b.toml"]


def test_a_new_pack_is_saved_in_new_folders_with_any_letter_in_its_title(tmp_path):
    pack = Pack("Caf\xe9 \U0001f3b2", (room("S.E"),))
    EditablePack(path := tmp_path / "new" / "deeper" / "pack.toml").save(pack, [None])
    assert load_pack(path) == pack


def test_an_edited_trap_keeps_its_own_comment_when_another_is_deleted(file):
    far = file.pack.levels[0].traps[1]
    assert save_traps(file, far._replace(period_ms=None)) == LEVEL + FAR.replace("period_ms = 2000\n", "")


def test_a_new_trap_leaves_the_text_of_the_others_as_it_was(file):
    near, far = file.pack.levels[0].traps
    text = save_traps(file, near._replace(kind="crumble", at=((1, 3),)), near, far)
    assert text.startswith(LEVEL) and text.endswith(NEAR + FAR)


def test_a_new_level_leaves_the_text_of_the_next_as_it_was(file):
    file.save(Pack(file.pack.title, (room("S.E"), *file.pack.levels)), [None, 0])
    assert file.path.read_text().endswith(LEVEL + NEAR + FAR)


def test_a_saved_grid_keeps_the_lines_around_it(tmp_path):
    (path := tmp_path / "maze.txt").write_text("My maze\nS..\n...\n..E\nA quick trial\n")
    EditablePack(path).save(Pack("My maze", (room("S.# ... ..E", name="My maze"),)), [0])
    assert path.read_text() == "My maze\nS.#\n...\n..E\nA quick trial\n"


def test_a_pack_too_large_to_open_again_is_not_saved(file, monkeypatch):
    monkeypatch.setattr(editable_pack, "LARGEST_FILE", len(LEVEL + NEAR + FAR))
    near, far = file.pack.levels[0].traps
    save_traps(file, near, far)
    with pytest.raises(InputError, match="not saved: the file would be over the limit"):
        save_traps(file, near._replace(warning_ms=1000), far)
    assert file.path.read_text() == LEVEL + NEAR + FAR


def test_a_file_that_can_no_longer_be_read_has_changed(file):
    file.path.unlink()
    file.path.mkdir()
    assert file.changed_on_disk()


def test_a_setting_makes_its_table_but_never_replaces_a_value_with_one(tmp_path):
    write_setting(path := tmp_path / "settings.toml", "up", "w", "keys")
    write_setting(path, "speed", 50)
    with pytest.raises(InputError, match="speed must be a table"):
        write_setting(path, "up", "w", "speed")
    assert read_settings(path) == {"keys": {"up": "w"}, "speed": 50}


def test_a_setting_that_cannot_be_written_names_the_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="file is a file, and not a folder"):
        write_setting(tmp_path / "file" / "settings.toml", "speed", 50)


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_keeps_a_files_permissions(file, mode):
    file.path.chmod(mode)
    save_traps(file)
    assert file.path.stat().st_mode & 0o777 == mode


def test_saving_through_a_link_changes_the_file_and_keeps_the_link(file, tmp_path):
    (link := tmp_path / "link.toml").symlink_to(file.path)
    save_traps(EditablePack(link))
    assert link.is_symlink() and "spikes" not in file.path.read_text()
