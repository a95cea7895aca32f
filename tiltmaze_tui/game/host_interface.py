"""What a game is told of its host, when its player is a guest."""

from datetime import date
from pathlib import Path
from typing import NamedTuple, Protocol

from ..records.record import Record


class LeaderboardEntry(NamedTuple):
    rank: int
    name: str
    is_own: bool
    run: Record


class Host(Protocol):
    packs: Path
    code_cells: int  # the most that a share code's level may have
    largest_window: tuple[int, int]

    def name(self) -> str: ...

    def take_name(self, text: str) -> str:
        """Raises InputError."""

    def table(self, day: date) -> list[LeaderboardEntry]:
        """It replays the entries, and may run on any thread."""

    def enter(self) -> None:
        """Put the guest's play on today's table, if it belongs there."""

    def note_input(self) -> None:
        """The guest is not idle."""
