"""Changing a setting, the pace or practice mode, any of which may begin a new run."""

from ..levels.playlists import require_turns
from ..reply import Reply, says
from ..run_manager import RunManager
from ..sessions.room import RoomSession


def change_setting(runs: RunManager, name: str) -> Reply:
    context, playlist, now = runs.context, runs.session.playlist, runs.session.run.conditions
    if name == "pace" and context.capabilities.draws:
        if context.settings[name] == "live":
            require_turns(playlist.level)
        context.chosen_pace = None
    remark = context.settings.cycle(name)
    wanted = playlist.conditions(context.pace_in(playlist.level), context.settings["speed"], now.practice)
    if name in ("pace", "speed") and (wanted.pace, wanted.speed) != (now.pace, now.speed):
        return runs.open(playlist)._replace(remark=f"{remark} The room starts again.")
    return Reply(remark=remark)


def switch_pace(runs: RunManager) -> Reply:
    session = runs.session
    if not isinstance(session, RoomSession) or not runs.context.capabilities.keys:
        return says("Only trap rooms on a terminal have a choice of pace.")
    if session.live:
        require_turns(session.playlist.level)
    runs.context.choose_pace(session.playlist.level, "turns" if session.live else "live")
    return runs.open(session.playlist, f"{'By turns' if session.live else 'Live'}, from the start.")


def switch_practice(runs: RunManager) -> Reply:
    context, session = runs.context, runs.session
    context.practice = not context.practice
    if not context.practice:
        return runs.open(session.playlist.restarted(), "Practice mode is off, and a new run begins.")
    if session.run.state.status == "completed":
        return runs.open(session.playlist.restarted(), "Practice mode.")
    session.run.allow_undo()
    session.save()
    return says(f"Practice mode: this run now counts as assisted. {context.how_to('undo')} to undo.")
