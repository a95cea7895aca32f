"""A locked database, a slow par and many packs hold up no key."""

import sqlite3
from contextlib import closing

import pytest

from tests.kit import choose, finish, labels, obey, playlist_of, room, stored
from tiltmaze_tui.game.sessions import par_search
from tiltmaze_tui.pages import pack_lists
from tiltmaze_tui.pages.page_text import page_lines
from tiltmaze_tui.storage.runs import run_store
from tiltmaze_tui.storage.runs.run_store import RunStore

ROOM = room("S..E *...", jumps=0)


def once_ready(game):
    while game.pages.waiting_for:
        game.advance_clock()
    return "\n".join(page_lines(game.pages.top))


@pytest.fixture
def locked(new_game, home, monkeypatch):
    """A game in which a puzzle is cleared, and whose database another program then locks."""
    monkeypatch.setattr(run_store, "_PATIENCE_S", 0.2)
    finish(game := new_game("puzzles", patience_s=0))
    stored(game)
    with closing(sqlite3.connect(home / "runs.sqlite3", isolation_level=None)) as rival:
        rival.execute("BEGIN EXCLUSIVE")
        game.rival = rival
        yield game


def test_home_reads_its_progress_in_a_few_queries(new_game, monkeypatch):
    finish(game := new_game("puzzles"))
    reads, real = [], RunStore._read
    monkeypatch.setattr(RunStore, "_read", lambda store, ask: reads.append(ask) or real(store, ask))
    obey(game, "home")
    assert "3 of 240 stars" in once_ready(game) and len(reads) < 12


def test_progress_reads_no_run_of_other_levels(new_game, monkeypatch):
    obey(game := new_game(), "hint")
    finish(game)
    obey(game, "puzzles")
    stored(game)
    read, real = [], run_store._totals_of
    monkeypatch.setattr(run_store, "_totals_of", lambda run: read.append(run) or real(run))
    obey(game, "history")
    assert "0 of 240 stars" in once_ready(game) and not read


@pytest.mark.parametrize("page", ["home", "puzzles", "history", "results", "past days"])
def test_a_lock_is_waited_for_beside_the_keys_and_is_shown_as_a_fault_and_never_as_zero(locked, page):
    obey(locked, page)
    assert locked.pages.waiting_for
    locked.press("escape")
    assert locked.pages.top is None
    obey(locked, page)
    shown = once_ready(locked)
    assert "another program has locked it" in shown and "0 of" not in shown and "streak" not in shown
    locked.rival.execute("ROLLBACK")
    obey(locked, page)
    assert "locked" not in once_ready(locked)


def test_play_goes_on_under_a_lock_and_calls_the_best_unknown(locked):
    obey(locked, "last room")
    assert "Best unknown" in obey(locked, "status")
    locked.rival.execute("ROLLBACK")
    assert locked.card().best == f"Best {locked.card().par}"


def test_the_board_comes_first_and_par_when_it_is_known(new_game, slowed):
    go, stopped = slowed(par_search, "par")
    game = new_game(playlist_of(ROOM), patience_s=0)
    obey(game, "right")
    assert (game.view().moves, game.card().par) == (1, None) and game.ms_until_due()
    go.set()
    while game.card().par is None:
        is_redrawn = game.advance_clock()
    assert is_redrawn and game.card().par == 3 and stopped.is_set()


def test_a_clear_that_comes_before_par_waits_for_its_stars(new_game, slowed):
    go, _ = slowed(par_search, "par")
    game = new_game(playlist_of(ROOM, ROOM), front="plain", patience_s=0)
    assert obey(game, "right", "right", "right").startswith("Cleared in 3 moves. Finding par...")
    go.set()
    while game.card().number == 1:
        game.advance_clock()
    assert game.said.text.startswith("Cleared in 3 moves, par 3: 3 stars.")


def test_a_pipe_waits_for_par_only_when_it_is_told(new_game, monkeypatch):
    searches = []
    monkeypatch.setattr(par_search, "par", lambda *asked: searches.append(asked) or 3)
    obey(game := new_game(playlist_of(ROOM), front="pipe"), "right")
    assert not searches and "Par 3" in obey(game, "status")


def test_make_reads_each_pack_once_and_beside_the_keys(new_game, home, slowed, monkeypatch):
    (home / "levels").mkdir(parents=True)
    for number in range(30):
        (home / "levels" / f"{number:02}.txt").write_text("S.E")
    go, _ = slowed(pack_lists, "load_pack")
    read, real = [], pack_lists.load_pack
    monkeypatch.setattr(pack_lists, "load_pack", lambda path: read.append(path) or real(path))
    obey(game := new_game(patience_s=0), "home")
    once_ready(game), choose(game, "Make")
    assert game.pages.waiting_for
    go.set()
    once_ready(game), choose(game, "More", "More"), game.press("escape")
    assert len(read) == 30 and labels(game)[0] == "Edit 05"
    (home / "levels" / "05.txt").write_text("Renamed\n\nS.E")
    game.pages.rebuild()
    assert "Edit Renamed" in once_ready(game) and len(read) == 31
