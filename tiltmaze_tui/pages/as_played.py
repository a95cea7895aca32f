"""A group of stored runs in the words and counts of play, where an undone move no longer counts."""

from collections.abc import Sequence

from ..storage.runs.archive import Archive, Group
from ..storage.runs.documents import Summary, known_rules, moves_in_document
from . import reports
from .page import Block


class AsPlayed:
    def __init__(self, group: Group, archive: Archive) -> None:
        one = archive.one_like(group.likeness)
        conditions = one["conditions"] if one and known_rules(one) and one.get("game") == "traps" else {}
        self.is_room = bool(conditions)
        self.is_timed = conditions.get("pace") != "turns"  # seconds mean nothing in a room by turns
        self.can_undo = "practice" in conditions.get("assists", ())
        self._undone = {run["id"]: run for run in (archive.undone_runs(group.likeness) if self.can_undo else ())}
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

    def moves(self, run: Summary) -> int:
        return moves_in_document(self._undone[run.id]) if run.id in self._undone else run.valid_moves

    def undos(self, run: Summary) -> int:
        return int(self._undone[run.id]["observations"]["levels"][0]["undos"]) if run.id in self._undone else 0

    def progress(self, newest_first: Sequence[Summary]) -> list[Block]:
        """Every clear of a room scores the same, so there only the moves are plotted."""
        return reports.progress([run._replace(valid_moves=self.moves(run)) for run in newest_first], not self.is_room)
