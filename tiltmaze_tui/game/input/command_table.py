"""The name, default keys and purpose of each command, and reading a command from words."""

import re
from typing import NamedTuple

from ...engine.inputs import JUMPS, STEPS, Input
from .commands import (
    Action,
    AppCommand,
    Begin,
    Command,
    FollowCorridor,
    LookAlong,
    Move,
    OpenDaily,
    Query,
    ReadColumn,
    ReadRow,
    ShowLeaderboard,
    ShowPage,
    Toggle,
)


class NamedCommand(NamedTuple):
    """A command that has a name, and so can be typed and given a key."""

    name: str
    command: Command
    keys: tuple[str, ...]
    purpose: str
    synonyms: tuple[str, ...] = ()


def _entry(
    command: Action | Begin | Toggle | Query | ShowPage | AppCommand, keys: str, purpose: str, *synonyms: str
) -> NamedCommand:
    return NamedCommand(command.value, command, tuple(keys.split()), purpose, synonyms)


_WAYS = list(zip((key.word for key in STEPS), STEPS, JUMPS, ("wk", "sj", "ah", "dl"), strict=True))
TOPICS = {
    "Tilts and jumps": (
        *(
            NamedCommand(
                way, Move(step), (way, *letters), f"tilt {way}", (f"arrow{way}", f"arrow {way}", f"tilt {way}")
            )
            for way, step, _, letters in _WAYS
        ),
        *(
            NamedCommand(jump.word, Move(jump), (f"shift+{way}", *letters.upper()), jump.word)
            for way, _, jump, letters in _WAYS
        ),
        _entry(Action.JUMP, "space", "make the next tilt a jump"),
    ),
    "Undo, hints and restart": (
        _entry(Action.HINT, "n", "hint"),
        _entry(Action.UNDO, "u", "undo"),
        _entry(Action.REDO, "y", "redo"),
        _entry(Action.REWIND, "", "undo until the finish can be reached"),
        _entry(Begin.RESTART, "r", "restart", "retry"),
        _entry(Action.SET_BOOKMARK, "", "set a bookmark", "set bookmark"),
        _entry(Action.GO_TO_BOOKMARK, "", "go back to the bookmark"),
        _entry(Action.REPLAY, "z", "the last turn and the moves so far, or a death", "last turns", "moves"),
        _entry(AppCommand.REPEAT, "g", "say it again, and then what came before", "again"),
    ),
    "Waiting and travel": (
        _entry(Action.PAUSE, "p", "pause"),
        NamedCommand("wait", Move(Input.WAIT), (".", "center"), "wait a beat"),
        _entry(Action.WAIT_ON, ">", "wait until something changes", "wait until"),
        *(
            NamedCommand(f"follow {way}", FollowCorridor(step), (f"ctrl+{way}",), f"follow the corridor {way}")
            for way, step, _, _ in _WAYS
        ),
        _entry(Action.FOLLOW, "'", "make the next tilt follow a corridor"),
        _entry(Action.GO, "\\", "go to the chosen thing", "travel"),
    ),
    "Where things are": (
        _entry(Query.STATUS, "i", "status"),
        _entry(Query.PLACES, "@", "where the ball and the pieces are"),
        _entry(Query.LOOK, "e", "look around", "look around"),
        _entry(Query.FINISH, "f", "where the finish lies", "where"),
        _entry(Query.OVERVIEW, "0", "the level in brief"),
        _entry(Query.THINGS, ";", "all things, nearest first"),
        _entry(Query.NEXT_THING, "]", "choose the next thing", "next"),
        _entry(Query.PREVIOUS_THING, "[", "choose the previous thing", "previous"),
        _entry(Query.SOUND, "*", "sound the chosen thing, or the finish"),
    ),
    "Reading the board": (
        _entry(Action.LINE, ",", "make the next tilt look along a line"),
        *(NamedCommand(f"look {way}", LookAlong(step), (), f"look along the line {way}") for way, step, _, _ in _WAYS),
        _entry(Action.CURSOR, ":", "move a review cursor"),
        _entry(Action.BOARD, "v", "read the whole board", "review", "read board", "read"),
        _entry(Query.NEXT_ROW, "= pagedown", "read the next row"),
        _entry(Query.PREVIOUS_ROW, "- pageup", "read the previous row"),
    ),
    "Rows and columns": (
        *(NamedCommand(f"row {row}", ReadRow(row), (str(row),), f"read row {row}") for row in range(1, 10)),
        *(NamedCommand(f"column {at}", ReadColumn(at), (), f"read column {at}") for at in range(1, 10)),
    ),
    "Games": (
        _entry(Begin.NEXT_PUZZLE, "", "play the first puzzle that is not cleared"),
        _entry(ShowPage.CAMPAIGN, "c", "the map of rooms"),
        _entry(Begin.LAST_ROOM, "<", "retry the room just cleared"),
        _entry(Begin.CLASSIC, "f2", "play Classic"),
        _entry(Begin.TRIALS, "f3", "play the trials"),
        NamedCommand("daily", OpenDaily(), ("f4",), "play the daily"),
        _entry(Begin.ENDLESS, "f5", "play endless mazes"),
        _entry(ShowPage.PUZZLES, "f6", "the map of puzzles"),
        _entry(Begin.ENDLESS_PUZZLES, "f7", "play endless puzzles"),
    ),
    "Menus and records": (
        _entry(ShowPage.MENU, "m", "menu"),
        _entry(ShowPage.HOME, "", "the home screen"),
        NamedCommand("table", ShowLeaderboard(), ("f8",), "the day's best on this host"),
        _entry(ShowPage.DAYS, "", "the dailies of past days"),
        _entry(ShowPage.RESULTS, "t", "results"),
        _entry(ShowPage.HISTORY, "", "records", "records"),
        _entry(ShowPage.SHARE, "", "this level's share code"),
        _entry(ShowPage.COMMANDS, "", "every command, to choose from"),
        _entry(ShowPage.HELP, "?", "help"),
    ),
    "The legend, settings and leaving": (
        _entry(ShowPage.LEGEND, "o", "this room's rules", "legend"),
        _entry(ShowPage.SETTINGS, "", "settings"),
        _entry(Toggle.PACE, "/", "switch between live and turns"),
        _entry(Toggle.PRACTICE, "", "switch practice mode"),
        _entry(Toggle.MUTE, "x", "mute"),
        _entry(Toggle.SPACING, "_", "double line spacing, on or off"),
        _entry(AppCommand.BOSS, "b", "Boss Key", "boss key"),
        _entry(AppCommand.QUIT, "q", "quit", "exit"),
    ),
}
_TABLE = [entry for entries in TOPICS.values() for entry in entries]
COMMANDS = {entry.name: entry for entry in _TABLE}
_BY_WORDS = {words: entry.command for entry in _TABLE for words in (entry.name, *entry.synonyms)}
_BY_WORDS |= {"tick": Action.TICK, "cancel": Action.ESCAPE, "next room": Begin.NEXT_ROOM}


def parse(text: object) -> Command | None:
    """The command that some words give, or None."""
    if not isinstance(text, str):
        return None
    if text in _BY_WORDS:
        return _BY_WORDS[text]
    words = " ".join(re.sub("[-_]", " ", text).lower().split())
    if line := re.fullmatch(r"(?:read )?(row|column) ([0-9]{1,6})", words):
        return (ReadRow if line[1] == "row" else ReadColumn)(int(line[2]))
    return _BY_WORDS.get(words)
