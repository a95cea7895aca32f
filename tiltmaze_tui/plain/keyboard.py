"""Single keys from a terminal, on POSIX and on Windows."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from .key_decoder import KeyDecoder

_SEQUENCE_PATIENCE_S = 0.25

if sys.platform == "win32":
    import msvcrt
    import time

    _EXTENDED = {"H": "\x1b[A", "P": "\x1b[B", "M": "\x1b[C", "K": "\x1b[D"}

    @contextmanager
    def single_keys(on_suspend: Callable[[bool], None]) -> Iterator[None]:
        yield

    def _read(patience_s: float | None) -> bytes | None:
        deadline = None if patience_s is None else time.monotonic() + patience_s
        while not msvcrt.kbhit():
            if deadline is not None and time.monotonic() >= deadline:
                return None
            time.sleep(0.005)
        character = msvcrt.getwch()
        text = _EXTENDED.get(msvcrt.getwch(), "\0") if character in "\0\xe0" else character
        return text.encode(sys.stdin.encoding, "replace")

else:
    import select
    import signal
    import termios
    import tty

    @contextmanager
    def single_keys(on_suspend: Callable[[bool], None]) -> Iterator[None]:
        """No echo and no line editing, and the terminal as it was on leaving and while suspended."""
        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)

        def restore() -> None:
            with suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(terminal, termios.TCSANOW, before)

        def take(*_: object) -> None:
            with suppress(termios.error):
                tty.setcbreak(terminal, termios.TCSANOW)

        def suspend(*_: object) -> None:
            restore()
            on_suspend(True)
            os.kill(os.getpid(), signal.SIGSTOP)
            on_suspend(False)

        signal.signal(signal.SIGTSTP, suspend)
        signal.signal(signal.SIGCONT, take)
        take()
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
            restore()

    def _read(patience_s: float | None) -> bytes | None:
        if not select.select([sys.stdin], [], [], patience_s)[0]:
            return None
        try:
            return os.read(sys.stdin.fileno(), 4096)
        except OSError:
            return b""


class Keyboard:
    def __init__(self) -> None:
        self._decoder = KeyDecoder(sys.stdin.encoding)
        self._waited_s = 0.0

    def keys(self, patience_s: float | None) -> list[str]:
        """The keys that come within a time, if any. Raises EOFError once the terminal is gone."""
        if self._decoder.unfinished:
            patience_s = min(_SEQUENCE_PATIENCE_S, _SEQUENCE_PATIENCE_S if patience_s is None else patience_s)
        data = _read(patience_s)
        if data == b"":
            raise EOFError
        if data is not None:
            self._waited_s = 0.0
            return self._decoder.feed(data)
        self._waited_s += patience_s or 0.0
        return self._decoder.give_up() if self._waited_s >= _SEQUENCE_PATIENCE_S else []
