"""Setting up the system's sshd in a host's folder, and running it."""

import errno
import grp
import os
import pwd
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..storage.folders import make_private
from ..storage.text import InputError, cause_of, printable, write_atomically
from .host_folder import HostFolder
from .limits import Limits, limits_toml, read_limits

GUEST = (sys.executable, "-I", "-X", "utf8", "-m", "tiltmaze_tui.cli.guest")
# Each is left out where sshd does not know it. They came with OpenSSH 9.2 and 9.8.
# Penalties would block a whole classroom for one pupil's mistyped logins.
_NEWER = ("UnusedConnectionTimeout 60", "PerSourcePenalties no")
_ECHO = "/bin/echo"  # not resolved, since BusyBox goes by the name that it is called by
_PLAIN_PATH = re.compile(r"[\w ./+@,=~-]+")  # which means the same to sshd and to any shell


def _program(name: str, package: str) -> str:
    found = shutil.which(name, path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin", "/usr/local/sbin"]))
    if found is None:
        raise InputError(f"{name} was not found; install OpenSSH, on Debian with: apt-get install {package}")
    return os.path.abspath(found)


def _group_needed_for_a_pty() -> int | None:
    """sshd gives each pty to the group tty, which takes membership unless the system has already done so."""
    with suppress(KeyError):
        group, ends = grp.getgrnam("tty").gr_gid, os.openpty()
        given = os.fstat(ends[1]).st_gid == group
        for end in ends:
            os.close(end)
        return None if given else group
    return None


def account_for(name: str | None) -> pwd.struct_passwd:
    if os.geteuid() == 0 and name is None:
        raise InputError("guests never run as root; add --user NAME, with an unprivileged account")
    try:
        account = pwd.getpwuid(os.geteuid()) if name is None else pwd.getpwnam(name)
    except KeyError:
        raise InputError(
            f"there is no account {name}; make one with: useradd --system --shell /bin/sh --home-dir / {name}"
        ) from None
    if account.pw_uid == 0 or account.pw_gid == 0:
        raise InputError(f"{account.pw_name} is privileged; give --user an unprivileged account")
    if os.geteuid() not in (0, account.pw_uid):
        raise InputError(f"only root can host as another account; leave out --user, or run this as {name}")
    if Path(account.pw_shell).name in ("nologin", "false") or not os.access(account.pw_shell or "/bin/sh", os.X_OK):
        raise InputError(
            f"sshd starts the game through the account's shell, and {account.pw_name} has none; "
            f"use another account, or run: usermod --shell /bin/sh {account.pw_name}"
        )
    return account


def advice_on(account: pwd.struct_passwd) -> str:
    """What will not stop the host, but will trouble its guests."""
    if os.access(account.pw_dir, os.X_OK):
        return ""
    mend = f"usermod --home / {account.pw_name}"
    return f'{account.pw_name} has no home folder, so each login begins with "Could not chdir". As root, run: {mend}'


def become(uid: int, gid: int) -> None:
    """For good. Not even sshd runs as root."""
    if os.geteuid() == 0 and uid != 0:
        os.setgroups([group] if (group := _group_needed_for_a_pty()) else [])
        os.setgid(gid)
        os.setuid(uid)


def login(account: str, address: str, port: int) -> str:
    everywhere = address in ("0.0.0.0", "::")
    return f"{f'-p {port} ' if port != 22 else ''}{account}@{os.uname().nodename if everywhere else address}"


def _configuration(host_folder: HostFolder, account: str, address: str, port: int) -> list[str]:
    folder = host_folder.folder
    return [
        "# Written by `tiltmaze host` at each start.",
        f"ListenAddress {f'[{address}]' if ':' in address else address}:{port}",
        f'HostKey "{folder}/host_key"',
        f'Banner "{folder}/banner"',
        "PidFile none",
        f"AllowUsers {account}",
        "# Any key gets in, and the game learns which.",
        "AuthenticationMethods publickey",
        "AuthorizedKeysFile none",
        f"AuthorizedKeysCommand {_ECHO} restrict,pty %t %k",
        f"AuthorizedKeysCommandUser {account}",
        "ExposeAuthInfo yes",
        "# Nothing but the game. There is no Subsystem and no AcceptEnv.",
        f"ForceCommand exec {shlex.join([*GUEST, str(folder)])}",
        f'SetEnv "HOME={folder}/guests"',
        *("DisableForwarding yes", "PermitTunnel no", "PermitUserRC no", "PermitUserEnvironment no", "MaxSessions 1"),
        *("UsePAM no", "PrintMotd no", "PrintLastLog no"),
        "# Time to hear the host key's fingerprint read aloud. A silent link is given up after 80 seconds.",
        *("LoginGraceTime 180", "ClientAliveInterval 20", "ClientAliveCountMax 3"),
        f"MaxStartups {host_folder.limits.games + 10}",
    ]


def prepare(host_folder: HostFolder, account: pwd.struct_passwd, address: str, port: int) -> list[str]:
    """Becomes the account, writes the folder, and gives the command that starts sshd."""
    sshd, keygen, folder = (
        _program("sshd", "openssh-server"),
        _program("ssh-keygen", "openssh-client"),
        host_folder.folder,
    )
    for path in (folder, Path(sys.executable)):
        if not _PLAIN_PATH.fullmatch(str(path)):
            raise InputError(f"sshd's configuration cannot hold the path {path}; use letters, digits and spaces")
    if not re.fullmatch(r"[\w.:-]+", address):
        raise InputError("--listen must be an address, such as 0.0.0.0")
    try:
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(0o700)
        if os.geteuid() == 0 and not any(folder.iterdir()):
            os.chown(folder, account.pw_uid, account.pw_gid)
        become(account.pw_uid, account.pw_gid)
        for part in (host_folder.guests, host_folder.packs):
            make_private(part)
        if not (limits := folder / "limits.toml").exists():
            write_atomically(limits, limits_toml(Limits()))
        read_limits(limits)  # at the start a fault in it is an error
        write_atomically(folder / "banner", _banner(login(account.pw_name, address, port)))
    except OSError as error:
        advice = (
            f"; give it to that account with: chown -R {account.pw_name} {folder}"
            if error.errno == errno.EACCES
            else ""
        )
        raise InputError(f"{account.pw_name} cannot use {folder}: {cause_of(error)}{advice}") from None
    _require_what_guests_need(account.pw_name)
    if not (key := folder / "host_key").exists():
        subprocess.run([keygen, "-q", "-t", "ed25519", "-N", "", "-C", "tiltmaze", "-f", key], check=True)
    command = [sshd, "-D", "-e", "-f", str(folder / "sshd_config")]
    for known in reversed(range(len(_NEWER) + 1)):
        lines = [*_configuration(host_folder, account.pw_name, address, port), *_NEWER[:known]]
        write_atomically(folder / "sshd_config", "\n".join(lines) + "\n")
        if not (tested := subprocess.run([*command, "-t"], capture_output=True, text=True)).returncode:
            return command
    raise InputError(_explained(tested.stderr, folder, port))


def _banner(guest: str) -> str:
    """sshd shows it before any key is asked for, so it is the one way to reach a guest who has none."""
    return (
        f"Tiltmaze. With a screen reader, use plain mode: ssh -t {guest} plain\n"
        "With Orca, screen-reader in place of plain keeps the picture too.\n"
        "Any SSH key gets in. If you have none, make one with: ssh-keygen -t ed25519\n"
    )


def _require_what_guests_need(account: str) -> None:
    try:
        runs = not subprocess.run([*GUEST[:4], "-c", "import tiltmaze_tui.cli.guest"], capture_output=True).returncode
    except OSError:
        runs = False
    if not runs:
        raise InputError(f"{account} cannot run {sys.executable} with tiltmaze; install both where it can, as in /opt")
    if not os.access(_ECHO, os.X_OK) or subprocess.run([_ECHO, "key"], capture_output=True).stdout != b"key\n":
        raise InputError(f"sshd lets keys in through {_ECHO}, which does not work here; install coreutils")
    if _group_needed_for_a_pty() not in (None, os.getegid(), *os.getgroups()):
        raise InputError(f"sshd could give guests no terminal; as root, run: usermod --append --groups tty {account}")


def _explained(log: str, folder: Path, port: int) -> str:
    if "already in use" in log:
        return f"port {port} is in use; stop what is using it, or choose another with --port"
    if "Bind to port" in log and "Permission denied" in log:
        return f"port {port} needs privilege; choose one from 1024 up with --port"
    if "Cannot assign requested address" in log or "bad addr" in log:
        return "this machine does not have the address given to --listen; use one of its own, or 0.0.0.0 for all"
    if "host_key" in log or "no hostkeys" in log:
        return f"sshd will not use the host key; it must be this account's alone: chmod 600 {folder / 'host_key'}"
    return f"sshd would not start: {' '.join(log.split())[:300]}"


def serve(command: list[str], folder: Path, port: int, when_listening: Callable[[], None]) -> None:
    """Until it is interrupted. Games that are being played go on."""
    sshd, log = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, errors="replace"), ""
    assert sshd.stderr is not None
    # Its input ends when this process does, be it by kill -9. Otherwise sshd would serve on, and keep the port.
    guard = subprocess.Popen(["/bin/sh", "-c", f"read _; kill {sshd.pid}"], stdin=subprocess.PIPE)
    try:
        for line in sshd.stderr:
            if "Server listening" in log:
                print(printable(line), file=sys.stderr, flush=True)
            elif "Server listening" in (log := log + line):
                when_listening()
        raise InputError("sshd has stopped" if "Server listening" in log else _explained(log, folder, port))
    except KeyboardInterrupt:
        pass
    finally:
        guard.kill()
        guard.communicate()
        sshd.terminate()
        sshd.wait()
