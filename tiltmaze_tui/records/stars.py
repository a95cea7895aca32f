"""How well a room has been played."""

from collections.abc import Collection
from typing import NamedTuple

COST_OF_A_HINT = "With a hint you win one star at most."


class RoomTotals(NamedTuple):
    """What all the runs on one room add up to."""

    cleared: bool = False
    deaths: int = 0  # undone ones too
    fewest_moves: int | None = None  # at any pace, without a hint; a move that was undone does not count

    @classmethod
    def of(cls, parts: Collection["RoomTotals"]) -> "RoomTotals":
        fewest = min((part.fewest_moves for part in parts if part.fewest_moves), default=None)
        return cls(any(part.cleared for part in parts), sum(part.deaths for part in parts), fewest)

    def stars(self, par: int | None) -> int:
        return stars(self.fewest_moves, par) if self.fewest_moves else int(self.cleared)


def stars(moves: int, par: int | None, hinted: bool = False) -> int:
    """Three at par or better, two within half as many moves again, and one for getting there or taking a hint."""
    if par is None or hinted or 2 * moves > 3 * par:
        return 1
    return 3 if moves <= par else 2
