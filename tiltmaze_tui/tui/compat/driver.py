"""Textual's POSIX driver, mended for stray bytes, old mouse reports, endless pastes and a terminal that goes away."""

import asyncio
import codecs
import os
import re
import select
import signal
import time
from contextlib import suppress
from typing import Any

from textual import events
from textual._parser import ParseError
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver
from textual.geometry import Offset, Size
from textual.message import Message

from ...terminal import pastes
from ...view.art.pixels.cell import HALF_BLOCK
from ..paced_frames import EMPTY_AFTER_A_RESIZE_S, PAUSE_S, in_pieces, is_a_frame, is_large

_LOOK_UP_S = 0.1  # from the input, to see whether the app is leaving
_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_OLD_MOUSE_BEGUN = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)


class TerminalGone(Message):
    pass


class WindowDisturbed(Message):
    """The window was resized and has its old size again. It may have lost what it showed."""


class InputCleaner:
    """Bytes to text that Textual's parser can take."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._held = b""

    def feed(self, data: bytes) -> str:
        data = _OLD_MOUSE.sub(_as_modern_mouse, self._held + data)
        begun = _OLD_MOUSE_BEGUN.search(data)
        data, self._held = (data[: begun.start()], begun[0]) if begun else (data, b"")
        return self._decode(data)


def _as_modern_mouse(report: re.Match[bytes]) -> bytes:
    button, x, y = (max(0, byte - 32) for byte in report[1])
    released = button & 0b1100011 == 3  # the old form does not say which button
    return b"\x1b[<%d;%d;%d%s" % (0 if released else button, x, y, b"m" if released else b"M")


class _Output:
    """Standard output, where writing to a lost terminal does nothing instead of hanging the exit."""

    def write(self, text: str) -> None:
        data = text.encode("utf-8", "replace")
        with suppress(OSError):
            while data:
                select.select([], [1], [])
                data = data[os.write(1, data) :]

    def flush(self) -> None:
        pass


class _PacedOutput(_Output):
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._screen: object = None
        self._is_new = True
        self.drops_frames = False

    def write(self, text: str) -> None:
        if self.drops_frames and is_a_frame(text):
            return
        screen = self._app.screen_stack, self._app.size
        self._screen, self._is_new = screen, self._is_new or screen != self._screen
        if not is_large(text):
            super().write(text)
            return
        for piece in in_pieces(text, self._app.cursor_position, self._is_new):
            super().write(piece)
            time.sleep(PAUSE_S)
        self._is_new = HALF_BLOCK not in text  # without a board, any character may change


def _is_in_the_background(terminal: int) -> bool:
    with suppress(OSError):
        return os.tcgetpgrp(terminal) != os.getpgrp()
    return False


class TolerantDriver(LinuxDriver):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._file = _Output()  # type: ignore[assignment]  # it is only written to
        self._suspended = False
        self._known_size = self._get_terminal_size()

    def send_message(self, message: Message) -> None:
        """Textual would make a task and two futures for each key."""
        self._loop.call_soon_threadsafe(self._app.post_message, message)

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        if self._writer_thread is not None:
            self.write("\x1b[22;0t")  # keep the window's title
            # Textual's handler does not wake an idle loop if another thread takes the signal. Once the loop has a
            # handler of its own, every signal wakes it.
            self._loop.add_signal_handler(signal.SIGWINCH, self._window_resized)

    def _window_resized(self) -> None:
        before, self._known_size = self._known_size, self._get_terminal_size()
        if not self._in_band_window_resize:
            size = Size(*self._known_size)
            self.send_message(events.Resize(size, size))
        if self._known_size == before:
            self.send_message(WindowDisturbed())

    def stop_application_mode(self) -> None:
        self.write("\x1b]2;\x07\x1b[23;0t")
        super().stop_application_mode()

    def _sigtstp_application(self, *details: object) -> None:
        self._suspended = True
        self._app.app_suspend_signal.publish(self._app)
        super()._sigtstp_application(*details)

    def _sigcont_application(self, *details: object) -> None:
        # After a plain SIGSTOP nothing was torn down, and Textual would start a second reader.
        if self._suspended and _is_in_the_background(self.fileno):
            os.kill(os.getpid(), signal.SIGSTOP)  # after `bg`; Textual would give up, and never start again
        elif self._suspended:
            self._suspended = False
            super()._sigcont_application(*details)

    def run_input_thread(self) -> None:
        parser, cleaner, guard, heard_at = XTermParser(), InputCleaner(), pastes.PasteGuard(), 0.0
        text = ""
        while not self.exit_event.is_set():
            patience_s = min(ESCAPE_DELAY, _LOOK_UP_S) if text.endswith("\x1b") else _LOOK_UP_S
            text = ""
            if select.select([self.fileno], [], [], patience_s)[0]:
                try:
                    data = os.read(self.fileno, 4096)
                except OSError:
                    data = b""
                if not data:
                    self.send_message(TerminalGone())
                    return
                text, heard_at = guard.feed(cleaner.feed(data)), time.monotonic()
            elif time.monotonic() - heard_at > pastes.PATIENCE_S:
                text = guard.end()
            try:
                messages = [*(parser.feed(text) if text else ()), *parser.tick()]
            except (ParseError, ValueError, IndexError, OverflowError, ZeroDivisionError):
                # Line noise can look like a sequence with impossible numbers in it.
                parser, messages = XTermParser(), []
            for message in messages:
                if not isinstance(message, events.CursorPosition):
                    self.process_message(message)


class PacedDriver(TolerantDriver):
    """For the layout that is spoken."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._output = _PacedOutput(self._app)
        self._file = self._output  # type: ignore[assignment]
        self._redrawing: asyncio.TimerHandle | None = None

    def _window_resized(self) -> None:
        """Orca would read out what moves in a frame or two, so the window stays empty until one whole frame is due."""
        super()._window_resized()
        self._output.drops_frames = True
        self._app.cursor_position = Offset(0, 0)  # the one place whose offset in the text no drawing moves
        self.write("\x1b[m\x1b[2J\x1b[H")
        if self._redrawing:
            self._redrawing.cancel()
        self._redrawing = self._loop.call_later(EMPTY_AFTER_A_RESIZE_S, self._draw_again)

    def _draw_again(self) -> None:
        self._output.drops_frames = False
        self._app.call_later(self._app.refresh, layout=True)  # without the title, which Orca would say
