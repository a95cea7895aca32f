import pytest

from tests.kit import obey
from tiltmaze_tui.game.input.command_table import COMMANDS
from tiltmaze_tui.game.input.keymap import KeyMap
from tiltmaze_tui.game.settings import OPTIONS, Settings
from tiltmaze_tui.storage.text import InputError


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.toml"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('theme = "ligth"', "theme cannot be ligth; did you mean light"),
        ("speed = 60", "speed cannot be 60"),
        ('plain = "yes"', "plain must be true or false"),
        ("sond = false", "unknown setting sond; did you mean sound"),
        ("keys = 3", "keys must be a table"),
        ('[keys]\nup = "enter"', "keys.up: enter is kept for menus"),
        ('[keys]\nupp = "w"', "keys.upp: unknown command; did you mean up"),
        ("[keys]\nup = [1]", "keys.up: a key is written as text"),
    ],
)
def test_a_bad_setting_is_named_and_only_it_falls_back(path, text, complaint):
    path.write_text(f"ascii = true\n{text}")
    settings = Settings(path)
    (problem,) = settings.problems
    assert complaint in problem and settings.keymap.keys == KeyMap().keys
    assert settings.values == {name: option.values[0] for name, option in OPTIONS.items()} | {"ascii": True}


def test_two_commands_can_swap_keys_in_a_file_that_windows_saved(path):
    path.write_text('[keys]\nrestart = "q"\nquit = ["r", "F10"]\n', encoding="utf-16", newline="\r\n")
    commands = Settings(path).keymap.names
    assert (commands["q"], commands["r"], commands["f10"]) == ("restart", "quit", "quit")


def test_saving_keeps_comments_and_a_clash_is_refused(path):
    path.write_text('# mine\ntheme = "light" # by day\n\n[keys]\nhint = "!" # loud\n')
    settings = Settings(path)
    settings.cycle("theme")
    settings.cycle("sound")
    settings.rebind("jump up", ["f2"])
    with pytest.raises(InputError, match="f2 cannot be the key for both"):
        settings.rebind("up", ["f2"])
    again = Settings(path)
    assert (again["theme"], again["sound"], again.keymap.keys, again.problems) == (
        "high-contrast",
        False,
        settings.keymap.keys,
        [],
    )
    assert all(comment in path.read_text() for comment in ("# mine", "# by day", "# loud"))


def test_a_file_that_cannot_be_read_is_not_overwritten(path):
    path.write_text("theme = light")
    settings = Settings(path)
    assert "not valid TOML" in settings.problems[0] and "Not saved" in settings.cycle("sound")
    assert path.read_text() == "theme = light"


def test_every_command_can_be_rebound(path):
    for name in COMMANDS:
        path.write_text(f'[keys]\n{name.replace(" ", "_")} = "f9"')
        assert Settings(path).keymap.names["f9"] == name


@pytest.mark.parametrize("key", sorted(KeyMap().names))
def test_a_key_that_the_player_chose_wins_over_any_default(path, key):
    path.write_text(f"[keys]\nrestart = ['{key}']" if key != "'" else '[keys]\nrestart = ["\'"]')
    settings = Settings(path)
    assert (settings.problems, settings.keymap.names[key]) == ([], "restart")
    assert [name for name, keys in settings.keymap.keys.items() if key in keys] == ["restart"]


def test_of_two_commands_chosen_for_one_key_the_first_keeps_it(path):
    path.write_text('[keys]\nhint = "!"\nundo = "!"')
    settings = Settings(path)
    assert "keys.undo: ! cannot be the key for both hint and undo" in settings.problems[0]
    assert (settings.keymap.names["!"], settings.keymap.names["u"]) == ("hint", "undo")


def test_brief_sentences(path, new_game):
    path.write_text('verbosity = "brief"')
    assert obey(new_game(front="plain"), "right") == "Row 5, column 2."


def test_a_command_cannot_fill_the_disk_with_keys(tmp_path):
    settings = Settings(tmp_path / "s.toml")
    assert settings.rebind("up", ["w"] * 1000) == "Keys for up: w."
    with pytest.raises(ValueError, match="at most 200 keys"):
        settings.rebind("up", [chr(0x4E00 + n) for n in range(201)])
