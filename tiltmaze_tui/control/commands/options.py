"""The commands that change a setting, the pace or practice mode, any of which may begin a new run."""

from typing import assert_never

from ...english import with_spaces
from ...game.input.commands import ChangeSetting, OptionCommand, PlaySound, Rebind, Toggle
from ...game.levels.playlists import require_turns
from ...view.sound_cues import SoundCue
from ..reply import Reply, says
from .runs import RunCommands


def obey(command: OptionCommand, runs: RunCommands) -> Reply:
    settings = runs.game.context.settings
    match command:
        case ChangeSetting(name):
            return _change_setting(runs, name)
        case Rebind(name, keys):
            return Reply(remark=settings.rebind(name, keys))
        case PlaySound(sound):
            muted = "" if settings["sound"] else "Sound is muted."
            return Reply(sounds=[SoundCue(sound)], remark=with_spaces(f"[{sound}]", muted))
        case Toggle.PACE:
            return _switch_pace(runs)
        case Toggle.PRACTICE:
            return _switch_practice(runs)
        case Toggle.MUTE:
            return says(settings.cycle("sound"))
        case Toggle.SPACING:
            return says(settings.set("spacing", "single" if settings["spacing"] == "double" else "double"))
        case _:
            assert_never(command)


def _change_setting(runs: RunCommands, name: str) -> Reply:
    game = runs.game
    context, playlist, now = game.context, game.session.playlist, game.session.run.conditions
    if name == "pace" and context.capabilities.draws:
        if context.settings[name] == "live":
            require_turns(playlist.level)
        context.chosen_pace = None
    remark = context.settings.cycle(name)
    wanted = playlist.conditions(context.pace_in(playlist.level), context.settings["speed"], now.practice)
    if name in ("pace", "speed") and (wanted.pace, wanted.speed) != (now.pace, now.speed):
        reply = runs.open(playlist)
        what = "The room is as you left it by turns." if game.session.was_taken_up else "The room starts again."
        return reply._replace(remark=f"{remark} {what}")
    return Reply(remark=remark)


def _switch_pace(runs: RunCommands) -> Reply:
    game, room = runs.game, runs.game.room
    if room is None or not game.context.capabilities.keys:
        return says("Only trap rooms on a terminal have a choice of pace.")
    if room.live:
        require_turns(room.playlist.level)
    game.context.choose_pace(room.playlist.level, "turns" if room.live else "live")
    game.open(room.playlist)
    pace = "By turns" if room.live else "Live"
    return runs.opened(f"{pace}." if game.session.was_taken_up else f"{pace}, from the start.")


def _switch_practice(runs: RunCommands) -> Reply:
    game, context, session = runs.game, runs.game.context, runs.game.session
    context.practice = not context.practice
    if not context.practice or session.run.state.status == "completed":
        game.begin_anew(session.playlist.restarted())
        return runs.opened("Practice mode." if context.practice else "Practice mode is off, and a new run begins.")
    session.run.allow_undo()
    session.save()
    return says(f"Practice mode: this run now counts as assisted. {context.how_to('undo')} to undo.")
