"""Choosing a front end, and running a game in it."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial

from ..control.activities import Activities
from ..control.controller import Controller
from ..game.context import JSON, PIPE, PLAIN, SCREEN, SPOKEN_SCREEN, Capabilities, GameContext
from ..game.game import Game
from ..game.host_interface import Host
from ..game.settings import Settings
from ..game.tasks import PATIENCE_S
from ..plain import piped
from ..sound.audio_output import AudioOutput
from ..storage.folders import data_folder, settings_path
from ..storage.runs.run_store import RunStore
from ..storage.text import LONGEST_LINE
from ..terminal.detection import STOP_SIGNALS, is_remote, is_served
from .front_ends import run_on_a_terminal

FLAGS: dict[str, bool] = {}  # --plain, --screen-reader and --speak, wherever on the command line they were given


def _asked_for(name: str) -> bool | None:
    """By its flag, or else by the environment. None if neither says."""
    if (flag := FLAGS.get(name)) is not None:
        return flag
    variable = os.environ.get(f"TILTMAZE_{name.upper()}", "").strip().lower()
    return variable not in ("0", "false", "no", "off") if variable else None


def _chosen_layout(settings: Settings) -> str:
    """ "plain", "screen_reader" or neither. A flag comes first, then the environment, then the saved settings."""
    names = ("plain", "screen_reader")
    flagged = [name for name in names if FLAGS.get(name)]
    asked = [name for name in names if _asked_for(name)]
    saved = [name for name in names if _asked_for(name) is None and settings[name]]
    return "plain" if os.environ.get("TERM") == "dumb" else next(iter(flagged + asked + saved), "")


def wants_sentences(settings: Settings) -> bool:
    """For what a command prints, in place of tables and moving bars."""
    return bool(_chosen_layout(settings))


def choose_front_end(settings: Settings) -> Capabilities:
    if is_served():
        return SCREEN
    if sys.stdin is None or not sys.stdin.isatty():
        return PIPE
    if _chosen_layout(settings) == "plain" or not sys.stdout.isatty():
        return PLAIN
    return SPOKEN_SCREEN if _chosen_layout(settings) else SCREEN


def audio_here() -> AudioOutput:
    # Over SSH the sound would come out of the wrong machine.
    return AudioOutput(tones=not is_remote(), speech=bool(FLAGS.get("speak")))


def launch(
    start: Callable[[GameContext], Controller],
    as_json: bool = False,
    store: RunStore | None = None,
    host: Host | None = None,
) -> None:
    settings = Settings(settings_path())
    capabilities = JSON if as_json else choose_front_end(settings)
    context = GameContext(
        store or RunStore(data_folder()),
        settings,
        capabilities,
        host=host,
        patience_s=PATIENCE_S if capabilities.keys else None,
        remote=is_remote(),
        speaks=bool(FLAGS.get("speak")),
    )
    audio = audio_here()
    context.news = audio.news
    with ExitStack() as leaving, suppress(KeyboardInterrupt):
        leaving.callback(audio.close)
        leaving.callback(context.store.close)
        controller = start(context)
        leaving.callback(_finish, controller.game)
        if not capabilities.keys:
            (piped.play_json if as_json else piped.play_lines)(controller, _lines(), partial(_write, audio))
        else:
            run_on_a_terminal(Activities(controller, settings, capabilities), audio)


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


def _write(audio: AudioOutput, text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()
    audio.speak(text)


def _finish(game: Game) -> None:
    handlers = {name: signal.signal(name, signal.SIG_IGN) for name in STOP_SIGNALS}
    game.close()
    for name, handler in handlers.items():
        signal.signal(name, handler)
    if news := game.take_news():
        with suppress(OSError):
            print(news, file=sys.stderr)
