"""Everything that a player can ask of the game. Commands of different types are never equal."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

from ...engine.grid import Place
from ...engine.inputs import Input
from ...records.record import Record
from ..levels.playlists import Playlist


class Action(Enum):
    """Changes the game or its mode."""

    JUMP = "jump"
    RESTART = "restart"
    BOARD = "board"
    REPLAY = "replay"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    REWIND = "rewind"
    NEXT_PUZZLE = "next puzzle"
    PAUSE = "pause"
    PACE = "pace"
    PRACTICE = "practice"
    MUTE = "mute"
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


class Query(Enum):
    """Only speaks."""

    STATUS = "status"
    PLACES = "places"
    LOOK = "look"
    FINISH = "finish"
    OVERVIEW = "overview"
    THINGS = "things"
    NEXT_THING = "next thing"
    PREVIOUS_THING = "previous thing"
    NEXT_ROW = "next row"
    PREVIOUS_ROW = "previous row"
    SOUND = "sound"


class ShowPage(Enum):
    """Asks for a page."""

    HOME = "home"
    MENU = "menu"
    CAMPAIGN = "campaign"
    PUZZLES = "puzzles"
    DAYS = "past days"
    RESULTS = "results"
    HISTORY = "history"
    SETTINGS = "settings"
    SHARE = "share"
    HELP = "help"
    LEGEND = "traps"
    COMMANDS = "commands"


class AppCommand(Enum):
    """Is for the router above the game."""

    REPEAT = "repeat"
    BOSS = "boss"
    QUIT = "quit"


@dataclass(frozen=True)
class Move:
    key: Input


@dataclass(frozen=True)
class FollowCorridor:
    key: Input


@dataclass(frozen=True)
class LookAlong:
    key: Input


@dataclass(frozen=True)
class ClickCell:
    place: Place


@dataclass(frozen=True)
class PickThing:
    target: Place | str  # a cell, or a thing's id


@dataclass(frozen=True)
class ReadRow:
    row: int


@dataclass(frozen=True)
class OpenPlaylist:
    playlist: Playlist | str  # or what `open_playlist` takes


@dataclass(frozen=True)
class OpenDaily:
    day: date | None = None  # or today


@dataclass(frozen=True)
class OpenShareCode:
    code: str  # never taken for a file's name


@dataclass(frozen=True)
class ShowLeaderboard:
    day: date | None = None  # or today


@dataclass(frozen=True)
class ShowDailyResult:
    day: date


@dataclass(frozen=True)
class WatchRun:
    record: Record


@dataclass(frozen=True)
class ChangeSetting:
    name: str


@dataclass(frozen=True)
class Rebind:
    name: str
    keys: tuple[str, ...]


@dataclass(frozen=True)
class PlaySound:
    sound: str


DirectedCommand = Move | FollowCorridor | LookAlong
BoardCommand = DirectedCommand | ClickCell | PickThing | ReadRow
OpenCommand = OpenPlaylist | OpenShareCode | OpenDaily | ShowLeaderboard | ShowDailyResult | WatchRun
GameCommand = Action | Query | ShowPage | BoardCommand | OpenCommand | ChangeSetting | Rebind | PlaySound
Command = GameCommand | AppCommand
