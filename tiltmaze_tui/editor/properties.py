"""The settings of a room, a trap or a piece, in words."""

import re
from typing import Any

from ..engine.inputs import STEPS
from ..engine.level import MATERIALS, Level
from ..engine.pieces import piece_named
from ..engine.placements import Placement, Trap
from ..engine.traps import TRAPS
from ..english import capital, spans
from ..storage.levels.level_tables import check_lengths, level_from, level_table
from ..storage.text import InputError
from .edits import parts

_TEXT = ("name", "intro", "idea", "world")
_CELLS = ("at", "plates", "trigger")
_LABELS = {
    "name": "Name",
    "intro": "Opening words",
    "idea": "First hint",
    "uses": "Every solution must use",
    "world": "World",
    "extra": "On the main way",
    "jumps": "Jumps",
    "at": "Cells",
    "plates": "Plates",
    "trigger": "Triggers",
    "open_ms": "Stays open",
    "warning_ms": "Warning",
    "strike_ms": "Deadly for",
    "period_ms": "Repeats every",
    "offset_ms": "First after",
    "delay_ms": "Delay",
}
# Values that have words of their own. None is the key left out.
NAMED_VALUES: dict[str, dict[object, str]] = {
    "jumps": {0: "not allowed", None: "any number"},
    "extra": {None: "yes", True: "no, it is an extra"},
    "material": {None: MATERIALS[0]} | {material: material for material in MATERIALS[1:]},
    "open_ms": {None: "for good", 0: "while held"},
    "direction": {key.word: key.word for key in STEPS},
}


def label_of(key: str) -> str:
    return _LABELS.get(key, capital(key.replace("_", " ")))


def keys_of(level: Level, part: int | None) -> tuple[str, ...]:
    """With no part, the room's own."""
    if part is None:
        return ("name", "intro", "idea", "jumps", "world", "material", "extra", "uses")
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
    value = _table_of(level_table(level), level, part).get(key)
    if isinstance(value, list):
        return spans(map(tuple, value)) if key != "uses" else ", ".join(value)
    if value in NAMED_VALUES.get(key, {}):
        return NAMED_VALUES[key][value]
    if value is None:
        return "as usual" if key.endswith("_ms") or key == "reach" else "not set"
    return f"{value} ms" if key.endswith("_ms") else str(value)


def how_to_type(key: str) -> str:
    if key in _CELLS:
        return "Type a row and a column for each cell, such as: 1 2, 1 3."
    if key == "uses":
        return "Type names with commas between them, such as: gate-1, marble-plugs."
    if key in _TEXT:
        return f"Type the {key}."
    return f"Type a number{' of milliseconds' if key.endswith('_ms') else ''}."


def _value_of(key: str, text: str) -> object:
    """None leaves the key out."""
    by_words = {words: value for value, words in NAMED_VALUES.get(key, {}).items()}
    if text.lower() in by_words or text.lower() == "none":
        return by_words.get(text.lower())
    if key in (*_TEXT, "direction", "material"):
        return text
    if key == "uses":
        return [name.strip('[]" ') for name in text.split(",") if name.strip('[]" ')]
    numbers = [int(digits) for digits in re.findall(r"-?[0-9]{1,9}", text)]
    if key in _CELLS and numbers and len(numbers) % 2 == 0:
        return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]
    if key not in _CELLS and re.fullmatch(r"-?[0-9]{1,9} *(ms)?", text):
        return numbers[0]
    raise InputError(f"that is no value for {label_of(key)}. {how_to_type(key)}")


def with_key(level: Level, number: int, part: int | None, key: str, text: str) -> Level:
    """Raises InputError for what a pack file could not hold."""
    table, value = level_table(level), _value_of(key, text.strip())
    own = _table_of(table, level, part)
    own.pop(key, None)
    if value is not None:
        own[key] = value
    check_lengths(changed := level_from(table, number))
    return changed
