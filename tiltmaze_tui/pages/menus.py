"""The main menu, and the pages under it that choose what to play and how."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from typing import assert_never

from ..engine.level import ROOMS
from ..english import capital, counted
from ..game.game import Game
from ..game.input.command_table import COMMANDS
from ..game.input.commands import (
    Action,
    AppCommand,
    ChangeSetting,
    OpenGenerated,
    OpenPlaylist,
    OpenShareCode,
    Rebind,
    ShowLeaderboard,
    ShowPage,
)
from ..game.levels import daily
from ..game.levels.playlists import Playlist, open_playlist, share_code
from ..game.settings import OPTIONS
from ..storage.folders import levels_folder
from ..storage.levels.packs import SHIPPED, load_pack, user_pack_files
from ..storage.levels.share_codes import code_within
from ..storage.text import InputError, printable
from . import campaign_map
from .help import commands_page, help_page, room_page
from .page import Choice, CopyableText, LeavePage, OpenPage, Page, TextQuestion
from .page_commands import GameChoice, GamePage
from .records.history import HistoryPages

_WEEKS_ON_A_PAGE = 2


def page_for(game: Game, history: HistoryPages, asked: ShowPage) -> GamePage:
    if game.context.test_play and asked in (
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
            return _main_page(game)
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
            return _days_page(game)
        case ShowPage.RESULTS:
            return history.results()
        case ShowPage.HISTORY:
            return history.groups()
        case ShowPage.SETTINGS:
            return _settings_page(game)
        case ShowPage.SHARE:
            return _share_page(game)
        case _:
            assert_never(asked)


def closing_page(game: Game, playlist: Playlist, clear: str) -> Callable[[], GamePage] | None:
    """What follows a cleared room that ends a world, the campaign or the day."""
    if playlist.series != "daily":
        return (
            partial(campaign_map.end_of_world_page, game, playlist, clear)
            if campaign_map.ends_a_world(playlist)
            else None
        )
    store, clock = game.context.store, game.context.clock
    line = daily.result_line(store, date.fromisoformat(playlist.source.split("/")[1]), clock.today())
    choices: list[GameChoice] = [Choice("Past days", ShowPage.DAYS), Choice("Endless puzzles", Action.ENDLESS_PUZZLES)]
    if host := game.context.host:
        host.enter()
        choices.insert(0, Choice("The day's best", ShowLeaderboard()))
    page = Page("Daily finished", [daily.next_one(clock), "Paste this to a friend:", CopyableText(line)], choices)
    return lambda: page


def _days_page(game: Game, weeks_ago: int = 0) -> GamePage:
    store, clock = game.context.store, game.context.clock
    done, choices = daily.finished_days(store), list[GameChoice]()
    for day in (clock.today() - timedelta(7 * weeks_ago + days) for days in range(7 * _WEEKS_ON_A_PAGE)):
        label = f"{day:%A} {day}" + (", today" if day == clock.today() else "") + (", finished" if day in done else "")
        choices.append(Choice(label, OpenGenerated(daily.source_for(store, clock, day))))
    choices.append(_leads_to(game, "Older", _days_page, weeks_ago + _WEEKS_ON_A_PAGE))
    about = "Puzzles grow harder from Monday to the weekend. A past day does not mend a streak."
    return Page("Dailies", [daily.next_one(clock), about], choices)


def _leads_to(game: Game, label: str, build: Callable[..., GamePage], *arguments: object) -> GameChoice:
    return Choice(label, OpenPage(partial(build, game, *arguments)))


def _main_page(game: Game) -> GamePage:
    playlist, context = game.session.playlist, game.context
    today = context.clock.today()
    own = playlist.source not in SHIPPED and len(playlist.pack.levels) > 1

    choices: list[GameChoice | None] = [
        _leads_to(game, f"Levels of {playlist.pack.title}", levels_page, playlist) if own else None,
        Choice("Classic", OpenPage(lambda: levels_page(game, open_playlist("classic")))),
        Choice("Trap campaign", OpenPage(lambda: levels_page(game, open_playlist("traps")))),
        Choice("Puzzles with marbles", ShowPage.PUZZLES),
        Choice("Trials: one room for each trap", OpenPage(lambda: levels_page(game, open_playlist("trials")))),
        Choice(f"Daily maze and puzzle (streak {daily.streak(context.store, today)})", Action.DAILY),
        Choice("Past days", ShowPage.DAYS),
        Choice("Endless mazes", Action.ENDLESS),
        Choice("Endless puzzles", Action.ENDLESS_PUZZLES),
        Choice("The day's best", ShowLeaderboard()) if context.host else None,
        _leads_to(game, "This host's packs" if context.host else "Your packs", _packs_page),
        _leads_to(game, "Play a share code", _code_page),
        Choice("Share this level", ShowPage.SHARE),
        Choice("Leave practice mode, and restart" if context.practice else "Practice mode, with undo", Action.PRACTICE),
        Choice("Hint", Action.HINT),
        Choice("Restart", Action.RESTART),
        Choice("Results", ShowPage.RESULTS),
        Choice("History", ShowPage.HISTORY),
        Choice("Settings", ShowPage.SETTINGS),
        Choice("Every command", ShowPage.COMMANDS) if context.capabilities.draws else None,
        Choice("Help", ShowPage.HELP),
        Choice("Quit", AppCommand.QUIT),
    ]
    return Page("Menu", choices=[choice for choice in choices if choice])


def levels_page(game: Game, playlist: Playlist) -> GamePage:
    if playlist.pack.game == ROOMS:
        return campaign_map.map_page(game, playlist)
    choices: list[GameChoice] = [
        Choice(level.name, OpenPlaylist(Playlist(playlist.source, playlist.pack, number)))
        for number, level in enumerate(playlist.pack.levels, 1)
    ]
    return Page(playlist.pack.title, ["A run from a later level is ranked apart from full ones."], choices)


def _packs_page(game: Game) -> GamePage:
    host = game.context.host

    def choice(path: Path) -> GameChoice | None:
        try:
            pack = load_pack(path)
        except InputError as error:
            if host:
                return None  # its fault would name a path, and is for the host to mend
            cause = str(error).removeprefix(printable(str(path)) + ": ")
            return Choice(f"{printable(path.name)} is broken: {cause}", OpenPlaylist(str(path)))
        label = f"{pack.title} ({counted(len(pack.levels), 'level')})"
        if host:
            playlist = Playlist(str(path), pack)  # as it was read just now, so that no later fault can name the file
            return Choice(
                label,
                OpenPlaylist(playlist) if len(pack.levels) == 1 else OpenPage(partial(levels_page, game, playlist)),
            )
        if len(pack.levels) == 1:
            return Choice(label, OpenPlaylist(str(path)))
        opened = partial(game.context.tasks.result_now, "Opening", partial(open_playlist, str(path)), key=(path, pack))
        return Choice(label, OpenPage(lambda: levels_page(game, opened())))

    choices = list(filter(None, map(choice, user_pack_files(host.packs if host else levels_folder()))))
    if host:
        return Page("This host's packs", [] if choices else ["There are none."], choices)
    return Page("Your packs", [f"Packs and grids in {printable(str(levels_folder()))} are listed here."], choices)


def _code_page(game: Game) -> GamePage:
    return Page("Play a share code", ["Paste the code, then press Enter."], question=TextQuestion(OpenShareCode))


def offer_of(pasted: str) -> GamePage | None:
    """For a share code, also in the middle of a message. None if there is none."""
    if not (code := code_within(pasted)):
        return None
    choices: list[GameChoice] = [Choice("Play it", OpenShareCode(code)), Choice("Not now", LeavePage.CLOSE)]
    return Page("A share code", ["You pasted a share code."], choices)


def _share_page(game: Game) -> GamePage:
    code = share_code(game.session.playlist.pack, game.session.run.state.level)
    return Page("Share code", ["A friend can play this level with: tiltmaze play CODE", CopyableText(code)])


def _settings_page(game: Game) -> GamePage:
    settings = game.context.settings
    choices: list[GameChoice] = [
        Choice(f"{option.label}: {settings.shown(name)}", ChangeSetting(name)) for name, option in OPTIONS.items()
    ]
    return Page("Settings", choices=[*choices, _leads_to(game, "Keys", _keys_page)])


def _keys_page(game: Game) -> GamePage:
    keys = game.context.settings.keymap.keys
    labels = {
        name: f"{capital(command.purpose)}: {' '.join(keys[name]) or 'no key'}" for name, command in COMMANDS.items()
    }
    return Page("Keys", choices=[_leads_to(game, label, _rebind_page, name) for name, label in labels.items()])


def _rebind_page(game: Game, command: str) -> GamePage:
    def rebind(text: str) -> Rebind:
        return Rebind(command, () if text.strip() == "none" else tuple(text.split()))

    how = "Type the keys with spaces between them, such as: k up f2 ctrl+g. Or type none. Then press Enter."
    return Page(f"Keys for {command}", [how], question=TextQuestion(rebind, takes_zero=True))
