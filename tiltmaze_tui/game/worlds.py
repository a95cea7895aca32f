"""A pack's rooms in worlds, and which of them a player has opened."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ..records.stars import RoomTotals
from .levels.playlists import Playlist


class RoomProgress(NamedTuple):
    playlist: Playlist
    totals: RoomTotals
    is_begun: bool
    is_open: bool = True


class WorldProgress(NamedTuple):
    name: str
    rooms: list[RoomProgress]

    @property
    def cleared(self) -> int:
        return sum(room.totals.cleared for room in self.rooms)

    @property
    def clears_to_go_on(self) -> int:
        """Two thirds of its main way, so that one hard room blocks nobody. An extra counts too."""
        return round(2 / 3 * sum(not room.playlist.level.extra for room in self.rooms))

    @property
    def opens_the_next(self) -> bool:
        return self.cleared >= self.clears_to_go_on


def worlds_of(rooms: Sequence[RoomProgress]) -> list[WorldProgress]:
    return [WorldProgress(name, list(some)) for name, some in groupby(rooms, lambda room: room.playlist.level.world)]


def index_of_world(worlds: Sequence[WorldProgress], number: int) -> int:
    """Of the one that holds the room with this number."""
    return next(index for index, world in enumerate(worlds) if world.rooms[-1].playlist.number >= number)


def with_worlds_opened(rooms: Sequence[RoomProgress]) -> list[RoomProgress]:
    """The first world, and each that the one before it opens. A room that is open already stays so."""
    worlds = worlds_of(rooms)
    opened = [True, *(world.opens_the_next for world in worlds[:-1])]
    return [
        room._replace(is_open=room.is_open or is_open)
        for world, is_open in zip(worlds, opened, strict=True)
        for room in world.rooms
    ]
