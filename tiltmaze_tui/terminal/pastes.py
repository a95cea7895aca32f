"""Bracketed pastes."""

import re
from typing import NamedTuple

from ..storage.text import LONGEST_LINE

BEGINS, ENDS = "\x1b[200~", "\x1b[201~"
PATIENCE_S = 1.0  # of silence, after which a paste that has not ended never will
_INTERRUPT = r"\x03|\x1b\[(?:99|1089|968|1489);(?:5|69|133|197)u"  # Ctrl+C, in each alphabet


class Paste(NamedTuple):
    text: str


class PasteGuard:
    """Passes a terminal's text on, and sees to it that every bracketed paste ends and none is endless."""

    def __init__(self) -> None:
        self._length: int | None = None  # of the paste that is open
        self._tail = ""

    @property
    def is_open(self) -> bool:
        return self._length is not None

    def feed(self, text: str) -> str:
        seen, self._tail = self._tail + text, (self._tail + text)[1 - len(ENDS) :]
        begins, ends, too_long = seen.rfind(BEGINS), seen.rfind(ENDS), (self._length or 0) > LONGEST_LINE
        if begins != ends:
            self._length = 0 if begins > ends else None
        if self._length is None:
            return seen[ends:] if too_long else text
        self._length += len(text)
        if interrupt := re.search(_INTERRUPT, text):
            return text[: interrupt.start()] + self.end() + text[interrupt.start() :]
        return "" if too_long else text

    def end(self) -> str:
        was_open, self._length, self._tail = self.is_open, None, ""
        return ENDS * was_open
