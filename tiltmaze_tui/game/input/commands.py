"""Everything that a player can ask of the game. Commands of different types are never equal."""

from dataclasses import dataclass
from datetime import date
from enum import Enum

from ...engine.grid import Place
from ...engine.inputs import Input
from ...records.record import Record
from ..levels.playlists import Playlist


class Action(Enum):
    """Acts on the board, or changes the mode."""

    JUMP = "jump"
    BOARD = "board"
    REPLAY = "replay"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    REWIND = "rewind"
    SET_BOOKMARK = "bookmark"
    GO_TO_BOOKMARK = "go to bookmark"
    PAUSE = "pause"
    CURSOR = "cursor"
    LINE = "line"
    FOLLOW = "follow"
    GO = "go"
    WAIT_ON = "wait on"
    TICK = "tick"
    ESCAPE = "escape"


class Begin(Enum):
    """Begins another run."""

    RESTART = "restart"
    NEXT_ROOM = "next room"
    NEXT_PUZZLE = "next puzzle"
    ENDLESS = "endless"
    ENDLESS_PUZZLES = "endless puzzles"
    CLASSIC = "classic"
    TRIALS = "trials"
    LAST_ROOM = "last room"


class Toggle(Enum):
    """Changes an option to its other value."""

    PACE = "pace"
    PRACTICE = "practice"
    MUTE = "mute"
    SPACING = "spacing"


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
    """Means the same whatever is showing."""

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
class ReadColumn:
    column: int


@dataclass(frozen=True)
class OpenPlaylist:
    playlist: Playlist | str  # or what `open_playlist` takes


@dataclass(frozen=True)
class TakeUp:
    run_id: str  # of an unfinished run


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
class WatchRoute:
    playlist: Playlist
    turns: str | None = None  # the key of each. With none, a route at par, which counts as a hint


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

# Each of these has its file in control/commands.
BoardCommand = Action | DirectedCommand | ClickCell
Question = Query | ReadRow | ReadColumn | PickThing
RunCommand = Begin | OpenPlaylist | TakeUp | OpenShareCode | OpenDaily | WatchRun | WatchRoute
OptionCommand = Toggle | ChangeSetting | Rebind | PlaySound
PageRequest = ShowPage | ShowDailyResult | ShowLeaderboard

GameCommand = BoardCommand | Question | RunCommand | OptionCommand | PageRequest
Command = GameCommand | AppCommand
