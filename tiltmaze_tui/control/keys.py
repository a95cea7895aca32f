"""The command that a key gives, as the game stands."""

import re
from typing import NamedTuple

from ..engine.inputs import JUMPS, STEPS
from ..engine.level import MAZE_RULES
from ..game.context import GameContext
from ..game.game import Game
from ..game.input.commands import Begin, Command, Move


class KeyPress(NamedTuple):
    key: str
    command: Command | None
    repeat: bool  # the key is being held

    @property
    def arrow(self) -> str:
        """The arrow that it stands for on a page, if any: w is up there too."""
        return self.command.key.word if isinstance(self.command, Move) and self.command.key in STEPS else ""


def command_for(key: str, game: Game) -> Command | None:
    command, session = game.context.settings.keymap.command(key), game.session
    if key == "enter" and has_just_finished_classic(game):
        return Begin.NEXT_PUZZLE
    if key == "enter" and game.rests_on_a_clear:
        return Begin.NEXT_ROOM
    if isinstance(command, Move) and command.key in JUMPS and session.run.conditions.game == MAZE_RULES:
        return Move(STEPS[JUMPS.index(command.key)])  # Caps Lock must not stop a maze
    return command


def has_just_finished_classic(game: Game) -> bool:
    return (game.session.playlist.source, game.session.run.state.status) == ("classic", "completed")


def no_command_on(key: str, context: GameContext) -> str:
    """What there is to say of a key that gives no command."""
    if key == "ctrl+z":
        return f"There is no shell to go back to. {context.how_to('quit')} to quit."
    is_typed = len(key) == 1 or re.fullmatch(r"ctrl\+\w", key) or context.by_ear
    return f"No command on {key}. {context.how_to('help')} for help." if is_typed else ""
