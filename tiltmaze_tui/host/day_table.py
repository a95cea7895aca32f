"""The day's best. An entry is a guest's two records, and is believed only as far as they replay."""

import json
from contextlib import suppress
from datetime import date
from functools import lru_cache
from pathlib import Path

from ..play.hosting import Entry
from ..records.record import Record
from ..storage.folders import make_private
from ..storage.runs.archive import Archive
from ..storage.runs.documents import Document, known_rules, moves_in_document
from ..storage.text import InputError, write_atomically
from ..workshop.provenance import authentic
from .house import House

SHOWN = 20


def _best_before_any_hint(archive: Archive, source: str) -> Document | None:
    """A run that follows a hinted one has had the hint too."""
    clean = []
    for run in filter(known_rules, archive.runs_from(source)):
        if "hint" in run["conditions"]["assists"]:
            break
        clean += [run] * (run["outcome"] == "completed")
    return min(clean, key=moves_in_document, default=None)


def _folder(house: House, day: date) -> Path:
    return house.guests / "tables" / str(day)


def enter(house: House, profile: str, archive: Archive, today: date) -> None:
    """Only today's table takes entries, since the routes of the others can be watched."""
    archive.saver.flush(1.0)
    runs = [run for stage in (1, 2) if (run := _best_before_any_hint(archive, f"daily/{today}/{stage}"))]
    if len(runs) == 2:
        folder, moves = _folder(house, today), sum(map(moves_in_document, runs))
        # The name sorts the entries, and of two with the same moves the earlier comes first.
        earlier, ended = sorted(folder.glob(f"*_{profile}")), max(run["ended_at"] for run in runs).replace(":", "")
        if not earlier or moves < int(earlier[0].name.partition("_")[0]):
            make_private(folder)
            write_atomically(folder / f"{moves:09}_{ended}_{profile}", json.dumps(runs))
            for path in earlier:
                path.unlink(missing_ok=True)


@lru_cache(maxsize=4 * SHOWN)
def _verified(path: Path, day: date) -> tuple[Record, Record] | None:
    with suppress(OSError, InputError, ValueError, TypeError, KeyError):
        documents = json.loads(path.read_bytes())
        maze, puzzle = map(authentic, documents)
        claimed = sum(map(moves_in_document, documents)) == int(path.name.partition("_")[0])
        fair = all(run.outcome == "completed" and not run.conditions.hinted for run in (maze, puzzle))
        if claimed and fair and (maze.series, puzzle.series) == (f"daily/{day}/1", f"daily/{day}/2"):
            return maze, puzzle
    return None


def entries(house: House, day: date, asking: str) -> list[Entry]:
    """The best few, and that of the guest who asks wherever it stands."""
    found: list[Entry] = []
    rank = 0
    for path in sorted(_folder(house, day).glob("[0-9]*")):
        profile = path.name.rpartition("_")[2]
        wanted = len(found) < SHOWN or profile == asking
        if not house.is_barred(profile) and (not wanted or (runs := _verified(path, day))):
            rank += 1
            found += [Entry(rank, house.name_of(profile), profile == asking, *runs)] if wanted and runs else []
    return found
