"""The editor's pages, and the answers that they give."""

from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..engine.level import Gate, Level
from ..pages.page import Choice, Goto, Leave, Page, Question, Table
from ..storage.text import printable
from . import keys
from .edits import devices

_KEYS = (
    ("Move; resize", "arrows; shift+arrows"),
    ("Paint with the brush", "space, click, drag"),
    ("Paint ground", ". # o s e &"),
    ("Add or drop a marble", "*"),
    ("Choose a brush", "tab, shift+tab"),
    ("Add or drop a trap's cell", "a"),
    ("Add or drop its trigger or plate", "t"),
    ("Turn it; delete it", "d; x"),
    ("Change its warning", "+ -"),
    ("Set any key of the room, a trap or a gate", "k"),
    ("Previous, next level", "[ ]"),
    ("New level; rename; delete", "n; N; X"),
    ("Undo; redo", "u; y"),
    ("Test-play", "p"),
    ("Watch the solution; a counter-example", "v; c"),
    ("Save; Boss Key; quit", "w; b; q"),
)


class Save(NamedTuple):
    then_quit: bool
    overwrite: bool = False


class SaveBeside(NamedTuple):
    path: Path
    then_quit: bool


class SetKey(NamedTuple):
    device: int | None  # None for the room
    key: str
    text: str


class Drop(Enum):
    AND_QUIT = auto()
    AND_RELOAD = auto()


Answer = Save | SaveBeside | SetKey | Drop


def help_page() -> Page[Answer]:
    return Page("Editor keys", [Table(("", ""), _KEYS)])


def key_page(level: Level, device: int | None, key: str) -> Page[Answer]:
    now = keys.shown(level, device, key) or "left out"
    how = "Type the new value, or none to leave the key out. Then press Enter."
    return Page(key, [f"Now: {now}", how], question=Question(partial(SetKey, device, key), takes_zero=True))


def keys_page(level: Level, device: int | None) -> Page[Answer]:
    """The keys of a device and then of the room."""
    choices: list[Choice[Answer]] = []
    for owner in dict.fromkeys((device, None)):
        chosen = None if owner is None else devices(level)[owner]
        name = "room" if chosen is None else "gate" if isinstance(chosen, Gate) else chosen.kind
        for key in keys.keys_of(level, owner):
            label = f"{name} {key}: {keys.shown(level, owner, key) or 'none'}"
            choices.append(Choice(label, Goto(partial(key_page, level, owner, key))))
    return Page("Keys", choices=choices)


def before_overwriting(then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice("Do not save", Leave.CLOSE), Choice("Overwrite it", Save(then_quit, True))]
    choices.append(Choice("Read it again, and drop my changes", Drop.AND_RELOAD))
    return Page("Changed on disk", ["The file has changed since it was read."], choices)


def before_converting(beside: Path, then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice(f"Save as {printable(beside.name)}", SaveBeside(beside, then_quit))]
    choices += [Choice("Do not save", Leave.CLOSE), Choice("Overwrite it as a pack", Save(then_quit, True))]
    return Page("Another program's file", ["The editor saves packs, which that program could not read."], choices)


def before_quitting() -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice("Go on editing", Leave.CLOSE), Choice("Save and quit", Save(True))]
    choices.append(Choice("Quit, and drop the changes", Drop.AND_QUIT))
    return Page("Unsaved changes", choices=choices)
