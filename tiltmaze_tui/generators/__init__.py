"""Making levels from a seed."""

from typing import Literal

LevelKind = Literal["maze", "traps", "puzzle"]
