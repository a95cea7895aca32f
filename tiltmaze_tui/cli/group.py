"""The `tiltmaze` command, and the commands under it."""

import gc
from importlib import import_module

import click

from ..play.game import Game
from .front import launch
from .options import front_options

_MODULES = {
    **dict.fromkeys(("play", "daily", "endless"), "playing"),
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
