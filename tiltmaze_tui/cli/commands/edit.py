"""The command that opens the editor, and test play from it."""

import tempfile
from contextlib import closing
from pathlib import Path

import click

from ...editor.editor import Editor
from ...engine.inputs import Input
from ...engine.level import ROOMS, Pack
from ...engine.rooms.simulation import turn
from ...game.context import SCREEN, GameContext
from ...game.game import Game
from ...game.input.commands import WatchRun
from ...game.levels.playlists import Playlist
from ...game.reply import Announcement
from ...game.sessions.run import Run
from ...game.settings import Settings
from ...game.tasks import PATIENCE_S
from ...pages.game_router import GameRouter
from ...records.record import Record
from ...storage.folders import settings_path
from ...storage.runs.run_store import RunStore
from ...storage.text import InputError, printable
from ..launch import audio_here, choose_front_end

_WAITS_AFTER = 6


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def edit(file: Path) -> None:
    """Paint mazes and place traps in FILE, which need not exist yet."""

    editor, settings = Editor(file), Settings(settings_path())
    if not choose_front_end(settings).draws:
        raise InputError(
            "the editor needs a full screen; in plain mode, edit the file as text and run `tiltmaze check`"
        )
    from ...tui.app import TiltmazeApp
    from ...tui.screens.editor import EditorScreen

    try:
        while True:
            TiltmazeApp(EditorScreen(editor, settings)).run_to_the_end()
            if editor.leaving not in ("play", "watch") or not _test_play(editor, settings):
                break
            editor.leaving = ""
    finally:
        if rescued := editor.rescue():
            click.echo(f"Unsaved changes are kept in {printable(str(rescued))}.", err=True)


def _record_of(route: str, game: Game) -> Record:
    """A counter-example is played on by waiting, to the death that it leads to."""
    conditions = game.session.run.conditions
    run = Run("", conditions, game.context.clock, timed=False)
    for key in map(Input, route + Input.WAIT * _WAITS_AFTER):
        for byte in turn(key) if conditions.game == ROOMS and key is not Input.NOTHING else (key,):
            run.feed(byte)
    return run.record()


def _test_play(editor: Editor, settings: Settings) -> bool:
    """False if the game was ended from outside, and not by the author."""

    from ...tui.app import TiltmazeApp
    from ...tui.screens.game import GameScreen

    pack, _, index = editor.state
    audio = audio_here()
    with tempfile.TemporaryDirectory() as scratch:
        context = GameContext(RunStore(Path(scratch)), settings, SCREEN, test_play=True)
        alone = Pack(pack.title, (editor.level,), pack.failures)
        watching = editor.leaving == "watch"
        try:
            game = Game(context, Playlist("", pack, index + 1) if pack.game == ROOMS else Playlist("", alone))
        except InputError as error:
            editor.said = f"{error}."
            return True
        router = GameRouter(game)
        router.say(Announcement(f"Test play. {context.how_to('quit')} to go back to the editor."))
        if watching:
            router.obey(WatchRun(_record_of(editor.to_watch, game)))
            router.say(Announcement(f"Replay. Right and left step. {context.how_to('quit')} to go back to the editor."))
        context.tasks.patience_s = PATIENCE_S  # only now, since the replay is to be open by the first frame
        with closing(game), closing(audio):
            TiltmazeApp(GameScreen(router, audio)).run_to_the_end()
    return router.over
