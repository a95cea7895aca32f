"""How a replay begins, what the game's commands mean during one, and how it ends."""

from typing import TYPE_CHECKING

from ..engine.inputs import BY_WORD
from ..records.record import Record
from ..view.words import sentence
from .playback import Playback
from .room_session import RoomSession
from .session import Said

if TYPE_CHECKING:
    from .game import Game


def watch_run(game: "Game", record: Record) -> None:
    on_screen, how_to = game.around.front == "screen", game.around.how_to
    game.pages.close()
    game.playback = playback = Playback.of_record(record, game.around.clock)
    game.cursor, game.jumping = None, False
    playback.play(on_screen)
    keys = f"Right and left step; up and down set the speed. {how_to('pause')} to play or pause."
    game.say(Said(sentence("Replay.", keys, f"{how_to('menu')} to leave.", "" if on_screen else playback.describe())))


def watch_death(game: "Game") -> None:
    session = game.session
    if not isinstance(session, RoomSession) or session.inquest is None or session.state.status != "dead":
        game.say(Said("There is no death to go over."))
        return
    session.replay_at = None
    playback = Playback.of_inquest(session.inquest, session.view(), game.around.clock)
    if game.around.front == "screen":
        game.playback = playback
        playback.play(True)
        game.say(session.ended())
    else:
        game.say(Said("\n".join([*playback.transcript(), session.cause_of_death()])))


def takes(game: "Game", playback: Playback, command: str, repeat: bool) -> bool:
    """False for a command that the game itself should go on to obey."""
    if playback.of_death:
        if not repeat:
            game.playback = None
        return repeat or command in (*BY_WORD, "jump", "escape")
    if command in ("menu", "escape"):
        game.playback = None
        game.say(Said(sentence("Back in the game.", game.session.situation())))
    elif (text := playback.obey(command)) is not None:
        game.say(Said(text))
    else:
        return command in (*BY_WORD, "hint", "undo", "redo", "replay")
    return True
