"""How a replay begins, what the game's commands mean during one, and how it ends."""

from ...engine.inputs import Input
from ...english import sentence
from ..context import GameContext
from ..input.commands import Action, ClickCell, FollowCorridor, GameCommand, Move, ShowPage
from ..modes import Mode, Playing, WatchingReplay
from ..playback import Playback
from ..reply import Reply, says
from ..sessions.room import RoomSession
from ..sessions.session import Session


def watch_run(playback: Playback, context: GameContext) -> tuple[Mode, Reply]:
    draws = context.capabilities.draws
    playback.speech = context.speech(playback.speech.live)
    playback.play(draws)
    keys = f"Right and left step; up and down set the speed. {context.how_to('pause')} to play or pause."
    text = sentence("Replay.", keys, f"{context.how_to('menu')} to leave.", "" if draws else playback.describe())
    return WatchingReplay(playback), says(text)


def watch_death(session: Session, mode: Mode) -> tuple[Mode, Reply]:
    """With no death to go over, it tells all that the last turn changed."""
    if not isinstance(session, RoomSession):
        return mode, says("There is no death to go over.")
    if session.death_analysis is None or session.state.status != "dead":
        return mode, says(session.last_turn_in_full())
    session.replay_at = None
    playback = Playback.of_death_analysis(
        session.death_analysis, session.card(), session.view().pace, session.context.clock
    )
    playback.speech = session.speech
    if not session.context.capabilities.draws:
        return mode, says("\n".join([*playback.transcript(), session.cause_of_death()]))
    playback.play(True)
    return WatchingReplay(playback), Reply(session.ended())


def pump(playback: Playback, context: GameContext) -> Reply:
    lines = playback.pump()
    return (
        says(lines[-1] if context.capabilities.draws else "\n".join(lines))
        if lines and not playback.of_death
        else Reply()
    )


def handle(mode: WatchingReplay, command: GameCommand, repeat: bool, session: Session) -> tuple[Mode, Reply | None]:
    """With no reply, the game itself goes on to obey the command."""
    playback = mode.playback
    if playback.of_death:
        spent = repeat or isinstance(command, Move) or command in (Action.JUMP, Action.ESCAPE)
        return mode if repeat else Playing(), Reply() if spent else None
    match command:
        case ShowPage.MENU | Action.ESCAPE:
            return Playing(), says(sentence("Back in the game.", session.situation()))
        case Move(Input.LEFT | Input.RIGHT as key):
            return mode, says(playback.step(1 if key is Input.RIGHT else -1))
        case Move(Input.UP | Input.DOWN as key):
            return mode, says(playback.change_speed(1 if key is Input.UP else -1))
        case Action.PAUSE | Action.JUMP | Move(Input.WAIT):
            playback.play(not playback.playing)
            return mode, says("Playing." if playback.playing else "Paused.")
        case Action.RESTART:
            playback.rewind()
            return mode, says(playback.step(0))
        case (
            Move()
            | FollowCorridor()
            | ClickCell()
            | Action.GO
            | Action.WAIT_ON
            | Action.HINT
            | Action.UNDO
            | Action.REDO
            | Action.REPLAY
        ):
            return mode, Reply()
    return mode, None
