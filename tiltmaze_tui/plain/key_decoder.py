"""A terminal's bytes as key names, the same names as on screen."""

import codecs
import re

_ESCAPE = "\x1b"
# An old-style mouse report, a control sequence, or a function key. Escape before any other key is two keys.
_SEQUENCE = re.compile(r"\x1b(?:\[M.{3}|\[\[[A-E]|\[(?![M\[])([0-?]*)([@-~$])|O([@-~]))", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|\[[0-?]{0,32}|O)?\Z", re.DOTALL)
_BY_LETTER = dict(
    zip("ABCDHFPQRS", ("up", "down", "right", "left", "home", "end", "f1", "f2", "f3", "f4"), strict=True)
)
_BY_NUMBER = dict(zip("123456", ("home", "insert", "delete", "end", "pageup", "pagedown"), strict=True)) | {
    str(code): f"f{number}" for number, code in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_MODIFIERS = {"": "", "1": "", "2": "shift+", "5": "ctrl+", "6": "ctrl+shift+"}
_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", " ": "space", "\x7f": "backspace", "\b": "backspace"}


class KeyDecoder:
    def __init__(self, encoding: str = "utf-8") -> None:
        self._decode = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._pending = ""

    @property
    def unfinished(self) -> bool:
        """Whether the bytes so far may be the start of a sequence; a slow link can split one."""
        return bool(self._pending)

    def give_up(self) -> list[str]:
        pending, self._pending = self._pending, ""
        return ["escape"] if pending == _ESCAPE else []

    def feed(self, data: bytes) -> list[str]:
        text, keys, at = self._pending + self._decode(data), [], 0
        while at < len(text) and not _UNFINISHED.match(text, at):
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
    number, _, modifier = (sequence[1] or "").partition(";")
    final = sequence[2] or sequence[3]
    name = _BY_NUMBER.get(number) if final == "~" else _BY_LETTER.get(final) if number in ("", "1") else None
    return _MODIFIERS[modifier] + name if name and modifier in _MODIFIERS else ""
