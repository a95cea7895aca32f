"""The commands that make and pass on levels."""

import os
import re
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..engine.inputs import Input
from ..engine.level import Pack
from ..engine.traps.simulation import turn
from ..pages.game_router import GameRouter
from ..play.commands import Watch
from ..play.courses import Course
from ..play.game import Game
from ..play.reply import Said
from ..play.sessions.run import Run
from ..play.settings import Settings
from ..play.surroundings import SCREEN, Surroundings
from ..records.record import Record
from ..storage.folders import settings_path
from ..storage.levels import share_codes
from ..storage.levels.pack_writing import pack_toml
from ..storage.levels.packs import level_numbered
from ..storage.runs.archive import Archive
from ..storage.text import InputError, printable
from ..workshop.generating import LevelKind, generate_pack
from ..workshop.version_1.mazes import STYLES
from .front import PATIENCE_S, choose_front, voices_here
from .printing import read_pack

if TYPE_CHECKING:
    from ..editor.state import Editor

_WAITS_AFTER = 6


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch("\\s*([0-9]{1,9})\\s*[x\u00d7]\\s*([0-9]{1,9})\\s*", text, re.IGNORECASE)
    if not match:
        raise InputError("--size must be COLUMNSxROWS, such as 15x9")
    return int(match[1]), int(match[2])


@click.command()
@click.option("--size", metavar="COLUMNSxROWS", help="Default: 12x9, or 12x8 with --traps.")
@click.option("--seed", type=int, help="The same seed always gives the same level. Default: a random one.")
@click.option("--difficulty", type=click.Choice(list(STYLES)), default="normal", show_default=True)
@click.option("--traps", is_flag=True, help="Make a trap room that passes `tiltmaze check`.")
@click.option("--puzzle", is_flag=True, help="Search for a puzzle with marbles. Its size follows from its difficulty.")
def generate(size: str | None, seed: int | None, difficulty: str, traps: bool, puzzle: bool) -> None:
    """Print a pack of one new maze, trap room or puzzle."""
    if puzzle and traps:
        raise click.UsageError("--puzzle and --traps cannot be used together.")
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    kind: LevelKind = "puzzle" if puzzle else "traps" if traps else "maze"
    pack = generate_pack(kind, seed, difficulty, _size(size) if size else None)
    grid = pack.levels[0].grid
    shape = "--puzzle" if puzzle else f"--size {grid.width}x{grid.height}"
    recipe = f"{shape} --seed {seed} --difficulty {difficulty}{' --traps' * traps}"
    click.echo(f"# Generator {2 if puzzle else 1}: tiltmaze generate {recipe}")
    click.echo(pack_toml(pack), nl=False)


@click.command(short_help="Print a maze or a code as a pack.")
@click.argument("source", metavar="PACK")
def convert(source: str) -> None:
    """Print PACK as a pack to edit or share. It may be another program's maze, a grid or a share code."""
    click.echo(pack_toml(read_pack(source)), nl=False)


@click.command()
@click.argument("source", metavar="PACK")
@click.option("--level", type=click.IntRange(min=1), default=1, metavar="N", help="The level to share.")
def share(source: str, level: int) -> None:
    """Print a level of PACK as one line of text that `play` accepts."""
    pack = read_pack(source)
    click.echo(share_codes.encode(pack, level_numbered(pack, level)))


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def edit(file: Path) -> None:
    """Paint mazes and place traps in FILE, which need not exist yet."""
    from ..editor.state import Editor

    editor, settings = Editor(file), Settings(settings_path())
    if not choose_front(settings).draws:
        raise InputError(
            "the editor needs a full screen; in plain mode, edit the file as text and run `tiltmaze check`"
        )
    from ..tui.editor_app import EditorApp

    try:
        while True:
            EditorApp(editor, settings).run_to_the_end()
            if editor.leaving not in ("play", "watch") or not _test_play(editor, settings):
                break
            editor.leaving = ""
    finally:
        if rescued := editor.rescue():
            click.echo(f"Unsaved changes are kept in {printable(str(rescued))}.", err=True)


def _record_of(route: str, game: Game) -> Record:
    """A counter-example is played on by waiting, to the death that it leads to."""
    conditions = game.session.run.conditions
    run = Run("", conditions, game.around.clock, timed=False)
    for key in map(Input, route + Input.WAIT * _WAITS_AFTER):
        for byte in turn(key) if conditions.game == "traps" and key is not Input.NOTHING else (key,):
            run.feed(byte)
    return run.record()


def _test_play(editor: "Editor", settings: Settings) -> bool:
    """False if the game was ended from outside, and not by the author."""
    import tempfile

    from ..tui.app import GameApp

    pack, _, index = editor.sheet
    voices = voices_here()
    with tempfile.TemporaryDirectory() as scratch:
        around = Surroundings(Archive(Path(scratch)), settings, SCREEN, test_play=True)
        alone = Pack(pack.title, (editor.level,), pack.failures)
        watching = editor.leaving == "watch"
        try:
            game = Game(around, Course("", pack, index + 1) if pack.game == "traps" else Course("", alone))
        except InputError as error:
            editor.said = f"{error}."
            return True
        router = GameRouter(game)
        router.say(Said(f"Test play. {around.how_to('quit')} to go back to the editor."))
        if watching:
            router.obey(Watch(_record_of(editor.to_watch, game)))
            router.say(Said(f"Replay. Right and left step. {around.how_to('quit')} to go back to the editor."))
        around.patience_s = PATIENCE_S  # only now, since the replay is to be open by the first frame
        with closing(game), closing(voices):
            GameApp(router, voices).run_to_the_end()
    return router.over
