"""What the game's pages can ask for."""

from typing import NamedTuple

from ..play.commands import Command
from .page import Choice, Page


class Mark(NamedTuple):
    """Remember a run, to compare another with it."""

    run_id: str


class TakeName(NamedTuple):
    text: str


PageCommand = Command | Mark | TakeName
GamePage = Page[PageCommand]
GameChoice = Choice[PageCommand]
