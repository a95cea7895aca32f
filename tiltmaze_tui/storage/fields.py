"""Reading a TOML table or JSON object key by key, with errors that say where."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from .text import InputError, printable, suggestion

T = TypeVar("T")
_TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}
_LARGEST = 2**53  # what SQLite and every JSON reader hold exactly


@contextmanager
def within(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{printable(place)}: {error}") from None


class Fields:
    def __init__(self, table: object, known: Iterable[str] | None = None) -> None:
        if not isinstance(table, dict):
            raise InputError("expected a table of keys and values")
        self.table: dict[str, Any] = table
        if known is not None:
            known = set(known)
            for key in table:
                if key not in known:
                    raise InputError(f"unknown key {printable(key)[:40]}; {suggestion(key, known)}")

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of a key, which must be there unless it has a default."""
        if key not in self.table and default is None:
            raise InputError(f"the key {key} is missing")
        value = self.table.get(key, default)
        if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
            raise InputError(f"{key} must be {_TYPE_NAMES[kind]}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        return printable(self.get(key, str, default))

    def number(self, key: str, least: int = 0, most: int = _LARGEST) -> int:
        value = self.get(key, int)
        if not least <= value <= most:
            raise InputError(f"{key} must be at least {least}" if value < least else f"{key} must be at most {most}")
        return value

    def optional_number(self, key: str, least: int = 0, most: int = _LARGEST) -> int | None:
        return None if self.table.get(key) is None else self.number(key, least, most)

    def choice(self, key: str, options: Collection[T], default: T | None = None) -> T:
        value = self.get(key, type(next(iter(options))), default)
        if isinstance(value, str):
            value = next((option for option in options if option == str(value).strip().lower()), value)
        if value not in options:
            shown = printable(str(value))[:40]
            raise InputError(f"{key} cannot be {shown}; {suggestion(shown, map(str, options))}")
        return value
