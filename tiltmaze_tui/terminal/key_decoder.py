"""A terminal's bytes as key names, the same names as on screen.

The decoders of prompt_toolkit 3.0 and blessed 1.53 split a sequence that they do not know into letters, which the game
would play: rxvt's Shift+Up ends in `a`, which tilts left. Each also adds at least 70 ms and 9 MiB to the start.
"""

import codecs
import re

from .detection import LOCAL_ESCAPE_S, is_remote
from .keyboard_layouts import in_latin
from .pastes import BEGINS, ENDS, PATIENCE_S, Paste, PasteGuard

_ESCAPE = "\x1b"
_SEQUENCE_PATIENCE_S = 0.25
# An old-style mouse report, a control sequence, or a function key. Escape before any other key is two keys.
_SEQUENCE = re.compile(r"\x1b(?:\[M.{3}|\[\[[A-E]|\[(?![M\[])([0-?]*)([@-~$])|O([@-~]))", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]{0,32}|O)?\Z", re.DOTALL)
_BY_LETTER = dict(
    zip("ABCDHFPQRS", ("up", "down", "right", "left", "home", "end", "f1", "f2", "f3", "f4"), strict=True)
)
_BY_LETTER["E"] = "center"
_RXVT = dict(zip("abcd", ("up", "down", "right", "left"), strict=True))  # after [ with Shift, and after O with Ctrl
_KEYPAD = dict(zip("pqrstuvwxyk", "0123456789+", strict=True)) | {"M": "enter"}
_BY_NUMBER = dict(zip("123456", ("home", "insert", "delete", "end", "pageup", "pagedown"), strict=True)) | {
    str(code): f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_MODIFIERS = {"": "", "1": "", "2": "shift+", "5": "ctrl+", "6": "ctrl+shift+"}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", " ": "space", "\x7f": "backspace", "\b": "backspace"}


class KeyDecoder:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._pending = ""
        self._guard = PasteGuard()

    @property
    def patience_s(self) -> float | None:
        """How much silence ends the sequence that the bytes so far may begin, since a slow link can split one."""
        if not self._pending:
            return None
        if self._guard.is_open:
            return PATIENCE_S
        return LOCAL_ESCAPE_S if self._pending == _ESCAPE and not is_remote() else _SEQUENCE_PATIENCE_S

    def give_up(self) -> list[str | Paste]:
        keys = self._keys(self._guard.end())
        pending, self._pending = self._pending, ""
        return ["escape"] if pending == _ESCAPE else keys

    def feed(self, data: bytes) -> list[str | Paste]:
        return self._keys(self._guard.feed(self._decode(data)))

    def _keys(self, more: str) -> list[str | Paste]:
        text, keys, at = self._pending + more, list[str | Paste](), 0
        while at < len(text) and not _UNFINISHED.match(text, at):
            if text.startswith(BEGINS, at):
                if (end := text.find(ENDS, at)) < 0:
                    break
                keys.append(Paste(text[at + len(BEGINS) : end]))
                at = end + len(ENDS)
                continue
            sequence = _SEQUENCE.match(text, at)
            keys.append(_sequence_name(sequence) if sequence else _character_name(text[at]))
            at = sequence.end() if sequence else at + 1
        self._pending = text[at:]
        return [key for key in keys if key]


def _character_name(character: str) -> str:
    if character in _CONTROLS:
        return _CONTROLS[character]
    if "\x01" <= character <= "\x1a":
        return f"ctrl+{chr(ord(character) + 96)}"
    return "escape" if character == _ESCAPE else character if character.isprintable() else ""


def _sequence_name(sequence: re.Match[str]) -> str:
    if sequence[0].startswith("\x1b[["):  # the Linux console's
        return f"f{'ABCDE'.index(sequence[0][-1]) + 1}"
    number, _, modifier = (sequence[1] or "").partition(";")
    final = sequence[2] or sequence[3]
    if final in _RXVT and not number:
        return ("shift+" if sequence[2] else "ctrl+") + _RXVT[final]
    if sequence[3] in _KEYPAD:
        return _KEYPAD[final]
    if final == "u" and number.isdigit() and len(number) < 6 and int(number) < 0xD800:
        # The Kitty protocol, which another program may have left switched on.
        letter = _character_name(chr(int(number)))
        return in_latin(f"ctrl+{letter}") if modifier == "5" else letter
    name = _BY_NUMBER.get(number) if final == "~" else _BY_LETTER.get(final) if number in ("", "1") else None
    return _MODIFIERS[modifier] + name if name and modifier in _MODIFIERS else ""
