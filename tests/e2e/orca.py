"""The real Orca on a desktop of its own, and what it says."""

import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from tests.e2e.terminal import COMMAND, PATIENCE_S, environment

SYSTEM_PYTHON = "/usr/bin/python3"
_HOST = Path(__file__).with_name("vte_host.py")
_LOG_AT_ONCE = "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
_SPEECH = re.compile(r"SPEECH OUTPUT: '(?!mark \d)(.*?)' ?(?:voice=\w+)?(?:\[?\{|None)", re.DOTALL)
_KEYSYMS = {
    ";": "semicolon",
    "]": "bracketright",
    "\\": "backslash",
    ".": "period",
    "?": "question",
    "#": "numbersign",
    "tab": "Tab",
    "enter": "Return",
    "escape": "Escape",
} | {way: way.capitalize() for way in ("up", "down", "left", "right")}


def obstacle():
    """Why Orca cannot be run here, if it cannot."""
    for program in ("orca", "Xvfb", "xdotool", "dbus-daemon", "pgrep", SYSTEM_PYTHON):
        if not shutil.which(program):
            return f"{program} is not installed"
    if subprocess.run([SYSTEM_PYTHON, "-c", "import gi; gi.require_version('Vte', '2.91')"]).returncode:
        return "gir1.2-vte-2.91 is not installed"
    if subprocess.run(["pgrep", "-u", str(os.getuid()), "-x", "orca"], capture_output=True).stdout:
        return "Orca is already running, and a user can have only one"
    return None


@contextmanager
def running(*command, env, stop=signal.SIGKILL):
    """In a process group of its own, which takes in the services that D-Bus starts."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, env=env, stdin=pipe, stdout=pipe, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, stop)


class Orca(ExitStack):
    def __init__(self, home):
        super().__init__()
        self._home, self._marks = home, count()
        self._env = environment(
            HOME=home,
            XDG_RUNTIME_DIR=home,
            GSETTINGS_BACKEND="memory",
            # With no speech server to reach or start, Orca only logs what it would say.
            SPEECHD_CMD="/bin/false",
            SPEECHD_ADDRESS=f"unix_socket:{home}/absent",
        )

    def start(self):
        preferences = self._home / ".local/share/orca"
        preferences.mkdir(parents=True)
        (preferences / "orca-customizations.py").write_text(_LOG_AT_ONCE)
        log = self._home / "orca.log"
        log.touch()
        self._log, self._unread = self.enter_context(log.open(errors="replace")), ""
        # Xvfb is given the chance to remove its socket.
        display = self._start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", stop=signal.SIGTERM)
        self._env["DISPLAY"] = f":{display.stdout.readline().strip()}"
        bus = self._start("dbus-daemon", "--session", "--print-address", f"--address=unix:dir={self._home}")
        self._env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        self._orca = self._start("orca", "--disable", "braille", "--debug-file", log)
        self._read_to("ORCA: Starting registry")

    def _start(self, *command, **options):
        return self.enter_context(running(*command, env=self._env, **options))

    def _read_to(self, pattern):
        deadline = time.monotonic() + PATIENCE_S
        while not (match := re.search(pattern, self._unread)):
            assert self._orca.poll() is None, f"Orca has ended: {self._orca.stdout.read()}"
            assert time.monotonic() < deadline, f"waited in vain for {pattern!r}:\n{self._unread[-4000:]}"
            time.sleep(0.005)
            self._unread += self._log.read()
        read, self._unread = self._unread[: match.end()], self._unread[match.end() :]
        return read

    def _speech(self, host):
        mark = f"mark {next(self._marks)}"
        print(mark, file=host.stdin, flush=True)
        return "\n".join(_SPEECH.findall(self._read_to(f"SPEECH OUTPUT: '{mark} is passed'")))

    def next_words(self):
        """Whatever it says next, with no mark."""
        return "".join(_SPEECH.findall(self._read_to(_SPEECH)))

    @contextmanager
    def playing(self, *arguments, home):
        """Opens the game in a window. Gives what Orca says of its start, and a way to press a key and listen."""

        def press(key):
            """Or with a width and a height in pixels, resize the window."""
            if isinstance(key, tuple):
                subprocess.run(["xdotool", "getwindowfocus", "windowsize", *map(str, key)], env=self._env, check=True)
                return self.next_words()
            keysym = "+".join(_KEYSYMS.get(part, part) for part in key.split("+"))
            subprocess.run(["xdotool", "key", "--delay", "0", keysym], env=self._env, check=True)
            return self._speech(host)

        command = (SYSTEM_PYTHON, "-I", _HOST, COMMAND, *map(str, arguments))
        with running(*command, env=self._env | {"TILTMAZE_HOME": str(home)}) as host:
            self._read_to(r"(?s)Changing locusOfFocus from [^\n]* to \[terminal.*?TOTAL PROCESSING TIME")
            # As in a shell, where Orca takes what follows Enter for a command's output.
            subprocess.run(["xdotool", "key", "Return"], env=self._env, check=True)
            self._read_to("SPEECH OUTPUT: 'return")
            yield self._speech(host), press
            host.stdin.close()
            host.wait(PATIENCE_S)
