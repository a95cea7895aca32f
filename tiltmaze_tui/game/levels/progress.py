"""What the player has achieved in a room."""

from ...engine.level import Level, digest
from ...records.stars import RoomTotals
from ...storage.levels.packs import load_pack, versions_of
from ...storage.runs.run_store import RunStore
from .playlists import Playlist, open_playlist


def room_totals(store: RunStore, level: Level) -> RoomTotals:
    """A room that has been corrected keeps what was won in it before."""
    return store.totals(*(digest([version]) for version in versions_of(level)))


PUZZLE_PACKS = ("puzzles", "puzzles-2")


def first_uncleared(store: RunStore, *sources: str) -> Playlist:
    """Of these shipped packs. If every room is cleared, the very first."""
    rooms = [open_playlist(source, 1 + index) for source in sources for index in range(len(load_pack(source).levels))]
    return next((room for room in rooms if not room_totals(store, room.level).cleared), rooms[0])


def has_finished_classic(store: RunStore) -> bool:
    return "classic" in store.completions("classic")
