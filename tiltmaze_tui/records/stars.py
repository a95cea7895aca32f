"""How well a room has been played."""

from typing import NamedTuple


class RoomTotals(NamedTuple):
    """What all the runs on one room add up to."""

    cleared: bool = False
    deaths: int = 0  # undone ones too
    fewest_moves: int | None = None  # at any pace, without a hint; a move that was undone does not count


def stars(moves: int, par: int | None, hinted: bool = False) -> int:
    """Three at par or better, two within half as many moves again, and one for getting there or taking a hint."""
    if par is None or hinted or 2 * moves > 3 * par:
        return 1
    return 3 if moves <= par else 2
