"""The day's best. An entry is a guest's record on the day's own puzzle, and is believed only as far as it replays."""

import json
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from ..game.host_interface import LeaderboardEntry
from ..records.record import Record
from ..storage.folders import make_private
from ..storage.levels.dailies import daily_pack
from ..storage.runs.record_json import Document, moves_in_document, verified
from ..storage.runs.run_store import RunStore
from ..storage.text import write_atomically
from .host_folder import HostFolder

SHOWN = 20
_UNREADABLE = (OSError, ValueError, TypeError, LookupError)


@lru_cache(maxsize=4)
def _version_of(day: date) -> str:
    return daily_pack(day).levels[0].version


def _is_on_the_puzzle_of(day: date, run: Document) -> bool:
    """A record's series is only what it claims, and an earlier release had other puzzles."""
    return [level["version"] for level in run["conditions"]["levels"]] == [_version_of(day)]


def _best_before_any_hint(store: RunStore, day: date) -> Document | None:
    """A run that follows a hinted one has had the hint too."""
    clean = []
    for run in (run for run in store.daily_attempts(day, day).get(day, []) if _is_on_the_puzzle_of(day, run)):
        if "hint" in run["conditions"]["assists"]:
            break
        if run["outcome"] == "completed":
            clean.append(run)
    return min(clean, key=moves_in_document, default=None)


def _folder(host_folder: HostFolder, day: date) -> Path:
    return host_folder.guests / "tables" / str(day)


def enter(host_folder: HostFolder, profile: str, store: RunStore, today: date) -> None:
    """Only today's table takes entries, since the routes of the others can be watched."""
    store.wait_until_ready()
    if (run := _best_before_any_hint(store, today)) is None:
        return
    folder, moves = _folder(host_folder, today), moves_in_document(run)
    earlier = [path for path in folder.glob(f"*_{profile}") if _claimed(path, today)]
    if all(moves < _moves_in_the_name(path) for path in earlier):
        make_private(folder)
        # The name sorts the entries, and of two with the same moves the earlier comes first.
        write_atomically(folder / f"{moves:09}_{run['ended_at'].replace(':', '')}_{profile}", json.dumps([run]))
        for path in earlier:
            path.unlink(missing_ok=True)


def _moves_in_the_name(path: Path) -> int:
    return int(path.name.partition("_")[0])


def _claimed(path: Path, day: date) -> Document | None:
    """The entry's record, if that is on the day's puzzle."""
    with suppress(*_UNREADABLE):
        (run,) = json.loads(path.read_bytes())
        if _is_on_the_puzzle_of(day, run) and moves_in_document(run) == _moves_in_the_name(path):
            return dict(run)
    return None


def _replayed(document: Document) -> Record | None:
    with suppress(*_UNREADABLE):
        if (run := verified(document)).outcome == "completed" and not run.conditions.hinted:
            return run
    return None


def entries(host_folder: HostFolder, day: date, asking: str) -> list[LeaderboardEntry]:
    """The best few, and that of the guest who asks wherever it stands. Only those are replayed."""
    found: list[LeaderboardEntry] = []
    rank = 0
    for path in sorted(_folder(host_folder, day).glob("[0-9]*")):
        profile = path.name.rpartition("_")[2]
        if host_folder.is_barred(profile) or (document := _claimed(path, day)) is None:
            continue
        if len(found) >= SHOWN and profile != asking:
            rank += 1
        elif run := _replayed(document):
            rank += 1
            found.append(LeaderboardEntry(rank, host_folder.name_of(profile), profile == asking, run))
    return found
