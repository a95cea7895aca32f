"""The puzzle of each day, and those of the endless run."""

from datetime import date

from ...engine.level import Level, Pack
from ...storage.levels.map_letters import lettered
from .puzzles import generate_puzzle
from .sketch import PositionGraph, Sketch

FIRST_DAILY = date(2027, 1, 4)
_FROM_MONDAY = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def daily_puzzle(day: date) -> Pack:
    weeks, weekday = divmod((day - FIRST_DAILY).days, 7)
    level = generate_puzzle(f"daily {day}", _FROM_MONDAY[weekday], 3 * weeks + weekday, f"{_DAYS[weekday]}'s puzzle")
    return Pack(f"Daily {day}", (level,), "count")


def endless_puzzle(seed: int, stage: int) -> Pack:
    difficulty = "easy" if stage <= 3 else "normal" if stage <= 7 else "hard"
    level = generate_puzzle(f"endless {seed} {stage}", difficulty, seed + stage, f"Puzzle {stage}")
    return Pack("Endless puzzles", (level,), "count")


def par_of(level: Level) -> int:
    """Of a puzzle that this generator made. It is quick enough for a whole calendar."""
    sketch = Sketch(level.grid.width, "".join(lettered(level)[0]))
    return len(PositionGraph(sketch).shortest(10_000))
