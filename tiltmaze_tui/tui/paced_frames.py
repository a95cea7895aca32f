"""Cutting a large frame into pieces, for a screen reader.

VTE may show a write of over 4 KB before it has read all of it. The cursor is then somewhere on the board, and Orca
reads out what is there. So each piece is small, puts the cursor back, and is followed by a pause.
"""

import re

PAUSE_S = 0.04
EMPTY_AFTER_A_RESIZE_S = 0.25
_LARGEST_PIECE = 3900  # bytes
_CURSOR_MOVE = re.compile(r"(?=\x1b\[\d+;\d+H)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_CONCEAL, _PLAIN = "\x1b[0;8m", "\x1b[m"


def is_a_frame(text: str) -> bool:
    return _CURSOR_MOVE.search(text) is not None


def is_large(frame: str) -> bool:
    return len(frame.encode()) > _LARGEST_PIECE


def in_pieces(frame: str, cursor: tuple[int, int], is_a_new_screen: bool) -> list[str]:
    """It is cut only where it moves the cursor anyway."""
    pieces = [""]
    for part in _CURSOR_MOVE.split(frame):
        if pieces[-1] and is_large(pieces[-1] + part):
            pieces.append("")
        pieces[-1] += part
    *earlier, last = _characters_of(frame) + pieces if is_a_new_screen else pieces
    column, row = cursor
    return [*(f"{piece}\x1b[{row + 1};{column + 1}H" for piece in earlier), last]


def _characters_of(frame: str) -> list[str]:
    """Sent first, so that the rest changes only colours. Each has rows from all over: Orca would read a lone one."""
    bare = _COLOUR.sub("", frame)
    rows, count = _CURSOR_MOVE.split(bare), 1 + len(bare.encode()) // (_LARGEST_PIECE * 3 // 4)
    return [_CONCEAL + "".join(rows[first::count]) + _PLAIN for first in range(count)]
