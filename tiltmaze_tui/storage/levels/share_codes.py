"""A level as one line of text: tiltFORMAT-LENGTH-BODY, where BODY is base 32 of a CRC-32 and deflated JSON."""

import base64
import json
import re
import zlib

from ...engine.level import MAZES, POLICIES, ROOMS, Level, Pack
from ..fields import Fields, within
from ..text import InputError, unwrapped
from .level_tables import level_from, level_table, within_limits

_VERSIONS = ("1", "2")  # 2 is for a puzzle, so that an older release asks to be updated
_LARGEST_UNPACKED = 2 * 2**20  # twice what a 1,000 by 1,000 map needs


def encode(pack: Pack, level: Level) -> str:
    table = {"title": pack.title, "game": pack.game, "failures": pack.failures, "level": level_table(level)}
    packed = zlib.compress(json.dumps(table, separators=(",", ":")).encode(), 9, wbits=-15)
    body = base64.b32encode(zlib.crc32(packed).to_bytes(4) + packed).decode().rstrip("=").lower()
    return f"tilt{2 if level.is_puzzle else 1}-{len(body)}-{body}"


def decode(code: str) -> Pack:
    with within("share code"):
        fields = Fields(_unpack(_body(code)), ("title", "game", "failures", "level"))
        level = level_from(fields.get("level", dict), 1)
        pack = Pack(
            fields.text("title"),
            (level,),
            fields.choice("failures", POLICIES),
            fields.choice("game", (MAZES, ROOMS)) == ROOMS and not level.is_room,
        )
        return within_limits(pack)


def _body(code: str) -> str:
    """Chat programs wrap, quote and capitalise what is pasted, and none of that matters."""
    parts = re.fullmatch(r"tilt(\d{1,9})-(\d{1,9})-(.*)", unwrapped(code).lower())
    if not parts:
        raise InputError("it is cut short or mistyped; a code is tilt1 or tilt2, a dash, a number, a dash and letters")
    version, length, body = parts.groups()
    if version not in _VERSIONS:
        raise InputError(f"it is in format {version}, and this release reads formats 1 and 2; update tiltmaze")
    if wrong := re.search("[^a-z2-7]", body):
        raise InputError(f"it is mistyped: character {parts.start(3) + wrong.start() + 1} cannot be {wrong[0]!r}")
    if len(body) != int(length):
        fault = "cut short" if len(body) < int(length) else "too long"
        raise InputError(f"it is {fault}: it has {len(body)} characters after the dashes, not {length}")
    return body.upper()


def _unpack(body: str) -> object:
    try:
        data = base64.b32decode(body + "=" * (-len(body) % 8))
        # The last character has spare bits, which the checksum does not cover.
        if zlib.crc32(data[4:]).to_bytes(4) != data[:4] or base64.b32encode(data).decode().rstrip("=") != body:
            raise InputError("it is mistyped: its checksum does not match")
        text = zlib.decompressobj(wbits=-15).decompress(data[4:], _LARGEST_UNPACKED + 1)
        if len(text) > _LARGEST_UNPACKED:
            raise InputError("it unpacks to more than the size limit")
        return json.loads(text)
    except InputError:
        raise
    except (ValueError, zlib.error, RecursionError):
        raise InputError("it is mistyped, or holds no level") from None
