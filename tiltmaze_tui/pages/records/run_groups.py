"""A group of stored runs in the words and counts of play, where an undone move no longer counts."""

from collections.abc import Sequence

from ...engine.level import ROOMS
from ...storage.runs.record_json import RunSummary, known_rules, moves_in_document
from ...storage.runs.run_store import RunGroup, RunStore
from ..page import Block
from . import reports


class GroupForDisplay:
    def __init__(self, group: RunGroup, store: RunStore) -> None:
        one = store.one_run_of(group.comparison_key)
        conditions = one["conditions"] if one and known_rules(one) and one.get("game") == ROOMS else {}
        self.is_room = bool(conditions)
        self.is_timed = conditions.get("pace") != "turns"  # seconds mean nothing in a room by turns
        self.can_undo = "practice" in conditions.get("assists", ())
        self._undone = {run["id"]: run for run in (store.undone_runs(group.comparison_key) if self.can_undo else ())}
        kept = [moves_in_document(run) for run in self._undone.values() if run["outcome"] == "completed"]
        label = group.label
        if not self.is_timed:
            # By turns an undo makes a practice run, though the player has never asked for practice.
            name, _, assists = label.rpartition(", turns")
            label = f"{name}, by turns{assists.replace('practice', 'undo')}" if name else label
        self.group = group._replace(
            label=label,
            fewest_moves=min(filter(None, [group.fewest_moves, *kept]), default=None),
            least_ms=group.least_ms if self.is_timed else None,
        )

    def moves(self, run: RunSummary) -> int:
        return moves_in_document(self._undone[run.id]) if run.id in self._undone else run.valid_moves

    def undos(self, run: RunSummary) -> int:
        return int(self._undone[run.id]["observations"]["levels"][0]["undos"]) if run.id in self._undone else 0

    def progress(self, newest_first: Sequence[RunSummary]) -> list[Block]:
        """Every clear of a room scores the same, so there only the moves are plotted."""
        return reports.progress([run._replace(valid_moves=self.moves(run)) for run in newest_first], not self.is_room)
