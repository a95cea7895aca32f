"""Plain mode on a terminal: a key acts at once, and its sentence is appended."""

import os
import sys
from collections.abc import Container
from contextlib import suppress

from ..pages.game_router import GameRouter
from ..sound.voices import Voices
from ..view.speech.words import counted
from .conversation import Conversation
from .keyboard import Keyboard, single_keys


def doubles(spacing: str, platform: str, variables: Container[str]) -> bool:
    """Orca repeats that line when a VTE window scrolls, and NVDA on Up and Down: on Windows, and so under WSL."""
    needed = platform == "win32" or any(name in variables for name in ("VTE_VERSION", "WSL_DISTRO_NAME"))
    return spacing == "double" or (spacing == "auto" and needed)


class Printer:
    def __init__(self, router: GameRouter, voices: Voices) -> None:
        self._router, self._voices = router, voices
        self.held_back: list[str] = []

    def tell(self, text: str, echo: bool = False) -> None:
        if text:
            # The newline comes first: screen readers speak the line that the cursor is left on.
            text = text if echo else self._screenful(text.split("\n"))
            sys.stdout.write(text if echo else f"\n{text}{self._ending() if len(text) > 1 else ''}")
            sys.stdout.flush()
        self._voices.follow(self._router, "" if echo else text)

    def _ending(self) -> str:
        """Where a screen reader would read the cursor's old line again, the cursor is left on a space."""
        return "\n " if doubles(self._router.game.around.settings["spacing"], sys.platform, os.environ) else ""

    def _screenful(self, lines: list[str]) -> str:
        """A screen reader misses what scrolls off the top, so the rest of a long reply waits."""
        columns, rows = os.get_terminal_size(sys.stdout.fileno()) if sys.stdout.isatty() else (0, 0)
        if not columns or not rows:
            return "\n".join(lines)
        shown, room = 0, max(rows - 3, 5)
        while shown < len(lines) and (self._router.hidden or (room := room - 1 - len(lines[shown]) // columns) >= 0):
            shown += 1
        shown = max(shown, 1)
        self.held_back = lines[shown:]
        more = [f"Press space for {counted(len(self.held_back), 'more line')}."] if self.held_back else []
        return "\n".join(lines[:shown] + more)


def play_keys(router: GameRouter, voices: Voices) -> None:
    game, keyboard = router.game, Keyboard()
    conversation, printer = Conversation(router), Printer(router, voices)
    with single_keys(lambda away: game.set_absent("suspended", away)), suppress(EOFError):
        try:
            printer.tell(conversation.opening())
            while not router.over:
                due_ms = game.ms_to_pump()
                for key in keyboard.keys(None if due_ms is None else due_ms / 1000):
                    if key == "ctrl+d" and key not in game.around.settings.keymap.names:
                        return
                    if key == "space" and printer.held_back:
                        printer.tell("\n".join(printer.held_back))
                    elif not router.over:
                        printer.held_back = []
                        printer.tell(*conversation.key(key))
                if game.ms_to_pump() is not None:
                    printer.tell(conversation.pump())
        finally:
            with suppress(OSError):
                print(flush=True)
