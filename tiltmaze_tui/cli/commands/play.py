"""The commands that open a game."""

import os
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any

import click

from ...engine.level import ROOMS
from ...game.clock import Clock
from ...game.context import GameContext
from ...game.game import Game
from ...game.input.commands import ShowDailyResult
from ...game.levels import daily as days
from ...game.levels.playlists import Playlist, in_series, open_playlist, playlist_of
from ...generators.generate import generators_of
from ...storage.folders import data_folder
from ...storage.runs.run_store import RunStore
from ...storage.text import InputError
from ...view.snapshot import Pace
from ..launch import FLAGS, launch, take_keys_from_the_terminal
from ..options import F, front_options, generator_option


def _game_options(command: F) -> F:
    pace = click.option(
        "--pace", type=click.Choice(["live", "turns"]), help="Among traps: real time, or a beat an input."
    )
    practice = click.option("--practice", is_flag=True, help="Allow undo and redo; the run is recorded as assisted.")
    as_json = click.option(
        "--json", "as_json", is_flag=True, help="Read a command a line, and print a JSON object for each."
    )
    return pace(practice(as_json(front_options(command))))


def _play(
    playlist: Callable[[GameContext], Playlist],
    pace: Pace | None,
    practice: bool,
    as_json: bool,
    day: date | None = None,
) -> None:
    """The daily of `day` opens on its result, if it is finished."""
    for name in ("plain", "screen_reader"):
        if as_json and FLAGS.get(name):
            raise click.UsageError(f"--{name.replace('_', '-')} and --json cannot be used together.")

    def start(context: GameContext) -> Game:
        chosen = playlist(context)
        if pace == "live" and not context.capabilities.keys and chosen.pack.game == ROOMS:
            raise InputError("--pace live needs a terminal; from a pipe and with --json, traps go by turns")
        context.chosen_pace, context.puzzle_pace, context.practice = pace, pace or "turns", practice
        game = Game(context, chosen)
        if day and context.capabilities.keys and days.is_finished(context.store, day):
            game.open_at(ShowDailyResult(day))
        return game

    launch(start, as_json)


def _made(source: str, context: GameContext) -> Playlist:
    """Before the game has a screen on which to say that it is working."""
    if context.capabilities.keys and (source.startswith("endless-puzzles") or source.endswith(("/2", "/3"))):
        click.echo("Making the puzzle... Press Ctrl+C to cancel.", err=True)
    return in_series(source)


def _daily(day: date, context: GameContext) -> Playlist:
    source = days.source_for(context.store, context.clock, day)
    run = days.finishing_run(context.store, day) if days.is_finished(context.store, day) else None
    return playlist_of(run, source) if run and run.series == source else _made(source, context)


@click.command()
@click.argument("pack", default="classic")
@click.option("--level", type=click.IntRange(min=1), default=1, metavar="N", help="The level to begin at.")
@_game_options
def play(pack: str, level: int, **options: Any) -> None:
    """Begin a new run of PACK: classic, traps, puzzles, puzzles-2, trials, a file, - or a share code."""
    playlist = open_playlist(pack, level)
    if pack == "-":
        take_keys_from_the_terminal()
    _play(lambda _: playlist, **options)


@click.command(short_help="Play today's puzzle.")
@click.option("--result", is_flag=True, help="Print the day's result to paste to a friend, and do not play.")
@click.option("--date", "when", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="A past day.")
@_game_options
def daily(result: bool, when: datetime | None, **options: Any) -> None:
    """Play today's puzzle, the same for everyone on a date."""
    day, today = when.date() if when else None, Clock().today()
    if result:
        click.echo(days.result_to_paste(RunStore(data_folder(), strict=True), day or today, today))
    else:
        _play(partial(_daily, day or today), day=day or today, **options)


@click.command(short_help="Play mazes or puzzles that grow harder.")
@click.option("--puzzles", is_flag=True, help="Puzzles with marbles, and not mazes.")
@click.option("--seed", type=click.IntRange(0, 10**9), help="The same seed gives the same levels.")
@generator_option
@_game_options
def endless(puzzles: bool, seed: int | None, generator: int | None, **options: Any) -> None:
    """Play generated mazes, or puzzles, for as long as you like."""
    if generator not in (None, *generators_of("puzzle" if puzzles else "maze")):
        raise click.UsageError("--generator must be 2 or 3 with --puzzles, and 1 without.")
    series = "endless-puzzles-3" if generator == 3 else "endless-puzzles" if puzzles else "endless"
    source = f"{series}/{int.from_bytes(os.urandom(3)) if seed is None else seed}/1"
    _play(partial(_made, source), **options)
