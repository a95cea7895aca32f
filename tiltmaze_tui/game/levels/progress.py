"""What the player has achieved in a room."""

from ...engine.level import Level, digest
from ...records.stars import RoomTotals
from ...storage.levels.packs import former_versions
from ...storage.runs.run_store import RunStore


def room_totals(store: RunStore, level: Level) -> RoomTotals:
    """A room that has been corrected keeps what was won in it before."""
    versions = (level.version, *former_versions().get(level.version, ()))
    return store.totals(*(digest([version]) for version in versions))
