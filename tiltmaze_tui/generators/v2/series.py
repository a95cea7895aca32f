"""The puzzle of each day, and those of the endless run."""

from dataclasses import replace
from datetime import date

from ...engine.level import Pack
from .puzzles import generate_puzzle

_FROM_MONDAY = ("easy", "easy", "normal", "normal", "normal", "hard", "hard")
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_INTRO = "Marbles roll with every tilt, even one against a wall."


def daily_puzzle(day: date) -> Pack:
    level = generate_puzzle(f"daily {day}", _FROM_MONDAY[day.weekday()], f"{_DAYS[day.weekday()]}'s puzzle")
    return Pack(f"Daily {day}", (replace(level, intro=_INTRO),), "count")


def endless_puzzle(seed: int, stage: int) -> Pack:
    difficulty = "easy" if stage <= 3 else "normal" if stage <= 7 else "hard"
    level = generate_puzzle(f"endless {seed} {stage}", difficulty, f"Puzzle {stage}")
    return Pack("Endless puzzles", (replace(level, intro=_INTRO if stage == 1 else ""),), "count")
