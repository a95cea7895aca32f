"""Running the game or the editor on a terminal. Textual is imported only for a full screen."""

from ..editor.editor import Editor
from ..game.context import Capabilities
from ..game.settings import Settings
from ..pages.game_router import GameRouter
from ..plain.interactive import edit_by_keys, play_keys
from ..sound.audio_output import AudioOutput


def play_on_a_terminal(router: GameRouter, audio: AudioOutput) -> None:
    capabilities = router.game.context.capabilities
    if not (capabilities.draws or capabilities.has_a_pane):
        play_keys(router, audio)
        return
    from ..tui.app import TiltmazeApp
    from ..tui.screens.game import GameScreen
    from ..tui.screens.spoken_game import SpokenGameScreen

    TiltmazeApp((GameScreen if capabilities.draws else SpokenGameScreen)(router, audio)).run_to_the_end()


def edit_on_a_terminal(editor: Editor, settings: Settings, capabilities: Capabilities) -> None:
    if not (capabilities.draws or capabilities.has_a_pane):
        edit_by_keys(editor, settings)
        return
    from ..tui.app import TiltmazeApp
    from ..tui.screens.editor import EditorScreen
    from ..tui.screens.spoken_editor import SpokenEditorScreen

    TiltmazeApp((EditorScreen if capabilities.draws else SpokenEditorScreen)(editor, settings)).run_to_the_end()
