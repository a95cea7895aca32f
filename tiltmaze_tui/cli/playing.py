"""The commands that open a game."""

from collections.abc import Callable
from typing import Any

import click

from ..play import daily as days
from ..play.clock import Clock
from ..play.courses import Course, open_course
from ..play.game import Game
from ..play.surroundings import Surroundings
from ..storage.folders import data_folder
from ..storage.runs.archive import Archive
from ..storage.text import InputError
from ..view.frame import Pace
from .front import FLAGS, launch
from .options import F, front_options


def _game_options(command: F) -> F:
    pace = click.option(
        "--pace", type=click.Choice(["live", "turns"]), help="Among traps: real time, or a beat an input."
    )
    practice = click.option("--practice", is_flag=True, help="Allow undo and redo; the run is recorded as assisted.")
    as_json = click.option(
        "--json", "as_json", is_flag=True, help="Read a command a line, and print a JSON object for each."
    )
    return pace(practice(as_json(front_options(command))))


def _play(course: Callable[[Surroundings], Course], pace: Pace | None, practice: bool, as_json: bool) -> None:
    if as_json and FLAGS.get("plain"):
        raise click.UsageError("--plain and --json cannot be used together.")

    def start(around: Surroundings) -> Game:
        chosen = course(around)
        if pace == "live" and not around.front.keys and chosen.pack.game == "traps":
            raise InputError("--pace live needs a terminal; from a pipe and with --json, traps go by turns")
        around.chosen_pace, around.practice = pace, practice
        return Game(around, chosen)

    launch(start, as_json)


@click.command()
@click.argument("pack", default="classic")
@click.option("--level", type=click.IntRange(min=1), default=1, metavar="N", help="The level to begin at.")
@_game_options
def play(pack: str, level: int, **options: Any) -> None:
    """Begin a new run of PACK: classic, traps, a file or a share code."""
    _play(lambda _: open_course(pack, level), **options)


@click.command(short_help="Play today's maze and trap room.")
@click.option("--result", is_flag=True, help="Print today's line to paste to a friend, and do not play.")
@_game_options
def daily(result: bool, **options: Any) -> None:
    """Play today's maze and trap room, the same for everyone on a UTC date."""
    if result:
        click.echo(days.result_line(Archive(data_folder(), strict=True), Clock().utc().date()))
    else:
        _play(lambda around: days.todays_course(around.archive, around.clock.utc().date()), **options)
