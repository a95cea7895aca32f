"""`tiltmaze host`, with a real sshd and ssh on the loopback address."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack
from datetime import timedelta
from itertools import product
from pathlib import Path

import pytest

import tiltmaze_tui as tilt
from tests.e2e.hosting import Host, installation, make_sshds_folder, spare_port, why_it_cannot_be_tried
from tests.e2e.terminal import environment
from tests.e2e.test_ssh import wait_for
from tests.kit import WHOLE_GAME, room
from tiltmaze_tui.analysis.solver import par_route
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.game.clock import Clock
from tiltmaze_tui.storage.levels.dailies import daily_pack
from tiltmaze_tui.storage.levels.share_codes import encode

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("host"),
    pytest.mark.skipif(bool(why_it_cannot_be_tried()), reason=why_it_cannot_be_tried()),
]


@pytest.fixture(scope="module")
def installed():
    with installation() as found:
        yield found


@pytest.fixture
def host(installed):
    with Host(installed) as running:
        yield running


def records(host, guest):
    return json.loads(host.send(guest, "export").stdout)


def way_to(host, guest, page, *labels):
    """The lines that open a page and then choose each label."""
    sent = [page]
    for label in labels:
        lines = host.send(guest, lines=sent).stdout.splitlines()
        sent.append(next(line.partition(".")[0] for line in reversed(lines) if label in line and line[0].isdigit()))
    return sent


def test_it_says_what_guests_type_and_listens_only_on_the_loopback(host):
    assert host.line == f"Guests type: ssh -p {host.port} {host.account}@127.0.0.1\n"
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines() if " 0A " in line]
    assert [address for address in listening if address.endswith(f":{host.port:04X}")] == [f"0100007F:{host.port:04X}"]


def test_guests_keep_their_own_progress_through_a_dropped_link(host):
    with host.login("ann") as ann, host.login("bob", "plain") as bob:
        ann.expect("BALL")
        bob.expect("use plain mode: ssh -t", "Plain mode. Level 1")
        assert {Path(f"/proc/{pid}").stat().st_uid for pid in host.games()} == {host.folder.stat().st_uid} != {0}
        ann.tilt(WHOLE_GAME[:10])
        bob.send("dx")
        ann.expect("Score 200", "Moves 2")
        bob.expect("Sound: off")
    wait_for(lambda: not host.games(), "the games to end")
    with host.login("ann") as ann:
        ann.expect("as you left it", "Score 200")
        assert "muted" not in ann.text
    assert [[run["valid_moves"] for run in records(host, guest)] for guest in ("ann", "bob", "cy")] == [[10], [1], []]
    with host.login("bob") as bob:
        bob.expect("muted", "Moves 1")


def with_two_more_moves(pack, route):
    for at, extra in product(range(len(route)), product(("up", "down", "left", "right"), repeat=2)):
        longer, state = [*route[:at], *extra, *route[at:]], tilt.new_game(pack)
        for word in longer[:-1]:
            state = tilt.step(state, word) if state.status == "playing" else state
        is_unfinished = state.status == "playing" and state.moves == len(longer) - 1
        if is_unfinished and tilt.step(state, longer[-1]).status == "completed":
            return longer
    raise AssertionError("no two moves can be added")


def test_guests_meet_on_the_table_and_the_host_can_remove_a_name_and_bar_a_key(host):
    today = Clock().today()
    pack = daily_pack(today)
    route = [key.word for key in par_route(pack.game, pack.levels[0])]
    best = len(route)
    host.send("bob", lines=["daily", *with_two_more_moves(pack, route), "table", "2", "[b]Bob\x1b"])
    host.send("cy", lines=["daily", "hint", "restart", *route])
    said = host.send("ann", lines=["daily", *route, "table", "2", "[B]bob", "Ann", "table"]).stdout
    assert "That name is taken" in said and "Watch" not in said.replace("Watch par (counts as a hint)", "")
    assert f"1. Ann (you): moves {best}\n2. [b]Bob: moves {best + 2}\n" in said
    with host.login("cy", size=(40, 20)) as cy:
        cy.expect("Continue")
        cy.send("\x1b")
        cy.expect("BALL")
        cy.send("\x1b[19~")
        cy.expect("1. Ann", "2. [b]Bob")
        assert "3." not in cy.text

    (entry,) = (table := host.folder / f"guests/tables/{today}").glob(f"{best + 2:09}_*")
    forged = entry.rename(entry.with_name("000000001" + entry.name[9:]))
    assert "Bob" not in host.send("ann", lines=["table"]).stdout
    forged.rename(entry)
    assert host.manage("--remove-name", "[b]bob").returncode == 0
    said = host.send("bob", lines=["table", "2", "[b]Bob"]).stdout
    assert "2. guest-" in said and "That name is taken" in said
    with host.login("ann") as ann:
        ann.expect("Continue")
        assert host.manage("--bar", "Ann").returncode == 0 and "Ann (barred)" in host.manage("--guests").stdout
        ann.expect("This key is barred")
    assert "This key is barred" in host.send("ann").stderr and "Ann" not in host.send("bob", lines=["table"]).stdout
    table.rename(table.with_name(str(today - timedelta(1))))
    assert "Nobody is on it" in host.send("cy", lines=["table", "3"]).stdout.rpartition("Best of")[2]


def test_a_guest_plays_the_hosts_packs_and_codes_and_learns_no_path(host):
    (host.folder / "packs/good.txt").write_text("Yard\n\nS.E")
    (host.folder / "packs/broken.txt").write_text("S..")
    packs, codes = (way_to(host, "ann", "home", "Classic", label) for label in ("packs", "Play a share code"))
    small, large = (
        encode(Pack("P", (level,)), level)
        for level in (room("SE"), room(" ".join(["S" + "." * 199, *["." * 200] * 98, "." * 199 + "E"])))
    )
    tries = [large, "/etc/passwd", str(host.folder / "packs/good.txt"), "'" * 25 + small, "'" * 5000 + small]
    lines = [*packs, "1", "right", "right", *(line for code in tries for line in (*codes, code, "back"))]
    done = host.send("ann", lines=[*lines, *codes, small, "right"])
    assert done.stdout.count("Score 200") == 2 and "this host allows 10000" in done.stdout
    assert done.stdout.count("cut short or mistyped") == 2 and done.stdout.count(". Row 1, column 1. Open right") == 4
    (database,) = host.folder.glob("guests/profiles/*/runs.sqlite3")
    database.chmod(0)
    faults = host.send("ann", lines=["right", "history", "campaign", "settings"]), host.send("ann", "export")
    assert "your profile" in faults[0].stdout and "the host has the details" in faults[1].stderr
    for result in (done, *faults):
        assert "house" not in result.stdout + result.stderr and "broken" not in result.stdout


def test_a_guest_with_no_key_is_told_how_to_make_one(host):
    done = host.send(None)
    assert done.returncode == 255 and "ssh-keygen -t ed25519" in done.stderr


@pytest.mark.parametrize(
    "words", ["id", "plain; id", "$(id)", "edit x", "play /etc/passwd", "plain --speak", "scp -f x"]
)
def test_no_shell_editor_file_or_argument(host, words):
    done = host.send("ann", words)
    assert (done.returncode, done.stdout) == (1, "") and "Only the game is here" in done.stderr


def test_no_sftp_forwarding_or_other_account(host):
    assert "subsystem request failed" in host.send("ann", "sftp", options=["-s"]).stderr
    assert (
        "Permission denied"
        in subprocess.run(
            ["ssh", "-l", "root", *host.client("ann"), "127.0.0.1"], capture_output=True, text=True
        ).stderr
    )
    with socket.create_server(("127.0.0.1", 0)) as ours:
        target = f"127.0.0.1:{ours.getsockname()[1]}"
        assert "administratively prohibited" in host.send("ann", options=["-W", target]).stderr
        backwards = ["-oExitOnForwardFailure=yes", "-R", f"127.0.0.1:{spare_port()}:{target}"]
        assert "remote port forwarding failed" in host.send("ann", options=backwards).stderr


def test_no_say_over_variables_or_an_agent(host, tmp_path):
    ours = {"TILTMAZE_HOME": host.keys, "PYTHONPATH": host.keys, "TEXTUAL_DRIVER": "x:y", "XDG_DATA_HOME": host.keys}
    with subprocess.Popen(["ssh-agent", "-D", "-a", host.keys / "agent"], stdout=subprocess.DEVNULL) as agent:
        sent = ["-A", "-oSetEnv=" + " ".join(f"{name}={value}" for name, value in ours.items())]
        command = ["ssh", *host.client("ann"), *sent, "127.0.0.1"]
        variables = environment(SSH_AUTH_SOCK=host.keys / "agent")
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables) as guest:
            assert b"Level 1" in guest.stdout.readline()
            given = subprocess.run(
                [
                    "setpriv",
                    *([f"--reuid={host.account}", "--clear-groups", f"--regid={host.account}"] * bool(host.flags)),
                    "cat",
                    f"/proc/{host.games()[0]}/environ",
                ],
                capture_output=True,
            ).stdout
            guest.stdin.close()
        agent.terminate()
    names = {pair.partition(b"=")[0].decode() for pair in given.split(b"\0")}
    assert "SSH_USER_AUTH" in names and names.isdisjoint({*ours, "SSH_AUTH_SOCK"})


def test_limits_on_games_and_profiles_turn_one_away_and_the_others_play_on(host):
    host.limit(games=2, games_for_a_key=1, profiles=2)
    with host.login("ann") as ann:
        ann.expect("BALL")
        assert "Your key has 1 game open" in host.send("ann").stderr
        with host.login("bob") as bob:
            bob.expect("BALL")
            assert "This host is full, with 2 games" in host.send("cy").stderr
            bob.send("d")
            bob.expect("Moves 1")
        wait_for(lambda: len(host.games()) == 1, "a game to end")
        assert "its limit of 2 profiles" in host.send("cy").stderr
        ann.send("d")
        ann.expect("Moves 1")


@pytest.mark.parametrize(
    ("limits", "words", "why"),
    [
        ({"idle_seconds": 4}, [], "No key came for 4 seconds"),
        # This one is met a second after the login, when a busy machine has not yet drawn the full screen.
        ({"memory_mb": 20}, ["plain"], "its limit of 20 MB of memory"),
        ({"processor_seconds": 3}, [], "its limit of 3 seconds of the processor"),
    ],
    ids=["idle", "memory", "processor"],
)
def test_a_game_that_meets_a_limit_is_saved_and_ended_with_the_reason(host, limits, words, why):
    host.limit(**limits)
    with host.login("ann", *words) as ann:
        ann.send("d")
        while "processor_seconds" in limits and why not in ann.text and ann.process.poll() is None:
            ann.send("ad" * 50)
            ann.read(0.05)
        ann.expect(why)
        assert ann.ended() == 1
    host.limit()
    assert records(host, "ann")


@pytest.mark.parametrize(
    ("limits", "why"), [({"profile_kb": 1}, "limit of 1 kb"), ({"disk_mb": 1}, "limit of 1 mb for all")], ids=str
)
def test_a_guest_whose_disk_is_full_is_told_and_plays_on(host, limits, why):
    host.send("ann", lines=["right"])
    (host.folder / "guests/ballast").write_bytes(bytes(2**21))
    host.limit(**limits)
    done = host.send("ann", lines=[*WHOLE_GAME, "results"])
    assert why in (done.stdout + done.stderr).lower() and "Score 1000" in done.stdout
    assert len(records(host, "ann")) == 1


def test_only_part_of_a_huge_window_is_used(host):
    with host.login("ann", size=(1000, 300)) as ann:
        ann.until(lambda: b"uses at most 240x80" in ann.output)
        ann.send("\x1b[48;2000;2000;0;0t" + "d")
        ann.expect("Moves 1")
        assert not any(line[240:].strip() for line in ann.lines) and not "".join(ann.lines[80:]).strip()


def test_what_stops_a_host_gets_a_sentence_saying_what_to_do(host):
    def refusal(*more, command=None):
        done = subprocess.run(
            command or host.hosting(*more), capture_output=True, text=True, env=environment(), timeout=60
        )
        assert done.returncode == 2 and done.stderr.count("\n") == 1, done.stderr
        return done.stderr

    assert "choose another with --port" in refusal()
    (host.folder / "host_key").chmod(0o644)
    assert "chmod 600" in refusal("--port", str(spare_port()))
    host.limit(game=1)
    assert "unknown key game; did you mean games?" in refusal()
    assert "there is no account" in refusal("--user", "nobody-at-all") and "is privileged" in refusal("--user", "root")
    script = "import shutil, sys; shutil.which = lambda *_, **__: None; from tiltmaze_tui.cli import main; main()"
    assert "apt-get install openssh-server" in refusal(
        command=[host.command[0], "-c", script, *host.hosting()[len(host.command) :]]
    )
    if os.geteuid() == 0:
        assert "add --user NAME" in refusal(command=[*host.command, "host", host.folder])
        assert "usermod --shell" in refusal("--user", "nobody")
        assert "chown -R" in refusal(command=[*host.command, "host", host.keys, *host.flags])


def test_a_new_connection_takes_over_from_a_silent_link_again_and_again(host):
    host.limit(games_for_a_key=1)
    with ExitStack() as links:
        for moves in range(1, 5):
            link = links.enter_context(host.login("ann"))
            link.expect(f"Moves {moves - 1}")
            link.tilt(WHOLE_GAME[moves - 1 : moves])
            link.expect(f"Moves {moves}")
            link.settle()
            wait_for(lambda: [run["valid_moves"] for run in records(host, "ann")] == [moves], "the save")  # noqa: B023
            link.process.send_signal(signal.SIGSTOP)
            assert b"chdir" not in link.output
        wait_for(lambda: len(host.games()) == 1, "the older games to end")


def test_sshd_waits_for_a_slow_guest_and_not_for_a_dead_link(host):
    sshd = shutil.which("sshd", path="/usr/sbin:/usr/local/sbin")
    make_sshds_folder()
    printed = subprocess.run(
        [sshd, "-T", "-f", host.folder / "sshd_config", "-h", own_key(host)], capture_output=True, text=True
    )
    settings = dict(line.split(" ", 1) for line in printed.stdout.splitlines())
    assert int(settings["logingracetime"]) >= 120 and settings.get("persourcepenalties", "no") == "no"
    assert int(settings["clientaliveinterval"]) * (int(settings["clientalivecountmax"]) + 1) <= 120
    assert settings["authorizedkeyscommand"].startswith("/bin/echo ")


def own_key(host):
    host.client("spare")
    return host.keys / "spare"


@pytest.mark.parametrize("fault", ["idle_second = 60", "games = ten"])
def test_a_fault_in_the_limits_is_told_to_the_host_and_the_last_good_ones_hold(host, fault):
    host.limit(profiles=1)
    wait_for(lambda: "profiles = 1 " in (host.folder / "guests/last-good-limits.toml").read_text(), "the host to look")
    (host.folder / "limits.toml").write_text(fault)
    wait_for(lambda: "limits.toml: " in (host.keys / "log").read_text(), "the host to be told")
    assert host.send("ann", lines=["right"]).returncode == 0 and "limit of 1 profile" in host.send("bob").stderr


def test_a_host_that_was_killed_can_be_started_again(host):
    host.process.kill()
    host.process.communicate()
    wait_for(lambda: host.send("ann").returncode == 255, "sshd to end")
    assert host.__enter__().send("ann").returncode == 0
