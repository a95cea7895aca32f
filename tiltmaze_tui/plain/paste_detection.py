"""Telling a paste from typing, on a terminal that does not mark pastes."""

from collections.abc import Sequence

from ..game.input.commands import Move
from ..game.input.keymap import KeyMap

_AS_TEXT = {"space": " ", "enter": "\n", "tab": "\t"}
_LEAST_KEYS, _LEAST_LETTERS = 4, 3


def as_text(keys: Sequence[str]) -> str:
    return "".join(_AS_TEXT.get(key, key) for key in keys if len(key) == 1 or key in _AS_TEXT)


def looks_pasted(burst: Sequence[str], keymap: KeyMap) -> bool:
    """Where pastes are not bracketed: nobody types at once several letters that are no moves, as words have."""
    if len(burst) < _LEAST_KEYS or len(as_text(burst)) < len(burst):
        return False
    return (
        sum(key.isalpha() and len(key) == 1 and not isinstance(keymap.command(key), Move) for key in set(burst))
        >= _LEAST_LETTERS
    )
