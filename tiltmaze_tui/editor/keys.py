"""Every key of a room, a trap or a gate, read and set as the pack file writes it."""

import json
from typing import Any

from ..engine.level import Gate, Level
from ..engine.traps.kinds import KINDS
from ..storage.levels.level_tables import check_lengths, level_from, level_table
from ..storage.text import InputError
from ..storage.toml_text import parse_toml
from .edits import devices

ROOM_KEYS = ("name", "intro", "idea", "uses", "world", "rubble", "marbles", "jumps")
_TEXT = ("name", "intro", "idea", "world", "kind", "direction")


def keys_of(level: Level, device: int | None) -> tuple[str, ...]:
    """With no device, the room's own."""
    if device is None:
        return ROOM_KEYS
    chosen = devices(level)[device]
    if isinstance(chosen, Gate):
        return Gate._fields
    traits = KINDS[chosen.kind].traits
    return ("warning_ms", *traits.needs, *traits.takes)


def _part(table: dict[str, Any], device: int | None) -> dict[str, Any]:
    part: dict[str, Any] = table if device is None else [*table.get("trap", []), *table.get("gate", [])][device]
    return part


def shown(level: Level, device: int | None, key: str) -> str:
    """Empty for a key that is left out."""
    value = _part(level_table(level), device).get(key, "")
    return value if isinstance(value, str) else json.dumps(value)


def with_key(level: Level, number: int, device: int | None, key: str, text: str) -> Level:
    """With `none` the key is left out. Raises InputError for what a pack file could not hold."""
    table, text = level_table(level), text.strip()
    part = _part(table, device)
    if text.lower() == "none":
        part.pop(key, None)
    elif key in _TEXT:
        part[key] = text
    elif key == "uses" and not text.startswith("["):
        part[key] = [name for name in text.split(",") if name.strip()]
    else:
        try:
            part[key] = parse_toml(f"value = {text}")["value"]
        except InputError:
            raise InputError(f"{key} must be a number such as 600, or cells such as [[1, 2], [1, 3]]") from None
    check_lengths(changed := level_from(table, number))
    return changed
