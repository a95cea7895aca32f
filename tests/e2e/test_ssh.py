"""The game through a real OpenSSH server on the loopback."""

import getpass
import grp
import json
import os
import shlex
import shutil
import signal
import socket
import subprocess
import time

import pytest

from tests.e2e.hosting import make_sshds_folder
from tests.e2e.terminal import COMMAND, PATIENCE_S, Terminal, environment
from tests.listeners import finish_mazes

SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
GRACE_S = 2  # for the game to end after its connection has

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (SSHD and shutil.which("ssh")), reason="OpenSSH is not installed"),
]


def wait_for(condition, what, patience_s=PATIENCE_S):
    deadline = time.monotonic() + patience_s
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)


def sshd_can_give_a_pty():
    """It hands each to the group tty, which takes privilege where /dev/pts is mounted without that group."""
    master, slave = os.openpty()
    try:
        os.fchown(slave, -1, grp.getgrnam("tty").gr_gid)
    except PermissionError:
        return False
    finally:
        os.close(master)
        os.close(slave)
    return True


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Starts a server that lets in one new key, and gives the command that logs in with it."""
    folder = tmp_path_factory.mktemp("sshd")
    for key in ("host", "player"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    (folder / "known_hosts").write_text(f"game {(folder / 'host.pub').read_text()}")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (folder / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey "{folder}/host"
        AuthorizedKeysFile "{folder}/player.pub"
        AllowUsers {getpass.getuser()}
        AuthenticationMethods publickey
        DisableForwarding yes
        PermitUserRC no
        PidFile none
        # The login shell then reads none of the user's own files.
        SetEnv "HOME={folder}"
        # The temporary folder lies in one that anybody may write to.
        StrictModes no
    """)
    (folder / "ssh_config").write_text(f"""
        HostName 127.0.0.1
        Port {port}
        HostKeyAlias game
        UserKnownHostsFile "{folder}/known_hosts"
        GlobalKnownHostsFile none
        IdentityFile "{folder}/player"
        IdentitiesOnly yes
        BatchMode yes
        # The default exchange is slower.
        KexAlgorithms curve25519-sha256
    """)
    make_sshds_folder()
    log = folder / "log"
    log.touch()
    with subprocess.Popen([SSHD, "-D", "-f", folder / "sshd_config", "-E", log]) as server:
        try:
            wait_for(lambda: "listening" in log.read_text() or server.poll() is not None, "the server")
            assert server.poll() is None, log.read_text()
            yield "ssh", "-F", str(folder / "ssh_config")
        finally:
            server.terminate()


class Account:
    """A player's logins, which share one TILTMAZE_HOME."""

    def __init__(self, client, folder):
        self._client, self._home, self._pid_file = client, folder / "home", folder / "pid"

    def login(self, *arguments, tty="-tt"):
        if tty == "-tt" and not sshd_can_give_a_pty():
            pytest.skip("sshd can give no pty here, unless the user is root or in the group tty")
        game = shlex.join(["env", f"TILTMAZE_HOME={self._home}", "LANG=C.UTF-8", COMMAND, *arguments])
        script = f"echo $$ > {shlex.quote(str(self._pid_file))}; exec {game}"
        return Terminal(tty, "game", shlex.join(["exec", "sh", "-c", script]), program=self._client)

    def is_playing(self):
        state = subprocess.run(["ps", "-o", "stat=", "-p", self._pid_file.read_text().strip()], capture_output=True)
        return state.stdout.strip()[:1] not in (b"", b"Z")

    def records(self):
        return json.loads(
            subprocess.check_output([COMMAND, "runs", "export"], env=environment(TILTMAZE_HOME=self._home))
        )

    def runs(self):
        return [(run["outcome"], run["score"], run["valid_moves"]) for run in self.records()]

    def close(self):
        if self._pid_file.exists():
            try:
                wait_for(lambda: not self.is_playing(), "the game to end")
            except AssertionError:
                os.kill(int(self._pid_file.read_text()), signal.SIGKILL)
                raise


@pytest.fixture
def account(client, tmp_path):
    account = Account(client, tmp_path)
    yield account
    account.close()


@pytest.fixture(scope="module")
def routes():
    solved = json.loads(subprocess.check_output([COMMAND, "solve", "classic", "--json"], env=environment()))
    return [level["route"] for level in solved["levels"]]


@pytest.fixture
def route(routes):
    return [word for level in routes for word in level]


@pytest.mark.parametrize("means", ["keys", "mouse"])
def test_classic_is_finished_on_screen(account, route, means):
    with account.login() as terminal:
        terminal.expect("Moves 0", "Up", "Down", "Left", "Right")
        if means == "keys":
            terminal.tilt(route)
        else:
            terminal.send("".join(terminal.click_bytes(word.capitalize()) for word in route))
        terminal.expect("Score 1000")
        terminal.send("q")
        assert terminal.ended() == 0
        assert terminal.is_restored()
    assert account.runs() == [("completed", 1000, len(route))]


def test_classic_is_finished_by_ear_with_no_terminal_at_the_far_end(account):
    def press(key):
        start = len(terminal.output)
        terminal.send(f"{key}\n")
        terminal.until(lambda: terminal.output.count(b"\n", start) == 2, "the echo and the reply")
        return terminal.output[start:].decode().splitlines()[1]

    with account.login(tty="-T") as terminal:
        terminal.until(lambda: terminal.output.endswith(b"\n"), "the opening")
        assert finish_mazes(press, terminal.output.decode()) == 1000
        terminal.send("\x04")
        assert terminal.ended() == 0
        assert b"\x1b" not in terminal.output
    assert [run[:2] for run in account.runs()] == [("completed", 1000)]


@pytest.mark.parametrize("flags", [(), ("--plain",)], ids=["screen", "plain"])
def test_a_dropped_connection_saves_the_run_for_the_next_login(account, routes, route, flags):
    played = len(routes[0]) + 2
    with account.login(*flags) as terminal:
        terminal.expect("Level 1 of 5")
        terminal.tilt(route[:played])
        terminal.send("i")
        terminal.expect("Level 2 of 5", "Moves 2")
        assert account.is_playing()
        terminal.process.kill()
        wait_for(lambda: not account.is_playing(), "the game to end", GRACE_S)
    assert account.runs() == [("incomplete", 200, played)]

    with account.login() as terminal:
        terminal.expect("It is as you left", "Level 2 of 5", "Moves 2")
        terminal.tilt(route[played:])
        terminal.expect("Score 1000")
        terminal.send("q")
        assert terminal.ended() == 0
    assert account.runs() == [("completed", 1000, len(route))]


def test_a_live_room_warns_of_lag_and_offers_turns(account):
    with account.login("play", "trials") as terminal:
        terminal.expect("lag eats into warnings. Press /", "to play by turns.")
        terminal.send("/")
        terminal.expect("By turns, from the start.")
        terminal.send(".")
        terminal.expect("[snick]")
        terminal.send("q")
        assert terminal.ended() == 0
    assert account.records()[-1]["conditions"]["pace"] == "turns"
