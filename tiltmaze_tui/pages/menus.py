"""The page for each command that asks for one, and the menu of a level."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import assert_never

from ..engine.level import ROOM_RULES, Pack
from ..game.game import Game
from ..game.input.commands import (
    Action,
    AppCommand,
    Begin,
    ShowLeaderboard,
    ShowPage,
    Toggle,
)
from ..game.levels.playlists import Playlist, open_playlist
from ..storage.text import InputError
from ..view.snapshot import View
from . import campaign_map, daily_pages
from .clear_pages import page_after
from .help import commands_page, help_page, room_page
from .home import home_page
from .pack_lists import levels_page
from .page import Choice, Page
from .page_commands import GameChoice, GamePage, OpenEditor, leads_to
from .records.history import HistoryPages
from .settings_pages import settings_page
from .sharing import share_page

MENU_TITLE = "Menu"


def page_for(asked: ShowPage, game: Game, history: HistoryPages, in_sight: View) -> GamePage:
    if game.context.test_play and asked in (
        ShowPage.HOME,
        ShowPage.MENU,
        ShowPage.CAMPAIGN,
        ShowPage.PUZZLES,
        ShowPage.DAYS,
        ShowPage.RESULTS,
    ):
        raise InputError(f"This is a test play, and nothing is stored. {game.context.how_to('quit')} for the editor")
    playlist = game.session.playlist
    match asked:
        case ShowPage.MENU:
            return _level_menu(game)
        case ShowPage.HOME:
            return home_page(game)
        case ShowPage.HELP:
            return help_page(game)
        case ShowPage.LEGEND:
            return room_page(game, in_sight)
        case ShowPage.COMMANDS:
            return commands_page(game)
        case ShowPage.CAMPAIGN:
            in_rooms = playlist.pack.game == ROOM_RULES and len(playlist.pack.levels) > 1
            return campaign_map.map_page(game, playlist if in_rooms else open_playlist("traps"))
        case ShowPage.PUZZLES:
            return campaign_map.map_page(game, open_playlist("puzzles"))
        case ShowPage.DAYS:
            return daily_pages.days_page(game)
        case ShowPage.RESULTS:
            return history.results()
        case ShowPage.HISTORY:
            return history.overview()
        case ShowPage.SETTINGS:
            return settings_page(game)
        case ShowPage.SHARE:
            return share_page(game)
        case _:
            assert_never(asked)


def closing_page(game: Game, playlist: Playlist, clear: str) -> Callable[[], GamePage] | None:
    """What follows a cleared room that ends a world, the campaign or the day."""
    if playlist.day:
        return partial(daily_pages.result_page, game, playlist.day)
    return page_after(game, playlist, clear)


def _level_menu(game: Game) -> GamePage:
    """What concerns this level, and then the way home."""
    playlist, room = game.session.playlist, game.room
    takes_a_bookmark = room is not None and room.takes_a_bookmark
    has_a_pace = room and game.context.capabilities.keys and (room.live or not playlist.level.is_puzzle)
    levels = "The map" if room else f"Levels of {playlist.pack.title}"
    choices: list[GameChoice | None] = [
        Choice("Hint (then one star at most)" if room else "Hint", Action.HINT),
        Choice("Restart", Begin.RESTART),
        Choice("Set a bookmark", Action.SET_BOOKMARK) if takes_a_bookmark else _practice(game),
        Choice("Go back to the bookmark", Action.GO_TO_BOOKMARK)
        if takes_a_bookmark and game.session.run.bookmark
        else None,
        Choice("Play by turns" if game.session.live else "Play live", Toggle.PACE) if has_a_pace else None,
        leads_to(levels, levels_page, game, playlist) if len(playlist.pack.levels) > 1 else None,
        Choice("Past days", ShowPage.DAYS) if playlist.day else None,
        leads_to("Results, sharing and more", _more_of_the_level, game),
        Choice("Home: the daily, puzzles and more", ShowPage.HOME),
        Choice("Quit", AppCommand.QUIT),
    ]
    return Page(MENU_TITLE, choices=[choice for choice in choices if choice])


def _practice(game: Game) -> GameChoice | None:
    if game.context.practice:
        return Choice("Leave practice mode, and restart", Toggle.PRACTICE)
    is_needed = not game.session.undoes and not game.session.playlist.day
    return Choice("Practice mode, with undo", Toggle.PRACTICE) if is_needed else None


def _change_in_make(game: Game) -> GameChoice | None:
    if game.context.host or not game.context.capabilities.keys:
        return None
    pack, level = game.session.playlist.pack, replace(game.session.run.state.level, world="", extra=False)
    return Choice("Change it in Make", OpenEditor(copy=Pack(level.name, (level,), pack.failures, author=pack.author)))


def _more_of_the_level(game: Game) -> GamePage:
    choices: list[GameChoice | None] = [
        Choice("Results", ShowPage.RESULTS),
        Choice("Share this level", ShowPage.SHARE),
        _change_in_make(game),
        Choice("The day's best", ShowLeaderboard()) if game.session.playlist.day and game.context.host else None,
        _practice(game) if game.room and game.room.takes_a_bookmark else None,
        Choice("Help", ShowPage.HELP),
    ]
    return Page("This level", choices=[choice for choice in choices if choice])
