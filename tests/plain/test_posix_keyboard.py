"""The keyboard of plain mode, on a pseudo-terminal."""

import os
import select
import signal
import sys
import threading

import pytest

termios = pytest.importorskip("termios")


def test_keys_that_a_signal_throws_away_are_not_waited_for(monkeypatch):
    """Ctrl+C and Ctrl+Z empty the terminal's queue, and can do so just after `select` has seen a key in it."""
    from tiltmaze_tui.plain.posix_keyboard import PosixKeyboard

    master, slave = os.openpty()
    real_select, rescue = select.select, threading.Timer(5, os.write, (master, b"x"))

    def select_and_lose_the_key(*arguments):
        monkeypatch.setattr(select, "select", real_select)
        ready = real_select(*arguments)
        signal.raise_signal(signal.SIGCONT)
        termios.tcflush(slave, termios.TCIFLUSH)
        return ready

    with open(slave) as terminal, open(master, "wb", buffering=0) as typist:
        monkeypatch.setattr(sys, "stdin", terminal)
        with PosixKeyboard(lambda is_away: None) as keyboard:
            typist.write(b"r")
            monkeypatch.setattr(select, "select", select_and_lose_the_key)
            rescue.start()
            lost = keyboard.keys(None)
            rescue.cancel()
            typist.write(b"q")
            assert (lost, keyboard.keys(None) or keyboard.keys(None)) == ([], ["q"])
