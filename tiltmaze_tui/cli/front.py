"""Choosing a front end, and running a game in it."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING

from ..pages.game_router import GameRouter
from ..play.commands import Command
from ..play.game import Game
from ..play.settings import Settings
from ..play.surroundings import JSON, PIPE, PLAIN, SCREEN, Front, Surroundings
from ..play.terminal_ways import is_remote, is_served
from ..sound.voices import Voices
from ..storage.folders import data_folder, settings_path
from ..storage.runs.archive import Archive
from ..storage.text import LONGEST_LINE

if TYPE_CHECKING:
    from ..play.hosting import Host

FLAGS: dict[str, bool] = {}  # --plain and --speak, wherever on the command line they were given
PATIENCE_S = 0.04  # work that takes longer goes on aside, and says so
_YOUNG_OBJECTS = 20_000  # before a collection; play makes many tuples and almost no cycles
_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)]


def wants_plain(settings: Settings) -> bool:
    """The flag comes first, then the environment, then the saved setting."""
    if os.environ.get("TERM") == "dumb":
        return True
    if (flag := FLAGS.get("plain")) is not None:
        return flag
    variable = os.environ.get("TILTMAZE_PLAIN", "").strip().lower()
    return variable not in ("0", "false", "no", "off") if variable else bool(settings["plain"])


def choose_front(settings: Settings) -> Front:
    if is_served():
        return SCREEN
    if sys.stdin is None or not sys.stdin.isatty():
        return PIPE
    return PLAIN if wants_plain(settings) or not sys.stdout.isatty() else SCREEN


def voices_here() -> Voices:
    # Over SSH the sound would come out of the wrong machine.
    return Voices(tones=not is_remote(), speech=bool(FLAGS.get("speak")))


def launch(
    start: Callable[[Surroundings], Game],
    as_json: bool = False,
    first: Command | None = None,
    archive: Archive | None = None,
    host: "Host | None" = None,
) -> None:
    settings = Settings(settings_path())
    front = JSON if as_json else choose_front(settings)
    around = Surroundings(
        archive or Archive(data_folder()),
        settings,
        front,
        host=host,
        remote=is_remote(),
        speaks=bool(FLAGS.get("speak")),
    )
    around.patience_s = PATIENCE_S if front.keys else None
    voices = voices_here()
    with ExitStack() as leaving, suppress(KeyboardInterrupt):
        leaving.callback(voices.close)
        leaving.callback(around.archive.close)
        router = GameRouter(start(around))
        leaving.callback(_finish, router.game)
        if first:
            router.obey(first)
        if not front.draws:
            gc.freeze()
            gc.set_threshold(_YOUNG_OBJECTS)
            gc.enable()
        if not front.keys:
            from ..plain import piped

            (piped.play_json if as_json else piped.play_lines)(router, _lines(), partial(_write, voices))
        elif not front.draws:
            from ..plain.terminal import play_keys

            play_keys(router, voices)
        else:
            from ..tui.app import GameApp

            GameApp(router, voices).run_to_the_end()


def _lines() -> Iterator[str]:
    """A line is cut at the limit."""
    while sys.stdin and (line := sys.stdin.readline(LONGEST_LINE)):
        rest = line
        while len(rest) == LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        yield line.replace("\ufeff", "")


def take_keys_from_the_terminal() -> None:
    """After standard input has been read as a file."""
    if sys.stdout.isatty() and sys.platform != "win32":
        with suppress(OSError), open("/dev/tty", "r+b", buffering=0) as terminal:
            os.dup2(terminal.fileno(), 0)


def _write(voices: Voices, text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()
    voices.speak(text)


def _finish(game: Game) -> None:
    handlers = {name: signal.signal(name, signal.SIG_IGN) for name in _STOPS}
    game.close()
    for name, handler in handlers.items():
        signal.signal(name, handler)
    if news := game.take_news():
        with suppress(OSError):
            print(news, file=sys.stderr)
