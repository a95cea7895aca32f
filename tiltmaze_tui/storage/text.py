"""Text files as people really save them."""

import difflib
import os
import re
from collections.abc import Iterable
from pathlib import Path

LARGEST_FILE = 8 * 2**20
LONGEST_LINE = 2 * 2**20  # typed, pasted or piped; more than any share code
STANDARD_INPUT = Path("-")
FENCE = re.compile(r"^[ \t]*(```|~~~)[^\n]*$", re.MULTILINE)
# The library judges by how much like prose a reading is, and takes a small grid for Chinese in UTF-16.
# So it is offered the wide encodings only for data with a zero byte, and the narrow ones have a fixed order.
_NARROW_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # utf_16 is tried only after its mark
_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_ANY_MESS = 100  # its threshold; at the default it refuses such text
# Control characters, line breaks, overrides of text direction, and halves of surrogate pairs.
_UNPRINTABLE = "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


class InputError(ValueError):
    """Something that the user gave cannot be used. The message names the cause and the place."""


def printable(text: str) -> str:
    """One line that cannot steer a terminal."""
    return re.sub(_UNPRINTABLE, " ", text).strip()


def unwrapped(pasted: str) -> str:
    """One word, without the line breaks, quotes and full stop that a chat program puts round it."""
    return re.sub("[\\s`'\"<>\\u200b\\u201c\\u201d]", "", pasted).rstrip(".")


def suggestion(word: str, known: Iterable[str]) -> str:
    options = sorted(known)
    close = difflib.get_close_matches(word.lower()[:40], options, 1)
    if close:
        return f"did you mean {close[0]}?"
    return f"expected one of {', '.join(options)}" if len(options) <= 12 else f"expected one such as {options[0]}"


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or "").lower() or str(error)


def read_bytes(path: Path, limit: int = LARGEST_FILE) -> bytes:
    """The path - is standard input."""
    try:
        with open(0, "rb", closefd=False) if path == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {cause_of(error)}") from None
    if len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit // 2**20} MB")
    return data


def named(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def decode(data: bytes) -> str:
    """Any usual encoding and line ending, as text with plain newlines."""
    from charset_normalizer import from_bytes  # a start that reads none of the player's files does without it

    wide = 0 in data.rstrip(b"\0")
    offered = _WIDE_ENCODINGS if wide else _NARROW_ENCODINGS
    matches = from_bytes(data, cp_isolation=offered, threshold=_ANY_MESS, preemptive_behaviour=False)
    match = min(matches, key=lambda found: 0 if wide else offered.index(found.encoding), default=None)
    if match is None or "\0" in (text := str(match).rstrip("\0\x1a")):
        raise InputError("this is not a text file; save it as plain text or CSV")
    return re.sub("\r\r?\n|\r", "\n", text.replace("\ufeff", ""))


def write_atomically(path: Path, text: str) -> None:
    """Leave either the old file or the whole new one, whatever happens."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with scratch.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            scratch.chmod(path.stat().st_mode)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def stamp_of(path: Path) -> tuple[int, int] | None:
    """It changes when the file does. None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size
