"""Running the game or the editor on a terminal. Textual is imported only for a full screen."""

from contextlib import suppress

import click

from ..control.activities import Activities
from ..plain.interactive import run_in_plain_mode
from ..sound.audio_output import AudioOutput


def run_on_a_terminal(activities: Activities, audio: AudioOutput) -> None:
    try:
        if activities.capabilities.draws or activities.capabilities.has_a_pane:
            from ..tui.app import TiltmazeApp

            TiltmazeApp(activities, audio).run_to_the_end()
        else:
            run_in_plain_mode(activities, audio)
    finally:
        if fate := activities.close():
            with suppress(OSError):  # the terminal may be gone
                click.echo(fate, err=True)
