"""What the editor's pages can ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

Action = Callable[[], str | None]  # may give what to say


@dataclass(frozen=True)
class Do:
    """An edit, after which the pages close, or only so many of them."""

    action: Action
    closes: int | None = None


class Tool(Enum):
    SELECT = auto()
    SUGGEST = auto()
    WATCH_THE_SOLUTION = auto()
    SHARE_THE_PACK = auto()


@dataclass(frozen=True)
class Save:
    then_quit: bool
    overwrite: bool = False


@dataclass(frozen=True)
class SaveAs:
    path: Path
    then_quit: bool


@dataclass(frozen=True)
class SetKey:
    part: int | None  # None for the room
    key: str
    text: str


class DiscardChanges(Enum):
    AND_QUIT = auto()
    AND_RELOAD = auto()


@dataclass(frozen=True)
class PressKey:
    key: str


@dataclass(frozen=True)
class AnswerTheOffer:
    """Of a kept copy."""

    copy: Path
    takes_it: bool


FileAnswer = Save | SaveAs | DiscardChanges | AnswerTheOffer
Answer = Do | Tool | SetKey | PressKey | FileAnswer
