"""Menus and reports as data, so that every front end offers the same ones."""

from collections.abc import Callable, Sequence
from enum import Enum
from typing import Any, Generic, NamedTuple, TypeVar

from ..engine.level import Level
from ..view.snapshot import View

MOST_CHOICES = 9  # on one menu


class Table(NamedTuple):
    """The first column names the row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


class Plot(NamedTuple):
    label: str
    values: Sequence[int]

    def bars(self, shapes: str = "▁▂▃▄▅▆▇█") -> str:
        top = max(1, *self.values)
        return "".join(shapes[max(0, value) * (len(shapes) - 1) // top] for value in self.values)


class Heading(NamedTuple):
    text: str


class CopyableText(NamedTuple):
    """Text to be copied, which nothing may be added to."""

    text: str


class LegendBlock(NamedTuple):
    """Drawn with the board's own art, and left out where pages are read out."""

    view: View


class TitlePicture(NamedTuple):
    """The game's name, drawn, and the day's puzzle beside the choices. Both are left out where pages are read out."""

    daily: View | None = None
    caption: str = ""


class StarsWon(NamedTuple):
    """Drawn large, beside text that says the same. It is left out where pages are read out."""

    stars: int


class Trophy(NamedTuple):
    """It is left out where pages are read out."""


class Summit(NamedTuple):
    """The picture at the end of the puzzles. It is left out where pages are read out."""


class Bar(NamedTuple):
    label: str
    share: float  # of its whole length, from 0 to 1
    value: str


class Bars(NamedTuple):
    bars: Sequence[Bar]


RewardPicture = StarsWon | Trophy | Summit
Picture = LegendBlock | TitlePicture | RewardPicture
Block = str | Picture | Heading | CopyableText | Table | Plot | Bars

C = TypeVar("C")  # the commands of whatever lies under the pages


class LeavePage(Enum):
    BACK = "back"
    CLOSE = "close"


class OpenPage(NamedTuple, Generic[C]):
    build: "Callable[[], Page[C]]"
    in_its_place: bool = False  # of the page on top, and not above it


class CopyText(NamedTuple):
    text: str


class Choice(NamedTuple, Generic[C]):
    label: str
    command: C | OpenPage[C] | LeavePage | CopyText
    cells: Sequence[str] = ()  # under the page's columns
    share: float | None = None  # that is done, from 0 to 1. It is drawn as a bar, and its cells say the same


class TextQuestion(NamedTuple, Generic[C]):
    """Asks for a line of text."""

    command: Callable[[str], C]
    takes_zero: bool = False  # 0 is an answer here, and not the way back


class RoomTile(NamedTuple):
    number: int
    stars: int | None  # None in the editor
    about: str  # in words
    level: Level
    is_begun: bool
    is_open: bool


class WorldTile(NamedTuple):
    number: int
    about: str
    material: str
    is_open: bool
    is_shown: bool


class DayTile(NamedTuple):
    number: int
    stars: int
    about: str
    weekday: int | None = None  # from 0 for Monday
    days_in_month: int = 0


Tile = RoomTile | WorldTile | DayTile


class Page(NamedTuple, Generic[C]):
    title: str
    blocks: Sequence[Block] = ()
    choices: Sequence[Choice[C]] = ()
    columns: Sequence[str] = ()
    question: TextQuestion[C] | None = None
    first_choice: int = 0
    tiles: Sequence[Tile] = ()  # one for each choice, where the choices are to be drawn as a map or a calendar
    passing: bool = False  # any key of the game closes it and is obeyed, so that it holds nobody up
    is_a_result: bool = False  # it comes on the heels of a move, so Left, Right and a held key do nothing on it
    footer: str = ""  # a last short sentence


def copyable_text(page: Page[Any] | None) -> str:
    return next((block.text for block in page.blocks if isinstance(block, CopyableText)), "") if page else ""
