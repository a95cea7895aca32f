"""The Textual front end."""

import os

from ..terminal.detection import LOCAL_ESCAPE_S, is_remote

# Textual reads these as it is imported. At its defaults a repaint can wait 16 ms, and Escape waits 100.
os.environ.setdefault("TEXTUAL_FPS", "240")
if not is_remote():
    os.environ.setdefault("ESCDELAY", str(round(1000 * LOCAL_ESCAPE_S)))
