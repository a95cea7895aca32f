"""A Windows Python under Wine. It shows our use of the console's API and of pipes, and nothing of Windows itself."""

import json
import os
import re
import subprocess

import pytest

from tests.e2e.terminal import ARROWS, Terminal, environment
from tests.kit import ROOT, TRIALS, WHOLE_GAME
from tiltmaze_tui.storage.levels.packs import recorded_routes

pytestmark = pytest.mark.wine

PLACE = os.environ.get("TILTMAZE_WINDOWS", "")
PROGRAM = ("wine", f"{PLACE}/python.exe", "-m", "tiltmaze_tui")
ROUTE = [key.word for key in recorded_routes()[TRIALS["spikes"].version]]


@pytest.fixture
def windows(home):
    def as_windows(path):
        return "Z:" + str(path).replace("/", "\\")

    variables = {"WINEPREFIX": f"{PLACE}/prefix", "WINEDEBUG": "-all", "PYTHONDONTWRITEBYTECODE": "1"}
    yield variables | {"PYTHONPATH": as_windows(ROOT), "TILTMAZE_HOME": as_windows(home)}
    subprocess.run(["wineserver", "-w"], env=environment(**variables), timeout=60)


def piped(windows, *arguments, data=b""):
    done = subprocess.run([*PROGRAM, *arguments], input=data, capture_output=True, env=environment(**windows))
    assert done.returncode == 0, done.stderr
    return done.stdout.decode("utf-8")


def test_classic_and_a_room_through_json_after_a_byte_order_mark(windows):
    printed = piped(windows, "play", "--json", data="\r\n".join(WHOLE_GAME).encode("utf-8-sig"))
    assert json.loads(printed.splitlines()[-1])["score"] == 1000
    printed = piped(windows, "play", "trials", "--json", data="\n".join(ROUTE).encode())
    assert json.loads(printed.splitlines()[-1])["score"] == 100
    assert [run["score"] for run in json.loads(piped(windows, "runs", "export"))] == [1000, 100]


def test_a_pipe_gets_utf_8(windows):
    pack = '[[level]]\nname = "Лабиринт"\nmap = "SE"'.encode()
    assert "Лабиринт" in piped(windows, "solve", "-", data=pack)


def hear(terminal, keys, words):
    start = len(terminal.output)
    terminal.send(keys)
    terminal.until(
        lambda: words in " ".join(re.sub(r"\x1b\[[?\d;]*\w", " ", terminal.output[start:].decode()).split()), words
    )


def test_classic_in_plain_mode_on_a_console(windows):
    with Terminal("--plain", program=PROGRAM, size=(200, 50), **windows) as terminal:
        hear(terminal, "", "Row 5")
        hear(terminal, "à", "No command on à")
        hear(terminal, "\x1b[5~", "Row 4:")
        hear(terminal, "".join(ARROWS[word] for word in WHOLE_GAME), "Score 1000")
        hear(terminal, "\x1b[15~", "Maze 1")
        hear(terminal, "q", "Goodbye")
        assert terminal.ended() == 0


def test_a_room_in_plain_mode_with_shift_for_a_jump(windows):
    assert any(word.startswith("jump") for word in ROUTE)
    keys = ARROWS | {f"jump {way}": arrow.replace("[", "[1;2") for way, arrow in ARROWS.items()} | {"wait": "."}
    with Terminal("play", "trials", "--plain", program=PROGRAM, size=(200, 50), **windows) as terminal:
        hear(terminal, "", "Room 1")
        hear(terminal, "".join(keys[word] for word in ROUTE), "3 stars")
        hear(terminal, "q", "Goodbye")
        assert terminal.ended() == 0


def test_the_window_title_is_given_back(windows):
    script = """
import ctypes
from tiltmaze_tui.terminal.detection import title_kept
kernel, title = ctypes.windll.kernel32, ctypes.create_unicode_buffer(99)
kernel.SetConsoleTitleW("before")
with title_kept():
    kernel.SetConsoleTitleW("during")
kernel.GetConsoleTitleW(title, 99)
print("it is", title.value)
"""
    with Terminal("-c", script, program=PROGRAM[:2], **windows) as terminal:
        hear(terminal, "", "it is before")


def test_damage_that_is_met_in_play_is_repaired_once(windows, home):
    script = """
from tiltmaze_tui.cli.launch import *
from tiltmaze_tui.control.start import where_left
from tiltmaze_tui.game.input.command_table import parse
store = RunStore(data_folder())
controller = where_left(GameContext(store, Settings(settings_path()), PLAIN))
game = controller.game
store.groups()  # the reader now has the file open
with store.path.open("r+b") as file:
    file.seek(24), file.write(b"next")  # its count of changes, so that no cache hides the damage
    file.seek(4096 * 7), file.write(bytes(4096))
said = []
for word in ("right", "left", "right"):
    controller.obey(parse(word))
    said.append(controller.said.text)
    store.saver.flush()
game.close()
print(*said, game.take_news())
"""
    piped(windows, "play", data=b"right")
    done = subprocess.run([*PROGRAM[:2], "-c", script], capture_output=True, env=environment(**windows), text=True)
    assert done.stdout.count("was damaged") == 1 and "Cannot save" not in done.stdout, done.stdout + done.stderr
    assert len(list(home.glob("*damaged*"))) == 1 and len(json.loads(piped(windows, "runs", "export"))) == 2


def test_ctrl_break_saves_the_run(windows):
    script = """
import signal, sys, threading
from tiltmaze_tui.cli import main
from tiltmaze_tui.storage.runs import saver
saver._BATCH_S, offer = 1000, saver.BackgroundSaver.offer
def offer_and_break(self, draft):
    saver.BackgroundSaver.offer = offer
    offer(self, draft)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGBREAK]).start()
saver.BackgroundSaver.offer, sys.argv = offer_and_break, ["tiltmaze", "--plain"]
main()
"""
    with Terminal("-c", script, program=PROGRAM[:2], size=(200, 50), **windows) as terminal:
        hear(terminal, "", "Row 5")
        hear(terminal, "d", "column 2")
        assert terminal.ended() == 0
    assert [run["valid_moves"] for run in json.loads(piped(windows, "runs", "export"))] == [1]
