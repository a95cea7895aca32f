"""Single keys from a Windows console, read as events, which keep Shift and any letter that bytes would lose."""

import codecs
import ctypes
import sys
from collections.abc import Callable
from typing import Any, Self

from ..terminal.pastes import Paste

_NAMES = dict(enumerate(("pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 0x21))
_NAMES |= {0x0C: "center", 0x2D: "insert", 0x2E: "delete"} | {0x6F + number: f"f{number}" for number in range(1, 13)}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", " ": "space", "\b": "backspace", "\x1b": "escape"}
_ALT, _CTRL, _SHIFT = 0x3, 0xC, 0x10  # of a key's state, left and right together
_NOT_OF_THE_PAD, _ALT_KEY = 0x100, 0x12
_KEY_EVENT, _STANDARD_INPUT, _TIMED_OUT = 1, -10, 0x102
_COOKED = 0x1 | 0x2 | 0x4 | 0x200  # Ctrl+C as a signal, whole lines, echo, and keys as escape sequences
_LONGEST_WAIT_MS = 500  # Python handles no signal during a wait


class KeyEvent(ctypes.Structure):
    """An INPUT_RECORD, read as a key's."""

    _fields_ = (
        ("kind", ctypes.c_uint16),
        ("down", ctypes.c_int32),
        ("repeats", ctypes.c_uint16),
        ("key", ctypes.c_uint16),
        ("scan", ctypes.c_uint16),
        ("character", ctypes.c_uint16),
        ("state", ctypes.c_uint32),
    )


def key_name(key: int, character: str, state: int) -> str:
    """Empty for a key such as Shift alone."""
    if key in _NAMES and state & _ALT and not state & _NOT_OF_THE_PAD:
        return ""  # a digit of a character's number
    if key in _NAMES:
        return ("ctrl+" if state & _CTRL else "") + ("shift+" if state & _SHIFT else "") + _NAMES[key]
    if character in _CONTROLS:
        return _CONTROLS[character]
    if character.isprintable():
        return character  # also with AltGr, which counts as Ctrl and Alt
    if "\x01" <= character <= "\x1a":
        return f"ctrl+{chr(ord(character) + 96)}"
    return f"ctrl+{chr(key).lower()}" if state & _CTRL and not state & _ALT and "A" <= chr(key) <= "Z" else ""


class KeyNames:
    def __init__(self) -> None:
        # A character such as an emoji comes in two halves, an event each.
        self._decode = codecs.getincrementaldecoder("utf-16-le")("ignore").decode

    def of(self, event: KeyEvent) -> list[str]:
        """A character that is typed with Alt and the number pad comes as Alt is let go."""
        if event.kind != _KEY_EVENT or not (event.down or (event.key == _ALT_KEY and event.character)):
            return []
        character = self._decode(event.character.to_bytes(2, "little")) if event.character else "\0"
        name = key_name(event.key, character, event.state) if character else ""
        return [name] * max(1, event.repeats) if name else []


def _kernel() -> Any:
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetStdHandle.restype = ctypes.c_void_p
        return kernel
    raise OSError("not Windows")


class WindowsKeyboard:
    def __init__(self, on_suspend: Callable[[bool], None]) -> None:
        self._kernel = _kernel()
        self._console = ctypes.c_void_p(self._kernel.GetStdHandle(_STANDARD_INPUT))
        self._before = ctypes.c_uint32()
        self._names = KeyNames()

    def __enter__(self) -> Self:
        self._kernel.GetConsoleMode(self._console, ctypes.byref(self._before))
        self._kernel.SetConsoleMode(self._console, self._before.value & ~_COOKED)
        return self

    def __exit__(self, *_: object) -> None:
        self._kernel.SetConsoleMode(self._console, self._before)

    def keys(self, patience_s: float | None) -> list[str | Paste]:
        """The keys that come within a time, if any. Raises EOFError once the console is gone."""
        wait_ms = _LONGEST_WAIT_MS if patience_s is None else min(_LONGEST_WAIT_MS, round(patience_s * 1000))
        if self._kernel.WaitForSingleObject(self._console, wait_ms) == _TIMED_OUT:
            return []
        events, count = (KeyEvent * 4096)(), ctypes.c_uint32()
        if not self._kernel.ReadConsoleInputW(self._console, events, len(events), ctypes.byref(count)):
            raise EOFError
        return [name for event in events[: count.value] for name in self._names.of(event)]
