"""What the game's screen says of the keys and of the mode."""

from ..control.controller import Controller
from ..control.keys import has_just_finished_classic
from ..control.modes import MovingCursor, Paused, WaitingForTask, WatchingReplay
from ..engine.level import ROOM_RULES
from ..view.snapshot import View
from .widgets.announcer import Hint

_SHORT = {"board": "review", "campaign": "map", "traps": "legend"}


def has_just_cleared(controller: Controller) -> bool:
    game = controller.game
    return bool(controller.said.banner and game.room and game.last_room and not game.session.run.begun)


def mode_words(controller: Controller) -> str:
    game = controller.game
    if isinstance(controller.mode, WatchingReplay):
        playback = controller.mode.playback
        playing = "slow replay" if playback.of_death else f"speed {playback.speed}%"
        return playing if playback.playing else "replay stopped"
    conditions, room = game.session.run.conditions, game.room
    words = {
        "hint": conditions.hinted,
        "practice": game.context.practice,
        "paused": isinstance(controller.mode, Paused),
        "reviewing": isinstance(controller.mode, MovingCursor),
        "working": isinstance(controller.mode, WaitingForTask),
        "checking": controller.is_checking,
    }
    if room:
        words["stranded"] = room.stranded
        words["live" if room.live else "by turns"] = room.live or not room.state.level.is_puzzle
        words[f"{conditions.speed}%"] = conditions.speed != 100
        words["stopped"] = room.live and room.run.begun and not room.running and room.state.status == "playing"
    words["muted"] = not game.context.settings["sound"]
    return ", ".join(word for word, holds in words.items() if holds)


def key_hints(controller: Controller, view: View, has_a_legend: bool) -> list[Hint]:
    game, keymap = controller.game, controller.game.context.settings.keymap
    if isinstance(controller.mode, WaitingForTask):
        return [("esc", "cancel", "cancel")]
    if isinstance(controller.mode, WatchingReplay) and not controller.mode.playback.of_death:
        if game.context.only_replays:
            return [(keymap.first("pause"), "play/pause", "pause"), ("esc", "editor", "cancel")]
        words = {"pause": "play/pause", "menu": "leave", "quit": "quit"}
        return [(keymap.first(command), word, command) for command, word in words.items()]
    words = _SHORT | ({"quit": "editor"} if game.context.test_play else {})
    commands = _commands(controller, view)
    if game.session.playlist.source == "classic" and view.status == "playing" and not has_a_legend:
        commands = ["help", "menu", "puzzles", "daily", *commands[2:4]]  # a larger window has them beside the board
    hints = [(keymap.first(command), words.get(command, command), command) for command in commands]
    if has_just_finished_classic(game):
        hints.insert(0, ("enter", "puzzles", "next puzzle"))
    elif game.rests_on_a_clear:
        hints.insert(0, ("enter", "go on", "next room"))
    return [("esc", "cancel: checking for a way", "cancel"), *hints] if controller.is_checking else hints


def _commands(controller: Controller, view: View) -> list[str]:
    """Six at most, the most useful first, since a narrow row drops the last."""
    session = controller.game.session
    undo = ["undo"] if session.undoes else []
    if has_just_cleared(controller):
        return ["last room", "menu", "help", "campaign", "quit"]
    if view.status == "completed":
        return ["results", "menu", "restart", "help", "quit"]
    if view.status == "dead" or isinstance(controller.mode, WatchingReplay):
        return [*undo, "restart", "menu", "help", "replay"]
    if view.game == ROOM_RULES:
        return ["help", "menu", *(["pause"] if session.live else undo), "hint", "restart", "traps"]
    return ["help", "menu", *undo, "restart", "hint", "quit"]
