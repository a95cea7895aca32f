"""How a replay begins, what the game's commands mean during one, and how it ends."""

from ...engine.inputs import Input
from ...english import with_spaces
from ...game.context import GameContext
from ...game.input.commands import Action, Begin, ClickCell, FollowCorridor, GameCommand, LookAlong, Move, ShowPage
from ...game.sessions.room import RoomSession
from ...game.sessions.session import Session
from ...view.speech import cells
from ...view.speech.things import whole_room
from ..modes import Playing, WatchingReplay
from ..narration import endings
from ..narration.narrator import Narrator
from ..playback import Playback
from ..reply import Reply, says

_CHANGE_THE_RUN = (
    *(Action.GO, Action.WAIT_ON, Action.HINT, Action.UNDO, Action.REDO, Action.REWIND),
    *(Action.SET_BOOKMARK, Action.GO_TO_BOOKMARK, Action.REPLAY),
)


def watch_run(context: GameContext, playback: Playback) -> Reply:
    draws = context.capabilities.draws
    playback.speech = context.speech(playback.speech.live, playback.card().game)
    playback.play(draws)
    keys = f"Right and left step; up and down set the speed. {context.how_to('pause')} to play or pause."
    text = with_spaces("Replay.", keys, f"{context.how_to('menu')} to leave.", "" if draws else playback.describe())
    return says(text, mode=WatchingReplay(playback))


def watch_death(session: Session, narrator: Narrator) -> Reply:
    """With no death to go over, it tells all that the last turn changed, and the moves so far."""
    if not isinstance(session, RoomSession):
        return says(narrator.moves_so_far())
    if session.death_analysis is None or session.state.status != "dead":
        return says(f"{narrator.last_turn_in_full()}\n{narrator.moves_so_far()}")
    session.replay_at, clock = None, session.context.clock
    playback = Playback.of_death_analysis(session.death_analysis, session.card(), session.view().pace, clock)
    playback.speech = narrator.speech
    if not session.context.capabilities.draws:
        return says("\n".join([*playback.transcript(), endings.cause_of_death(session)]))
    playback.play(True)
    return Reply(endings.ended(session), WatchingReplay(playback))


def advance_clock(playback: Playback, context: GameContext) -> Reply:
    lines = playback.advance_clock()
    if not lines or playback.of_death:
        return Reply()
    return says(lines[-1] if context.capabilities.draws else "\n".join(lines))


def obey(command: GameCommand, playback: Playback, repeat: bool, narrator: Narrator) -> Reply | None:
    """None if the command keeps its usual meaning. Such a one ends the replay of a death."""
    if playback.of_death:
        if repeat:
            return Reply()
        return Reply(mode=Playing()) if isinstance(command, Move) or command in (Action.JUMP, Action.ESCAPE) else None
    match command:
        case ShowPage.MENU | Action.ESCAPE:
            return says(with_spaces("Back in the game.", narrator.situation()), mode=Playing())
        case Move(Input.LEFT | Input.RIGHT as key):
            return says(playback.step(1 if key is Input.RIGHT else -1))
        case Move(Input.UP | Input.DOWN as key):
            return says(playback.change_speed(1 if key is Input.UP else -1))
        case Action.PAUSE | Action.JUMP | Move(Input.WAIT):
            playback.play(not playback.playing)
            return says("Playing." if playback.playing else "Paused.")
        case Begin.RESTART:
            playback.rewind()
            return says(playback.step(0))
        case LookAlong(key):
            return says(cells.look_along(playback.view(), key, narrator.speech))
        case Action.BOARD if not narrator.speech.sees_the_board:
            return says(whole_room(playback.view(), playback.speech))
    if isinstance(command, Move | FollowCorridor | ClickCell) or command in _CHANGE_THE_RUN:
        return says("A replay cannot be changed. Right and left step through it.")
    return None
