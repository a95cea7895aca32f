"""Every key of a room, a trap or a piece, read and set as the pack file writes it."""

import json
from typing import Any

from ..engine.level import Level
from ..engine.pieces import piece_named
from ..engine.placements import Placement, Trap
from ..engine.traps import TRAPS
from ..storage.levels.level_tables import check_lengths, level_from, level_table, simple_keys
from ..storage.text import InputError
from ..storage.toml_text import parse_toml
from .edits import parts

_TEXT = ("name", "intro", "idea", "world", "kind", "direction")


def keys_of(level: Level, part: int | None) -> tuple[str, ...]:
    """With no part, the room's own."""
    if part is None:
        return tuple(simple_keys())
    chosen = parts(level)[part]
    if isinstance(chosen, Placement):
        return ("at", *(key.name for key in piece_named(chosen.kind).keys))
    traits = TRAPS[chosen.kind].traits
    return ("warning_ms", *traits.needs, *traits.takes)


def _table_of(table: dict[str, Any], level: Level, part: int | None) -> dict[str, Any]:
    """The part's own table within the level's."""
    if part is None:
        return table
    *earlier, chosen = parts(level)[: part + 1]
    if isinstance(chosen, Trap):
        own: dict[str, Any] = table["trap"][part]
    else:
        own = table[piece_named(chosen.kind).file_key][sum(other.kind == chosen.kind for other in earlier)]
    return own


def shown(level: Level, part: int | None, key: str) -> str:
    """Empty for a key that is left out."""
    value = _table_of(level_table(level), level, part).get(key, "")
    return value if isinstance(value, str) else json.dumps(value)


def with_key(level: Level, number: int, part: int | None, key: str, text: str) -> Level:
    """With `none` the key is left out. Raises InputError for what a pack file could not hold."""
    table, text = level_table(level), text.strip()
    own = _table_of(table, level, part)
    if text.lower() == "none":
        own.pop(key, None)
    elif key in _TEXT:
        own[key] = text
    elif key == "uses" and not text.startswith("["):
        own[key] = [name for name in text.split(",") if name.strip()]
    else:
        try:
            own[key] = parse_toml(f"value = {text}")["value"]
        except InputError:
            raise InputError(f"{key} must be a number such as 600, or cells such as [[1, 2], [1, 3]]") from None
    check_lengths(changed := level_from(table, number))
    return changed
