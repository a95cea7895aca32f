"""What the game's screen says of the keys and of the mode."""

from ..engine.level import ROOMS
from ..game.game import Game
from ..game.input.commands import Action
from ..game.modes import MovingCursor, Paused, WaitingForTask, WatchingReplay
from ..pages.game_router import GameRouter
from ..view.snapshot import View
from .widgets.announcer import Hint

_SHORT = {"board": "review", "campaign": "map", "traps": "legend"}


def has_just_cleared(router: GameRouter) -> bool:
    game = router.game
    return bool(router.said.banner and game.room and game.runs.last_room and not game.session.run.begun)


def mode_words(game: Game) -> str:
    if isinstance(game.mode, WatchingReplay):
        playback = game.mode.playback
        return f"replay at {playback.speed}%" if playback.playing else "replay stopped"
    conditions, room = game.session.run.conditions, game.room
    words = {
        "hint": conditions.hinted,
        "practice": game.context.practice,
        "paused": isinstance(game.mode, Paused),
        "reviewing": isinstance(game.mode, MovingCursor),
        "working": isinstance(game.mode, WaitingForTask),
        "checking": game.is_checking,
    }
    if room:
        words["stranded"] = room.stranded
        words["live" if room.live else "by turns"] = room.live or bool(room.state.level.traps)
        words[f"{conditions.speed}%"] = conditions.speed != 100
        words["stopped"] = room.live and room.run.begun and not room.running and room.state.status == "playing"
    words["muted"] = not game.context.settings["sound"]
    return ", ".join(word for word, holds in words.items() if holds)


def key_hints(router: GameRouter, view: View) -> list[Hint]:
    game, keymap = router.game, router.game.context.settings.keymap
    if isinstance(game.mode, WaitingForTask):
        return [("esc", "cancel", "cancel")]
    if isinstance(game.mode, WatchingReplay) and not game.mode.playback.of_death:
        words = {"pause": "play/pause", "menu": "leave", "quit": "quit"}
        return [(keymap.first(command), word, command) for command, word in words.items()]
    words = _SHORT | ({"quit": "editor"} if game.context.test_play else {})
    hints = [(keymap.first(command), words.get(command, command), command) for command in _commands(router, view)]
    if router.command_for("enter") is Action.NEXT_PUZZLE:
        hints.insert(0, ("enter", "puzzles", "next puzzle"))
    return [("esc", "cancel: checking for a way", "cancel"), *hints] if game.is_checking else hints


def _commands(router: GameRouter, view: View) -> list[str]:
    """Six at most, the most useful first, since a narrow row drops the last."""
    session = router.game.session
    undo = ["undo"] if session.undoes else []
    if has_just_cleared(router):
        return ["last room", "menu", "help", "campaign", "quit"]
    if view.status == "completed":
        return ["results", "menu", "restart", "help", "quit"]
    if view.status == "dead" or isinstance(session.mode, WatchingReplay):
        return [*undo, "restart", "menu", "help", "replay"]
    if view.game == ROOMS:
        return ["help", "menu", *(["pause"] if session.live else undo), "hint", "restart", "traps"]
    return ["help", "menu", *undo, "restart", "hint", "quit"]
