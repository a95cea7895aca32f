"""What a host allows its guests, as limits.toml says."""

import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..storage.fields import Fields, within
from ..storage.text import InputError, decode, read_bytes, write_atomically
from ..storage.toml_text import parse_toml


class Limits(NamedTuple):
    games: int = 60
    games_for_a_key: int = 3
    profiles: int = 1000
    idle_seconds: int = 900
    processor_seconds: int = 600
    memory_mb: int = 300
    columns: int = 240
    rows: int = 80
    profile_kb: int = 10_000
    disk_mb: int = 2000
    code_cells: int = 10_000


_LAST_GOOD = "guests/last-good-limits.toml"
_LOOK_S = 1.0
_MEANINGS = (
    "at once, of all guests",
    "at once, of one guest",
    "keys that have played here",
    "without a key or a click, after which a game ends",
    "for one game",
    "for one game",
    "of a window that are used",
    "of a window that are used",
    "of stored runs, for one guest",
    "for all guests",
    "of a level in a share code",
)


def limits_toml(limits: Limits) -> str:
    lines = (
        f"{key} = {value}  # {meaning}\n"
        for (key, value), meaning in zip(limits._asdict().items(), _MEANINGS, strict=True)
    )
    return "# A change holds for each game that begins after it.\n" + "".join(lines)


def read_limits(path: Path) -> Limits:
    if not path.exists():
        return Limits()
    with within(str(path)):
        fields = Fields(parse_toml(decode(read_bytes(path))), Limits._fields)
        least = {"columns": 80, "rows": 24}
        return Limits(**{key: fields.number(key, least.get(key, 1), 10**9) for key in fields.table})


def limits_in_force(folder: Path) -> Limits:
    """While the file has a fault, the last that were good."""
    try:
        return read_limits(folder / "limits.toml")
    except InputError:
        if not (folder / _LAST_GOOD).exists():
            raise
        return read_limits(folder / _LAST_GOOD)


class LimitsWatcher:
    """It keeps a copy of good limits for the guests' games, and tells the host of a fault."""

    def __init__(self, folder: Path, tell: Callable[[str], None]) -> None:
        self._folder, self._tell = folder, tell
        self._found: Limits | str = ""

    def start(self) -> None:
        self.look()
        threading.Thread(target=self._keep_looking, name="limits", daemon=True).start()

    def _keep_looking(self) -> None:
        while True:
            time.sleep(_LOOK_S)
            self.look()

    def look(self) -> None:
        before = self._found
        try:
            self._found = limits = read_limits(self._folder / "limits.toml")
            if limits != before:
                write_atomically(self._folder / _LAST_GOOD, limits_toml(limits))
        except (InputError, OSError) as error:
            self._found = fault = str(error).rstrip(".")
            if fault != before:
                self._tell(f"{fault}{'' if fault.endswith('?') else '.'} The last good limits still hold.")
