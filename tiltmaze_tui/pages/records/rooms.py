"""The stored runs by room, in the words and counts of play, where an undone move no longer counts."""

from collections.abc import Sequence

from ...engine.level import ROOM_RULES
from ...english import counted
from ...game.levels.par import par
from ...records.stars import RoomTotals
from ...storage.runs.record_json import Document, from_document, known_rules, unknown_rules_label
from ...storage.runs.run_store import PlayedLevels, RunGroup, RunStore
from ...view.speech.words import duration
from ..page import Block
from . import reports

ROOM_COLUMNS = ("Room", "Stars", "Best", "Attempts", "Last played")
ATTEMPT_COLUMNS = ("Started", "Result", "Moves", "")


class PlayedRoom:
    """A room, or a series of mazes, with all its runs."""

    def __init__(self, played: PlayedLevels, store: RunStore) -> None:
        self.played, self._store = played, store
        newest = store.find(store.runs_on(played.conditions_hashes, 1)[0]["id"])
        conditions = from_document(newest).conditions if known_rules(newest) else None
        self.name = reports.levels_name(conditions) if conditions else unknown_rules_label(newest)
        self.room = conditions.levels[0] if conditions and conditions.game == ROOM_RULES else None
        self.totals = store.totals(*played.levels_hashes) if self.room else RoomTotals()

    def find_par(self) -> int | None:
        """Only where stars depend on it, since it can take a search. It may run on any thread."""
        return par(ROOM_RULES, self.room) if self.room and self.totals.fewest_moves else None

    def cells(self, target: int | None) -> list[str]:
        fewest, won = self.totals.fewest_moves, self.totals.stars(target)
        best = f"{fewest}, par {target}" if fewest and target else str(fewest or "-")
        if self.room is None:
            best = counted(self.played.best_score, "point")
        return [
            self.name,
            str(won or "-"),
            best,
            str(self.played.runs),
            reports.local_time(self.played.latest)[:10],
        ]

    def attempts(self, limit: int = -1, offset: int = 0) -> list[Document]:
        return self._store.runs_on(self.played.conditions_hashes, limit, offset)

    def groups(self) -> list[RunGroup]:
        """Its runs under like conditions."""
        groups = (group for levels in self.played.levels_hashes for group in self._store.groups_on(levels))
        return [group for group in groups if group.conditions_hash in self.played.conditions_hashes]

    def progress(self, newest_first: Sequence[Document]) -> list[Block]:
        """Every clear of a room scores the same, so there only the moves are plotted."""
        return reports.progress(list(map(reports.as_played, newest_first)), self.room is None)


def attempt_cells(document: Document) -> list[str]:
    run, notes = reports.as_played(document), []
    if known_rules(document):
        conditions = document["conditions"]
        is_by_turns = document["game"] == ROOM_RULES and conditions["pace"] == "turns"
        notes = [assist for assist in conditions["assists"] if assist != "practice" or not is_by_turns]
        if document["game"] == ROOM_RULES and not is_by_turns:
            notes.insert(0, "live")
        if not is_by_turns and run.elapsed_ms is not None:
            notes.append(duration(run.elapsed_ms))
    return [
        reports.local_time(run.started_at),
        reports.outcome_word(run.outcome),
        str(run.valid_moves),
        ", ".join(notes),
    ]
