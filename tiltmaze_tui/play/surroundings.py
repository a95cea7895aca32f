"""What a game is given by whoever starts it."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..engine.level import Level
from ..storage.runs.archive import Archive
from ..view.frame import Pace
from ..view.speech.words import Manner
from .clock import Clock
from .courses import is_live_only
from .preparing import Preparer
from .settings import Settings

if TYPE_CHECKING:
    from ..engine.traps.room import Room
    from ..proofs.stranding import Lookout
    from .hosting import Host

T = TypeVar("T")


class Front(NamedTuple):
    """What a front end can do."""

    draws: bool  # it shows a board, and so a cursor and a moving replay
    keys: bool  # it takes single keys from a person, so a run is timed, can be live, and can be taken up
    undoes: bool = True  # a room by turns needs no practice mode for undo


SCREEN, PLAIN, PIPE = Front(draws=True, keys=True), Front(draws=False, keys=True), Front(draws=False, keys=False)
JSON = PIPE._replace(undoes=False)
# A screen reader may pass over punctuation, so a key that is some is called by its name.
_KEY_NAMES = {
    ".": "the full stop",
    ";": "semicolon",
    "]": "right bracket",
    "<": "the less-than key",
    "_": "underscore",
    "\\": "backslash",
    ":": "colon",
    "/": "slash",
    "?": "question mark",
}


class Surroundings:
    def __init__(
        self,
        archive: Archive,
        settings: Settings,
        front: Front,
        clock: Clock | None = None,
        *,
        chosen_pace: Pace | None = None,
        practice: bool = False,
        remote: bool = False,  # over SSH
        speaks: bool = False,  # through a speech engine of its own
        test_play: bool = False,  # from the editor
        patience_s: float | None = None,  # for slow work, before it goes on aside; None to wait for it all
        host: "Host | None" = None,
    ) -> None:
        self.archive, self.settings, self.front, self.clock = archive, settings, front, clock or Clock()
        self.chosen_pace, self.practice, self.remote, self.test_play = chosen_pace, practice, remote, test_play
        self.patience_s, self.host = patience_s, host
        self.preparer = Preparer()
        self._lookouts: list[Lookout] = []  # of this room and the last, which a player may retry
        self.puzzle_pace: Pace = "turns"
        self.by_ear = speaks or not front.draws

    def pace_in(self, level: Level) -> Pace:
        if not self.front.keys:
            return "turns"
        if level.is_puzzle and not is_live_only(level):
            return self.puzzle_pace
        pace: Pace = self.chosen_pace or (self.settings["pace"] if self.front.draws else "turns")
        return pace

    def choose_pace(self, level: Level, pace: Pace) -> None:
        """Puzzles and other rooms each keep their own."""
        if level.is_puzzle:
            self.puzzle_pace = pace
        else:
            self.chosen_pace = pace

    def lookout_in(self, room: "Room") -> "Lookout":
        from ..proofs.stranding import Lookout  # a maze's start does without

        kept = [lookout for lookout in self._lookouts if lookout.room is room] or [Lookout(room)]
        self._lookouts = [*kept, *(lookout for lookout in self._lookouts if lookout.room is not room)][:2]
        return kept[0]

    def prepared(self, doing: str, question: Hashable, work: Callable[[], T]) -> T:
        """For a page that is being built. While the work goes on, another that says so stands in for it."""
        return self.preparer.answer(doing, question, work, self.patience_s)

    def manner(self, live: bool) -> Manner:
        return Manner(live, self.settings["verbosity"] == "brief", self.settings["directions"] == "compass")

    def how_to(self, command: str) -> str:
        """Such as "Press r", or "Send restart" where there are no keys."""
        key = self.settings.keymap.first(command)
        if not self.front.keys:
            return f"Send {command}"
        named = _KEY_NAMES.get(key, key) if self.by_ear or key == "." else key
        return f"Press {named}" if key else f"Choose {command} in the menu"
