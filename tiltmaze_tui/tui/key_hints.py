"""What the game's screen says of the keys and of the mode."""

from ..engine.level import ROOMS
from ..game.game import Game
from ..game.modes import MovingCursor, Paused, WaitingForTask, WatchingReplay
from ..pages.game_router import GameRouter
from ..view.snapshot import View
from .widgets.announcer import Hint

_GAMES = {"campaign": "traps"} | {name: name for name in ("puzzles", "daily", "endless", "trials", "classic")}
_SHORT = {"board": "review", "campaign": "map", "traps": "legend", "last room": "retry it"}


def has_just_cleared(router: GameRouter) -> bool:
    game = router.game
    return bool(router.said.banner and game.room and game.runs.last_room and not game.session.run.begun)


def mode_words(game: Game) -> str:
    if isinstance(game.mode, WatchingReplay):
        playback = game.mode.playback
        return f"replay at {playback.speed}%" + ("" if playback.playing else ", stopped")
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
        words["live" if room.live else "by turns"] = True
        words[f"{conditions.speed}%"] = conditions.speed != 100
        words["waiting for you"] = room.live and not room.running and room.state.status == "playing"
    words["muted"] = not game.context.settings["sound"]
    return ", ".join(word for word, holds in words.items() if holds)


def key_hints(router: GameRouter, view: View) -> list[Hint]:
    game, keymap = router.game, router.game.context.settings.keymap
    if isinstance(game.mode, WaitingForTask):
        return [("esc", "cancel", "cancel")]
    if isinstance(game.mode, WatchingReplay) and not game.mode.playback.of_death:
        words = {"pause": "play/pause", "menu": "leave", "quit": "quit"}
        return [(keymap.first(command), word, command) for command, word in words.items()]
    hints = [(keymap.first(command), _SHORT.get(command, command), command) for command in _commands(router, view)]
    return [("esc", "cancel: checking for a way", "cancel"), *hints] if game.is_checking else hints


def _commands(router: GameRouter, view: View) -> list[str]:
    session = router.game.session
    undo = ["undo"] if session.undoes else []
    if has_just_cleared(router):
        return ["last room", "help", "menu", "results", "campaign", "quit"]
    if view.status == "completed":
        return ["results", "menu", "restart", *undo, "campaign", "help", "quit"]
    if view.status == "dead" or isinstance(session.mode, WatchingReplay):
        return [*undo, "restart", "menu", "help", "replay", "traps", "campaign", "quit"]
    if view.game == ROOMS:
        fifth = "pause" if session.live else "restart" if view.jumps == 0 else "jump"
        return ["help", "menu", "traps", *undo, "hint", fifth, "pace", "campaign", "quit"]
    return ["help", "menu", "restart", *undo, "hint", "results", "board", "boss", "quit"]


def other_games(router: GameRouter, view: View) -> list[Hint]:
    """On the first screen, and in mazes, which have the room for it."""
    game, playlist = router.game, router.game.session.playlist
    if isinstance(game.mode, WatchingReplay) or game.context.test_play or (view.game == ROOMS and router.sayings):
        return []
    own = {playlist.pack_name, "traps" if view.game == ROOMS and len(playlist.pack.levels) > 1 else ""}
    keymap = game.context.settings.keymap
    return [(keymap.first(command), word, command) for command, word in _GAMES.items() if word not in own]
