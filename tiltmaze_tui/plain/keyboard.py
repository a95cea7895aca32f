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

    _WAKING: list[int] = []  # the two ends of a pipe to which each signal writes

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

        # A signal that comes just before `select` would otherwise wait for the next key.
        _WAKING.extend(os.pipe())
        os.set_blocking(_WAKING[1], False)
        signal.set_wakeup_fd(_WAKING[1], warn_on_full_buffer=False)
        signal.signal(signal.SIGTSTP, suspend)
        signal.signal(signal.SIGCONT, take)
        take()
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.signal(signal.SIGCONT, signal.SIG_DFL)
            signal.set_wakeup_fd(-1)
            while _WAKING:
                os.close(_WAKING.pop())
            restore()

    def _read(patience_s: float | None) -> bytes | None:
        ready = select.select([sys.stdin.fileno(), _WAKING[0]], [], [], patience_s)[0]
        if _WAKING[0] in ready:
            os.read(_WAKING[0], 4096)
        if sys.stdin.fileno() not in ready:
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
