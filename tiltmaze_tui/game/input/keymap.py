"""Which key gives which command."""

import re
from collections.abc import Mapping, Sequence

from ...storage.text import InputError, printable, suggestion
from ...terminal.keyboard_layouts import readings
from .command_table import COMMANDS
from .commands import Action, Command, Query

# These work menus and the terminal itself. The control keys are the bytes of Tab, Enter and Backspace.
RESERVED_KEYS = (
    "tab",
    "shift+tab",
    "enter",
    "escape",
    "ctrl+c",
    "ctrl+z",
    "ctrl+h",
    "ctrl+i",
    "ctrl+j",
    "ctrl+m",
)
_FIXED_KEYS: dict[str, Command] = {"escape": Action.ESCAPE, "enter": Query.PLACES}
_MOST_KEYS = 200
_NAMED_KEY = (
    r"(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pageup|pagedown|insert|delete|f[1-9]|f1[0-2])"
    r"|ctrl\+[a-z]|space|backspace|center"
)


def key_name(text: object) -> str:
    if not isinstance(text, str):
        raise InputError('a key is written as text, such as "w"')
    if len(text) == 1 and text.isprintable():
        return "space" if text == " " else text
    name = text.strip().lower()
    if name in RESERVED_KEYS:
        raise InputError(f"{name} is kept for menus and the terminal")
    if not re.fullmatch(_NAMED_KEY, name):
        raise InputError(f"{printable(text)[:20]} is not a key; use a character, or a name like up, f2 or ctrl+g")
    return name


class KeyMap:
    """A key that the player has chosen wins over a preset or a default, so that no new default can take it away."""

    def __init__(
        self, chosen: Mapping[str, Sequence[str]] | None = None, preset: Mapping[str, str] | None = None
    ) -> None:
        """Raises InputError if one key is chosen for two commands."""
        self.chosen, self._preset = dict(chosen or {}), dict(preset or {})
        self.names: dict[str, str] = {}
        for name, keys in self.chosen.items():
            for key in keys:
                if self.names.setdefault(key, name) != name:
                    raise InputError(f"{key} cannot be the key for both {self.names[key]} and {name}")
        self.keys = {
            name: tuple(self.chosen.get(name, (key for key in self._usual(name) if key not in self.names)))
            for name in COMMANDS
        }
        self.names = {key: name for name, keys in self.keys.items() for key in keys}

    def _usual(self, name: str) -> list[str]:
        kept = [key for key in COMMANDS[name].keys if key not in self._preset]
        return kept + [key for key, command in self._preset.items() if command == name]

    @classmethod
    def read(cls, table: Mapping[str, object]) -> tuple["KeyMap", list[str]]:
        """The usable part of a [keys] table, and what is wrong with the rest."""
        keymap, problems = cls(), []
        for written, value in table.items():
            name = written.replace("_", " ")
            try:
                if name not in COMMANDS:
                    raise InputError(f"unknown command; {suggestion(written, (n.replace(' ', '_') for n in COMMANDS))}")
                keymap = keymap.rebound(name, value if isinstance(value, list) else [value])
            except InputError as error:
                problems.append(f"keys.{printable(written)}: {error}")
        return keymap, problems

    def rebound(self, name: str, written: Sequence[object]) -> "KeyMap":
        if len(keys := list(dict.fromkeys(map(key_name, written)))) > _MOST_KEYS:
            raise InputError(f"a command may have at most {_MOST_KEYS} keys")
        return KeyMap(self.chosen | {name: keys}, self._preset)

    def command(self, key: str) -> Command | None:
        name = next(filter(None, map(self.names.get, readings(key))), None)
        return COMMANDS[name].command if name else _FIXED_KEYS.get(key)

    def first(self, name: str) -> str:
        return next(iter(self.keys[name]), "")
