"""Opening the editor from the game, and a game from the editor."""

import tempfile
import weakref
from pathlib import Path

from ...engine.inputs import Input
from ...engine.level import ROOM_RULES, Pack
from ...game.context import Capabilities, GameContext
from ...game.game import Game
from ...game.input.commands import WatchRun
from ...game.levels.playlists import Playlist
from ...game.sessions.run import Run
from ...game.settings import Settings
from ...game.tasks import PATIENCE_S
from ...pages.page_commands import OpenEditor
from ...records.places import PackLevel
from ...storage.folders import levels_folder
from ...storage.levels.kept_copies import claim_a_new_file
from ...storage.levels.own_packs import add_to_own_packs
from ...storage.runs.run_store import RunStore
from ...storage.text import InputError, cause_of, printable
from ..controller import Controller
from ..narration.announcement import Announcement
from .editor_controller import HOW_TO_EDIT, EditorController, TestPlay

_WAITS_AFTER = 6


def editor_for(asked: OpenEditor, capabilities: Capabilities) -> EditorController:
    if asked.copy:
        editor = EditorController(add_to_own_packs(asked.copy), capabilities=capabilities)
        editor.said = f"A copy, saved among your packs as {printable(editor.file.path.name)}. {HOW_TO_EDIT}"
        return editor
    if asked.path:
        return EditorController(asked.path, asked.as_a_puzzle, capabilities=capabilities)
    try:
        claimed = claim_a_new_file(levels_folder(), "My puzzle" if asked.as_a_puzzle else "My maze")
    except OSError as error:
        raise InputError(f"No file can be made in {printable(str(levels_folder()))}: {cause_of(error)}") from None
    return EditorController(claimed.file, asked.as_a_puzzle, claimed, capabilities)


def test_play(editor: EditorController, asked: TestPlay, settings: Settings, capabilities: Capabilities) -> Controller:
    """Its runs go to a folder that lasts only as long as the game does. Raises InputError."""
    editor.keep_a_copy()
    scratch = tempfile.TemporaryDirectory()
    context = GameContext(RunStore(Path(scratch.name)), settings, capabilities, test_play=True)
    weakref.finalize(context, scratch.cleanup)
    pack, _, index = editor.state
    if pack.game == ROOM_RULES:
        controller = Controller(Game(context, Playlist(PackLevel(number=index + 1), pack)))
    else:
        controller = Controller(Game(context, Playlist(PackLevel(), Pack(pack.title, (editor.level,), pack.failures))))
    if asked.route:
        # A counter-example is played on by waiting, to the death that it leads to.
        route, conditions = asked.route + Input.WAIT * _WAITS_AFTER, controller.game.session.run.conditions
        controller.obey(WatchRun(Run.along(route, conditions, context.clock).record()))
        controller.say(Announcement("Replay. Right and left step. Press escape to go back to the editor."))
        context.only_replays = True
    else:
        back = f"{context.how_to('quit')} to go back to the editor."
        controller.say(Announcement(f"Test play. {back} {controller.situation()}"))
    context.tasks.patience_s = PATIENCE_S  # only now, since the replay is to be open by the first frame
    return controller
