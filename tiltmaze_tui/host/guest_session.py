"""One guest's stay, as the game sees it."""

from contextlib import suppress
from datetime import date

from ..game.clock import Clock
from ..game.host_interface import LeaderboardEntry
from ..storage.runs.run_store import StoreFault
from . import leaderboard
from .host_folder import HostFolder
from .limit_enforcer import LimitEnforcer


class GuestSession:
    def __init__(self, host_folder: HostFolder, profile: str, enforcer: LimitEnforcer, clock: Clock) -> None:
        self._host_folder, self._profile, self._clock = host_folder, profile, clock
        self.packs, self.code_cells = host_folder.packs, host_folder.limits.code_cells
        self.largest_window = host_folder.limits.columns, host_folder.limits.rows
        self.note_input = enforcer.note_input
        self.store = enforcer.store
        self.store.folder_name = "your profile"
        self.store.saver.require_room = enforcer.require_room

    def name(self) -> str:
        return self._host_folder.name_of(self._profile)

    def take_name(self, text: str) -> str:
        return self._host_folder.take_name(self._profile, text)

    def enter(self) -> None:
        with suppress(OSError, StoreFault):  # the saver tells of a full disk
            leaderboard.enter(self._host_folder, self._profile, self.store, self._clock.today())

    def table(self, day: date) -> list[LeaderboardEntry]:
        return leaderboard.entries(self._host_folder, day, self._profile)
