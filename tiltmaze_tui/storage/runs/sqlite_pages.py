"""The rows in a damaged SQLite file, read from its pages one by one, as sqlite.org/fileformat.html lays them out.

SQLite itself gives up at the first bad page, and its own recovery is not in Python's module.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

_TABLE_LEAF, _INDEX_LEAF, _INDEX_INTERIOR = 13, 10, 2
_FILE_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)  # of the serial types that are not text
_USUAL_PAGE = 4096
_MAGIC = b"SQLite format 3"
_GARBLED = (IndexError, KeyError, ValueError, struct.error)

Value = int | str | None


class SqliteRow(NamedTuple):
    rowid: int | None  # None in an index
    values: list[Value]  # none at all, if they cannot be read


def _number(data: bytes, at: int, width: int = 4) -> int:
    return int.from_bytes(data[at : at + width])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _page_size(file: bytes) -> int:
    size = _number(file, 16, 2)
    return 2**16 if size == 1 else size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE


def reserved_bytes(file: bytes) -> int:
    """At the end of each page."""
    return _number(file, 20, 1)


def is_cut_short(file: bytes) -> bool:
    """It has fewer pages than its header counts."""
    return file.startswith(_MAGIC) and len(file) < _number(file, 28) * _page_size(file)


def _pages(file: bytes, log: bytes) -> dict[int, bytes]:
    """By number, with the log's committed frames laid over them, and without those that are free."""
    size = _page_size(file)
    pages = {at // size + 1: file[at : at + size] for at in range(0, len(file), size)}
    frames: dict[int, bytes] = {}
    for at in range(_LOG_HEADER, len(log) - size, _FRAME_HEADER + size):
        if log[at + 8 : at + 16] == log[16:24]:  # the salt of the present log
            frames[_number(log, at)] = log[at + _FRAME_HEADER : at + _FRAME_HEADER + size]
            if _number(log, at + 4):
                pages |= frames
                frames = {}
    trunk = _number(pages[1], 32) if pages.get(1, b"").startswith(_MAGIC) else 0
    while trunk > 1 and (free := pages.pop(trunk, None)):
        trunk = _number(free, 0)
        for leaf in range(min(_number(free, 4), size // 4 - 2)):
            pages.pop(_number(free, 8 + 4 * leaf), None)
    return pages


def _payload(pages: dict[int, bytes], page: bytes, at: int, length: int, in_a_table: bool) -> bytes:
    size = len(page)
    most, least = size - 35 if in_a_table else (size - 12) * 64 // 255 - 23, (size - 12) * 32 // 255 - 23
    if length <= most:
        return page[at : at + length]
    if length > size * len(pages):
        raise ValueError(length)
    here = spilled if (spilled := least + (length - least) % (size - 4)) <= most else least
    parts, following = [page[at : at + here]], _number(page, at + here)
    for _ in range(here, length, size - 4):
        parts.append(pages[following][4:])
        following = _number(pages[following], 0)
    return b"".join(parts)[:length]


def _values(payload: bytes) -> list[Value]:
    header_end, at = _varint(payload, 0)
    values: list[Value] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(payload, at)
        data = payload[start : (start := start + (_WIDTHS[kind] if kind < 12 else (kind - 12) // 2))]
        whole = kind - 8 if kind in (8, 9) else int.from_bytes(data, signed=True) if 0 < kind < 7 else None
        values.append(data.decode(errors="replace") if kind >= 12 else whole)
    return values


def rows_in(file: bytes, log: bytes = b"", reserved: int = 0) -> Iterator[SqliteRow]:
    """Of every table and index, in no order."""
    usable = _page_size(file) - reserved
    pages = {number: page[:usable] for number, page in _pages(file, log).items()}
    for number, page in pages.items():
        top = _FILE_HEADER if number == 1 else 0
        if (kind := _number(page, top, 1)) not in (_TABLE_LEAF, _INDEX_LEAF, _INDEX_INTERIOR):
            continue
        interior = 4 if kind == _INDEX_INTERIOR else 0
        for cell in range(min(_number(page, top + 3, 2), len(page) // 6)):
            row = SqliteRow(None, [])
            with suppress(*_GARBLED):
                length, at = _varint(page, _number(page, top + 8 + interior + 2 * cell, 2) + interior)
                rowid, at = _varint(page, at) if kind == _TABLE_LEAF else (None, at)
                row = SqliteRow(rowid, _values(_payload(pages, page, at, length, kind == _TABLE_LEAF)))
            yield row
