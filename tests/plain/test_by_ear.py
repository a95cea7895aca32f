"""Plain mode's sentences are enough to finish both games."""

import re

import pytest

from tests.kit import OLD_PACK, maze_words, playlist_of
from tests.listeners import Lost, finish_by_travel, finish_mazes, finish_room
from tests.puzzle_listener import finish_puzzle
from tiltmaze_tui.engine.level import Level
from tiltmaze_tui.game.levels.playlists import open_playlist
from tiltmaze_tui.generators.mazes import generate_maze
from tiltmaze_tui.plain.conversation import Conversation

MAZE = Level("Maze 7", generate_maze(21, 11, 7, "hard"))
ROOMS = [level.name for level in open_playlist("trials").pack.levels]


@pytest.fixture
def listen(new_game):
    """Opens a game, and gives it with a way to press its keys."""

    def listen(pack, level=1):
        conversation = Conversation(new_game(pack, level, front="plain"))
        conversation.opening()
        return conversation.controller, lambda key: conversation.key(key)[0]

    return listen


def test_a_room_with_a_plate_and_a_gate_is_finished_by_the_list_and_travel(listen):
    game, press = listen("traps", 4)
    assert finish_by_travel(press) > 10 and game.card().number == 5


def test_a_puzzle_with_two_marbles_is_learned_by_ear_and_solved_at_par(listen):
    game, press = listen(OLD_PACK, 11)
    assert "3 stars" in finish_puzzle(press, game.said.text)


def test_a_listener_who_is_not_told_of_a_marble_is_lost(listen):
    game, press = listen(OLD_PACK, 11)

    def muffled(speech):
        return re.sub(r"Marble 2, [^.]*\.", "", speech)

    with pytest.raises(Lost):
        finish_puzzle(lambda key: muffled(press(key)), muffled(game.said.text))


def test_following_corridors_halves_the_words_of_a_large_maze(new_game):
    steps, corridors = (maze_words(new_game(playlist_of(MAZE), front="plain"), follow) for follow in (False, True))
    assert corridors <= steps / 2 and corridors <= 544 / 2


def test_classic_is_finished_by_ear(listen):
    game, press = listen("classic")
    assert finish_mazes(press, game.said.text) == 1000
    assert (game.view().status, game.view().failures) == ("completed", 0)


@pytest.mark.parametrize("name", ROOMS)
def test_every_kind_of_trap_is_passed_by_ear(listen, name):
    game, press = listen("trials", 1 + ROOMS.index(name))
    room = game.session
    assert finish_room(press) == room.view().moves
    assert room.view().status == "completed"


@pytest.mark.parametrize("name", ROOMS)
def test_a_listener_who_is_not_told_of_danger_fails(listen, name):
    game, press = listen("trials", 1 + ROOMS.index(name))
    with pytest.raises(Lost, match="did not reach the finish"):
        finish_room(lambda key: "Right: floor. No danger." if key == "e" else press(key))
    assert game.view().status == "dead"


@pytest.mark.parametrize("names", [{}, {".": "dot", ",": "comma", ":": "colon"}], ids=["dropped", "named"])
def test_no_meaning_rests_on_punctuation(listen, names):
    def spoken(press):
        return lambda key: re.sub(r"[^\w ]", lambda mark: f" {names.get(mark[0], '')} ", press(key))

    press = spoken(listen("classic")[1])
    assert finish_mazes(press, press("g")) == 1000
    assert finish_room(spoken(listen("trials")[1]))
