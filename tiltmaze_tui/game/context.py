"""What a game is given by whoever starts it."""

from collections import deque
from typing import NamedTuple

from ..analysis.dead_ends import DeadEndCache
from ..engine.level import ROOM_RULES, GameName, Level
from ..engine.rooms.room import Room
from ..records.record import Conditions
from ..storage.runs.run_store import RunStore
from ..view.snapshot import Pace
from ..view.speech.words import SpeechOptions
from .clock import Clock
from .host_interface import Host
from .levels.playlists import is_live_only
from .progress import Progress
from .settings import Settings
from .tasks import TaskRunner


class Capabilities(NamedTuple):
    """What a front end can do."""

    draws: bool  # it shows a board, and so a cursor and a moving replay
    keys: bool  # it takes single keys from a person, so a run is timed, can be live, and can be taken up
    undoes: bool = True  # a room by turns needs no practice mode for undo
    has_a_pane: bool = False  # all that it says goes to one pane of a full screen, for a screen reader


SCREEN, PLAIN, PIPE = (
    Capabilities(draws=True, keys=True),
    Capabilities(draws=False, keys=True),
    Capabilities(draws=False, keys=False),
)
JSON = PIPE._replace(undoes=False)
SPOKEN_SCREEN = PLAIN._replace(has_a_pane=True)
# A screen reader may pass over punctuation, so a key that is some is called by its name.
KEY_NAMES = {
    ".": "the full stop",
    ";": "semicolon",
    "]": "right bracket",
    "<": "the less-than key",
    "_": "underscore",
    "\\": "backslash",
    ":": "colon",
    "/": "slash",
    "?": "question mark",
    "[": "left bracket",
    ">": "the greater-than key",
    ",": "comma",
    "'": "apostrophe",
    "-": "minus",
    "+": "plus",
    "|": "vertical bar",
    "#": "number sign",
    "&": "ampersand",
    "*": "star",
    "%": "percent",
    "$": "dollar",
    "center": "the middle of the number pad",
}


_FOR_A_SAVE_S = 0.1  # so that a page opens at once even just after a move


class GameContext:
    def __init__(
        self,
        store: RunStore,
        settings: Settings,
        capabilities: Capabilities,
        clock: Clock | None = None,
        *,
        chosen_pace: Pace | None = None,
        practice: bool = False,
        remote: bool = False,  # over SSH
        speaks: bool = False,  # through a speech engine of its own
        test_play: bool = False,  # from the editor
        patience_s: float | None = None,  # see `TaskRunner`
        host: Host | None = None,
    ) -> None:
        self.store, self.settings, self.capabilities, self.clock = store, settings, capabilities, clock or Clock()
        self.chosen_pace, self.practice, self.remote, self.test_play = chosen_pace, practice, remote, test_play
        self.host, self.progress = host, Progress(store)
        self.only_replays = False  # the game ends with the replay that it shows
        self.tasks = TaskRunner(patience_s)
        self.news: deque[str] = deque()  # of trouble outside the game, such as with speech
        self._dead_end_caches: list[DeadEndCache] = []  # of this room and the last, which a player may retry
        self.puzzle_pace: Pace = "turns"
        self.by_ear = speaks or not capabilities.draws

    def pace_in(self, level: Level) -> Pace:
        if not self.capabilities.keys:
            return "turns"
        if level.is_puzzle and not is_live_only(level):
            return self.puzzle_pace
        pace: Pace = self.chosen_pace or (self.settings["pace"] if self.capabilities.draws else "turns")
        return pace

    def choose_pace(self, level: Level, pace: Pace) -> None:
        """Puzzles and other rooms each keep their own."""
        if level.is_puzzle:
            self.puzzle_pace = pace
        else:
            self.chosen_pace = pace

    def adopt(self, conditions: Conditions) -> None:
        """Go on as a run that is taken up was played."""
        # An undo makes a practice run of a room by turns, without the player being in practice mode.
        self.practice = conditions.practice and (conditions.game, conditions.pace) != (ROOM_RULES, "turns")
        if conditions.game == ROOM_RULES and self.capabilities.draws:
            self.choose_pace(conditions.levels[0], conditions.pace)

    def dead_end_cache(self, room: Room) -> DeadEndCache:
        kept = [cache for cache in self._dead_end_caches if cache.room is room] or [DeadEndCache(room)]
        self._dead_end_caches = [*kept, *(cache for cache in self._dead_end_caches if cache.room is not room)][:2]
        return kept[0]

    def await_records(self) -> None:
        """For a page that is about to read the stored runs. Raises StillRunning or StoreFault."""
        self.tasks.fresh_result("Reading your records", self.store.wait_until_ready, _FOR_A_SAVE_S)

    def speech(self, live: bool, game: GameName = ROOM_RULES) -> SpeechOptions:
        brief, compass = self.settings["verbosity"] == "brief", self.settings["directions"] == "compass"
        return SpeechOptions(live, brief, compass, not self.by_ear, short_places=self.by_ear and game == ROOM_RULES)

    def how_to(self, command: str) -> str:
        """Such as "Press r", or "Send restart" where there are no keys."""
        if not self.capabilities.keys:
            return f"Send {command}"
        return f"Press {key}" if (key := self.key_for(command)) else f"Choose {command} in the menu"

    def key_for(self, command: str) -> str:
        """Its first key, as it is best said. Empty if it has none."""
        key = "Enter" if command in ("places", "next puzzle") else self.settings.keymap.first(command)
        return self.name_of_key(key)

    def name_of_key(self, key: str) -> str:
        return KEY_NAMES.get(key, key) if self.by_ear or key == "." else key
