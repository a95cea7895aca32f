"""A level as one line of text: tiltVERSION-LENGTH-BODY, where BODY is base 32 of a CRC-32 and the level.

In versions 1 to 3 the level is deflated JSON, and the version is its pack format. Version 4 is in `compact_codes`,
and version 5, for a whole pack or a level with an author, in `pack_codes`.
"""

import base64
import json
import re
import zlib
from contextlib import suppress
from dataclasses import replace

from ...engine.level import MAZE_RULES, POLICIES, ROOM_RULES, Level, Pack
from ..fields import Fields, within
from ..release import needs_an_update
from ..text import InputError, unwrapped
from . import compact_codes, pack_codes
from .level_tables import level_from, level_table, within_limits

_VERSIONS, _COMPACT, _WHOLE = ("1", "2", "3", "4", "5"), "4", "5"
MOST_LEVELS = 100
_LARGEST_COMPACT = 200  # bytes
_LARGEST_UNPACKED = 2 * 2**20  # twice what a 1,000 by 1,000 map needs


def encode(pack: Pack, level: Level) -> str:
    level = replace(level, extra=False, material="wood")  # these belong to its place in the pack
    if pack.author:
        return encode_whole(replace(pack, levels=(level,), from_rooms=pack.game == ROOM_RULES))
    table = {"title": pack.title, "game": pack.game, "failures": pack.failures, "level": level_table(level)}
    version, packed = str(level.format), zlib.compress(json.dumps(table, separators=(",", ":")).encode(), 9, wbits=-15)
    if level.is_puzzle and len(packed) < 4 * _LARGEST_COMPACT:
        with suppress(ValueError):
            compact = compact_codes.packed(table)
            if len(compact) <= _LARGEST_COMPACT and compact_codes.unpacked(compact) == table:
                version, packed = _COMPACT, compact
    return _code(version, packed)


def encode_whole(pack: Pack) -> str:
    """Raises InputError for a pack that is past the limits of a code."""
    _require_few_enough(len(pack.levels))
    packed = pack_codes.packed(pack)
    _inflated(packed, _WHOLE)
    return _code(_WHOLE, packed)


def _require_few_enough(levels: int) -> None:
    if levels > MOST_LEVELS:
        raise InputError(f"a code can hold {MOST_LEVELS} levels, and this pack has {levels}")


def _checksum(version: str, packed: bytes) -> bytes:
    """Only that of a whole pack covers its version."""
    return zlib.crc32(packed, int(_WHOLE) if version == _WHOLE else 0).to_bytes(4)


def _code(version: str, packed: bytes) -> str:
    body = base64.b32encode(_checksum(version, packed) + packed).decode().rstrip("=").lower()
    return f"tilt{version}-{len(body)}-{body}"


def code_within(message: str) -> str | None:
    """A code in the middle of a sentence, also one that a chat program has wrapped, escaped or hidden."""
    text = re.sub(r"[\\|*_~]", "", unwrapped(message))
    found = re.search(r"(?i)tilt\d+-(\d{1,9})-", text)
    return text[found.start() : found.end() + int(found[1])] if found else None


def decode(code: str) -> Pack:
    with within("share code"):
        version, body = _version_and_body(code)
        own_keys = ("author", "levels") if version == _WHOLE else ("level",)
        fields = Fields(_unpack(version, body), ("title", "game", "failures", *own_keys))
        tables = fields.get("levels", list) if version == _WHOLE else [fields.get("level", dict)]
        _require_few_enough(len(tables))
        if not (levels := tuple(level_from(table, number) for number, table in enumerate(tables, 1))):
            raise InputError("it holds no level")
        pack = Pack(
            fields.text("title"),
            levels,
            fields.choice("failures", POLICIES),
            fields.choice("game", (MAZE_RULES, ROOM_RULES)) == ROOM_RULES and not any(each.is_room for each in levels),
            author=fields.text("author", ""),
        )
        return within_limits(pack)


def _version_and_body(code: str) -> tuple[str, str]:
    """Chat programs wrap, quote and capitalise what is pasted, and none of that matters."""
    parts = re.fullmatch(r"tilt(\d{1,9})-(\d{1,9})-(.*)", unwrapped(code).lower())
    if not parts:
        raise InputError("it is cut short or mistyped; a code begins like tilt4-60-, and letters follow")
    version, length, body = parts.groups()
    if version not in _VERSIONS:
        raise InputError(f"it is in format {version}, and {needs_an_update(_VERSIONS[-1])}")
    if wrong := re.search("[^a-z2-7]", body):
        raise InputError(f"it is mistyped: character {parts.start(3) + wrong.start() + 1} cannot be {wrong[0]!r}")
    if len(body) != int(length):
        fault = "cut short" if len(body) < int(length) else "too long"
        raise InputError(f"it is {fault}: it has {len(body)} characters after the dashes, not {length}")
    return version, body.upper()


def _unpack(version: str, body: str) -> object:
    try:
        data = base64.b32decode(body + "=" * (-len(body) % 8))
        # The last character has spare bits, which the checksum does not cover.
        if _checksum(version, data[4:]) != data[:4] or base64.b32encode(data).decode().rstrip("=") != body:
            raise InputError("it is mistyped: its checksum does not match")
        table = _inflated(data[4:], version)
        # The checksum does not cover the version, and any bytes at all are some room of version 4.
        if (table is None) != (version == _COMPACT):
            raise InputError("it is mistyped, or holds no level")
        return compact_codes.unpacked(data[4 : 4 + _LARGEST_COMPACT]) if table is None else table
    except InputError:
        raise
    except ValueError:
        raise InputError("it is mistyped, or holds no level") from None


def _inflated(data: bytes, version: str) -> dict[str, object] | None:
    """None if it is no deflated JSON object."""
    try:
        inflater = pack_codes.inflater() if version == _WHOLE else zlib.decompressobj(wbits=-15)
        text = inflater.decompress(data, _LARGEST_UNPACKED + 1)
    except zlib.error:
        return None
    if len(text) > _LARGEST_UNPACKED:
        raise InputError("it unpacks to more than the size limit")
    with suppress(ValueError, RecursionError):
        return table if isinstance(table := json.loads(text), dict) else None
    return None
