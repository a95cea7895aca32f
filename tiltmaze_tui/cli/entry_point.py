"""The `tiltmaze` command: how it starts, and how it ends."""

import gc
import io
import os
import signal
import sys
import traceback
from typing import NoReturn

from ..game.levels.par import Unfinishable
from ..storage.folders import data_folder
from ..storage.runs.record_json import RecordRejected
from ..storage.text import InputError, printable
from ..terminal.detection import STOP_SIGNALS
from .command_group import tiltmaze

_YOUNG_OBJECTS = 20_000  # before a collection; starting and playing make many objects, and almost no cycles


def tune_the_collector() -> None:
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS)


def take_over_the_process() -> None:
    """Its collector, its streams and its signals."""
    tune_the_collector()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe the system's code page, which lacks most letters.
            piped = sys.platform == "win32" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if piped else None, errors="replace")
    # Leaving by an exception runs every clean-up: the run is saved and the terminal restored.
    for number in STOP_SIGNALS:
        if number != signal.SIGINT:
            signal.signal(number, _leave)


def main() -> None:
    take_over_the_process()
    try:
        try:
            tiltmaze(prog_name="tiltmaze")
        finally:
            if sys.stdout:
                sys.stdout.flush()  # now, while a reader that has gone can still be forgiven
    except KeyboardInterrupt:
        sys.exit(1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # the reader has gone, as `head` does
    except InputError as error:
        _fail(str(error), 1 if isinstance(error, RecordRejected | Unfinishable) else 2)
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
