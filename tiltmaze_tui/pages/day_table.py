"""The page of a host's best on a day."""

from collections.abc import Sequence
from datetime import date, timedelta

from ..play import daily
from ..play.commands import Act, TableOf, Watch
from ..play.game import Game
from ..play.hosting import Entry
from ..play.reply import Ranking
from .choices import GameChoice, GamePage, TakeName
from .page import Block, Choice, Goto, Page, Question, Table


def _rows(entries: Sequence[Entry]) -> list[list[str]]:
    return [
        [f"{entry.rank}. {entry.name}" + " (you)" * entry.is_own, *map(str, (sum(entry.moves), *entry.moves))]
        for entry in entries
    ]


def table_page(game: Game, ranking: Ranking) -> GamePage:
    (day, entries), around = ranking, game.around
    assert around.host is not None
    name, over = around.host.name(), day < around.clock.today()
    shown = [entry._replace(name=name) if entry.is_own else entry for entry in entries]
    blocks: list[Block] = [Table(("", "Moves", "Maze", "Puzzle"), _rows(shown)) if shown else "Nobody is on it."]
    if not over:
        blocks.append(f"Fewest moves without a hint. {daily.next_one(around.clock)} Routes can be watched then.")
    choices: list[GameChoice] = [] if over else [Choice("Play the daily", Act.DAILY)]
    choices.append(Choice(f"Your name: {name}", Goto(_name_page)))
    choices += [Choice("The day before", TableOf(day - timedelta(1)))] * (day > date.min)
    for entry in shown if over else ():
        choices.append(Choice(f"Watch the puzzle of {entry.name}", Watch(entry.puzzle)))
        choices.append(Choice(f"Watch the maze of {entry.name}", Watch(entry.maze)))
    return Page(f"Best of {day}", blocks, choices)


def _name_page() -> GamePage:
    return Page(
        "Your name", ["Other guests see it on the table. Type it, then press Enter."], question=Question(TakeName)
    )
