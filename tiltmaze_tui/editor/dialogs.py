"""The editor's pages, and the answers that they give."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path

from ..engine.level import Level
from ..pages.page import Choice, LeavePage, OpenPage, Page, Table, TextQuestion
from ..storage.text import printable
from . import properties
from .edits import parts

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
    ("Say this cell and the verdict", "i"),
    ("Test-play", "p"),
    ("Watch the solution; a counter-example", "v; c"),
    ("Save; Boss Key; quit", "w; b; q"),
)


@dataclass(frozen=True)
class Save:
    then_quit: bool
    overwrite: bool = False


@dataclass(frozen=True)
class SaveAs:
    path: Path
    then_quit: bool


@dataclass(frozen=True)
class SetKey:
    part: int | None  # None for the room
    key: str
    text: str


class DiscardChanges(Enum):
    AND_QUIT = auto()
    AND_RELOAD = auto()


Answer = Save | SaveAs | SetKey | DiscardChanges


def help_page() -> Page[Answer]:
    return Page("Editor keys", [Table(("", ""), _KEYS)])


def key_page(level: Level, part: int | None, key: str) -> Page[Answer]:
    now = properties.shown(level, part, key) or "left out"
    how = "Type the new value, or none to leave the key out. Then press Enter."
    return Page(key, [f"Now: {now}", how], question=TextQuestion(partial(SetKey, part, key), takes_zero=True))


def keys_page(level: Level, part: int | None) -> Page[Answer]:
    """The keys of a device and then of the room."""
    choices: list[Choice[Answer]] = []
    for owner in dict.fromkeys((part, None)):
        chosen = None if owner is None else parts(level)[owner]
        name = "room" if chosen is None else chosen.kind
        for key in properties.keys_of(level, owner):
            label = f"{name} {key}: {properties.shown(level, owner, key) or 'none'}"
            choices.append(Choice(label, OpenPage(partial(key_page, level, owner, key))))
    return Page("Keys", choices=choices)


def before_overwriting(then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [
        Choice("Do not save", LeavePage.CLOSE),
        Choice("Overwrite it", Save(then_quit, True)),
    ]
    choices.append(Choice("Read it again, and drop my changes", DiscardChanges.AND_RELOAD))
    return Page("Changed on disk", ["The file has changed since it was read."], choices)


def before_converting(beside: Path, then_quit: bool) -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice(f"Save as {printable(beside.name)}", SaveAs(beside, then_quit))]
    choices += [Choice("Do not save", LeavePage.CLOSE), Choice("Overwrite it as a pack", Save(then_quit, True))]
    return Page("Another program's file", ["The editor saves packs, which that program could not read."], choices)


def before_quitting() -> Page[Answer]:
    choices: list[Choice[Answer]] = [Choice("Go on editing", LeavePage.CLOSE), Choice("Save and quit", Save(True))]
    choices.append(Choice("Quit, and drop the changes", DiscardChanges.AND_QUIT))
    return Page("Unsaved changes", choices=choices)
