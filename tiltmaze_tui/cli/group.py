"""The `tiltmaze` command, and the commands under it."""

import gc
from importlib import import_module

import click

from ..play.game import Game
from ..storage.levels.packs import SHIPPED
from ..storage.text import printable, suggestion
from .front import launch
from .options import front_options

_MODULES = {
    **dict.fromkeys(("play", "daily", "endless"), "playing"),
    **dict.fromkeys(("solve", "check"), "levels"),
    **dict.fromkeys(("runs", "rules"), "runs"),
    **dict.fromkeys(("generate", "edit", "share", "convert"), "workshop"),
    "host": "hosting",
}


@click.command("help")
@click.argument("names", nargs=-1, metavar="[COMMAND]")
@click.pass_context
def _help(context: click.Context, names: tuple[str, ...]) -> None:
    """Show this, or the help of a command."""
    root = context.find_root()
    root.command.main([*names, "--help"], root.info_name)


class _Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, "help"]

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known and not args[0].startswith("-") and not ctx.resilient_parsing:
            name = printable(args[0])[:40]
            advice = f"did you mean play {name}?" if name in SHIPPED else suggestion(name, known)
            raise click.UsageError(f"No such command {name!r}; {advice}", ctx)
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = import_module(f".{_MODULES[cmd_name]}", __package__) if cmd_name in _MODULES else None
        return _help if cmd_name == "help" else getattr(module, cmd_name, None)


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
