"""What differs from one system and terminal to another, for both front ends."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LOCAL_ESCAPE_S = 0.05  # Escape's byte also begins every sequence, but a terminal on this machine sends each whole


# Each ends the game as quitting does. Windows has only the first two, and the last for Ctrl+Break.
STOP_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK") if hasattr(signal, name)
]


_HAS_ALL_COLOURS = re.compile(r"(alacritty|contour|foot|(xterm-)?(ghostty|kitty)|rio|wezterm)([-+].*)?|.*-direct\d*")


def is_served() -> bool:
    """As by `textual serve`, whose driver carries the screen over standard input and output."""
    return "web_driver" in os.environ.get("TEXTUAL_DRIVER", "")


def is_remote() -> bool:
    return is_served() or any(os.environ.get(name) for name in ("SSH_CONNECTION", "SSH_TTY", "SSH_CLIENT"))


def is_under_gnu_screen() -> bool:
    """tmux may call its terminal screen too."""
    return "STY" in os.environ or (os.environ.get("TERM", "").startswith("screen") and "TMUX" not in os.environ)


def describe_the_terminal_to_rich() -> None:
    """Rich and Textual go by variables, which SSH leaves out and a shell may leave stale."""
    if is_under_gnu_screen():
        os.environ.pop("COLORTERM", None)  # version 4 passes it on from outside, and garbles such colours
    elif _HAS_ALL_COLOURS.fullmatch(os.environ.get("TERM", "")) and not os.environ.get("COLORTERM"):
        os.environ["COLORTERM"] = "truecolor"
    with suppress(OSError):
        if all(os.get_terminal_size(1)):
            os.environ.pop("COLUMNS", None)
            os.environ.pop("LINES", None)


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


def terminal_is_utf8() -> bool:
    names = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_CTYPE", "LANG")]
    if sys.flags.utf8_mode and names[1] == "C.UTF-8":
        del names[1]  # Python itself sets this when it finds the C locale
    locale = next(filter(None, names), "utf8")
    return sys.platform == "win32" or is_served() or "utf8" in locale.lower().replace("-", "")


def shows_emoji() -> bool:
    return terminal_is_utf8() and os.environ.get("TERM") not in ("linux", "dumb")
