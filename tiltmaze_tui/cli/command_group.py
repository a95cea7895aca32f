"""The `tiltmaze` command, and the commands under it."""

from importlib import import_module

import click

from ..control.start import where_left
from ..storage.levels.packs import SHIPPED
from ..storage.release import VERSION
from ..storage.text import printable, suggestion
from .launch import launch
from .options import front_options

# The module in `commands` that holds each. Only the one that is asked for is loaded.
_MODULES = {
    "play": "play",
    "daily": "play",
    "endless": "play",
    "solve": "solve_and_check",
    "check": "solve_and_check",
    "runs": "runs",
    "rules": "runs",
    "generate": "make_levels",
    "edit": "edit",
    "share": "make_levels",
    "convert": "make_levels",
    "host": "host",
}


@click.command("help")
@click.argument("names", nargs=-1, metavar="[COMMAND]")
@click.pass_context
def _help(context: click.Context, names: tuple[str, ...]) -> None:
    """Show this, or the help of a command."""
    root = context.find_root()
    root.command.main([*names, "--help"], root.info_name)


class _CommandGroup(click.Group):
    """Lists the commands in our order, and suggests one for a mistyped name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES, "help"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return _help if cmd_name == "help" else None
        command: click.Command = getattr(import_module(f".commands.{_MODULES[cmd_name]}", __package__), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        known = self.list_commands(ctx)
        if args[0] not in known and not args[0].startswith("-") and not ctx.resilient_parsing:
            name = printable(args[0])[:40]
            advice = f"did you mean play {name}?" if name in SHIPPED else suggestion(name, known)
            raise click.UsageError(f"No such command {name!r}; {advice}", ctx)
        return super().resolve_command(ctx, args)


@click.group(cls=_CommandGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@front_options
@click.version_option(VERSION, prog_name="tiltmaze")
@click.pass_context
def tiltmaze(context: click.Context) -> None:
    """With Orca, use --screen-reader, which keeps the picture and speaks the status. With another screen reader or
    a braille display, use --plain, which only appends lines. Settings can make either the default.

    Tiltmaze is a maze game for the terminal. With no command it goes on with what you played last, if that is
    unfinished, and else opens the home screen. The very first start opens Classic.
    """
    if context.invoked_subcommand is None:
        launch(where_left)
