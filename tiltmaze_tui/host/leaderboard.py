"""The day's best. An entry is a guest's records of the day, and is believed only as far as they replay."""

import json
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from ..game.host_interface import LeaderboardEntry
from ..generators.v3.series import FIRST_DAILY
from ..generators.verify_records import verified_with_series
from ..records.record import Record
from ..storage.folders import make_private
from ..storage.runs.record_json import Document, known_rules, moves_in_document
from ..storage.runs.run_store import RunStore
from ..storage.text import InputError, write_atomically
from .host_folder import HostFolder

SHOWN = 20


def _best_before_any_hint(store: RunStore, source: str) -> Document | None:
    """A run that follows a hinted one has had the hint too."""
    clean = []
    for run in filter(known_rules, store.runs_from(source)):
        if "hint" in run["conditions"]["assists"]:
            break
        if run["outcome"] == "completed":
            clean.append(run)
    return min(clean, key=moves_in_document, default=None)


def _two_parts_of(day: date) -> list[str]:
    """An earlier release made entries of these on any day."""
    return [f"daily/{day}/1", f"daily/{day}/2"]


def _parts_of(day: date) -> list[str]:
    return [f"daily/{day}/3"] if day >= FIRST_DAILY else _two_parts_of(day)


def _folder(host_folder: HostFolder, day: date) -> Path:
    return host_folder.guests / "tables" / str(day)


def enter(host_folder: HostFolder, profile: str, store: RunStore, today: date) -> None:
    """Only today's table takes entries, since the routes of the others can be watched."""
    store.wait_until_ready()
    runs = [run for source in _parts_of(today) if (run := _best_before_any_hint(store, source))]
    if len(runs) == len(_parts_of(today)):
        folder, moves = _folder(host_folder, today), sum(map(moves_in_document, runs))
        # The name sorts the entries, and of two with the same moves the earlier comes first.
        earlier, ended = sorted(folder.glob(f"*_{profile}")), max(run["ended_at"] for run in runs).replace(":", "")
        if not earlier or moves < int(earlier[0].name.partition("_")[0]):
            make_private(folder)
            write_atomically(folder / f"{moves:09}_{ended}_{profile}", json.dumps(runs))
            for path in earlier:
                path.unlink(missing_ok=True)


@lru_cache(maxsize=4 * SHOWN)
def _verified(path: Path, day: date) -> tuple[Record, ...] | None:
    with suppress(OSError, InputError, ValueError, TypeError, KeyError):
        documents = json.loads(path.read_bytes())
        runs = tuple(map(verified_with_series, documents))
        claimed = sum(map(moves_in_document, documents)) == int(path.name.partition("_")[0])
        fair = all(run.outcome == "completed" and not run.conditions.hinted for run in runs)
        if claimed and fair and [run.series for run in runs] in (_parts_of(day), _two_parts_of(day)):
            return runs
    return None


def entries(host_folder: HostFolder, day: date, asking: str) -> list[LeaderboardEntry]:
    """The best few, and that of the guest who asks wherever it stands."""
    found: list[LeaderboardEntry] = []
    rank = 0
    for path in sorted(_folder(host_folder, day).glob("[0-9]*")):
        profile = path.name.rpartition("_")[2]
        wanted = len(found) < SHOWN or profile == asking
        if not host_folder.is_barred(profile) and (not wanted or (runs := _verified(path, day))):
            rank += 1
            if wanted and runs:
                found.append(LeaderboardEntry(rank, host_folder.name_of(profile), profile == asking, runs))
    return found
