"""Every command, and the words and default keys that give it."""

import re
from datetime import date
from enum import Enum
from typing import TYPE_CHECKING, NamedTuple

from ..engine.grid import Place
from ..engine.inputs import JUMPS, STEPS, Input

if TYPE_CHECKING:
    from ..records.record import Record
    from .courses import Course


class Act(Enum):
    """Changes the game or its mode."""

    JUMP = "jump"
    RESTART = "restart"
    BOARD = "board"
    REPLAY = "replay"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    PAUSE = "pause"
    PACE = "pace"
    PRACTICE = "practice"
    MUTE = "mute"
    DAILY = "daily"
    ENDLESS = "endless"
    ENDLESS_PUZZLES = "endless puzzles"
    CLASSIC = "classic"
    TRIALS = "trials"
    LAST_ROOM = "last room"
    CURSOR = "cursor"
    LINE = "line"
    FOLLOW = "follow"
    GO = "go"
    WAIT_ON = "wait on"
    SPACING = "spacing"
    TICK = "tick"
    ESCAPE = "escape"


class Ask(Enum):
    """Only speaks."""

    STATUS = "status"
    LOOK = "look"
    FINISH = "finish"
    OVERVIEW = "overview"
    THINGS = "things"
    NEXT_THING = "next thing"
    PREVIOUS_THING = "previous thing"
    NEXT_ROW = "next row"
    PREVIOUS_ROW = "previous row"
    SOUND = "sound"


class Show(Enum):
    """Asks for a page."""

    MENU = "menu"
    CAMPAIGN = "campaign"
    PUZZLES = "puzzles"
    DAYS = "past days"
    RESULTS = "results"
    HISTORY = "history"
    SETTINGS = "settings"
    SHARE = "share"
    HELP = "help"
    TRAPS = "traps"
    COMMANDS = "commands"


class Above(Enum):
    """Is for the router above the game."""

    REPEAT = "repeat"
    BOSS = "boss"
    QUIT = "quit"


class Move(NamedTuple):
    key: Input


class Follow(NamedTuple):
    key: Input


class LookAlong(NamedTuple):
    key: Input


class Click(NamedTuple):
    place: Place


class Pick(NamedTuple):
    target: Place | str  # a cell, or a thing's id


class ReadRow(NamedTuple):
    row: int


class Open(NamedTuple):
    course: "Course | str"  # or what `open_course` takes


class Make(NamedTuple):
    source: str  # a place in a series


class OpenCode(NamedTuple):
    code: str  # never taken for a file's name


class TableOf(NamedTuple):
    day: date | None = None  # or today


class Watch(NamedTuple):
    record: "Record"


class ChangeSetting(NamedTuple):
    name: str


class Rebind(NamedTuple):
    name: str
    keys: tuple[str, ...]


class Hear(NamedTuple):
    sound: str


Steer = Move | Follow | LookAlong | Click | Pick | ReadRow
Visit = Open | OpenCode | Make | TableOf | Watch
GameCommand = Act | Ask | Show | Steer | Visit | ChangeSetting | Rebind | Hear
Command = GameCommand | Above


class Entry(NamedTuple):
    """A command that has a name, and so can be typed and given a key."""

    name: str
    command: Command
    keys: tuple[str, ...]
    purpose: str
    synonyms: tuple[str, ...] = ()


def _entry(command: Act | Ask | Show | Above, keys: str, purpose: str, *synonyms: str) -> Entry:
    return Entry(command.value, command, tuple(keys.split()), purpose, synonyms)


