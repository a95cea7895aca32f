"""The page of a host's best on a day."""

from collections.abc import Sequence
from datetime import date, timedelta

from ...game.game import Game
from ...game.host_interface import LeaderboardEntry
from ...game.input.commands import Action, ShowLeaderboard, WatchRun
from ...game.levels import daily
from ...game.reply import Leaderboard
from ..page import Block, Choice, OpenPage, Page, Table, TextQuestion
from ..page_commands import GameChoice, GamePage, SetGuestName


def _rows(entries: Sequence[LeaderboardEntry]) -> list[list[str]]:
    return [
        [
            f"{entry.rank}. {entry.name}" + (" (you)" if entry.is_own else ""),
            *map(str, (sum(entry.moves), *entry.moves) if len(entry.runs) > 1 else entry.moves),
        ]
        for entry in entries
    ]


def table_page(game: Game, ranking: Leaderboard) -> GamePage:
    (day, entries), context = ranking, game.context
    assert context.host is not None
    name, over = context.host.name(), day < context.clock.today()
    shown = [entry._replace(name=name) if entry.is_own else entry for entry in entries]
    headers = ("", "Moves") if all(len(entry.runs) == 1 for entry in shown) else ("", "Moves", "Maze", "Puzzle")
    blocks: list[Block] = [Table(headers, _rows(shown)) if shown else "Nobody is on it."]
    if not over:
        blocks.append(f"Fewest moves without a hint. {daily.next_one(context.clock)} Routes can be watched then.")
    choices: list[GameChoice] = [] if over else [Choice("Play the daily", Action.DAILY)]
    choices.append(Choice(f"Your name: {name}", OpenPage(_name_page)))
    if day > date.min:
        choices.append(Choice("The day before", ShowLeaderboard(day - timedelta(1))))
    for entry in shown if over else ():
        for part, run in zip(("puzzle", "maze"), reversed(entry.runs), strict=False):
            choices.append(Choice(f"Watch the {part} of {entry.name}", WatchRun(run)))
    return Page(f"Best of {day}", blocks, choices)


def _name_page() -> GamePage:
    return Page(
        "Your name",
        ["Other guests see it on the table. Type it, then press Enter."],
        question=TextQuestion(SetGuestName),
    )
