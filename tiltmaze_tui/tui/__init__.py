"""The Textual front end."""

import os

# Textual reads this as it is imported. At its default of 60, a repaint can wait 16 ms.
os.environ.setdefault("TEXTUAL_FPS", "240")
