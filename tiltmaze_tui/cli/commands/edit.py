"""The command that opens the editor."""

from contextlib import closing
from pathlib import Path

import click

from ...editor.editor import Editor
from ...game.settings import Settings
from ...storage.folders import settings_path
from ...storage.text import InputError
from ..editing import edit_file
from ..launch import audio_here, choose_front_end
from ..options import front_options


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@front_options
def edit(file: Path) -> None:
    """Paint mazes and place traps in FILE, which need not exist yet."""
    editor, settings = Editor(file), Settings(settings_path())
    if not (capabilities := choose_front_end(settings)).keys:
        raise InputError("the editor needs a terminal; without one, edit the file as text and run `tiltmaze check`")
    with closing(audio_here()) as audio:
        edit_file(editor, settings, capabilities, audio)
