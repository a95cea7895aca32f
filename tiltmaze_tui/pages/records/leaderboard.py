"""The page of a host's best on a day."""

from collections.abc import Sequence
from datetime import date, timedelta

from ...game.game import Game
from ...game.host_interface import LeaderboardEntry
from ...game.input.commands import OpenDaily, ShowLeaderboard, WatchRun
from ...game.levels import daily
from ...storage.levels.dailies import FIRST_DAILY
from ..page import Block, Choice, OpenPage, Page, Table, TextQuestion
from ..page_commands import GameChoice, GamePage, SetGuestName


def _rows(entries: Sequence[LeaderboardEntry]) -> list[list[str]]:
    return [
        [f"{entry.rank}. {entry.name}" + (" (you)" if entry.is_own else ""), str(entry.run.moves)] for entry in entries
    ]


def table_page(game: Game, day: date, entries: Sequence[LeaderboardEntry]) -> GamePage:
    context = game.context
    assert context.host is not None
    name, over = context.host.name(), day < context.clock.today()
    shown = [entry._replace(name=name) if entry.is_own else entry for entry in entries]
    blocks: list[Block] = [Table(("", "Moves"), _rows(shown)) if shown else "Nobody is on it."]
    if not over:
        blocks.append(f"Fewest moves without a hint. {daily.next_one(context.clock)} Routes can be watched then.")
    choices: list[GameChoice] = [] if over else [Choice("Play the daily", OpenDaily())]
    choices.append(Choice(f"Your name: {name}", OpenPage(_name_page)))
    if day > FIRST_DAILY:
        choices.append(Choice("The day before", ShowLeaderboard(day - timedelta(1))))
    choices += [Choice(f"Watch {entry.name}", WatchRun(entry.run)) for entry in shown if over]
    return Page(f"Best of {day}", blocks, choices)


def _name_page() -> GamePage:
    return Page(
        "Your name",
        ["Other guests see it on the table. Type it, then press Enter."],
        question=TextQuestion(SetGuestName),
    )
