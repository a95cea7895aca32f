"""What the player has achieved in a room."""

from collections.abc import Iterable

from ...engine.level import Level, digest
from ...records.stars import RoomTotals
from ...storage.levels.packs import load_pack, versions_of
from ...storage.runs.run_store import RunStore
from .playlists import Playlist, open_playlist


def _hashes_of(level: Level) -> list[str]:
    """A room that has been corrected keeps what was won in it before."""
    return [digest([version]) for version in versions_of(level)]


def room_totals(store: RunStore, level: Level) -> RoomTotals:
    return store.totals(*_hashes_of(level))


def totals_of_rooms(store: RunStore, levels: Iterable[Level]) -> list[RoomTotals]:
    """In two queries, however many they are."""
    totals = store.totals_by_levels()
    return [RoomTotals.of([totals[each] for each in _hashes_of(level) if each in totals]) for level in levels]


PUZZLE_PACKS = ("puzzles", "puzzles-2")


def first_uncleared(store: RunStore, *sources: str) -> Playlist:
    """Of these shipped packs. If every room is cleared, the very first."""
    rooms = [open_playlist(source, 1 + index) for source in sources for index in range(len(load_pack(source).levels))]
    totals = totals_of_rooms(store, (room.level for room in rooms))
    return next((room for room, so_far in zip(rooms, totals, strict=True) if not so_far.cleared), rooms[0])


def has_finished_classic(store: RunStore) -> bool:
    return store.has_completed("classic")
