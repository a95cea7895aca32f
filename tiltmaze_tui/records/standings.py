"""How well a room has been played."""

from typing import NamedTuple


class Tally(NamedTuple):
    """What all the runs on one room add up to."""

    cleared: bool = False
    deaths: int = 0  # undone ones too


def stars(moves: int, par: int | None) -> int:
    """Three at par or better, two within half as many moves again, and one for getting there."""
    return 1 if par is None else 1 + (2 * moves <= 3 * par) + (moves <= par)
