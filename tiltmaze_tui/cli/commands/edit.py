"""The command that opens the editor."""

from contextlib import closing
from pathlib import Path

import click

from ...control.activities import Activities
from ...control.editing.editor_controller import EditorController
from ...game.settings import Settings
from ...storage.folders import settings_path
from ...storage.text import InputError
from ..front_ends import run_on_a_terminal
from ..launch import audio_here, choose_front_end
from ..options import front_options


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@front_options
def edit(file: Path) -> None:
    """Paint mazes and place traps in FILE, which need not exist yet."""
    settings = Settings(settings_path())
    editor = EditorController(file, capabilities=(capabilities := choose_front_end(settings)))
    if not capabilities.keys:
        raise InputError("the editor needs a terminal; without one, edit the file as text and run `tiltmaze check`")
    with closing(audio_here()) as audio:
        run_on_a_terminal(Activities(editor, settings, capabilities), audio)
