"""One guest's stay, as the game sees it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from ..engine.level import Pack
from ..game.clock import Clock
from ..game.host_interface import LeaderboardEntry
from ..storage.levels.pack_toml import pack_toml
from ..storage.levels.packs import load_pack
from ..storage.runs.run_store import StoreFault
from ..storage.text import InputError, write_atomically
from . import leaderboard
from .host_folder import HostFolder, locked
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

    def daily_puzzle(self, day: str, make: Callable[[], Pack]) -> Pack:
        """The first guest to ask makes it, and the others wait for that."""
        path = self._host_folder.guests / "dailies" / f"{day}.toml"
        with locked(path.with_suffix(".lock")):
            with suppress(InputError):
                return load_pack(path)
            pack = make()
            with suppress(OSError):
                write_atomically(path, pack_toml(pack))
            return pack
