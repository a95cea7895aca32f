"""A program in a real pty, with a terminal emulator reading its output."""

import contextlib
import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

COMMAND = str(Path(sys.executable).with_name("tiltmaze"))
ARROWS = {"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"}
PATIENCE_S = 30  # only ever spent on a failure
_INHERITED = ("PATH", "HOME", "TILTMAZE_HOME", "TMPDIR")


def environment(**changes):
    base = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    merged = base | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def _become_the_foreground_job():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A script's `pytest &` ignores these, and the game would inherit that.
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_DFL)


class _Screen(pyte.Screen):
    def report_device_status(self, *_, **__):
        pass

    def scroll_up(self, lines=0, **_):
        """pyte lacks it, and tmux uses it when several lines come at once."""
        row = self.cursor.y
        self.cursor.y = self.margins.bottom if self.margins else self.lines - 1
        for _ in range(lines or 1):
            self.index()
        self.cursor.y = row


class _Stream(pyte.ByteStream):
    """pyte prints the tail of sequences that it does not know, such as the keyboard protocol's."""

    csi = pyte.ByteStream.csi | {"S": "scroll_up"}
    events = pyte.ByteStream.events | {"scroll_up"}

    def feed(self, data):
        super().feed(data.replace(b"\x1b[>25u", b"").replace(b"\x1b[<u", b""))


class Terminal:
    def __init__(self, *arguments, size=(80, 24), program=(COMMAND,), **variables):
        self.master, self.slave = os.openpty()
        self.screen = _Screen(*size)
        self._stream = _Stream(self.screen)
        self.output = b""
        self._fed = 0
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [*program, *map(str, arguments)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=environment(**variables),
            start_new_session=True,
            preexec_fn=_become_the_foreground_job,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, columns, rows):
        self._emulate()
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        data = keys if isinstance(keys, bytes) else keys.encode()
        while data:
            self.read(0)
            data = data[os.write(self.master, data[:512]) :]

    def tilt(self, route):
        self.send("".join(ARROWS[word] for word in route))

    def click_bytes(self, text):
        x, y = self.find(text)
        x += len(text) // 2
        return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"

    def click(self, text):
        self.send(self.click_bytes(text))

    def read(self, patience_s=0.05):
        data = b""
        if self.master is not None and select.select([self.master], [], [], patience_s)[0]:
            with contextlib.suppress(OSError):
                data = os.read(self.master, 65536)
        self.output += data
        return data

    def settle(self, quiet_s=0.2):
        while self.read(quiet_s):
            pass

    def _emulate(self):
        self._stream.feed(self.output[self._fed :])
        self._fed = len(self.output)

    @property
    def lines(self):
        self._emulate()
        return self.screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def cursor(self):
        self._emulate()
        return self.screen.cursor.x, self.screen.cursor.y

    def find(self, text):
        self.expect(text)
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    def until(self, condition, what="a condition"):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, f"waited in vain for {what}:\n{self.text}"
            if self.read():
                while self.read(0.002) and time.monotonic() < deadline:
                    pass

    def expect(self, *texts):
        self.until(lambda: all(text in self.text for text in texts), repr(texts))

    def ended(self):
        self.until(lambda: self.process.poll() is not None, "the program to end")
        self.settle(0)
        return self.process.returncode

    def is_restored(self):
        switches = (b"\x1b[?1049", b"\x1b[?1000", b"\x1b[?1003", b"\x1b[?1004")
        off = all(self.output.rfind(switch + b"l") >= self.output.rfind(switch + b"h") for switch in switches)
        cursor_shown = self.output.rfind(b"\x1b[?25h") >= self.output.rfind(b"\x1b[?25l")
        return off and cursor_shown and termios.tcgetattr(self.slave) == self.modes_before
