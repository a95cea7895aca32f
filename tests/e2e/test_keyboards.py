"""Any keyboard, on screen and in plain mode alike."""

import os
import sys
import termios

import pytest

from tests.e2e.terminal import Terminal
from tests.kit import exported, playlist_of, room, tiltmaze
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.plain.windows_keyboard import key_name
from tiltmaze_tui.storage.text import LONGEST_LINE
from tiltmaze_tui.terminal.key_decoder import KeyDecoder
from tiltmaze_tui.terminal.pastes import BEGINS, ENDS, Paste, PasteGuard

pytestmark = pytest.mark.slow
fronts = pytest.mark.parametrize("flags", [(), ("--plain",)], ids=["screen", "plain"])


def started(*flags):
    terminal = Terminal(*flags, size=(120, 30))
    terminal.expect("Row 5, column 1")
    return terminal


@fronts
def test_caps_lock_cyrillic_and_a_key_that_means_nothing(flags):
    with started(*flags) as terminal:
        for keys, said in (
            ("в", "Row 5, column 2"),
            ("R", "Restarted"),
            ("§", "No command on §"),
            ("\x1b[c", "Row 5, column 2"),
        ):
            terminal.send(keys)
            terminal.expect(said)
        terminal.send("\x1b[1089;5u")
        assert terminal.ended() == 0


@fronts
@pytest.mark.parametrize("ends", [(BEGINS, ENDS), ("", "")], ids=["bracketed", "bare"])
def test_a_paste_is_no_commands_and_a_share_code_is_offered(flags, ends):
    ends = ends if flags else (BEGINS, ENDS)  # the screen asks for brackets
    with started(*flags) as terminal:
        terminal.send("dwwssdaw" + "s")
        terminal.expect("Row 5, column 2")
        terminal.settle()
        terminal.send("restart\n".join(ends))
        terminal.expect("Pasted text is not taken as commands")
        terminal.send(f"Try this: {tiltmaze('share', 'trials').stdout.strip()} and tell me".join(ends))
        terminal.expect("You pasted a share code")
        terminal.send("\r")
        terminal.expect("Spikes")
        assert "Restarted" not in terminal.output.decode()


@fronts
@pytest.mark.parametrize("then", ["interrupt", "silence"])
def test_a_paste_that_never_ends_leaves_the_game_hearing(flags, then):
    with started(*flags) as terminal:
        terminal.send(BEGINS + "rq")
        if then == "silence":
            terminal.expect("Pasted text")
        terminal.send("\x03" if then == "interrupt" else "q")
        assert terminal.ended() == 0 and terminal.is_restored()


@fronts
def test_ctrl_s_and_ctrl_z_with_no_shell_stop_nothing(flags):
    with started(*flags) as terminal:
        terminal.send("\x13\x1a")
        terminal.expect("There is no shell to go back to")
        terminal.send("d")
        terminal.expect("Row 5, column 2")


def test_ctrl_backslash_saves_and_gives_the_echo_back():
    with started("--plain") as terminal:
        terminal.send("d")
        terminal.expect("Row 5, column 2")
        terminal.send("\x1c")
        assert terminal.ended() == 0 and termios.tcgetattr(terminal.slave)[3] & termios.ECHO
    assert [run["valid_moves"] for run in exported()] == [1]


@pytest.mark.parametrize(
    ("settings", "keys", "place"),
    [
        ('layout = "azerty"', "zqa", (2, 2)),
        ('layout = "azerty"', "ZQ", (1, 1)),
        ("number_pad = true", "8466", (2, 4)),
        ("number_pad = true", "02", (5, 3)),
        ('layout = "azerty"\n[keys]\ndown = ["z"]', "z", (4, 3)),
        ("", "цφג", (2, 3)),
    ],
)
def test_presets_and_other_alphabets(new_game, home, settings, keys, place):
    home.mkdir()
    (home / "settings.toml").write_text(settings)
    game = new_game(playlist_of(room("..... ..... ..S.. ..... ....E", jumps=9)))
    for key in keys.replace("φ", "α"):
        game.press(key)
    assert (game.view().ball, game.is_over, game.take_news()) == (place, False, "")


def test_a_preset_takes_effect_at_once_and_leaves_a_way_to_quit(home):
    (settings := Settings(home / "settings.toml")).cycle("layout")
    assert (settings.keymap.names["q"], settings.keymap.keys["quit"]) == ("left", ("f10", "ctrl+q"))


def test_plain_mode_reads_rxvt_the_keypad_and_a_paste_in_any_pieces():
    data = f"\x1b[a\x1bOd\x1bOx\x1b[E{BEGINS}é\x1b[Ar{ENDS}w".encode()
    for size in (1, 2, 5, len(data)):
        decoder = KeyDecoder()
        keys = [key for at in range(0, len(data), size) for key in decoder.feed(data[at : at + size])]
        assert keys == ["shift+up", "ctrl+left", "8", "center", Paste("é\x1b[Ar"), "w"]


def test_an_endless_paste_is_cut_and_its_rest_is_no_keys():
    guard = PasteGuard()
    passed = "".join(map(guard.feed, [BEGINS, *["r" * 2**20] * 5, "r" + ENDS[:3], ENDS[3:] + "d"]))
    assert len(passed) < LONGEST_LINE + 2**20 + 20 and passed.endswith(f"r{ENDS}d")


@pytest.mark.parametrize(
    ("event", "name"),
    [
        ((0x27, "\0", 0x10), "shift+right"),
        ((0x74, "\0", 0), "f5"),
        ((0x21, "\0", 0), "pageup"),
        ((0x30, "à", 0), "à"),
        ((0x30, "@", 0x9), "@"),
        ((0x43, "\0", 0x8), "ctrl+c"),
        ((0x10, "\0", 0x10), ""),
    ],
)
def test_a_windows_key_event_gets_the_name_that_it_has_elsewhere(event, name):
    assert key_name(*event) == name


ENDLESS_CHECK = """
from tiltmaze_tui.cli import main
from tiltmaze_tui.analysis import budget, dead_ends
dead_ends.DeadEndCache.is_stranded = lambda *_: any(iter(budget.raise_if_cancelled, "never"))
main()
"""


@fronts
@pytest.mark.parametrize("pace", ["turns", "live"])
def test_a_lone_escape_is_heard_while_the_game_is_busy(tmp_path, flags, pace):
    (pack := tmp_path / "room.toml").write_text(
        '[[level]]\nmap = "S...E"\n[[level.trap]]\nkind = "rockfall"\nwarning_ms = 600\nat = [1, 4]\ntrigger = [1, 2]'
    )
    program = [sys.executable, "-c", ENDLESS_CHECK]
    with Terminal("play", pack, "--pace", pace, *flags, size=(120, 30), program=program) as terminal:
        terminal.expect("R1C1" if "--plain" in flags else "Row 1, column 1")
        terminal.send("d")
        terminal.expect("hecking for a way")
        terminal.send("\x1b")
        terminal.expect("Cancelled.")


@pytest.mark.parametrize(("link", "escape_s"), [({}, 0.05), ({"SSH_TTY": "/dev/pts/1"}, 0.25)])
def test_escape_waits_long_for_a_sequence_only_where_a_link_can_split_one(monkeypatch, link, escape_s):
    monkeypatch.setattr(os, "environ", link)
    decoder = KeyDecoder()
    assert decoder.patience_s is None
    assert [(decoder.feed(data), decoder.patience_s)[1] for data in (b"\x1b", b"[", b"200~a")] == [escape_s, 0.25, 1.0]
