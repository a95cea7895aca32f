"""The game through Textual's web driver, as `textual serve` runs it."""

import json
import subprocess

import pyte

from tests.e2e.terminal import ARROWS, COMMAND, environment
from tests.kit import WHOLE_GAME, exported


def test_classic_is_finished_and_saved_through_the_web_driver():
    variables = environment(
        TEXTUAL_DRIVER="textual.drivers.web_driver:WebDriver", COLUMNS=80, ROWS=24, TERM=None, LANG=None
    )
    stream = pyte.ByteStream(screen := pyte.Screen(80, 24))
    with subprocess.Popen([COMMAND], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables) as game:

        def send(kind, data):
            game.stdin.write(kind + len(data).to_bytes(4) + data)
            game.stdin.flush()

        def expect(text):
            while text not in "".join(screen.display):
                kind, data = game.stdout.read(1), game.stdout.read(int.from_bytes(game.stdout.read(4)))
                assert kind in (b"D", b"M"), kind
                stream.feed(data if kind == b"D" else b"")

        assert game.stdout.readline() == b"__GANGLION__\n"
        expect("BALL")
        send(b"D", "".join(ARROWS[word] for word in WHOLE_GAME).encode())
        expect("Score 1000")
        send(b"M", json.dumps({"type": "quit"}).encode())
        game.communicate()
    assert game.returncode == 0 and [run["score"] for run in exported()] == [1000]
