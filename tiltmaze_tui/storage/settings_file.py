"""The settings file, read whole and changed one value at a time, so that comments in it stay."""

from pathlib import Path
from typing import Any

from .locks import lock
from .text import LARGEST_FILE, InputError, cause_of, decode, read_bytes, write_atomically
from .toml_text import parse_toml, tidy_toml

_PATIENCE_S = 2.0


def _text(path: Path) -> str:
    try:
        exists = path.exists()
    except OSError:
        exists = True  # reading it will name the cause
    return decode(read_bytes(path, LARGEST_FILE)) if exists else ""


def read_settings(path: Path) -> dict[str, Any]:
    return parse_toml(_text(path))


def write_setting(path: Path, key: str, value: object, table: str | None = None) -> None:
    """The file is read again under a lock, so that what another game has just changed is kept."""
    try:
        with lock(path.with_name(f".{path.stem}.lock"), _PATIENCE_S):
            write_atomically(path, _changed(_text(path), key, value, table))
    except OSError as error:
        raise InputError(cause_of(error)) from None


def _changed(text: str, key: str, value: object, table: str | None) -> str:
    if not isinstance(parse_toml(text).get(table or "", {}), dict):
        raise InputError(f"{table} must be a table")
    import tomlkit

    document = tomlkit.parse(tidy_toml(text))
    (document.setdefault(table, tomlkit.table()) if table else document)[key] = value
    return tomlkit.dumps(document)
