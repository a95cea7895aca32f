"""What the game's pages can ask for."""

from dataclasses import dataclass

from ..game.input.commands import Command
from .page import Choice, Page


@dataclass(frozen=True)
class MarkForComparison:
    """Remember a run, to compare another with it."""

    run_id: str


@dataclass(frozen=True)
class SetGuestName:
    text: str


PageCommand = Command | MarkForComparison | SetGuestName
GamePage = Page[PageCommand]
GameChoice = Choice[PageCommand]
