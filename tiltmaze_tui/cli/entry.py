"""The `tiltmaze` command: its commands, and how it ends."""

import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

import click

from ..play.courses import Unfinishable
from ..play.game import Game
from ..storage.documents import Rejected
from ..storage.folders import data_folder
from ..storage.text import InputError, printable
from .front import front_options, launch

_MODULES = {
    **dict.fromkeys(("play", "daily"), "playing"),
    **dict.fromkeys(("solve", "check"), "levels"),
    **dict.fromkeys(("runs", "rules"), "runs"),
    **dict.fromkeys(("generate", "edit", "share"), "workshop"),
}


class _Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = import_module(f".{_MODULES[cmd_name]}", __package__) if cmd_name in _MODULES else None
        return getattr(module, cmd_name, None)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@front_options
@click.version_option(package_name="tiltmaze", prog_name="tiltmaze")
@click.pass_context
def tiltmaze(context: click.Context) -> None:
    """With a screen reader, use --plain, or set TILTMAZE_PLAIN=1, or choose plain mode in Settings, where
    its sentences can also be made brief or full.

    Tiltmaze is a maze game for the terminal. With no command it takes up your newest unfinished run, or
    opens Classic.
    """
    if context.invoked_subcommand is None:
        launch(Game.where_left)
    elif context.invoked_subcommand != "play":
        gc.enable()


def run() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # Leaving by an exception runs every clean-up: the run is saved and the terminal restored.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), _leave)
    try:
        tiltmaze(prog_name="tiltmaze")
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
    raise SystemExit(0)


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
    click.echo(f"tiltmaze: {printable(message)}" + ("" if message.endswith(("?", ".")) else "."), err=True)
    sys.exit(status)
