"""Plays Classic to 1,000 on screen with the given `tiltmaze` command, and opens the campaign."""

import sys

from tests.e2e.terminal import Terminal
from tests.oracle.classic import ROUTES

if __name__ == "__main__":
    with Terminal(program=sys.argv[1:]) as terminal:
        terminal.expect("BALL", "Score 0")
        terminal.tilt(word for route in ROUTES for word in route)
        terminal.expect("Score 1000")
        terminal.send("c\r")
        terminal.expect("Room 1 of", ", par ")
        terminal.send("q")
        sys.exit(terminal.ended())
