"""One state of the work: the pack, and the level that is being edited."""

from dataclasses import replace
from typing import NamedTuple

from ..engine.level import Level, Pack
from ..storage.text import InputError
from . import edits


class EditState(NamedTuple):
    pack: Pack
    origins: tuple[int | None, ...]  # each level's index in the file as it was opened; None for a new one
    level_index: int = 0

    @property
    def level(self) -> Level:
        return self.pack.levels[self.level_index]

    def with_level(self, level: Level) -> "EditState":
        levels, at = self.pack.levels, self.level_index
        # A pack that is named after its only level is renamed with it.
        title = level.name if [each.name for each in levels] == [self.pack.title] else self.pack.title
        return self._replace(pack=replace(self.pack, title=title, levels=(*levels[:at], level, *levels[at + 1 :])))

    def with_a_new_level(self) -> "EditState":
        """After this one, and of its world and sort."""
        blank = edits.blank_level(f"Level {len(self.origins) + 1}")
        jumps = 0 if self.level.is_puzzle else None
        return self.with_one_more(
            self.level_index, replace(blank, world=self.level.world, material=self.level.material, jumps=jumps)
        )

    def with_one_more(self, after: int, level: Level) -> "EditState":
        levels, at = self.pack.levels, after + 1
        pack = replace(self.pack, levels=(*levels[:at], level, *levels[at:]))
        return EditState(pack, (*self.origins[:at], None, *self.origins[at:]), at)

    def with_two_swapped(self, at: int, other: int) -> "EditState":
        """The one that was `at` is then being edited."""
        order = list(range(len(self.origins)))
        order[at], order[other] = other, at
        pack = replace(self.pack, levels=tuple(self.pack.levels[index] for index in order))
        return EditState(pack, tuple(self.origins[index] for index in order), other)

    def without_level(self, at: int) -> "EditState":
        levels = self.pack.levels
        if len(levels) == 1:
            raise InputError("a pack needs at least one level")
        pack = replace(self.pack, levels=levels[:at] + levels[at + 1 :])
        index = max(0, self.level_index - (at <= self.level_index))
        return EditState(pack, self.origins[:at] + self.origins[at + 1 :], index)
