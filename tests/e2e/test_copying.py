"""Copying in real tmux, GNU screen and VTE. "Copied" is said only where the text can be pasted."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.e2e.orca import SYSTEM_PYTHON, running
from tests.e2e.terminal import COMMAND, PATIENCE_S, Terminal, environment
from tests.kit import ROOT, copied, obey, tiltmaze
from tests.tui.screen import game_app, keys
from tests.tui.screen import running as running_app
from tiltmaze_tui.tui import terminal_writer

MOUSE_OFF, MOUSE_ON = "\x1b[?1000l", "\x1b[?1000h"
TO_THE_CODE = "m" + "\x1b[B" * 4 + "\r\x1b[B\r"
ADVICE = "select this text with the mouse"
fronts = pytest.mark.parametrize("flags", [(), ("--plain",), ("--screen-reader",)], ids=["screen", "plain", "spoken"])


def needs(*programs):
    return pytest.mark.skipif(not all(map(shutil.which, programs)), reason=f"needs {', '.join(programs)}")


@pytest.fixture(scope="module")
def code():
    return tiltmaze("share", "puzzles", "--level", 4).stdout.strip()


def copy_the_code(terminal):
    terminal.expect("Room 4")
    terminal.send(TO_THE_CODE)
    terminal.expect("Share code")
    terminal.send("\r")
    terminal.expect(ADVICE)
    assert "Copied" not in terminal.text


def lends_the_mouse(output):
    return output.rfind(MOUSE_OFF) > output.rfind(MOUSE_ON)


@pytest.mark.slow
@fronts
def test_a_terminal_is_asked_and_the_text_can_be_selected_until_a_key(flags, code):
    with Terminal(*flags, "play", "puzzles", "--level", 4) as terminal:
        copy_the_code(terminal)
        if flags == ("--screen-reader",):  # it fills the pane by itself
            terminal.expect("Press space for more.")
            terminal.send(" ")
            terminal.until(lambda: code in "".join(terminal.text.split()))
        assert copied(terminal.output.decode()) == code and code[:40] in terminal.text
        if flags != ("--plain",):
            assert lends_the_mouse(terminal.output.decode())
            terminal.send("x")
            terminal.until(lambda: not lends_the_mouse(terminal.output.decode()))


async def test_the_mouse_comes_back_by_itself(new_game, monkeypatch):
    monkeypatch.setattr(terminal_writer, "LOAN_OF_THE_MOUSE_S", 0)
    monkeypatch.setattr(terminal_writer, "report_the_mouse", lambda _, reports: switches.append(reports))
    switches = []
    obey(game := new_game("puzzles"), "share")
    async with running_app(game_app(game)) as pilot:
        await keys(pilot, "insert")
        await pilot.pause(0.01)
    assert switches == [False, True]


@pytest.mark.slow
@needs("tmux")
@fronts
def test_tmux_with_its_defaults_takes_it_and_passes_it_on(flags, code):
    tmux = ["tmux", "-u", "-f", os.devnull, "-L", f"tiltmaze-copy-{os.getpid()}-{len(''.join(flags))}"]
    try:
        with Terminal("new-session", COMMAND, *flags, "play", "puzzles", "--level", 4, program=tmux) as terminal:
            copy_the_code(terminal)
            terminal.until(lambda: copied(terminal.output.decode().replace("]52;;", "]52;c;")) == code)
            assert subprocess.check_output([*tmux, "show-buffer"], env=environment(), text=True) == code
    finally:
        subprocess.run([*tmux, "kill-server"], env=environment(), capture_output=True)


@pytest.mark.slow
@needs("screen")
def test_gnu_screen_is_sent_nothing_that_it_would_print(tmp_path):
    (tmp_path / "long.toml").write_text(
        f'[[level]]\nname = "Room 4"\njumps = 0\nmap = "S.E"\nidea = "{" ".join(map(str, range(0, 3000, 7)))}"'
    )
    (sockets := tmp_path / "sockets").mkdir(0o700)
    screen = ["screen", "-U", "-c", os.devnull, "-S", "tiltmaze"]
    try:
        with Terminal(COMMAND, "play", tmp_path / "long.toml", program=screen, SCREENDIR=sockets) as terminal:
            terminal.expect("Room 4")
            terminal.send("m" + "\x1b[B" * 3 + "\r\x1b[B\r")
            terminal.expect("A friend can paste it")
            terminal.settle()
            page = [line[:76] for line in terminal.lines[:19]]  # without the scrollbar
            terminal.send("\r")
            terminal.expect(ADVICE)
            terminal.settle()
            assert [line[:76] for line in terminal.lines[:19]] == page and lends_the_mouse(terminal.output.decode())
    finally:
        subprocess.run([*screen, "-X", "quit"], env=environment(SCREENDIR=sockets), capture_output=True)


@contextmanager
def in_vte(*command, display, **variables):
    """Gives a way to press keys, and one to wait for the game to have written some text."""
    log = os.environ["TILTMAZE_HOME"] + ".log"

    def expect(text):
        deadline = time.monotonic() + PATIENCE_S
        while not (os.path.exists(log) and text.encode() in open(log, "rb").read()):  # noqa: SIM115
            assert time.monotonic() < deadline, f"waited in vain for {text}"
            time.sleep(0.02)

    def press(*names):
        subprocess.run(["xdotool", "key", *names], env=env, check=True)

    env = environment(DISPLAY=display, NO_AT_BRIDGE=1, **variables)
    logged = ("script", "-qfc", " ".join(map(str, command)), log)
    with running(SYSTEM_PYTHON, "-I", ROOT / "tests/e2e/vte_host.py", *logged, env=env) as window:
        print("mark", file=window.stdin, flush=True)
        yield press, expect


@pytest.mark.slow
@needs("Xvfb", "xdotool", "xclip", "script")
@pytest.mark.parametrize("is_remote", [False, True])
def test_vte_ignores_the_request_so_the_machines_own_clipboard_is_used_but_never_over_ssh(code, is_remote):
    xvfb = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset")
    with running(*xvfb, env=environment(), stop=signal.SIGTERM) as server:
        display, ssh = f":{server.stdout.readline().strip()}", "a 1 b 2" if is_remote else None
        with in_vte(COMMAND, "play", "puzzles", "--level", 4, display=display, SSH_CONNECTION=ssh) as (press, expect):
            expect("Room 4")
            press("m", *["Down"] * 4, "Return", "Down", "Return")
            expect("Copy the code")
            press("Return")
            expect(ADVICE if is_remote else "Copied.")
            paste = ["xclip", "-selection", "clipboard", "-o"]
            pasted = subprocess.run(paste, env=environment(DISPLAY=display), capture_output=True, text=True).stdout
            assert pasted == ("" if is_remote else code)
