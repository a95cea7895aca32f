"""Where in the game a run is played. Only `storage.runs.place_text` turns one into text, or text into one."""

from dataclasses import dataclass
from datetime import date
from typing import Literal


@dataclass(frozen=True)
class PackLevel:
    source: str = ""  # a shipped pack's name or a file's path. Empty for a pack that cannot be opened again
    number: int = 1


@dataclass(frozen=True)
class Daily:
    day: date


@dataclass(frozen=True)
class EndlessStage:
    kind: Literal["mazes", "puzzles"]
    seed: int
    number: int = 1


GamePlace = PackLevel | Daily | EndlessStage
