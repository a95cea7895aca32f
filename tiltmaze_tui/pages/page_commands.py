"""What the game's pages can ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ..engine.level import Pack
from ..game.input.commands import Command
from .page import Choice, OpenPage, Page


@dataclass(frozen=True)
class MarkForComparison:
    """Remember a run, to compare another with it."""

    run_id: str


@dataclass(frozen=True)
class SetGuestName:
    text: str


@dataclass(frozen=True)
class OpenEditor:
    path: Path | None = None  # or a new file among the player's own
    as_a_puzzle: bool = True  # if the file is new
    copy: Pack | None = None  # that a new file is to begin as


@dataclass(frozen=True)
class RemoveCode:
    path: Path  # in which it is kept


PageCommand = Command | MarkForComparison | SetGuestName | OpenEditor | RemoveCode
GamePage = Page[PageCommand]
GameChoice = Choice[PageCommand]


def leads_to(label: str, build: Callable[..., GamePage], *arguments: object, progress: str = "") -> GameChoice:
    return Choice(label, OpenPage(partial(build, *arguments)), [progress] if progress else ())
