"""Single keys from a POSIX terminal."""

import os
import select
import signal
import sys
import termios
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from ..terminal import pastes
from ..terminal.detection import has_a_shell_above
from ..terminal.key_decoder import KeyDecoder

_DISABLED = b"\xff" if sys.platform == "darwin" else b"\0"  # as a terminal's special character


class PosixKeyboard:
    """No echo and no line editing, and the terminal as it was on leaving and while suspended."""

    def __init__(self, on_suspend: Callable[[bool], None]) -> None:
        self._on_suspend = on_suspend
        self._terminal = sys.stdin.fileno()
        self._before = termios.tcgetattr(self._terminal)
        self._decoder = KeyDecoder(sys.stdin.encoding)
        self._heard_at = 0.0

    def __enter__(self) -> Self:
        # A signal that comes just before `select` would otherwise wait for the next key.
        self._woken, self._wake = os.pipe()
        os.set_blocking(self._wake, False)
        signal.set_wakeup_fd(self._wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGTSTP, self._suspend if has_a_shell_above() else signal.SIG_IGN)
        signal.signal(signal.SIGCONT, self._take)
        self._take()
        return self

    def __exit__(self, *_: object) -> None:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        signal.set_wakeup_fd(-1)
        os.close(self._woken)
        os.close(self._wake)
        self._restore()

    def _restore(self) -> None:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(self._terminal, termios.TCSANOW, self._before)

    def _take(self, *_: object) -> None:
        with suppress(termios.error):
            modes = termios.tcgetattr(self._terminal)
            modes[tty.IFLAG] &= ~termios.IXON  # or Ctrl+S would silence the game
            modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON)
            # A read never waits: Ctrl+C and Ctrl+Z can throw away the keys that `select` has just seen.
            modes[tty.CC][termios.VMIN], modes[tty.CC][termios.VTIME] = 0, 0
            if not has_a_shell_above():
                modes[tty.CC][termios.VSUSP] = _DISABLED
            termios.tcsetattr(self._terminal, termios.TCSANOW, modes)

    def _suspend(self, *_: object) -> None:
        self._restore()
        self._on_suspend(True)
        os.kill(os.getpid(), signal.SIGSTOP)
        self._on_suspend(False)

    def keys(self, patience_s: float | None) -> list[str | pastes.Paste]:
        """The keys that come within a time, if any. Raises EOFError once the terminal is gone."""
        # By the clock, and not by adding up the waits: a busy game looks for keys without waiting at all.
        give_up_at = None if self._decoder.patience_s is None else self._heard_at + self._decoder.patience_s
        if give_up_at is not None:
            left_s = max(0.0, give_up_at - time.monotonic())
            patience_s = left_s if patience_s is None else min(left_s, patience_s)
        ready = select.select([self._terminal, self._woken], [], [], patience_s)[0]
        if self._woken in ready:
            os.read(self._woken, 4096)
            return []
        if self._terminal not in ready:
            return self._decoder.give_up() if give_up_at is not None and time.monotonic() >= give_up_at else []
        self._heard_at = time.monotonic()
        with suppress(OSError):
            if data := os.read(self._terminal, 65536):
                return self._decoder.feed(data)
            if select.select([self._woken], [], [], 0)[0]:  # a signal, and not the end
                return []
        raise EOFError
