"""The command that hosts the game for guests."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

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
@click.option("--remove", metavar="WHO", help="Delete a guest's profile and runs, and do not host.")
def host(folder: Path, port: int, listen: str, user: str | None, **management: Any) -> None:
    """Run the system's sshd in the foreground, with its key, its configuration and the guests' profiles in DIR."""
    if sys.platform == "win32":
        raise InputError("hosting needs a Unix system with OpenSSH")
    from ...host import sshd
    from ...host.host_folder import HostFolder
    from ...host.management import manage

    host_folder = HostFolder(folder)
    if any(management.values()):
        if not host_folder.guests.is_dir():
            raise InputError(f"{folder} is not a host's folder")
        owner = host_folder.guests.stat()
        sshd.become(owner.st_uid, owner.st_gid)
        for line in manage(host_folder, **management):
            click.echo(line)
        return
    account = sshd.account_for(user)
    line = f"Guests type: ssh {sshd.login(account.pw_name, listen, port)}"
    command, tell = sshd.prepare(host_folder, account, listen, port), partial(click.echo, err=True)
    if advice := sshd.advice_on(account):
        tell(advice)
    LimitsWatcher(host_folder.folder, tell).start()
    sshd.serve(command, host_folder.folder, port, lambda: click.echo(line))
