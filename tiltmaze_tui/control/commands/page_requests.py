"""The commands that ask for a page."""

from datetime import date
from functools import partial

from ...game.game import Game
from ...game.host_interface import LeaderboardEntry
from ...game.input.commands import PageRequest, ShowDailyResult, ShowLeaderboard, ShowPage
from ...game.levels.playlists import share_code
from ...pages import daily_pages, menus
from ...pages.records.history import HistoryPages
from ...pages.records.leaderboard import table_page
from ...view.snapshot import View
from ..reply import Reply, Work, says


def obey(command: PageRequest, game: Game, history: HistoryPages, in_sight: View) -> Reply:
    if isinstance(command, ShowDailyResult):
        return Reply(page=partial(daily_pages.result_page, game, command.day))
    if isinstance(command, ShowLeaderboard):
        return _leaderboard(game, command.day or game.context.clock.today())
    reply = Reply(page=partial(menus.page_for, command, game, history, in_sight))
    if command is ShowPage.SHARE:
        code = partial(share_code, game.session.playlist.pack, game.session.run.state.level)
        return Reply(work=Work("Making the code", code, lambda _: reply))
    return reply


def _leaderboard(game: Game, day: date) -> Reply:
    if (host := game.context.host) is None:
        return says("Only a host has a table of the day's best.")

    def entries() -> list[LeaderboardEntry]:
        host.enter()
        return host.table(day)

    return Reply(
        work=Work("Replaying the entries", entries, lambda found: Reply(page=partial(table_page, game, day, found)))
    )
