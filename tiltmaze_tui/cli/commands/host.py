"""The command that hosts the game for guests."""

import sys
from functools import partial
from pathlib import Path

import click

from ...host.host_folder import HostFolder, fingerprint
from ...host.limits import LimitsWatcher
from ...storage.text import InputError


@click.command(short_help="Host the game for guests over SSH.")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(1, 65535), default=2222, show_default=True)
@click.option("--listen", metavar="ADDRESS", default="127.0.0.1", show_default=True, help="0.0.0.0 for every network.")
@click.option("--user", metavar="NAME", help="The unprivileged account that guests run as. Root must give one.")
@click.option("--guests", is_flag=True, help="List the guests' keys and names, and do not host.")
@click.option("--remove-name", metavar="WHO", help="Take a guest's name away for good, and do not host.")
@click.option("--bar", metavar="WHO", help="Bar the key of this name or fingerprint, and do not host.")
def host(
    folder: Path, port: int, listen: str, user: str | None, guests: bool, remove_name: str | None, bar: str | None
) -> None:
    """Run the system's sshd in the foreground, with its key, its configuration and the guests' profiles in DIR."""
    if sys.platform == "win32":
        raise InputError("hosting needs a Unix system with OpenSSH")
    from ...host import sshd

    host_folder = HostFolder(folder)
    if guests or remove_name or bar:
        if not host_folder.guests.is_dir():
            raise InputError(f"{folder} is not a host's folder")
        owner = host_folder.guests.stat()
        sshd.become(owner.st_uid, owner.st_gid)
        _manage(host_folder, guests, remove_name, bar)
        return
    account = sshd.account_for(user)
    line = f"Guests type: ssh {sshd.login(account.pw_name, listen, port)}"
    command, tell = sshd.prepare(host_folder, account, listen, port), partial(click.echo, err=True)
    if advice := sshd.advice_on(account):
        tell(advice)
    LimitsWatcher(host_folder.folder, tell).start()
    sshd.serve(command, host_folder.folder, port, lambda: click.echo(line))


def _manage(host_folder: HostFolder, guests: bool, remove_name: str | None, bar: str | None) -> None:
    if bar:
        click.echo(f"Barred {host_folder.bar(bar)}. To undo that, delete its line in {host_folder.barred}.")
    if remove_name:
        host_folder.remove_name(remove_name)
        click.echo("The name is removed, and cannot be taken again.")
    for profile in host_folder.every_profile() if guests else ():
        click.echo(
            f"{fingerprint(profile)} {host_folder.name_of(profile)}"
            + (" (barred)" if host_folder.is_barred(profile) else "")
        )
