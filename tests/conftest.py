import os
import threading
import time

import pytest
from hypothesis import settings

from tests.kit import FakeClock, Sitting
from tiltmaze_tui.analysis import budget
from tiltmaze_tui.control.start import where_left
from tiltmaze_tui.game.context import JSON, PIPE, PLAIN, SCREEN, SPOKEN_SCREEN, GameContext
from tiltmaze_tui.game.game import Game
from tiltmaze_tui.game.levels.playlists import Playlist, open_playlist
from tiltmaze_tui.game.settings import Settings
from tiltmaze_tui.storage.runs.run_store import RunStore
from tiltmaze_tui.terminal import clipboard

FRONTS = {"screen": SCREEN, "plain": PLAIN, "pipe": PIPE, "json": JSON, "spoken": SPOKEN_SCREEN}

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("TILTMAZE_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are not allowed here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    monkeypatch.setenv("TILTMAZE_HOME", str(folder))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("TZ", "UTC")
    time.tzset()
    monkeypatch.setenv("LANG", "C.UTF-8")
    for name in ("NO_COLOR", "TILTMAZE_PLAIN", "TILTMAZE_SCREEN_READER", "LC_ALL", "LC_CTYPE", "TMUX", "STY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(clipboard, "_copy_on_this_machine", lambda _: False)  # not the developer's own
    return folder


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def new_game(home, clock):
    """Opens games on one data folder and one fake clock. With no source, as a bare `tiltmaze` would."""
    games = []

    def open_game(source="classic", level=1, front="screen", **options):
        context = GameContext(RunStore(home), Settings(home / "settings.toml"), FRONTS[front], clock, **options)
        if source is None:
            games.append(Sitting(where_left(context)))
        else:
            playlist = source if isinstance(source, Playlist) else open_playlist(str(source), level)
            games.append(Sitting(Game(context, playlist)))
        return games[-1]

    yield open_game
    for game in games:
        game.context.store.close()


@pytest.fixture
def slowed(monkeypatch):
    """Makes a function wait, as a search would, until the event is set or it is cancelled."""
    go, stopped = threading.Event(), threading.Event()

    def slow(owner, name):
        real = getattr(owner, name)

        def waiting(*arguments):
            try:
                while not go.wait(0.001):
                    budget.raise_if_cancelled()
                return real(*arguments)
            finally:
                stopped.set()

        monkeypatch.setattr(owner, name, waiting)
        return go, stopped

    yield slow
    go.set()


@pytest.fixture
def letters(home):
    """The board in the letters style."""
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text('board = "letters"\n')
