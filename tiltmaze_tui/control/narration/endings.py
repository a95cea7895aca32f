"""What is said of a run that is over, and of the ways on from a lost one."""

from ...engine.level import MAZE_RULES
from ...english import counted, with_spaces
from ...game.levels.par import par
from ...game.sessions.room import RoomSession
from ...game.sessions.session import Session
from ...view.speech.death import death
from .announcement import Announcement


def ended(session: Session) -> Announcement:
    how_to, status = session.context.how_to, session.run.state.status
    if isinstance(session, RoomSession) and status == "dead":
        return Announcement(with_spaces(cause_of_death(session), ways_on(session)), "bad")
    if status != "completed":
        return Announcement(f"Deadlocked by a second failure. {ways_on(session)}", "bad")
    card = session.card()
    onward = f"{how_to('next puzzle')} for the puzzles, with marbles." if session.playlist.source == "classic" else ""
    done = f"Completed: {counted(card.completed, 'level')}. Score {card.score}."
    is_a_lone_puzzle = card.levels == 1 and session.playlist.level.is_puzzle and session.context.capabilities.keys
    text = with_spaces("" if is_a_lone_puzzle else done, onward, f"{how_to('results')} for results.")
    if not isinstance(session, RoomSession):
        return Announcement(text, "good", f"Completed: {card.score} points")
    clear = cleared(session)
    return clear._replace(text=with_spaces(clear.text, text, f"{how_to('restart')} to retry."))


def cleared(session: Session) -> Announcement:
    """For a completed run that another follows."""
    if not isinstance(session, RoomSession):
        moves = counted(session.run.state.moves, "move")
        shortest = par(MAZE_RULES, session.playlist.level)
        return Announcement(f"Finished in {moves}, par {shortest}.", "good", f"Finished in {moves}")
    text = f"Cleared in {against_par(session)}"
    if session.par.is_over:
        text += f": {counted(session.stars, 'star')}" + (", after a hint" if session.run.conditions.hinted else "")
    return Announcement(f"{text}.", "good", text)


def against_par(room: RoomSession) -> str:
    return counted(room.state.moves, "move") + (f", par {room.par.moves}" if room.par.moves else "")


def cause_of_death(room: RoomSession) -> str:
    assert room.death_analysis is not None
    return death(room.death_analysis.cause(room.late_ticks), room.context.speech(room.live))


def ways_on(session: Session) -> str:
    context = session.context
    restart = f"{context.how_to('restart')} to restart."
    if not session.undoes:
        return restart
    if isinstance(session, RoomSession) and session.stranded and session.state.status == "playing":
        back = context.how_to("undo" if context.capabilities.keys else "rewind")
        return f"{back} to go back to where there was one. {restart}"
    return f"{context.how_to('undo')} to undo. {restart}"
