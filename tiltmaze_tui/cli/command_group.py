"""The `tiltmaze` command, and the commands under it."""

import click

from ..game.game import Game
from ..storage.levels.packs import SHIPPED
from ..storage.release import VERSION
from ..storage.text import printable, suggestion
from .commands.edit import edit
from .commands.host import host
from .commands.make_levels import convert, generate, share
from .commands.play import daily, endless, play
from .commands.runs import rules, runs
from .commands.solve_and_check import check, solve
from .launch import launch
from .options import front_options


@click.command("help")
@click.argument("names", nargs=-1, metavar="[COMMAND]")
@click.pass_context
def _help(context: click.Context, names: tuple[str, ...]) -> None:
    """Show this, or the help of a command."""
    root = context.find_root()
    root.command.main([*names, "--help"], root.info_name)


class _CommandGroup(click.Group):
    """Lists the commands in the order in which they were added, and suggests one for a mistyped name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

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

    Tiltmaze is a maze game for the terminal. With no command it takes up your newest unfinished run. With
    none it opens Classic, or the home screen once you have finished Classic.
    """
    if context.invoked_subcommand is None:
        launch(Game.where_left)


for _command in (play, daily, endless, solve, check, runs, rules, generate, edit, share, convert, host, _help):
    tiltmaze.add_command(_command)
