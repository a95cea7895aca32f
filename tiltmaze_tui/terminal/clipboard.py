"""Copying text: to the machine's own clipboard, through tmux, or by asking the terminal."""

import base64
import os
import subprocess
import time
from contextlib import suppress
from typing import NamedTuple

from .detection import is_remote, is_under_gnu_screen

LOAN_OF_THE_MOUSE_S = 20  # to select the text instead. It must end, or a player with only a mouse is shut out
_TMUX_PATIENCE_S = 2
_LOOKS, _BETWEEN_LOOKS_S = 5, 0.01  # xclip returns a moment before it has the clipboard


class CopyAttempt(NamedTuple):
    is_known_to_work: bool
    sequence: str = ""  # for the front end to write to the terminal


def copy(text: str) -> CopyAttempt:
    """Only the machine's own clipboard can be read back. A terminal that ignores a request does not say so."""
    is_copied = not is_remote() and _copy_on_this_machine(text)
    if "TMUX" in os.environ:
        # By default tmux drops a program's own request, but passes on that of its buffer.
        with suppress(OSError, subprocess.TimeoutExpired):
            command = ["tmux", "load-buffer", "-w", "-"]
            subprocess.run(command, input=text.encode(), capture_output=True, timeout=_TMUX_PATIENCE_S, check=False)
        return CopyAttempt(is_copied)
    if is_copied or is_under_gnu_screen():  # which drops the request, and prints the end of a long one
        return CopyAttempt(is_copied)
    return CopyAttempt(False, f"\x1b]52;c;{base64.b64encode(text.encode()).decode()}\a")


def _copy_on_this_machine(text: str) -> bool:
    import pyperclip

    with suppress(pyperclip.PyperclipException, OSError, UnicodeError):
        pyperclip.copy(text)
        for _ in range(_LOOKS):
            if pyperclip.paste().splitlines() == text.splitlines():
                return True
            time.sleep(_BETWEEN_LOOKS_S)
    return False
