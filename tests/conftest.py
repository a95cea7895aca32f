import os
import time

import pytest
from hypothesis import settings

from tests.kit import FakeClock, Sitting
from tiltmaze_tui.play.courses import Course, open_course
from tiltmaze_tui.play.game import Game
from tiltmaze_tui.play.settings import Settings
from tiltmaze_tui.play.surroundings import JSON, PIPE, PLAIN, SCREEN, Surroundings
from tiltmaze_tui.storage.runs.archive import Archive

FRONTS = {"screen": SCREEN, "plain": PLAIN, "pipe": PIPE, "json": JSON}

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
    for name in ("NO_COLOR", "TILTMAZE_PLAIN", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def new_game(home, clock):
    """Opens games on one data folder and one fake clock. With no source, as a bare `tiltmaze` would."""
    games = []

    def open_game(source="classic", level=1, front="screen", **options):
        around = Surroundings(Archive(home), Settings(home / "settings.toml"), FRONTS[front], clock, **options)
        if source is None:
            games.append(Sitting(Game.where_left(around)))
        else:
            course = source if isinstance(source, Course) else open_course(str(source), level)
            games.append(Sitting(Game(around, course)))
        return games[-1]

    yield open_game
    for game in games:
        game.around.archive.close()
