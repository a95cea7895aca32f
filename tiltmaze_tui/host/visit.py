"""One guest's stay, as the game sees it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from ..engine.level import Pack
from ..play.clock import Clock
from ..play.hosting import Entry
from ..storage.levels.pack_writing import pack_toml
from ..storage.levels.packs import load_pack
from ..storage.runs.archive import Archive
from ..storage.text import InputError, write_atomically
from .house import House
from .warden import Warden, locked


class Visit:
    def __init__(self, house: House, profile: str, warden: Warden, clock: Clock) -> None:
        self._house, self._profile, self._clock = house, profile, clock
        self.packs, self.code_cells = house.packs, house.limits.code_cells
        self.largest_window = house.limits.columns, house.limits.rows
        self.note_input = warden.note_input
        self.archive = Archive(warden.home)
        self.archive.folder_name = "your profile"
        self.archive.saver.require_room = warden.require_room

    def name(self) -> str:
        return self._house.name_of(self._profile)

    def take_name(self, text: str) -> str:
        return self._house.take_name(self._profile, text)

    def enter(self) -> None:
        from . import day_table  # most visits need none of it

        with suppress(OSError):  # the saver tells of a full disk
            day_table.enter(self._house, self._profile, self.archive, self._clock.today())

    def table(self, day: date) -> list[Entry]:
        from . import day_table

        return day_table.entries(self._house, day, self._profile)

    def daily_puzzle(self, day: str, make: Callable[[], Pack]) -> Pack:
        """The first guest to ask makes it, and the others wait for that."""
        path = self._house.guests / "dailies" / f"{day}.toml"
        with locked(path.with_suffix(".lock")):
            with suppress(InputError):
                return load_pack(path)
            pack = make()
            with suppress(OSError):
                write_atomically(path, pack_toml(pack))
            return pack
