"""What a game is given by whoever starts it."""

from dataclasses import dataclass, field
from typing import Literal

from ..storage.archive import Archive
from ..view.frame import Pace
from .clock import Clock
from .settings import Settings


@dataclass
class Surroundings:
    archive: Archive
    settings: Settings
    front: Literal["screen", "plain", "pipe"]
    clock: Clock = field(default_factory=Clock)
    chosen_pace: Pace | None = None
    practice: bool = False
    remote: bool = False  # over SSH
    test_play: bool = False  # from the editor

    @property
    def pace(self) -> Pace:
        if self.front == "pipe":
            return "turns"
        pace: Pace = self.chosen_pace or (self.settings["pace"] if self.front == "screen" else "turns")
        return pace

    @property
    def brief(self) -> bool:
        return bool(self.settings["verbosity"] == "brief")

    def how_to(self, command: str) -> str:
        """Such as "Press r", or "Send restart" where there are no keys."""
        key = self.settings.keymap.first(command)
        if self.front == "pipe":
            return f"Send {command}"
        return f"Press {'the full stop' if key == '.' else key}" if key else f"Choose {command} in the menu"
