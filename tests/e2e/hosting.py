"""A real host on the loopback address, and guests with keys of their own."""

import grp
import os
import pwd
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.e2e.terminal import Terminal, environment
from tests.kit import ROOT

ACCOUNT = "tiltmaze-test"


def make_sshds_folder():
    """Root's sshd refuses to run without it, and a new machine has none."""
    if os.geteuid() == 0:
        Path("/run/sshd").mkdir(mode=0o755, exist_ok=True)


def why_it_cannot_be_tried():
    if not (shutil.which("sshd", path="/usr/sbin:/usr/local/sbin") and shutil.which("ssh")):
        return "OpenSSH is not installed"
    if os.geteuid() == 0:
        return "" if Path("/usr/bin/python{}.{}".format(*sys.version_info)).exists() else "needs the system's Python"
    return "" if grp.getgrnam("tty").gr_gid in os.getgroups() else "needs root, or the group tty"


def _useradd_of_the_docs():
    return re.search(r"(?m)^(useradd .*) play$", (ROOT / "docs/hosting.md").read_text())[1].split()


@contextmanager
def installation():
    """A folder that the hosting account can read, the command of a tiltmaze that it can run, and its flags.

    Root's own Python is often in a folder that only root may enter, so root gets a copy on the system's Python,
    and an account that lasts as long as this does.
    """
    with tempfile.TemporaryDirectory() as name:
        (place := Path(name)).chmod(0o755)
        if os.geteuid() != 0:
            yield place, [sys.executable, "-m", "tiltmaze_tui"], []
            return
        python = "python{}.{}".format(*sys.version_info)
        subprocess.run([f"/usr/bin/{python}", "-m", "venv", "--without-pip", place / "venv"], check=True)
        packages = place / "venv/lib" / python / "site-packages"
        subprocess.run(["cp", "-r", f"{sysconfig.get_path('purelib')}/.", packages], check=True)
        for link in packages.glob("*.pth"):
            link.unlink()
        for part, to in (("tiltmaze_tui", ""), ("levels", "tiltmaze_tui"), ("styles", "tiltmaze_tui")):
            shutil.copytree(ROOT / part, packages / to / part)
        subprocess.run([place / "venv/bin/python", "-m", "compileall", "-q", packages / "tiltmaze_tui"], check=True)
        subprocess.run([*_useradd_of_the_docs(), ACCOUNT], capture_output=True)
        try:
            yield place, [place / "venv/bin/python", "-I", "-m", "tiltmaze_tui"], ["--user", ACCOUNT]
        finally:
            subprocess.run(["userdel", "--force", ACCOUNT], capture_output=True)


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class Host:
    def __init__(self, installed):
        place, self.command, self.flags = installed
        self.keys = Path(tempfile.mkdtemp(dir=place))
        self.keys.chmod(0o755)
        self.folder, self.port = self.keys / "the house", spare_port()
        self.account = self.flags[1] if self.flags else pwd.getpwuid(os.geteuid()).pw_name

    def __enter__(self):
        with (self.keys / "log").open("w") as log:
            self.process = subprocess.Popen(
                self.hosting(), stdout=subprocess.PIPE, stderr=log, env=environment(), text=True
            )
        self.line = self.process.stdout.readline()
        assert self.line, (self.keys / "log").read_text()
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def hosting(self, *more):
        return [*self.command, "host", self.folder, "--port", str(self.port), *self.flags, *more]

    def manage(self, *arguments):
        return subprocess.run(self.hosting(*arguments), capture_output=True, text=True, env=environment(), timeout=60)

    def limit(self, **limits):
        (self.folder / "limits.toml").write_text("".join(f"{key} = {value}\n" for key, value in limits.items()))

    def client(self, guest):
        """The command and options that log a guest in. One called None has no key."""
        if guest and not (self.keys / guest).exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.keys / guest], check=True)
        options = {
            "IdentityFile": self.keys / guest if guest else "none",
            "UserKnownHostsFile": self.keys / "known_hosts",
            "StrictHostKeyChecking": "accept-new",
            "KexAlgorithms": "curve25519-sha256",
            "Port": self.port,
            "User": self.account,
        } | dict.fromkeys(("BatchMode", "IdentitiesOnly"), "yes")
        return ["-F", "none", *(f"-o{key}={value}" for key, value in options.items())]

    def login(self, guest, *words, size=(120, 40), **variables):
        return Terminal("-tt", "127.0.0.1", *words, program=["ssh", *self.client(guest)], size=size, **variables)

    def send(self, guest, *words, lines=(), options=(), **variables):
        command = ["ssh", *self.client(guest), *options, "127.0.0.1", *words]
        text = "".join(f"{line}\n" for line in lines)
        return subprocess.run(
            command, input=text, capture_output=True, text=True, env=environment(**variables), timeout=60
        )

    def games(self):
        """The process ids of the guests' games."""
        found = subprocess.run(["pgrep", "-f", f"cli.guest {self.folder}"], capture_output=True, text=True)
        return list(map(int, found.stdout.split()))
