"""Job control, noise from other programs, GNU screen, the Linux console and Windows' key events."""

import os
import termios

import pytest
from coloraide import Color
from rich.color import Color as RichColor
from rich.terminal_theme import TerminalTheme

from tests.e2e.terminal import COMMAND, Terminal
from tiltmaze_tui.plain.windows_keyboard import KeyEvent, KeyNames
from tiltmaze_tui.terminal.key_decoder import KeyDecoder
from tiltmaze_tui.view.art.palette import PALETTES, TEXTURES

pytestmark = pytest.mark.slow

XTERM = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)


@pytest.mark.parametrize(
    ("words", "before", "after"),
    [
        ("", "Row 5, column 1", "Row 5, column 2"),
        ("--plain", "Row 5, column 1", "Row 5, column 2"),
        ("edit FILE", "new file", "Row 3, column 2"),
    ],
)
def test_ctrl_z_bg_and_fg(words, before, after, tmp_path):
    with Terminal("--norc", "-i", program=("bash",), PS1="shell> ", HISTFILE="") as terminal:
        terminal.send(f"{COMMAND} {words.replace('FILE', str(tmp_path / 'new.toml'))}\n")
        terminal.expect(before)
        terminal.send("\x1a")
        terminal.expect("Stopped")
        terminal.send("bg; wait %1; echo $((6*7))again\n")
        terminal.expect("42again")
        terminal.send("fg\n")
        terminal.until(
            lambda: (
                not termios.tcgetattr(terminal.slave)[3] & termios.ECHO
                and os.tcgetpgrp(terminal.master) != terminal.process.pid
            )
        )
        terminal.send("\x1b[C")
        terminal.expect(after)
        terminal.send("q")
        terminal.until(lambda: terminal.output.endswith(b"shell> "))


@pytest.mark.parametrize("flags", [(), ("--screen-reader",)])
def test_ctrl_l_draws_over_what_another_program_wrote(flags):
    with Terminal(*flags) as terminal:
        terminal.expect("column 1")
        terminal.settle()
        clean = terminal.text
        os.write(terminal.slave, b"\x1b[H" + b"Broadcast message " * 100)
        terminal.expect("Broadcast")
        terminal.send("\x0c")
        terminal.until(lambda: terminal.text == clean)


@pytest.mark.parametrize(("variables", "has_rgb"), [({"STY": "1.pts"}, False), ({}, False), ({"TMUX": "x"}, True)])
def test_gnu_screen_gets_256_colours(variables, has_rgb):
    with Terminal(TERM="screen.xterm-256color", **variables) as terminal:
        terminal.expect("BALL")
        assert (b"8;2;" in terminal.output, b"8;5;" in terminal.output) == (has_rgb, not has_rgb)


@pytest.mark.parametrize(("text", "page"), [("000000", "ffffff"), ("ffffff", "000000")])
def test_the_terminal_theme_can_be_read_on_light_and_dark(text, page):
    colours = [tuple(bytes.fromhex(colour)) for colour in (page, text, *XTERM.split())]
    theme = TerminalTheme(colours[0], colours[1], colours[2:10], colours[10:])
    for name, ink in PALETTES["terminal"].items():
        pair = [RichColor.parse(ink[side]).get_truecolor(theme, foreground=not side).hex for side in (0, 1)]
        assert name in TEXTURES or Color(pair[0]).contrast(pair[1]) >= 3.5, name


def test_the_linux_console_gets_its_function_keys_and_square_corners():
    assert KeyDecoder().feed(b"\x1b[[A\x1b[[B\x1b[[C\x1b[[D\x1b[[E") == ["f1", "f2", "f3", "f4", "f5"]
    with Terminal("play", "puzzles", TERM="linux", COLORTERM=None) as terminal:
        terminal.expect("BALL")
        terminal.send("d\t")
        terminal.expect("┌")
        terminal.send("c")
        terminal.expect("Nursery: 0 of")
        terminal.output.decode().encode("cp437")


def test_windows_types_a_character_by_its_number_and_an_emoji():
    alt, names = 0x2, KeyNames()
    by_number = [(1, 0x12, 0, alt), (1, 0x23, 0, alt), (0, 0x23, 0, alt), (1, 0x63, 0, alt), (0, 0x12, 0xE9, 0)]
    emoji = [(down, 0, half, 0) for half in (0xD83D, 0xDE00) for down in (1, 0)]
    events = [KeyEvent(1, down, 1, key, 0, character, state) for down, key, character, state in by_number + emoji]
    assert [name for event in events for name in names.of(event)] == ["é", "\U0001f600"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["foot", "alacritty", "wezterm", "xterm-ghostty", "xterm-direct"])
def test_a_capable_terminal_gets_the_picture_without_colorterm(name):
    with Terminal(TERM=name, COLORTERM=None) as terminal:
        terminal.expect("Row", "▄▄▄▄")
        assert b";2;" in terminal.output


@pytest.mark.slow
def test_the_windows_real_size_wins_over_exported_columns_and_lines():
    with Terminal(size=(40, 20)) as usual, Terminal(size=(40, 20), COLUMNS=200, LINES=60) as exported:
        for terminal in (usual, exported):
            terminal.expect("Row", "Down")
            terminal.settle()
        assert (exported.lines, exported.cursor) == (usual.lines, usual.cursor)


@pytest.mark.slow
def test_on_the_editors_pages_the_cursor_is_on_the_choice(tmp_path):
    with Terminal("edit", tmp_path / "new.toml") as terminal:
        terminal.expect("Check: passes")
        for keys, label in (("m", "Test-play"), ("\x1b[B", "Suggestions")):
            terminal.send(keys)
            terminal.until(lambda label=label: f"> {label}" in terminal.lines[terminal.cursor[1]])
            terminal.settle()
            assert terminal.cursor == terminal.find(f"> {label}")
