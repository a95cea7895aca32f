"""What a game is given by whoever starts it."""

from typing import Literal

from ..storage.archive import Archive
from ..view.frame import Pace
from .clock import Clock
from .settings import Settings


class Surroundings:
    def __init__(
        self,
        archive: Archive,
        settings: Settings,
        front: Literal["screen", "plain", "pipe"],
        clock: Clock | None = None,
        *,
        chosen_pace: Pace | None = None,
        practice: bool = False,
        remote: bool = False,  # over SSH
        test_play: bool = False,  # from the editor
    ) -> None:
        self.archive, self.settings, self.front, self.clock = archive, settings, front, clock or Clock()
        self.chosen_pace, self.practice, self.remote, self.test_play = chosen_pace, practice, remote, test_play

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
