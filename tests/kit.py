"""What many tests need."""

import base64
import json
import re
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from pathlib import Path

from tests.e2e.terminal import environment
from tests.oracle.classic import ROUTES
from tiltmaze_tui.analysis.maze_solver import solution_of
from tiltmaze_tui.analysis.solver import solve
from tiltmaze_tui.control.controller import Controller
from tiltmaze_tui.editor import edits
from tiltmaze_tui.engine.inputs import Input
from tiltmaze_tui.engine.level import Pack
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import start, tick
from tiltmaze_tui.engine.traps import TRAPS
from tiltmaze_tui.game.clock import Clock
from tiltmaze_tui.game.game import Game
from tiltmaze_tui.game.input.command_table import parse
from tiltmaze_tui.game.input.commands import OpenPlaylist
from tiltmaze_tui.game.levels.playlists import Playlist
from tiltmaze_tui.plain.piped import play_json
from tiltmaze_tui.records.places import PackLevel
from tiltmaze_tui.storage.levels.level_tables import level_from
from tiltmaze_tui.storage.levels.packs import load_pack
from tiltmaze_tui.storage.text import InputError

ROOT = Path(__file__).parent.parent
WHOLE_GAME = [word for route in ROUTES for word in route]
TRIALS = {level.traps[0].kind: level for level in load_pack("trials").levels}
PUZZLES = load_pack("puzzles").levels
# The two packs of puzzles of release 1.2.1, whose rooms many tests play.
OLD_PACK, OTHER_OLD_PACK = (str(ROOT / f"tests/golden/puzzles-{number}.toml") for number in (1, 2))
OLD_PUZZLES, OTHER_OLD_PUZZLES = load_pack(OLD_PACK).levels, load_pack(OTHER_OLD_PACK).levels
SHIPPED_ROOMS = [*TRIALS.values(), *load_pack("traps").levels, *PUZZLES]


class FakeClock(Clock):
    def __init__(self):
        self.now = 0.0

    def ms(self):
        return self.now

    def utc(self):
        return datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(milliseconds=self.now)


def set_clock(clock, day, hour=19):
    """To a local time."""
    clock.now += (datetime.combine(day, time(hour)).astimezone() - clock.utc()) / timedelta(milliseconds=1)


class Sitting:
    """A controller and its game, with short ways to what tests look at, and commands given as words."""

    playback = property(lambda self: getattr(self.mode, "playback", None))

    def __init__(self, game_or_controller):
        is_a_game = isinstance(game_or_controller, Game)
        self.__dict__["controller"] = Controller(game_or_controller) if is_a_game else game_or_controller

    def __getattr__(self, name):
        owners = self.controller, self.controller.game, self.controller.page_input
        return getattr(next((owner for owner in owners if hasattr(owner, name)), self.controller), name)

    def __setattr__(self, name, value):
        setattr(self.controller, name, value)

    def obey(self, command, repeat=False):
        self.controller.obey(parse(command) if isinstance(command, str) else command, repeat)

    def open(self, playlist):
        self.obey(OpenPlaylist(playlist))


def obey(game, *commands, every_ms=0):
    for command in commands:
        game.context.clock.now += every_ms
        game.obey(command)
    return game.said.text


def pass_time(game, milliseconds):
    """As a front end does it: the clock is let act on every tick."""
    for _ in range(milliseconds // 20):
        game.context.clock.now += 20
        game.advance_clock()


def maze_words(game, follow):
    """The words heard along the shortest way through a maze, by single steps or by following corridors."""
    words = 0
    while (view := game.view()).status == "playing":
        words += len(obey(game, "follow " * follow + solution_of(view.ground).first_step(view.ball).word).split())
    return words


def stored(game):
    game.context.store.saver.flush()
    return list(game.context.store.documents())


def contains(today, then):
    """Later releases may add keys, but change none."""
    if isinstance(then, dict):
        return all(key in today and contains(today[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(today) == len(then) and all(map(contains, today, then))
    return today == then


def json_objects(game, lines):
    printed = []
    play_json(game, lines, printed.append)
    return [json.loads(line) for line in printed]


def room(rows, *traps, **keys):
    tables = [{"warning_ms": 600} | trap for trap in traps]
    return level_from({"map": rows.split(), "trap": tables, **keys}, 1)


def playlist_of(*levels):
    return Playlist(PackLevel(), Pack("Test", levels))


def by_turns(script):
    return "".join(key + "_" * 9 for key in script)


def states_of(level, inputs):
    """The state before the first tick and after each."""
    states = [start(Room.of(level))]
    for key in inputs:
        states.append(tick(states[-1], Input(key))[0])
    return states


def tiltmaze(*arguments, lines=(), options=None, **variables):
    command = [sys.executable, "-m", "tiltmaze_tui", *map(str, arguments)]
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(
        command,
        input=text,
        capture_output=True,
        encoding="utf-8",
        env=environment(**variables),
        cwd=ROOT,
        timeout=60,
        **(options or {}),
    )


def jumble(stream):
    """A room of traps thrown together, as no author would."""
    level = edits.blank_level("Jumble")
    for _ in range(6):
        with suppress(InputError):
            place = (1 + stream.below(5), 1 + stream.below(7))
            level = edits.paint(level, place, stream.pick("#O"))
            level, index = edits.add_part(
                level, stream.pick([*TRAPS, "gate"]), (2 + stream.below(3), 2 + stream.below(5))
            )
            level = edits.toggle_switch(level, index, (2 + stream.below(3), 1 + stream.below(3)))
            for _ in range(stream.below(4)):
                level = edits.turn(level, index)
    return level


def jumble_with_marbles(stream):
    level = jumble(stream)
    for _ in range(3):
        with suppress(InputError):
            level = edits.put_listed_piece(level, "marble", (1 + stream.below(5), 1 + stream.below(7)))
    return replace(level, jumps=stream.pick([None, 0, 2]))


def finish(game):
    return obey(game, *(key.word for key in solve(game.view().game, game.session.run.state.level)), every_ms=1)


def exported():
    return json.loads(tiltmaze("runs", "export").stdout)


def labels(controller):
    return [choice.label for choice in controller.pages.top.choices]


def choose(controller, *beginnings):
    for beginning in beginnings:
        controller.page_input.choose(
            next(index for index, label in enumerate(labels(controller)) if label.startswith(beginning))
        )


def copied(output):
    """What a terminal was last asked to put on its clipboard."""
    requests = re.findall(r"\x1b]52;c;([\w=+/]+)\a", output)
    return base64.b64decode(requests[-1]).decode() if requests else None
