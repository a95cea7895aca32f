"""The commands that open a game."""

import os
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Any

import click

from ...control.controller import Controller
from ...engine.level import ROOM_RULES
from ...game.clock import Clock
from ...game.context import GameContext
from ...game.daily_post import result_to_paste, wants_words
from ...game.game import Game
from ...game.input.commands import ShowDailyResult
from ...game.levels import daily as days
from ...game.levels.playlists import Playlist, kept_among_the_codes, open_daily, open_playlist, open_stage
from ...game.settings import Settings
from ...records.places import EndlessStage
from ...storage.folders import data_folder, settings_path
from ...storage.levels.dailies import FIRST_DAILY
from ...storage.levels.packs import number_of_level
from ...storage.runs.run_store import RunStore
from ...storage.text import InputError
from ...view.snapshot import Pace
from ..launch import FLAGS, launch, take_keys_from_the_terminal, wants_sentences
from ..options import F, front_options, level_option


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

    def start(context: GameContext) -> Controller:
        chosen = playlist(context)
        if pace == "live" and not context.capabilities.keys and chosen.pack.game == ROOM_RULES:
            raise InputError("--pace live needs a terminal; from a pipe and with --json, traps go by turns")
        context.chosen_pace, context.puzzle_pace, context.practice = pace, pace or "turns", practice
        game = Game(context, chosen)
        if day and context.capabilities.keys and not game.session.was_taken_up and days.is_finished(context.store, day):
            return Controller(game, ShowDailyResult(day))
        return Controller(game)

    launch(start, as_json)


def _daily(day: date, context: GameContext) -> Playlist:
    result = days.result_of(context.store, day) if days.is_finished(context.store, day) else None
    return result.playlist if result and day >= FIRST_DAILY else open_daily(day, context.clock.today())


def _endless(stage: EndlessStage, context: GameContext) -> Playlist:
    if context.capabilities.keys and stage.kind == "puzzles":  # before there is a screen on which to say so
        click.echo("Making the puzzle... Press Ctrl+C to cancel.", err=True)
    return open_stage(stage)


@click.command()
@click.argument("pack", default="classic")
@level_option
@_game_options
def play(pack: str, level: str, **options: Any) -> None:
    """Play PACK: classic, traps, puzzles, trials, a file, - or a share code."""
    playlist = open_playlist(pack)
    playlist = playlist.at_level(number_of_level(playlist.pack, level))
    if pack == "-":
        take_keys_from_the_terminal()
    is_a_code = not playlist.source and pack != "-"
    _play(
        lambda context: kept_among_the_codes(playlist) if is_a_code and context.capabilities.keys else playlist,
        **options,
    )


@click.command(short_help="Play today's puzzle.")
@click.option("--result", is_flag=True, help="Print the day's result to paste to a friend, and do not play.")
@click.option("--date", "when", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="A past day.")
@_game_options
def daily(result: bool, when: datetime | None, **options: Any) -> None:
    """Play today's puzzle, the same for everyone on a date."""
    day, today = when.date() if when else None, Clock().today()
    if result:
        store = RunStore(data_folder(), strict=True)
        if (day or today) not in store.finished_days():
            open_daily(day or today, today)  # refuses a day that has none
        settings = Settings(settings_path())
        click.echo(result_to_paste(store, day or today, today, wants_words(settings, wants_sentences(settings))))
    else:
        _play(partial(_daily, day or today), day=day or today, **options)


@click.command(short_help="Play mazes or puzzles that grow harder.")
@click.option("--puzzles", is_flag=True, help="Puzzles, and not mazes.")
@click.option("--seed", type=click.IntRange(0, 10**9), help="The same seed gives the same levels.")
@_game_options
def endless(puzzles: bool, seed: int | None, **options: Any) -> None:
    """Play generated mazes, or puzzles, for as long as you like."""
    stage = EndlessStage("puzzles" if puzzles else "mazes", int.from_bytes(os.urandom(3)) if seed is None else seed)
    _play(partial(_endless, stage), **options)
