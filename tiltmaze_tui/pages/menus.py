"""The page for each command that asks for one, and the menu of a level."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from ..engine.level import ROOMS
from ..game.game import Game
from ..game.input.commands import (
    Action,
    AppCommand,
    ShowLeaderboard,
    ShowPage,
)
from ..game.levels.playlists import Playlist, open_playlist
from ..storage.text import InputError
from . import campaign_map, daily_pages
from .help import commands_page, help_page, room_page
from .home import home_page
from .pack_lists import levels_page
from .page import Choice, Page
from .page_commands import GameChoice, GamePage, leads_to
from .records.history import HistoryPages
from .settings_pages import settings_page
from .sharing import share_page

MENU_TITLE = "Menu"


def page_for(game: Game, history: HistoryPages, asked: ShowPage) -> GamePage:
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
            return room_page(game)
        case ShowPage.COMMANDS:
            return commands_page(game)
        case ShowPage.CAMPAIGN:
            in_rooms = playlist.pack.game == ROOMS and len(playlist.pack.levels) > 1
            return campaign_map.map_page(game, playlist if in_rooms else open_playlist("traps"))
        case ShowPage.PUZZLES:
            return campaign_map.map_page(game, open_playlist("puzzles"))
        case ShowPage.DAYS:
            return daily_pages.days_page(game)
        case ShowPage.RESULTS:
            return history.results()
        case ShowPage.HISTORY:
            return history.rooms()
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
    return (
        partial(campaign_map.end_of_world_page, game, playlist, clear) if campaign_map.ends_a_world(playlist) else None
    )


def _level_menu(game: Game) -> GamePage:
    """What concerns this level, and then the way home."""
    playlist, context = game.session.playlist, game.context
    practice = "Leave practice mode, and restart" if context.practice else "Practice mode, with undo"
    needs_practice = (context.practice or not game.session.undoes) and not playlist.day
    levels = "The map" if playlist.pack.game == ROOMS else f"Levels of {playlist.pack.title}"
    choices: list[GameChoice | None] = [
        Choice("Hint", Action.HINT),
        Choice("Restart", Action.RESTART),
        Choice(practice, Action.PRACTICE) if needs_practice else None,
        leads_to(levels, levels_page, game, playlist) if len(playlist.pack.levels) > 1 else None,
        Choice("Past days", ShowPage.DAYS) if playlist.day else None,
        Choice("The day's best", ShowLeaderboard()) if playlist.day and context.host else None,
        Choice("Results", ShowPage.RESULTS),
        Choice("Share this level", ShowPage.SHARE),
        Choice("Help", ShowPage.HELP),
        Choice("Home: the daily, puzzles and more", ShowPage.HOME),
        Choice("Quit", AppCommand.QUIT),
    ]
    return Page(MENU_TITLE, choices=[choice for choice in choices if choice])
