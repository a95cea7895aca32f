"""Where a game begins when no level is named."""

from contextlib import suppress

from ..game.context import GameContext
from ..game.game import Game
from ..game.input.commands import ShowPage
from ..game.levels.playlists import open_playlist
from ..storage.runs.run_store import StoreFault
from .controller import Controller


def where_left(context: GameContext) -> Controller:
    """What was played last, if it is unfinished, and else the home screen. A pipe and a first start get Classic."""
    progress, has_played = context.progress, False
    with suppress(StoreFault):
        if has_played := context.capabilities.keys and progress.has_played():
            unfinished = progress.last_played_if_unfinished()
            if unfinished and (position := progress.take_up(unfinished.id)):
                context.adopt(position.record.conditions)
                return Controller(Game(context, *position))
    game = Game(context, open_playlist("classic"))
    game.is_a_stand_in = has_played
    return Controller(game, ShowPage.HOME if has_played else None)
