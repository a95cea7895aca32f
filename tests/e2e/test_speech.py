"""--speak, against a real speech-dispatcher whose only voice writes to a file."""

import importlib.util
import os
import shutil
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from tests.e2e.terminal import PATIENCE_S, Terminal, environment

pytestmark = pytest.mark.skipif(not importlib.util.find_spec("prism"), reason="the speech extra is not installed")
either_front = pytest.mark.parametrize("front", ["--no-plain", "--plain"])


@pytest.fixture
def desktop(tmp_path_factory):
    """Variables that keep a program away from the user's own speech engine and screen reader."""
    home = tmp_path_factory.mktemp("desktop")  # short enough for a socket's path
    return {
        "HOME": home,
        "XDG_RUNTIME_DIR": home,
        "TILTMAZE_HOME": home / "game",
        "SPEECHD_ADDRESS": f"unix_socket:{home}/socket",
        "SPEECHD_CMD": "/bin/false",
        "DBUS_SESSION_BUS_ADDRESS": f"unix:path={home}/absent",
    }


class Engine:
    def __init__(self, desktop):
        home = desktop["HOME"]
        self._spoken = home / "spoken"
        self._spoken.touch()
        (home / ".libao").write_text("default_driver=null\n")
        (home / "scribe.conf").write_text(f"""
            GenericExecuteSynth "printf '%s ' \\'$DATA\\' >> {self._spoken}"
            AddVoice "en" "MALE1" "scribe"
        """)
        (home / "speechd.conf").write_text(f"""
            AudioOutputMethod "libao"
            AddModule "scribe" "sd_generic" "{home}/scribe.conf"
            DefaultModule scribe
        """)
        places = ("-C", home, "-L", home, "-P", home / "pid", "-c", "unix_socket", "-S", home / "socket")
        command = ("speech-dispatcher", "--run-single", "--timeout", "0", *places)
        self.process = subprocess.Popen(command, env=environment(**desktop), start_new_session=True)

    def spoken(self):
        return " ".join(self._spoken.read_text().split())

    def stop(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@pytest.fixture
def engine(desktop):
    if not shutil.which("speech-dispatcher"):
        pytest.skip("speech-dispatcher is not installed")
    engine = Engine(desktop)
    try:
        deadline = time.monotonic() + PATIENCE_S
        while not (desktop["HOME"] / "socket").exists():
            assert engine.process.poll() is None and time.monotonic() < deadline, "speech-dispatcher did not start"
            time.sleep(0.01)
        yield engine
    finally:
        engine.stop()


def hear(terminal, engine, words):
    terminal.until(lambda: words in engine.spoken(), f"{words!r} to be spoken")


@either_front
def test_sentences_reach_the_speech_engine(desktop, engine, front):
    with Terminal("--speak", front, **desktop) as terminal:
        hear(terminal, engine, "Level 1 of 5, The Garden Path.")
        terminal.expect("Level 1 of 5")
        terminal.tilt(["right"])
        hear(terminal, engine, "Row 5, column 2. Open up, left, right.")
        terminal.send("m")
        hear(terminal, engine, "Menu.")
        terminal.tilt(["down"])
        hear(terminal, engine, "Restart")
        terminal.send("q")
        assert terminal.ended() == 0


@pytest.mark.slow
@either_front
def test_the_game_outlives_its_engine(desktop, engine, front):
    with Terminal("--speak", front, **desktop) as terminal:
        hear(terminal, engine, "Level 1 of 5")
        terminal.expect("Level 1 of 5")
        engine.stop()
        for column in (2, 3, 4):
            terminal.tilt(["right"])
            terminal.expect(f"Row 5, column {column}")
        terminal.send("q")
        assert terminal.ended() == 0
        assert terminal.is_restored()


@either_front
def test_with_no_engine_the_cause_is_named(desktop, front):
    with Terminal("--speak", front, **desktop) as terminal:
        assert terminal.ended() == 2
        assert terminal.output.decode().strip() == "tiltmaze: --speak found no screen reader or speech engine running."
