"""How a replay begins, what the game's commands mean during one, and how it ends."""

from ..engine.inputs import Input
from ..view.speech.news import in_full
from ..view.speech.words import sentence
from .commands import Act, Click, Follow, GameCommand, Move, Show
from .modes import Mode, Playing, Watching
from .playback import Playback
from .reply import Reply, says
from .sessions.room import RoomSession
from .sessions.session import Session
from .surroundings import Surroundings


def watch_run(playback: Playback, around: Surroundings) -> tuple[Mode, Reply]:
    draws = around.front.draws
    playback.manner = around.manner(playback.manner.live)
    playback.play(draws)
    keys = f"Right and left step; up and down set the speed. {around.how_to('pause')} to play or pause."
    text = sentence("Replay.", keys, f"{around.how_to('menu')} to leave.", "" if draws else playback.describe())
    return Watching(playback), says(text)


def watch_death(session: Session, mode: Mode) -> tuple[Mode, Reply]:
    """With no death to go over, it tells all that the last turn changed."""
    if not isinstance(session, RoomSession):
        return mode, says("There is no death to go over.")
    if session.inquest is None or session.state.status != "dead":
        return mode, says(sentence(*in_full(session.view(), session.last_turn)) or "Nothing has changed.")
    session.replay_at = None
    playback = Playback.of_inquest(session.inquest, session.card(), session.view().pace, session.around.clock)
    playback.manner = session.manner
    if not session.around.front.draws:
        return mode, says("\n".join([*playback.transcript(), session.cause_of_death()]))
    playback.play(True)
    return Watching(playback), Reply(session.ended())


def pump(playback: Playback, around: Surroundings) -> Reply:
    lines = playback.pump()
    return says(lines[-1] if around.front.draws else "\n".join(lines)) if lines and not playback.of_death else Reply()


def handle(mode: Watching, command: GameCommand, repeat: bool, session: Session) -> tuple[Mode, Reply | None]:
    """With no reply, the game itself goes on to obey the command."""
    playback = mode.playback
    if playback.of_death:
        spent = repeat or isinstance(command, Move) or command in (Act.JUMP, Act.ESCAPE)
        return mode if repeat else Playing(), Reply() if spent else None
    match command:
        case Show.MENU | Act.ESCAPE:
            return Playing(), says(sentence("Back in the game.", session.situation()))
        case Move(Input.LEFT | Input.RIGHT as key):
            return mode, says(playback.step(1 if key is Input.RIGHT else -1))
        case Move(Input.UP | Input.DOWN as key):
            return mode, says(playback.change_speed(1 if key is Input.UP else -1))
        case Act.PAUSE | Act.JUMP | Move(Input.WAIT):
            playback.play(not playback.playing)
            return mode, says("Playing." if playback.playing else "Paused.")
        case Act.RESTART:
            playback.rewind()
            return mode, says(playback.step(0))
        case Move() | Follow() | Click() | Act.GO | Act.WAIT_ON | Act.HINT | Act.UNDO | Act.REDO | Act.REPLAY:
            return mode, Reply()
    return mode, None
