"""The puzzle of each day, from levels/dailies.toml."""

from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any

from ...engine.level import Level, Pack
from ...engine.turning import turned
from ..text import InputError
from .level_tables import level_from
from .packs import shipped_table

FIRST_DAILY = date(2026, 12, 21)  # a Monday
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@cache
def _tables() -> list[Any]:
    return list(shipped_table("dailies")["level"])


def every_daily() -> list[Level]:
    """Whole weeks, from a Monday."""
    return [level_from(table, number) for number, table in enumerate(_tables(), 1)]


def daily_pack(day: date) -> Pack:
    """When the list runs out it comes round again, each time turned or mirrored another way."""
    if day < FIRST_DAILY:
        raise InputError(f"there is no daily of {day}: the first is that of Monday 21 December 2026, {FIRST_DAILY}")
    rounds, index = divmod((day - FIRST_DAILY).days, len(_tables()))
    level = turned(level_from(_tables()[index], 1 + index), rounds)
    return Pack(f"Daily {day}", (replace(level, name=f"{_WEEKDAYS[day.weekday()]}'s puzzle"),), "count")
