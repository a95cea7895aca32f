"""What a host allows its guests, as limits.toml says."""

from pathlib import Path
from typing import NamedTuple

from ..storage.fields import Fields, within
from ..storage.text import decode, read_bytes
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


def limits_toml() -> str:
    lines = (
        f"{key} = {value}  # {meaning}\n"
        for (key, value), meaning in zip(Limits()._asdict().items(), _MEANINGS, strict=True)
    )
    return "# A change holds for each game that begins after it.\n" + "".join(lines)


def read_limits(path: Path) -> Limits:
    if not path.exists():
        return Limits()
    with within(str(path)):
        fields = Fields(parse_toml(decode(read_bytes(path))), Limits._fields)
        least = {"columns": 80, "rows": 24}
        return Limits(**{key: fields.number(key, least.get(key, 1), 10**9) for key in fields.table})
