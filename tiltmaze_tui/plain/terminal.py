"""Plain mode on a terminal: a key acts at once, and its sentence is appended."""

import sys
from contextlib import suppress

from ..play.game import Game
from ..sound.voices import Voices
from .conversation import Conversation
from .keyboard import Keyboard, single_keys


def play_keys(game: Game, voices: Voices) -> None:
    conversation, keyboard = Conversation(game), Keyboard()

    def tell(text: str, echo: bool = False) -> None:
        # The newline comes first: screen readers speak the line that the cursor is left on.
        if text:
            sys.stdout.write(text if echo else f"\n{text}")
            sys.stdout.flush()
        voices.follow(game, "" if echo else text)

    with single_keys(lambda away: game.set_absent("suspended", away)), suppress(EOFError):
        try:
            tell(conversation.opening())
            while not game.over:
                due_ms = game.ms_to_pump()
                for key in keyboard.keys(None if due_ms is None else due_ms / 1000):
                    if key == "ctrl+d":
                        return
                    if not game.over:
                        tell(*conversation.key(key))
                if game.ms_to_pump() is not None:
                    tell(conversation.pump())
        finally:
            with suppress(OSError):
                print(flush=True)
