"""Finding and reading packs."""

import os
import re
import shlex
from functools import cache
from pathlib import Path
from typing import Any

from ...engine.inputs import Input
from ...engine.level import POLICIES, Level, Pack
from ..fields import Fields, within
from ..folders import shipped
from ..release import needs_an_update
from ..text import LARGEST_FILE, STANDARD_INPUT, InputError, decode, named, printable, read_bytes, suggestion, unwrapped
from ..toml_text import parse_toml
from .bare_grids import read_bare_grid
from .foreign.signs import NO_SIGNS, Signs
from .grid_text import CONVERT
from .kept_copies import is_a_kept_copy
from .level_tables import level_from, within_limits
from .share_codes import code_within
from .share_codes import decode as decode_code

SHIPPED = ("classic", "traps", "trials", "puzzles")
FORMATS = (1, 2, 3, 4)

_LOOKS_LIKE_TOML = r"(?m)^[ \t]*(\[\[?[ \t]*[A-Za-z]|(title|author|format|failures|level|name|map)[ \t]*=)"
_MAP_OPENING = r"""(?m)^[ \t]*map[ \t]*=[ \t]*(\"\"\"|''')(\n?)"""


def load_pack(source: str | Path, signs: Signs = NO_SIGNS) -> Pack:
    """A shipped name, a share code or a file. `signs` are those of a file that holds just a grid."""
    if isinstance(source, str):
        if source in SHIPPED:
            return _shipped_pack(source)
        code, is_one_word = code_within(source), re.fullmatch(r"[\w./-]+", source)
        if code and not is_one_word and not os.path.exists(source):
            return decode_code(code)
        if pack := _shared_pack(source):
            return pack
    path = Path(source)
    with within(named(path)):
        if (
            path != STANDARD_INPUT
            and not path.suffix
            and len(path.parts) == 1
            and len(path.name) < 40
            and not path.exists()
        ):
            raise InputError(f"no such file or shipped pack; {suggestion(path.name, SHIPPED)}")
        text = decode(read_bytes(path, LARGEST_FILE))
        try:
            return parse_pack(text, "Maze" if path == STANDARD_INPUT else printable(path.stem), signs)
        except InputError as error:
            to_paste = CONVERT.replace("FILE", shlex.quote(printable(str(path))))
            raise InputError(str(error).replace(CONVERT, to_paste)) from None


def level_numbered(pack: Pack, number: int) -> Level:
    if not 1 <= number <= len(pack.levels):
        raise InputError(f"{pack.title} has no level {number}; its levels are 1 to {len(pack.levels)}")
    return pack.levels[number - 1]


def number_of_level(pack: Pack, text: str) -> int:
    """By its number, or else by its name in any case."""
    if re.fullmatch(r"[+-]?[0-9]{1,9}", text.strip()):
        level_numbered(pack, int(text))
        return int(text)
    names, wanted = [level.name.casefold() for level in pack.levels], text.strip().casefold()
    if wanted not in names:
        raise InputError(f"{pack.title} has no level {printable(text)[:40]}; {suggestion(wanted, names)}")
    return names.index(wanted) + 1


def _shared_pack(text: str) -> Pack | None:
    """A share code is told from a file's name by having no folder and no ending."""
    if not re.fullmatch(r"(?i)tilt\d+-[^./]*", unwrapped(text[:4000])):
        return None
    return decode_code(text)


def shipped_table(name: str) -> dict[str, Any]:
    path = shipped("levels") / f"{name}.toml"
    with within(str(path)):
        return parse_toml(read_bytes(path).decode())


@cache
def _shipped_pack(name: str) -> Pack:
    return _pack_from(shipped_table(name), name, [])


@cache
def recorded_routes() -> dict[str, list[Input]]:
    """A route of the fewest moves through each shipped room, by the room's version."""
    return {version: list(map(Input, route)) for version, route in shipped_table("solutions").items()}


@cache
def former_versions() -> dict[str, list[str]]:
    """By a shipped room's version, those that it had before it was corrected."""
    return shipped_table("corrections")


def versions_of(level: Level) -> tuple[str, ...]:
    """Its present version, and those that it had before it was corrected."""
    return level.version, *former_versions().get(level.version, ())


def user_pack_files(folder: Path) -> list[Path]:
    try:
        files = (path for path in folder.iterdir() if path.is_file() and path.name[0] != ".")
        return sorted(path for path in files if not is_a_kept_copy(path))
    except OSError:
        return []


def is_toml(text: str) -> bool:
    return re.search(_LOOKS_LIKE_TOML, text) is not None


def parse_pack(text: str, default_title: str, signs: Signs = NO_SIGNS) -> Pack:
    return within_limits(_parse_pack(text, default_title, signs))


def _parse_pack(text: str, default_title: str, signs: Signs) -> Pack:
    if not text.strip():
        raise InputError("the file is empty")
    if pack := _shared_pack(text):
        return pack
    if not is_toml(text):
        return read_bare_grid(text, default_title, signs)
    if any(signs):
        raise InputError("signs can be given only for a file that holds just a grid, and this is a pack")
    return _pack_from(parse_toml(text), default_title, _map_lines(text))


def _pack_from(table: dict[str, Any], default_title: str, lines: list[int]) -> Pack:
    """`lines` are those on which the maps begin, for errors."""
    version = Fields(table).get("format", int, FORMATS[-1])
    if version not in FORMATS:
        raise InputError(f"the pack is in format {version}, and {needs_an_update(FORMATS[-1])}")
    fields = Fields(table, ("title", "author", "format", "failures", "level"))
    levels = table.get("level")
    if not isinstance(levels, list) or not levels:
        raise InputError("there is no level; begin each with the line [[level]]")
    pack = Pack(
        fields.text("title", "") or default_title,
        tuple(
            level_from(level, n, lines[n - 1] if len(lines) == len(levels) else None)
            for n, level in enumerate(levels, 1)
        ),
        fields.choice("failures", POLICIES, "deadlock"),
        author=fields.text("author", ""),
    )
    if version < pack.format:
        raise InputError(f"it uses what format {version} does not have; write format = {pack.format}")
    return pack


def _map_lines(text: str) -> list[int]:
    lines, line, position = [], 1, 0
    for opening in re.finditer(_MAP_OPENING, text):
        line += text.count("\n", position, opening.end())
        position = opening.end()
        lines.append(line)
    return lines
