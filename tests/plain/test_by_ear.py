"""Plain mode's sentences are enough to finish both games."""

import re

import pytest

from tests.listeners import Lost, finish_mazes, finish_room
from tiltmaze_tui.plain.conversation import Conversation
from tiltmaze_tui.play.courses import open_course

ROOMS = [level.name for level in open_course("trials").pack.levels]


@pytest.fixture
def listen(new_game):
    """Opens a game, and gives it with a way to press its keys."""

    def listen(pack, level=1):
        conversation = Conversation(new_game(pack, level, front="plain"))
        conversation.opening()
        return conversation.router, lambda key: conversation.key(key)[0]

    return listen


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
        finish_room(lambda key: "No danger. Right: open." if key == "e" else press(key))
    assert game.view().status == "dead"


@pytest.mark.parametrize("names", [{}, {".": "dot", ",": "comma", ":": "colon"}], ids=["dropped", "named"])
def test_no_meaning_rests_on_punctuation(listen, names):
    def spoken(press):
        return lambda key: re.sub(r"[^\w ]", lambda mark: f" {names.get(mark[0], '')} ", press(key))

    press = spoken(listen("classic")[1])
    assert finish_mazes(press, press("g")) == 1000
    assert finish_room(spoken(listen("trials")[1]))
