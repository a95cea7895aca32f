"""The settings file, read whole and changed one value at a time, so that comments in it stay."""

from pathlib import Path
from typing import Any

from .text import LARGEST_FILE, InputError, decode, read_bytes, write_atomically
from .toml_text import parse_toml, tidy_toml


def _text(path: Path) -> str:
    try:
        exists = path.exists()
    except OSError:
        exists = True  # reading it will name the cause
    return decode(read_bytes(path, LARGEST_FILE)) if exists else ""


def read_settings(path: Path) -> dict[str, Any]:
    return parse_toml(_text(path))


def write_setting(path: Path, key: str, value: object, table: str | None = None) -> None:
    import tomlkit  # slow to import, and seldom needed

    text = _text(path)
    if not isinstance(parse_toml(text).get(table or "", {}), dict):
        raise InputError(f"{table} must be a table")
    document = tomlkit.parse(tidy_toml(text))
    (document.setdefault(table, tomlkit.table()) if table else document)[key] = value
    try:
        write_atomically(path, tomlkit.dumps(document))
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower()) from None
