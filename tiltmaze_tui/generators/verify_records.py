"""Whether a record that names a place in a series was played on the level that belongs there."""

from contextlib import suppress
from datetime import date

from ..engine.level import ROOMS, Pack
from ..records.record import Record
from ..storage.runs.record_json import Document, RecordRejected, verified
from .series import pack_at
from .v1.series import daily_room
from .v3.series import FIRST_DAILY


def verified_with_series(document: Document) -> Record:
    """All that `verified` asks, too. A puzzle is made again for this, which takes a second or so."""
    record = verified(document)
    if record.series and not _belongs(record.conditions.pack, record.series):
        raise RecordRejected(f"its series is {record.series}, but its level is not that one")
    return record


def _belongs(pack: Pack, series: str) -> bool:
    name, seed, stage = series.split("/")
    is_a_puzzle = name.startswith("endless-puzzles") or (name == "daily" and stage != "1")
    with suppress(ValueError):
        if len(pack.levels) != 1 or int(stage) < 1 or (pack.game == ROOMS) != is_a_puzzle:
            return False
        if (name, stage) == ("daily", "3") and date.fromisoformat(seed) < FIRST_DAILY:
            return False
        of_the_first_release = (name, stage) == ("daily", "2") and not pack.levels[0].is_puzzle
        made = daily_room(date.fromisoformat(seed)) if of_the_first_release else pack_at(series)
        return (made.levels[0].version, made.failures) == (pack.levels[0].version, pack.failures)
    return False
