"""The editor on a terminal, and test play from it."""

import tempfile
from contextlib import closing, suppress
from pathlib import Path

import click

from ..editor.editor import Editor
from ..engine.inputs import Input
from ..engine.level import ROOMS, Pack
from ..engine.rooms.simulation import turn
from ..english import sentence
from ..game.context import Capabilities, GameContext
from ..game.game import Game
from ..game.input.commands import WatchRun
from ..game.levels.playlists import Playlist
from ..game.reply import Announcement
from ..game.sessions.run import Run
from ..game.settings import Settings
from ..game.tasks import PATIENCE_S
from ..pages.game_router import GameRouter
from ..pages.page_commands import OpenEditor
from ..records.places import PackLevel
from ..records.record import Record
from ..sound.audio_output import AudioOutput
from ..storage.folders import levels_folder
from ..storage.levels.kept_copies import claim_a_new_file
from ..storage.runs.run_store import RunStore
from ..storage.text import InputError, cause_of, printable
from .front_ends import edit_on_a_terminal, play_on_a_terminal

_WAITS_AFTER = 6


def editor_for(asked: OpenEditor) -> Editor:
    if asked.path:
        return Editor(asked.path, asked.as_a_puzzle)
    try:
        claimed = claim_a_new_file(levels_folder(), "My puzzle" if asked.as_a_puzzle else "My maze")
    except OSError as error:
        raise InputError(f"No file can be made in {printable(str(levels_folder()))}: {cause_of(error)}") from None
    return Editor(claimed.file, asked.as_a_puzzle, claimed)


def edit_file(editor: Editor, settings: Settings, capabilities: Capabilities, audio: AudioOutput) -> bool:
    """False if it was ended from outside, and not by the author."""
    editor.takes_numbers, editor.draws_pages = not capabilities.draws, capabilities.draws
    try:
        while True:
            edit_on_a_terminal(editor, settings, capabilities)
            editor.keep_a_copy()
            if editor.leaving not in ("play", "watch") or not _test_play(editor, settings, capabilities, audio):
                return editor.leaving == "quit"
            editor.leaving = ""
    finally:
        if fate := editor.close():
            with suppress(OSError):  # the terminal may be gone
                click.echo(fate, err=True)


def _record_of(route: str, game: Game) -> Record:
    """A counter-example is played on by waiting, to the death that it leads to."""
    conditions = game.session.run.conditions
    run = Run("", conditions, game.context.clock, timed=False)
    for key in map(Input, route + Input.WAIT * _WAITS_AFTER):
        for byte in turn(key) if conditions.game == ROOMS and key is not Input.NOTHING else (key,):
            run.feed(byte)
    return run.record()


def _test_play(editor: Editor, settings: Settings, capabilities: Capabilities, audio: AudioOutput) -> bool:
    """False if the game was ended from outside, and not by the author."""

    pack, _, index = editor.state
    with tempfile.TemporaryDirectory() as scratch:
        context = GameContext(RunStore(Path(scratch)), settings, capabilities, test_play=True)
        alone = Pack(pack.title, (editor.level,), pack.failures)
        watching = editor.leaving == "watch"
        try:
            game = Game(
                context,
                Playlist(PackLevel(number=index + 1), pack) if pack.game == ROOMS else Playlist(PackLevel(), alone),
            )
        except InputError as error:
            editor.said = f"{error}."
            return True
        router = GameRouter(game)
        back = f"{context.how_to('quit')} to go back to the editor."
        router.say(Announcement(sentence("Test play.", back, game.situation())))
        if watching:
            router.obey(WatchRun(_record_of(editor.to_watch, game)))
            router.say(Announcement(f"Replay. Right and left step. {back}"))
        context.tasks.patience_s = PATIENCE_S  # only now, since the replay is to be open by the first frame
        with closing(game):
            play_on_a_terminal(router, audio)
    return router.over
