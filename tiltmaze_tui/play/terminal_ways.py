"""What differs from one system and terminal to another, for both front ends."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


def is_served() -> bool:
    """As by `textual serve`, whose driver carries the screen over standard input and output."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def has_a_shell_above() -> bool:
    """A shell gives each job a process group of its own. Without one, as under `ssh -t`, nothing would resume us."""
    return sys.platform != "win32" and not is_served() and os.getpgrp() != os.getsid(0)


@contextmanager
def title_kept() -> Iterator[None]:
    """A Windows console has no stack of titles to pop."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.GetConsoleTitleW(title := ctypes.create_unicode_buffer(1024), len(title))
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleTitleW(title)
    else:
        yield
