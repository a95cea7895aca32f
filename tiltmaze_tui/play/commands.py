"""Every command, the words for it, and the keys that give it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..storage.text import InputError, printable, suggestion


class Command(NamedTuple):
    name: str
    keys: tuple[str, ...]
    purpose: str
    synonyms: tuple[str, ...] = ()


DIRECTIONS = ("up", "down", "left", "right")
_LETTERS = dict(zip(DIRECTIONS, ("wk", "sj", "ah", "dl"), strict=True))

_TABLE = (
    *(
        Command(way, (way, *_LETTERS[way]), f"tilt {way}", (f"arrow{way}", f"arrow {way}", f"tilt {way}"))
        for way in DIRECTIONS
    ),
    *(Command(f"jump {way}", (f"shift+{way}", *_LETTERS[way].upper()), f"jump {way}") for way in DIRECTIONS),
    Command("jump", ("space",), "make the next tilt a jump"),
    Command("wait", (".",), "wait a beat"),
    Command("restart", ("r",), "restart", ("retry",)),
    Command("status", ("i",), "status"),
    Command("look", ("e",), "look around", ("look around",)),
    Command("finish", ("f",), "where the finish lies", ("where",)),
    Command("board", ("v",), "review the board", ("review", "read board", "read")),
    *(Command(f"row {row}", (str(row),), f"read row {row}") for row in range(1, 10)),
    Command("traps", ("o",), "describe this room's traps"),
    Command("replay", ("z",), "go over a death again", ("last turns",)),
    Command("repeat", ("g",), "say it again", ("again",)),
    Command("hint", ("n",), "hint"),
    Command("undo", ("u",), "undo, in practice mode"),
    Command("redo", ("y",), "redo, in practice mode"),
    Command("pause", ("p",), "pause"),
    Command("pace", ("/",), "switch between live and turns"),
    Command("boss", ("b",), "Boss Key", ("boss key",)),
    Command("menu", ("m",), "menu"),
    Command("campaign", ("c",), "the map of trap rooms"),
    Command("results", ("t",), "results"),
    Command("history", (), "history"),
    Command("settings", (), "settings"),
    Command("practice", (), "switch practice mode"),
    Command("share", (), "this level's share code"),
    Command("mute", ("x",), "mute"),
    Command("help", ("?",), "help"),
    Command("quit", ("q",), "quit", ("exit",)),
)
COMMANDS = {command.name: command for command in _TABLE}
_BY_WORDS = {words: command.name for command in _TABLE for words in (command.name, *command.synonyms)}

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
_NAMED_KEY = re.compile(
    r"(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pageup|pagedown|insert|delete|f[1-9]|f1[0-2])"
    r"|ctrl\+[a-z]|space|backspace"
)


def parse(text: object) -> str | None:
    """The command that some words give, or None."""
    if not isinstance(text, str):
        return None
    words = " ".join(re.sub("[-_]", " ", text).lower().split())
    row = re.fullmatch(r"(?:read )?row ([0-9]{1,6})", words)
    return f"row {int(row[1])}" if row else _BY_WORDS.get(words)


def key_name(text: object) -> str:
    if not isinstance(text, str):
        raise InputError('a key is written as text, such as "w"')
    if len(text) == 1 and text.isprintable():
        return "space" if text == " " else text
    name = text.strip().lower()
    if name in RESERVED_KEYS:
        raise InputError(f"{name} is kept for menus and the terminal")
    if not _NAMED_KEY.fullmatch(name):
        raise InputError(f"{printable(text)[:20]} is not a key; use a character, or a name like up, f2 or ctrl+g")
    return name


class KeyMap:
    def __init__(self, chosen: Mapping[str, Sequence[str]] | None = None) -> None:
        """Raises InputError if a key would give two commands."""
        self.chosen = dict(chosen or {})
        self.keys = {name: tuple(self.chosen.get(name, command.keys)) for name, command in COMMANDS.items()}
        self.commands: dict[str, str] = {}
        for name, keys in self.keys.items():
            for key in keys:
                if self.commands.setdefault(key, name) != name:
                    raise InputError(f"{key} cannot be the key for both {self.commands[key]} and {name}")

    @classmethod
    def read(cls, table: Mapping[str, object]) -> tuple["KeyMap", list[str]]:
        """The usable part of a [keys] table, and what is wrong with the rest."""
        chosen, problems = {}, []
        for written, value in table.items():
            name = written.replace("_", " ")
            try:
                if name not in COMMANDS:
                    raise InputError(f"unknown command; {suggestion(written, (n.replace(' ', '_') for n in COMMANDS))}")
                chosen[name] = [key_name(key) for key in (value if isinstance(value, list) else [value])]
            except InputError as error:
                problems.append(f"keys.{printable(written)}: {error}")
        # Judged together, so that two commands can swap keys. A default that comes back may clash in turn.
        while clash := _first_clash(chosen):
            name, key, other = clash
            del chosen[name]
            problems.append(f"keys.{name.replace(' ', '_')}: {key} is already the key for {other}")
        return cls(chosen), problems

    def first(self, command: str) -> str:
        return next(iter(self.keys[command]), "")


def _first_clash(chosen: Mapping[str, Sequence[str]]) -> tuple[str, str, str] | None:
    owners = {key: name for name, command in COMMANDS.items() if name not in chosen for key in command.keys}
    for name, keys in chosen.items():
        for key in keys:
            if owners.setdefault(key, name) != name:
                return name, key, owners[key]
    return None
