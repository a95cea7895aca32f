"""The game played from nothing but what the real Orca says."""

import pytest

from tests.e2e.orca import Orca, obstacle
from tests.listeners import Lost, finish_by_travel, finish_mazes, finish_room
from tiltmaze_tui.game.levels.playlists import open_playlist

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


def test_the_same_listener_is_lost_on_the_full_screen(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path / "plain") as (opening, press):
        finish = press("f")
    # It is given plain mode's start, so it is the speech after a move that fails it.
    with orca.playing("--no-plain", home=tmp_path / "screen") as (_, press):
        press("i")  # by the reply, the first frame is out of the way
        with pytest.raises(Lost):
            finish_mazes(lambda key: finish if key == "f" else press(key), opening)


@pytest.mark.parametrize("name", ["Spikes", "Trapdoor", "Boulder"])
def test_a_trap_room_is_finished_from_speech_alone(orca, tmp_path, name):
    number = 1 + [level.name for level in open_playlist("trials").pack.levels].index(name)
    with orca.playing("play", "trials", "--level", number, "--plain", home=tmp_path) as (opening, press):
        assert name in opening
        assert finish_room(press)


def test_a_room_with_a_plate_and_a_gate_is_finished_by_the_list_and_travel(orca, tmp_path):
    with orca.playing("play", "traps", "--level", 4, "--plain", home=tmp_path) as (opening, press):
        assert "overview" in opening and finish_by_travel(press)


def test_a_menu_is_read_out_and_worked_by_ear(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path) as (_, press):
        for _ in range(3):  # the window is nearly empty at first, and then full
            menu = press("m")
            menu += press("space") if "Press space for" in menu else ""
            assert [
                words for words in ("Menu.", "1. Classic", "Settings", "Quit", "Escape goes") if words not in menu
            ] == []
            assert "2. Trap campaign" in press("down")
            assert "Back in the game" in press("escape")


def test_only_the_new_sentence_is_spoken_before_and_after_the_window_scrolls(orca, tmp_path):
    with orca.playing("--plain", home=tmp_path) as (_, press):
        heard = {(press("right").strip(), press("left").strip()) for _ in range(15)}
    assert heard == {("Row 5, column 2. Open up, left, right.", "Row 5, column 1. Open right.")}
