"""The `tiltmaze` command: how it starts, and how it ends."""

import io
import os
import signal
import sys
from typing import NoReturn

from ..play.courses import Unfinishable
from ..play.game import Game
from ..storage.folders import data_folder
from ..storage.runs.documents import Rejected
from ..storage.text import InputError, printable
from .front import FLAGS, launch


def _dispatch() -> None:
    # The two usual starts have nothing to parse, and importing click is an eighth of plain mode's start.
    if sys.argv[1:] in ([], ["--plain"]) and "_TILTMAZE_COMPLETE" not in os.environ:
        FLAGS.update(dict.fromkeys((flag.lstrip("-") for flag in sys.argv[1:]), True))
        launch(Game.where_left)
    else:
        from .group import tiltmaze

        tiltmaze(prog_name="tiltmaze")


def take_over_the_process() -> None:
    """Its streams and its signals."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe the system's code page, which lacks most letters.
            piped = sys.platform == "win32" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if piped else None, errors="replace")
    # Leaving by an exception runs every clean-up: the run is saved and the terminal restored.
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)


def run() -> None:
    take_over_the_process()
    try:
        try:
            _dispatch()
        finally:
            if sys.stdout:
                sys.stdout.flush()  # now, while a reader that has gone can still be forgiven
    except KeyboardInterrupt:
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the reader has gone, as `head` does
    except InputError as error:
        _fail(str(error), 1 if isinstance(error, Rejected | Unfinishable) else 2)
    except OSError as error:
        # Output has nowhere to go; keep Python from trying again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        _fail(f"{error.filename or 'output'}: {error.strerror or error}", 2)
    except Exception as error:
        _fail(f"stopped by a fault of its own, {type(error).__name__}: {error}. {_keep_report(error)}", 1)


def _leave(number: int, _frame: object) -> NoReturn:
    signal.signal(number, signal.SIG_IGN)  # a second one must not cut the saving short
    raise KeyboardInterrupt  # which a game takes as quitting, and any other command as failing


def _keep_report(error: Exception) -> str:
    import traceback

    path = data_folder() / "crash.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
    except OSError:
        return "No report could be written"
    return f"The details are in {path}"


def _fail(message: str, status: int) -> NoReturn:
    print(f"tiltmaze: {printable(message)}" + ("" if message.endswith(("?", ".")) else "."), file=sys.stderr)
    sys.exit(status)