_WAYS = list(zip((key.word for key in STEPS), STEPS, JUMPS, ("wk", "sj", "ah", "dl"), strict=True))
_TABLE = (
    *(
        Entry(way, Move(step), (way, *letters), f"tilt {way}", (f"arrow{way}", f"arrow {way}", f"tilt {way}"))
        for way, step, _, letters in _WAYS
    ),
    *(Entry(jump.word, Move(jump), (f"shift+{way}", *letters.upper()), jump.word) for way, _, jump, letters in _WAYS),
    _entry(Act.JUMP, "space", "make the next tilt a jump"),
    Entry("wait", Move(Input.WAIT), (".", "center"), "wait a beat"),
    _entry(Act.WAIT_ON, ">", "wait until something changes", "wait until"),
    *(
        Entry(f"follow {way}", Follow(step), (f"ctrl+{way}",), f"follow the corridor {way}")
        for way, step, _, _ in _WAYS
    ),
    _entry(Act.FOLLOW, "'", "make the next tilt follow a corridor"),
    _entry(Act.GO, "\\", "go to the chosen thing", "travel"),
    _entry(Act.RESTART, "r", "restart", "retry"),
    _entry(Ask.STATUS, "i", "status"),
    _entry(Ask.LOOK, "e", "look around", "look around"),
    _entry(Ask.FINISH, "f", "where the finish lies", "where"),
    _entry(Ask.OVERVIEW, "0", "the level in brief"),
    _entry(Ask.THINGS, ";", "all things, nearest first"),
    _entry(Ask.NEXT_THING, "]", "choose the next thing", "next"),
    _entry(Ask.PREVIOUS_THING, "[", "choose the previous thing", "previous"),
    _entry(Ask.SOUND, "*", "sound the chosen thing, or the finish"),
    _entry(Act.LINE, ",", "make the next tilt look along a line"),
    *(Entry(f"look {way}", LookAlong(step), (), f"look along the line {way}") for way, step, _, _ in _WAYS),
    _entry(Act.CURSOR, ":", "move a review cursor"),
    _entry(Act.BOARD, "v", "review the board", "review", "read board", "read"),
    *(Entry(f"row {row}", ReadRow(row), (str(row),), f"read row {row}") for row in range(1, 10)),
    _entry(Ask.NEXT_ROW, "= pagedown", "read the next row"),
    _entry(Ask.PREVIOUS_ROW, "- pageup", "read the previous row"),
    _entry(Show.TRAPS, "o", "this room's legend and traps", "legend"),
    _entry(Act.REPLAY, "z", "the last turn in full, or a death again", "last turns"),
    _entry(Above.REPEAT, "g", "say it again", "again"),
    _entry(Act.HINT, "n", "hint"),
    _entry(Act.UNDO, "u", "undo"),
    _entry(Act.REDO, "y", "redo"),
    _entry(Act.PAUSE, "p", "pause"),
    _entry(Act.PACE, "/", "switch between live and turns"),
    _entry(Above.BOSS, "b", "Boss Key", "boss key"),
    _entry(Show.MENU, "m", "menu"),
    _entry(Show.CAMPAIGN, "c", "the map of rooms"),
    _entry(Act.LAST_ROOM, "<", "retry the room just cleared"),
    _entry(Act.CLASSIC, "f2", "play Classic"),
    _entry(Act.TRIALS, "f3", "play the trials"),
    _entry(Act.DAILY, "f4", "play the daily"),
    _entry(Act.ENDLESS, "f5", "play endless mazes"),
    _entry(Show.PUZZLES, "f6", "the map of puzzles"),
    _entry(Act.ENDLESS_PUZZLES, "f7", "play endless puzzles"),
    Entry("table", TableOf(), ("f8",), "the day's best on this host"),
    _entry(Show.DAYS, "", "the dailies of past days"),
    _entry(Show.RESULTS, "t", "results"),
    _entry(Show.HISTORY, "", "history"),
    _entry(Show.SETTINGS, "", "settings"),
    _entry(Act.PRACTICE, "", "switch practice mode"),
    _entry(Show.SHARE, "", "this level's share code"),
    _entry(Act.MUTE, "x", "mute"),
    _entry(Act.SPACING, "_", "double line spacing, on or off"),
    _entry(Show.COMMANDS, "", "every command, to choose from"),
    _entry(Show.HELP, "?", "help"),
    _entry(Above.QUIT, "q", "quit", "exit"),
)
ENTRIES = {entry.name: entry for entry in _TABLE}
_BY_WORDS = {words: entry.command for entry in _TABLE for words in (entry.name, *entry.synonyms)}
_BY_WORDS |= {"tick": Act.TICK, "cancel": Act.ESCAPE}


def parse(text: object) -> Command | None:
    """The command that some words give, or None."""
    if not isinstance(text, str):
        return None
    if text in _BY_WORDS:
        return _BY_WORDS[text]
    words = " ".join(re.sub("[-_]", " ", text).lower().split())
    row = re.fullmatch(r"(?:read )?row ([0-9]{1,6})", words)
    return ReadRow(int(row[1])) if row else _BY_WORDS.get(words)
