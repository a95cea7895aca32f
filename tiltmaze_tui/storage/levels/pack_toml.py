"""A pack as new TOML. `editable_pack` changes TOML that an author wrote."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import tomlkit
from tomlkit.items import Item

from ...engine.level import Level, Pack
from ...engine.placements import Placement
from .level_tables import level_table
from .map_letters import lettered

Table = dict[str, Any]


def file_table(level: Level, old_rows: Sequence[str] = (), in_tables: Sequence[Placement] = ()) -> Table:
    """With its pieces in the map, as far as `lettered` puts them there."""
    rows, left = lettered(level, old_rows, in_tables)
    return level_table(replace(level, pieces=tuple(left))) | {"map": rows}


def map_string(rows: Sequence[str]) -> Item:
    return tomlkit.value("\n".join(['"""', *rows, '"""']))


def level_toml(level: Level) -> str:
    """Letters for pieces came with format 3, and a level that an older format can hold is written in that."""
    table = file_table(level) if level.format > 2 else level_table(level)
    return tomlkit.dumps({"level": [table | {"map": map_string(table["map"])}]})


def pack_toml(pack: Pack) -> str:
    keys = {
        "format": pack.format > 1 and pack.format,
        "title": pack.title,
        "author": pack.author,
        "failures": pack.failures,
    }
    head = {key: value for key, value in keys.items() if value}
    return "\n".join([tomlkit.dumps(head), *map(level_toml, pack.levels)])
