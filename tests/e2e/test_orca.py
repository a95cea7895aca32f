"""The game played from nothing but what the real Orca says."""

import re
from contextlib import contextmanager

import pytest

from tests.e2e.orca import Orca, obstacle
from tests.kit import OLD_PACK, OLD_PUZZLES
from tests.listeners import finish_by_travel, finish_mazes, finish_room
from tests.piece_listener import PieceListener, position_in
from tests.puzzle_listener import finish_puzzle
from tiltmaze_tui.analysis.solver import par_route
from tiltmaze_tui.engine.rooms.room import Room
from tiltmaze_tui.engine.rooms.simulation import play_turn, start
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.storage.levels.packs import load_pack
from tiltmaze_tui.view.snapshot import view_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("orca")]  # a user can have only one Orca


@pytest.fixture(scope="module")
def orca(tmp_path_factory):
    if reason := obstacle():
        pytest.skip(reason)
    with Orca(tmp_path_factory.mktemp("orca")) as orca:
        orca.start()
        yield orca


def test_classic_is_finished_from_speech_alone(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path) as (opening, press):
        assert finish_mazes(press, opening) == 1000


@contextmanager
def on_the_full_screen(orca, *arguments, home):
    """Its keys give the whole of a long reply. Orca must never read out the board, nor say "blank"."""
    with orca.playing(*arguments, "--screen-reader", home=home) as (opening, press):

        def hear(key):
            speech = part = press(key)
            while "Press space for more." in part:
                part = press("space").removeprefix("space")
                speech = speech.replace("Press space for more.", "") + part
            assert not re.search("[▄▀]|blank|Restart +\n", speech), speech
            return " ".join(speech.split())

        assert not re.search("[▄▀]", opening)
        yield opening, hear


def test_on_the_full_screen_a_deadlock_is_met_and_classic_is_then_finished(orca, tmp_path):
    with on_the_full_screen(orca, home=tmp_path) as (opening, hear):
        assert "Failures 0" in opening and "Failures 1" in hear("left") and "Deadlocked" in hear("up")
        assert "Restart button" in hear("tab")
        assert finish_mazes(hear, hear("enter")) == 1000


def test_on_the_full_screen_a_trap_room_is_cleared(orca, tmp_path):
    with on_the_full_screen(orca, "play", "trials", home=tmp_path) as (_, hear):
        assert finish_room(hear)


def test_on_the_full_screen_a_puzzle_with_two_marbles_is_learned_and_solved(orca, tmp_path):
    with on_the_full_screen(orca, "play", OLD_PACK, "--level", 11, home=tmp_path) as (_, hear):
        opening = hear("enter").removeprefix("return ")
        assert "Marble 2" in opening and "3 stars" in finish_puzzle(hear, opening)


def test_on_the_full_screen_two_marbles_are_followed_through_a_puzzle(orca, tmp_path):
    """The route is given. What is heard must be enough to know the position after each move of it."""
    level, listener = OLD_PUZZLES[10], PieceListener()
    state, (*route, last) = start(Room.of(level)), par_route("traps", level)
    with on_the_full_screen(orca, "play", OLD_PACK, "--level", 11, home=tmp_path) as (_, hear):
        listener.hear(hear("enter").removeprefix("return "))
        for key in route:
            listener.hear(hear(key.word))
            state = play_turn(state, key)
            assert listener.position == position_in(view_of(state)) and len(state.loose) == 2
        assert "3 stars" in hear(last.word)


def test_on_the_full_screen_a_resize_says_the_last_reply_and_no_block_or_button(orca, tmp_path):
    with orca.playing("play", "puzzles", "--screen-reader", home=tmp_path) as (_, press):
        assert "R1C2" in press("right")
        for size in ((900, 600), (500, 400), (1000, 700)):
            heard = press(size)
            while "R1C2" not in heard:
                heard += orca.next_words()
            assert not re.search("[▄▀~]|Undo|Restart|tiltmaze", heard), heard


def choose(hear, label):
    assert any(label in hear("down") for _ in range(20)), label
    return hear("enter")


def test_on_the_full_screen_a_setting_is_changed_and_the_boss_key_gives_no_board_back(orca, tmp_path):
    with on_the_full_screen(orca, home=tmp_path) as (_, hear):
        assert "Menu." in hear("m") and "Home." in choose(hear, "Home") and "Settings." in choose(hear, "Settings")
        choose(hear, "Sound and speech")
        assert "Sentences: brief" in choose(hear, "Sentences")
        assert "make" in hear("b") and "Sentences: brief" in hear("b")
    assert "brief" in (tmp_path / "settings.toml").read_text()


def test_on_the_full_screen_a_maze_is_made_and_saved(orca, tmp_path):
    with on_the_full_screen(orca, "edit", tmp_path / "new.toml", home=tmp_path) as (_, hear):
        assert "Row 3, column 2: floor" in hear("right") and "Row 3, column 2: wall" in hear("#")
        assert any("Shortest route: 8 steps" in hear("i") for _ in range(20)) and "Saved" in hear("w")
    assert load_pack(tmp_path / "new.toml").levels[0].rows[2] == "S#....E"


@pytest.mark.parametrize("name", ["Spikes", "Trapdoor", "Boulder"])
def test_a_trap_room_is_finished_from_speech_alone(orca, tmp_path, name):
    number = 1 + [level.name for level in open_playlist("trials").pack.levels].index(name)
    with orca.playing("play", "trials", "--level", number, "--plain", home=tmp_path) as (opening, press):
        assert name in opening
        assert finish_room(press)


def test_a_room_with_a_plate_and_a_gate_is_finished_by_the_list_and_travel(orca, tmp_path):
    with orca.playing("play", "traps", "--level", 4, "--plain", home=tmp_path) as (opening, press):
        assert "learn the room" in opening and finish_by_travel(press)


def test_a_menu_is_read_out_and_worked_by_ear(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path) as (_, press):
        for _ in range(3):  # the window is nearly empty at first, and then full
            menu = press("m")
            menu += press("space") if "Press space for" in menu else ""
            assert [words for words in ("Menu.", "1. Hint", "Home", "Quit", "Escape goes") if words not in menu] == []
            assert "2. Restart" in press("down")
            assert "Back in the game" in press("escape")


def test_only_the_new_sentence_is_spoken_before_and_after_the_window_scrolls(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path) as (_, press):
        heard = {(press("right").strip(), press("left").strip()) for _ in range(15)}
    assert heard == {("Row 5, column 2. Open up, left, right.", "Row 5, column 1. Open right.")}
